tests += {
  'name': 'steps-triggers',
  'sources': [files('test_triggers.c'), game_support],
  'dependencies': muster_dep,
}
