runtime_sources += files(
  'attach.c',
  'behave.c',
  'claims.c',
  'collide.c',
  'escape.c',
  'explain.c',
  'gaps.c',
  'leaving.c',
  'move.c',
  'neighbours.c',
  'sidestep.c',
  'steer.c',
)
