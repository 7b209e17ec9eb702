runtime_sources += files(
  'arena.c',
  'drawing.c',
  'hash.c',
  'hud.c',
  'install.c',
  'lookup.c',
  'names.c',
  'pool.c',
  'slug.c',
  'timesheet.c',
)
