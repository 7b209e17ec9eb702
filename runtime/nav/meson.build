runtime_sources += files(
  'field.c',
  'flow.c',
  'grid.c',
  'layers.c',
  'line.c',
  'navigator.c',
  'path.c',
  'place_goal.c',
  'route.c',
  'travel.c',
)
