foreach subject : ['objects', 'paint', 'terrain']
  tests += {
    'name': 'map-' + subject,
    'sources': files('easel.c', 'test_' + subject + '.c'),
    'dependencies': cli_test_dep,
  }
endforeach
