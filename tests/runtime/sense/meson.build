tests += {
  'name': 'sense-sensors',
  'sources': [files('test_sensors.c'), game_support],
  'dependencies': muster_dep,
}

tests += {
  'name': 'sense-queries',
  'sources': [files('test_queries.c'), game_support],
  'dependencies': muster_dep,
}
