nav_support = files('../../support/grids.c', '../../support/textbook_path.c')

foreach subject : ['path', 'field']
  tests += {
    'name': 'nav-' + subject,
    'sources': [files('test_' + subject + '.c'), nav_support],
    'dependencies': runtime_internal_dep,
  }
endforeach

foreach subject : ['travel', 'flow']
  tests += {
    'name': 'nav-' + subject,
    'sources': [files('test_' + subject + '.c', 'yard.c'), nav_support, game_support],
    'dependencies': runtime_internal_dep,
  }
endforeach

foreach subject : ['moves']
  tests += {
    'name': 'nav-' + subject,
    'sources': files('test_' + subject + '.c'),
    'dependencies': crowd_test_dep,
  }
endforeach
