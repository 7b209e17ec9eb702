foreach subject : ['commands', 'exchange']
  tests += {
    'name': 'cli-' + subject,
    'sources': files('test_' + subject + '.c'),
    'dependencies': cli_test_dep,
    'depends': muster_cli,
  }
endforeach
