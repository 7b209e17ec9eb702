runtime_sources += files(
  'fsm.c',
)
