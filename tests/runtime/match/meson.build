tests += {
  'name': 'match-snapshots',
  'sources': [files('test_snapshots.c'), game_support],
  'dependencies': muster_dep,
}

tests += {
  'name': 'match-terrain',
  'sources': [files('test_terrain.c'), game_support],
  'dependencies': muster_dep,
}

tests += {
  'name': 'match-placing',
  'sources': [files('test_placing.c'), game_support],
  'dependencies': muster_dep,
}
