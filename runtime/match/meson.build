runtime_sources += files(
  'command_values.c',
  'expectation.c',
  'explain_steering.c',
  'frame.c',
  'live.c',
  'match.c',
  'projectiles.c',
  'recording.c',
  'replay.c',
  'rules.c',
  'scenario.c',
  'tick.c',
)
