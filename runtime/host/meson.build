runtime_sources += files(
  'authoring.c',
  'authoring_table.c',
  'client.c',
  'job.c',
  'library.c',
  'loader.c',
  'registering.c',
  'simulation.c',
  'steering.c',
)
