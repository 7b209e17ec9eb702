tests += {
  'name': 'goap-agents',
  'sources': [files('test_agents.c'), game_support],
  'dependencies': muster_dep,
}
