runtime_sources += files(
  'arena.c',
  'drawing.c',
  'hash.c',
  'install.c',
  'pool.c',
)
