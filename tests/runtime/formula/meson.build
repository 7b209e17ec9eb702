tests += {
  'name': 'formula',
  'sources': [files('test_formula.c'), game_support],
  'dependencies': muster_dep,
}
