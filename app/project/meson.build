project_sources = []
foreach folder : ['store', 'plugins', 'edit', 'export', 'map', 'chart', 'lab']
  subdir(folder)
endforeach

project_resources = gnome.compile_resources('resources', 'project.gresource.xml',
  c_name: 'project',
  source_dir: meson.project_source_root(),
)

project_deps = [game_dep, sqlite_dep, tiling_dep]

project_dep = declare_dependency(
  link_with: static_library('muster-project', project_sources, project_resources,
    c_pch: precompiled['project'],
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
