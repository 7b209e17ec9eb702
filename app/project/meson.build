project_sources = files(
  'error.c',
  'files.c',
)

project_dep = declare_dependency(
  link_with: static_library('muster-project', project_sources,
    include_directories: app_include,
    dependencies: [muster_dep, sqlite_dep],
  ),
  include_directories: app_include,
  dependencies: [muster_dep, sqlite_dep],
)
