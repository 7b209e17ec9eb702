runtime_sources += files(
  'act.c',
  'polling.c',
  'runner.c',
  'runs.c',
  'triggers.c',
)
