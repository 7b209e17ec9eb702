tests += {'name': 'world-searches', 'sources': files('test_searches.c'), 'dependencies': crowd_test_dep}
tests += {
  'name': 'world-sight',
  'sources': [files('test_sight.c'), game_support],
  'dependencies': muster_dep,
}
tests += {
  'name': 'world-validate',
  'sources': [files('test_validate.c'), game_support],
  'dependencies': runtime_internal_dep,
}
