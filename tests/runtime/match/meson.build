tests += {
  'name': 'match-projectiles',
  'sources': [files('test_projectiles.c'), game_support],
  'dependencies': muster_dep,
}
tests += {
  'name': 'match-scenarios',
  'sources': [files('test_scenarios.c'), game_support],
  'dependencies': muster_dep,
}
tests += {
  'name': 'match-snapshots',
  'sources': [files('test_snapshots.c'), game_support],
  'dependencies': muster_dep,
}
tests += {
  'name': 'match-explain',
  'sources': [files('test_explain.c'), game_support],
  'dependencies': muster_dep,
}
