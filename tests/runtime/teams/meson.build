tests += {
  'name': 'teams',
  'sources': [files('test_teams.c'), game_support],
  'dependencies': muster_dep,
}
tests += {
  'name': 'formations',
  'sources': [files('test_formations.c'), game_support],
  'dependencies': muster_dep,
}
