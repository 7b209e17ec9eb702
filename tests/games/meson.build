tests += {
  'name': 'games-galactic',
  'sources': files('test_galactic.c'),
  'dependencies': muster_dep,
}
