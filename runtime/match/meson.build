runtime_sources += files(
  'command_values.c',
  'explain_steering.c',
  'frame.c',
  'live.c',
  'match.c',
  'projectiles.c',
  'recording.c',
  'replay.c',
  'rules.c',
  'tick.c',
)
