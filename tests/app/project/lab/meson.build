foreach subject : ['settings', 'statistics', 'tuning']
  tests += {
    'name': 'lab-' + subject,
    'sources': files('test_' + subject + '.c'),
    'dependencies': cli_test_dep,
  }
endforeach
