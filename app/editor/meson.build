editor_deps = [
  project_dep,
  muster_view_dep,
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('gtksourceview-5', version: '>= 5.4', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
]

editor_sources = files(
  'application.c',
  'assets.c',
  'browser/browser.c',
  'browser/outline.c',
  'dialogs/chooser.c',
  'dialogs/entries.c',
  'dialogs/files.c',
  'dialogs/name_dialog.c',
  'inspector/add_button.c',
  'inspector/completion.c',
  'inspector/control.c',
  'inspector/entry_menu.c',
  'inspector/fact_control.c',
  'inspector/field.c',
  'inspector/formula_control.c',
  'inspector/group.c',
  'inspector/inspector.c',
  'inspector/number_control.c',
  'inspector/problem.c',
  'inspector/reference_control.c',
  'inspector/row.c',
  'inspector/text_control.c',
  'panels/log.c',
  'panels/problems.c',
  'settings.c',
  'state.c',
  'state_play.c',
  'views/columns.c',
  'views/gallery.c',
  'views/pages.c',
  'views/table.c',
  'views/views.c',
  'welcome/welcome.c',
  'widgets.c',
  'window/commands.c',
  'window/window.c',
  'window/window_files.c',
  'window/window_panels.c',
  'window/window_play.c',
  'workspaces.c',
)

subdir('canvas')
subdir('map')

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

muster_editor = executable('muster-editor', 'main.c',
  dependencies: editor_dep,
  install_rpath: app_rpath,
  build_by_default: false,
)
