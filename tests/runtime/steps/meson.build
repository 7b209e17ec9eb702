tests += {
  'name': 'steps-triggers',
  'sources': [files('test_triggers.c'), game_support],
  'dependencies': muster_dep,
}

tests += {
  'name': 'steps-time',
  'sources': [files('test_time.c'), game_support],
  'dependencies': muster_dep,
}

tests += {
  'name': 'steps-effects',
  'sources': [files('test_effects.c'), game_support],
  'dependencies': muster_dep,
}

tests += {
  'name': 'steps-chains',
  'sources': [files('test_chains.c'), game_support],
  'dependencies': muster_dep,
}

tests += {
  'name': 'steps-logic',
  'sources': [files('test_logic.c'), game_support],
  'dependencies': muster_dep,
}
