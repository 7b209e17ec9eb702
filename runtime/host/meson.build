runtime_sources += files(
  'authoring.c',
  'authoring_table.c',
  'job.c',
  'loader.c',
  'registering.c',
  'simulation.c',
)
