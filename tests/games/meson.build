tests += {
  'name': 'games-galactic',
  'sources': files('test_galactic.c'),
  'dependencies': muster_dep,
}
tests += {
  'name': 'games-siege',
  'sources': files('test_siege.c'),
  'dependencies': [crowd_test_dep, allocations_dep],
}
