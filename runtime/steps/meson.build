runtime_sources += files(
  'act.c',
  'backlog.c',
  'earshot.c',
  'forks.c',
  'polling.c',
  'runner.c',
  'runner_set.c',
  'runs.c',
  'touches.c',
  'triggers.c',
)
