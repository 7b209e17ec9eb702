editor_deps = [
  muster_dep,
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
]

editor_sources = files(
  'widgets.c',
)

editor_resources = gnome.compile_resources('editor-resources', 'editor.gresource.xml')

# Everything but main(), so that the tests in tests/ui open the very same window. It is linked
# whole because nothing names the resources.
editor_dep = declare_dependency(
  link_whole: static_library('muster-editor', editor_sources, editor_resources,
    c_args: version_arg,
    include_directories: app_include,
    dependencies: editor_deps,
  ),
  include_directories: app_include,
  dependencies: editor_deps,
)
