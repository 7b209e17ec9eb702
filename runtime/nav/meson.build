runtime_sources += files('field.c', 'grid.c', 'line.c', 'path.c')
