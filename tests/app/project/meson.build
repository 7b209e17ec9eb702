foreach subject : ['edit', 'faults', 'history', 'references', 'writers']
  tests += {
    'name': 'project-' + subject,
    'sources': files('editing.c', 'test_' + subject + '.c'),
    'dependencies': cli_test_dep,
  }
endforeach
