runtime_sources += files('domain.c', 'explain.c', 'landmarks.c', 'search.c', 'space.c', 'task.c')
