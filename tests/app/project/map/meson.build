foreach subject : ['objects', 'paint', 'terrain']
  tests += {
    'name': 'map-' + subject,
    'sources': files('easel.c', 'test_' + subject + '.c'),
    'dependencies': cli_test_dep,
  }
endforeach

tests += {'name': 'map-merge', 'sources': files('test_merge.c'), 'dependencies': cli_test_dep}
