runtime_sources += files(
  'arena.c',
  'hash.c',
  'install.c',
  'pool.c',
)
