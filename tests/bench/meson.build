benchmarks += {
  'name': 'paths',
  'sources': [files('bench_paths.c'), nav_support],
  'dependencies': runtime_internal_dep,
}
benchmarks += {'name': 'strokes', 'sources': files('bench_strokes.c'), 'dependencies': project_dep}
benchmarks += {
  'name': 'maps',
  'sources': files('bench_maps.c'),
  'dependencies': [
    project_dep,
    declare_dependency(compile_args: '-DBENCH_MUSTER="@0@"'.format(muster_cli.full_path())),
  ],
  'depends': muster_cli,
}
benchmarks += {'name': 'planner', 'sources': files('bench_planner.c'), 'dependencies': muster_dep}
