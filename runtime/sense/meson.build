runtime_sources += files(
  'candidates.c',
  'delays.c',
  'holds.c',
  'look.c',
  'queries.c',
  'machines.c',
  'reader.c',
  'sensors.c',
  'standin.c',
  'survey.c',
  'turns.c',
)
