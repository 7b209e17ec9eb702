tests += {
  'name': 'player-events',
  'sources': [files('test_events.c'), player_events],
  'dependencies': [muster_dep, sdl_dep, declare_dependency(include_directories: app_include)],
}
