runtime_sources += files(
  'acting.c',
  'authoring.c',
  'authoring_table.c',
  'client.c',
  'job.c',
  'library.c',
  'loader.c',
  'reading.c',
  'registering.c',
  'simulation.c',
  'steering.c',
  'try_plugin.c',
)
