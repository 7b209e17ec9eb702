runtime_sources += files(
  'look.c',
  'reader.c',
  'sensors.c',
  'standin.c',
)
