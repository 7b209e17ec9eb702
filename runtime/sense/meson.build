runtime_sources += files(
  'delays.c',
  'look.c',
  'machines.c',
  'reader.c',
  'sensors.c',
  'standin.c',
  'turns.c',
)
