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
tests += {
  'name': 'games-without-code',
  'sources': [files('test_without_code.c'), game_support],
  'dependencies': muster_dep,
}
