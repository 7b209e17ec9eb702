benchmarks += {
  'name': 'paths',
  'sources': [files('bench_paths.c'), nav_support],
  'dependencies': runtime_internal_dep,
}
