foreach subject : ['commands', 'exchange', 'path', 'plan']
  tests += {
    'name': 'cli-' + subject,
    'sources': files('test_' + subject + '.c'),
    'dependencies': cli_test_dep,
    'depends': muster_cli,
  }
endforeach
