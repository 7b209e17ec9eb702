view_deps = [
  dependency('epoxy', include_type: 'system'),
  dependency('gdk-pixbuf-2.0', include_type: 'system'),
  dependency('pangocairo', include_type: 'system'),
]

view_sources = files(
  'camera.c',
)

libmuster_view = shared_library('muster-view', view_sources,
  include_directories: runtime_include,
  link_args: export_public_names,
  dependencies: [muster_dep, view_deps],
  version: '1.0.0',
  install: true,
  install_rpath: '$ORIGIN',
)

muster_view_dep = declare_dependency(link_with: libmuster_view, dependencies: muster_dep)
