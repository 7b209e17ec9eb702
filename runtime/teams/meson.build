runtime_sources += files(
  'anchor.c',
  'places.c',
  'roles.c',
  'squads.c',
  'tenure.c',
)
