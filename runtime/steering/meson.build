runtime_sources += files(
  'attach.c',
  'behave.c',
  'collide.c',
  'explain.c',
  'move.c',
  'neighbours.c',
  'steer.c',
)
