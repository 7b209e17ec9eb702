project_sources = files(
  'assets.c',
  'columns.c',
  'conflicts.c',
  'database.c',
  'edit.c',
  'error.c',
  'exchange.c',
  'files.c',
  'folder.c',
  'game.c',
  'history.c',
  'journal.c',
  'patch.c',
  'path_list.c',
  'plugins.c',
  'problems.c',
  'project.c',
  'recent.c',
  'references.c',
  'restore.c',
  'save.c',
  'templates.c',
  'trust.c',
  'uses.c',
  'watcher.c',
  'workspace.c',
)

subdir('map')

project_resources = gnome.compile_resources('resources', 'project.gresource.xml',
  c_name: 'project',
  source_dir: meson.project_source_root() / 'schemas',
  extra_args: '--manual-register',
)

project_dep = declare_dependency(
  link_with: static_library('muster-project', project_sources, project_resources,
    include_directories: app_include,
    dependencies: [muster_dep, sqlite_dep],
  ),
  include_directories: app_include,
  dependencies: [muster_dep, sqlite_dep],
)
