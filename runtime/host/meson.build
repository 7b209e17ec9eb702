runtime_sources += files(
  'loader.c',
  'registering.c',
  'simulation.c',
)
