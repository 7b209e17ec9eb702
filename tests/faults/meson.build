# It is preloaded into programs, which bring their own sanitizers.
fault_points = shared_module('fault-points', 'fault_points.c',
  name_prefix: '',
  override_options: ['b_sanitize=none'],
  build_by_default: false,
)

faults_dep = declare_dependency(
  link_with: static_library('faults', 'faults.c',
    include_directories: test_include,
    dependencies: cli_test_dep,
    build_by_default: false,
  ),
  dependencies: cli_test_dep,
)
