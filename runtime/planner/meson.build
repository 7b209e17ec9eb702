runtime_sources += files(
  'domain.c',
  'explain.c',
  'journey.c',
  'landmarks.c',
  'search.c',
  'space.c',
  'tally.c',
  'task.c',
)
