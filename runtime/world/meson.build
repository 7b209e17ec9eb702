runtime_sources += files(
  'changes.c',
  'column.c',
  'entities.c',
  'grid.c',
  'places.c',
  'snapshot.c',
  'stage.c',
  'table.c',
  'targets.c',
  'terrain.c',
  'world.c',
)
