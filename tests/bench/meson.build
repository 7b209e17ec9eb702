benchmarks += {
  'name': 'paths',
  'sources': [files('bench_paths.c'), nav_support],
  'dependencies': runtime_internal_dep,
}
benchmarks += {
  'name': 'fields',
  'sources': [files('bench_fields.c'), game_support],
  'dependencies': runtime_internal_dep,
}
benchmarks += {'name': 'strokes', 'sources': files('bench_strokes.c'), 'dependencies': project_dep}
benchmarks += {
  'name': 'maps',
  'sources': files('bench_maps.c'),
  'dependencies': project_dep,
  'depends': muster_cli,
}

benchmarks += {
  'name': 'drawing',
  'sources': files('bench_drawing.c'),
  'dependencies': studio_dep,
}
benchmarks += {'name': 'planner', 'sources': files('bench_planner.c'), 'dependencies': muster_dep}
benchmarks += {'name': 'traffic', 'sources': files('bench_traffic.c'), 'dependencies': crowd_test_dep}
benchmarks += {
  'name': 'brains',
  'sources': [files('bench_brains.c'), game_support],
  'dependencies': muster_dep,
}
benchmarks += {'name': 'queries', 'sources': files('bench_queries.c'), 'dependencies': crowd_test_dep}

detour_crowd = cc.find_library('DetourCrowd', required: false)
if detour_crowd.found() and add_languages('cpp', native: false)
  benchmarks += {
    'name': 'hordes',
    'sources': files('bench_hordes.c', 'detour.cpp'),
    'dependencies': [crowd_test_dep, allocations_dep, detour_crowd, cc.find_library('Detour')],
  }
endif

benchmarks += {
  'name': 'selection',
  'sources': files('bench_selection.c'),
  'dependencies': driver_dep,
}
