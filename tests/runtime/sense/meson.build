tests += {
  'name': 'sense-sensors',
  'sources': [files('test_sensors.c'), game_support],
  'dependencies': muster_dep,
}
