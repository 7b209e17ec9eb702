tests += {'name': 'world-searches', 'sources': files('test_searches.c'), 'dependencies': crowd_test_dep}
