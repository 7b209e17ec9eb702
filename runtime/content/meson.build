runtime_sources += files(
  'archetype_settings.c',
  'fsm_settings.c',
  'goap_settings.c',
  'map_settings.c',
  'menu_settings.c',
  'profile_settings.c',
  'project_settings.c',
  'scenario_settings.c',
  'settings.c',
  'step_settings.c',
  'tileset_settings.c',
  'view_settings.c',
)
