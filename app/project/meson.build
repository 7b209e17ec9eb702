project_sources = files(
  'asset_changes.c',
  'assets.c',
  'bundle.c',
  'bundle_strip.c',
  'bundle_system.c',
  'columns.c',
  'conflicts.c',
  'crash.c',
  'database.c',
  'edit.c',
  'error.c',
  'exchange.c',
  'files.c',
  'flock.c',
  'folder.c',
  'game.c',
  'headless.c',
  'history.c',
  'images.c',
  'journal.c',
  'output.c',
  'own_plugins.c',
  'package.c',
  'patch.c',
  'path_list.c',
  'plugin_build.c',
  'plugin_list.c',
  'plugins.c',
  'problems.c',
  'project.c',
  'recent.c',
  'references.c',
  'restore.c',
  'rewinding.c',
  'save.c',
  'scaffold.c',
  'templates.c',
  'tools.c',
  'trust.c',
  'upgrade.c',
  'uses.c',
  'values.c',
  'watcher.c',
  'workspace.c',
)

subdir('lab')
subdir('map')

project_resources = gnome.compile_resources('resources', 'project.gresource.xml',
  c_name: 'project',
  source_dir: meson.project_source_root(),
)

project_deps = [muster_dep, sqlite_dep, dependency('gdk-pixbuf-2.0', include_type: 'system')]

project_dep = declare_dependency(
  link_with: static_library('muster-project', project_sources, project_resources,
    c_args: [
      '-DLIBRARY_FOLDER="@0@"'.format(get_option('libdir')),
      '-DDATA_FOLDER="@0@"'.format(get_option('datadir')),
    ],
    include_directories: app_include,
    dependencies: project_deps,
  ),
  include_directories: app_include,
  dependencies: project_deps,
)
