runtime_sources += files(
  'anchor.c',
  'party.c',
  'places.c',
  'roles.c',
  'squads.c',
  'tenure.c',
)
