tests += {
  'name': 'inspect-stalls',
  'sources': [files('test_stalls.c'), game_support],
  'dependencies': muster_dep,
}
