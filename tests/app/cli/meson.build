foreach subject : ['commands', 'exchange', 'path', 'plan']
  tests += {
    'name': 'cli-' + subject,
    'sources': files('test_' + subject + '.c'),
    'dependencies': [cli_test_dep, dependency('gdk-pixbuf-2.0', include_type: 'system')],
    'depends': muster_cli,
  }
endforeach
