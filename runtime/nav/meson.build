runtime_sources += files(
  'beeline.c',
  'field.c',
  'flow.c',
  'grid.c',
  'headway.c',
  'layers.c',
  'line.c',
  'navigator.c',
  'path.c',
  'place_goal.c',
  'route.c',
  'travel.c',
)
