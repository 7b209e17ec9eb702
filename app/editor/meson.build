editor_deps = [
  project_dep,
  muster_view_dep,
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('gtksourceview-5', version: '>= 5.4', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
  dependency('libgvc', include_type: 'system'),
  # Later releases deprecate calls whose replacements these do not have.
  declare_dependency(compile_args: [
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  ]),
]

editor_sources = files(
  'application.c',
  'assets/gallery.c',
  'browser/browser.c',
  'browser/outline.c',
  'code/code_file.c',
  'code/code_view.c',
  'curve/curve_card.c',
  'curve/curve_plot.c',
  'debug/agent_panel.c',
  'debug/agent_report.c',
  'debug/breakpoint_bar.c',
  'debug/debugger.c',
  'debug/dropper.c',
  'debug/match_bar.c',
  'debug/moment.c',
  'debug/profile_panel.c',
  'debug/spans.c',
  'debug/spotlight.c',
  'debug/timeline_panel.c',
  'debug/track.c',
  'dialogs/chooser.c',
  'dialogs/deletion.c',
  'dialogs/entries.c',
  'dialogs/failure.c',
  'dialogs/files.c',
  'dialogs/import_dialog.c',
  'dialogs/job.c',
  'dialogs/name_dialog.c',
  'export/export_view.c',
  'graph/arrows.c',
  'graph/diagram.c',
  'graph/fitter.c',
  'graph/graph.c',
  'graph/layout.c',
  'graph/places.c',
  'graph/routes.c',
  'graph/view.c',
  'inspector/add_button.c',
  'inspector/assets.c',
  'inspector/completion.c',
  'inspector/control.c',
  'inspector/entry_menu.c',
  'inspector/fact_control.c',
  'inspector/field.c',
  'inspector/formula_control.c',
  'inspector/group.c',
  'inspector/inspector.c',
  'inspector/lab_offer.c',
  'inspector/number_control.c',
  'inspector/problem.c',
  'inspector/reference_control.c',
  'inspector/row.c',
  'inspector/text_control.c',
  'inspector/text_view.c',
  'inspector/tile_control.c',
  'inspector/tile_grid.c',
  'panels/log.c',
  'panels/problems.c',
  'plugins/plugins_view.c',
  'query/documents.c',
  'query/pointing.c',
  'query/preview.c',
  'query/trial.c',
  'query/view.c',
  'report/report.c',
  'report/report_tree.c',
  'report/report_row.c',
  'scenario/scenario_view.c',
  'state/settings.c',
  'state/state.c',
  'state/state_play.c',
  'state/workspaces.c',
  'steering/flock_area.c',
  'steering/steering_view.c',
  'table/columns.c',
  'table/table.c',
  'tabs/pages.c',
  'tabs/tabs.c',
  'welcome/welcome.c',
  'widgets/bar.c',
  'widgets/chart_painter.c',
  'widgets/icon_guard.c',
  'widgets/list_frame.c',
  'widgets/pictures.c',
  'widgets/source_text.c',
  'widgets/widgets.c',
  'window/commands.c',
  'window/window.c',
  'window/window_debug.c',
  'window/window_exchange.c',
  'window/window_files.c',
  'window/window_panels.c',
  'window/window_play.c',
  'window/window_plugins.c',
  'window/window_save.c',
)

subdir('canvas')
subdir('lab')
subdir('map')

# A kind of brain that has tabs of its own has a folder, which defines the BrainPages NAME_pages.
page_names = []
foreach kind : ['goap', 'fsm', 'tree', 'utility']
  subdir(kind)
  page_names += kind + '_pages'
endforeach

editor_sources += configure_file(
  input: 'state/brain_pages.c.in',
  output: 'brain_pages.c',
  configuration: {'names': ', '.join(page_names), 'addresses': '&' + ', &'.join(page_names)},
)

editor_resources = gnome.compile_resources('editor-resources', 'editor.gresource.xml')

# Everything but main(), so that the tests in tests/ui open the very same window. It is linked
# whole because nothing names the resources.
editor_dep = declare_dependency(
  link_whole: static_library('muster-editor', editor_sources, editor_resources,
    c_args: version_arg,
    c_pch: precompiled['editor'],
    include_directories: app_include,
    dependencies: editor_deps,
  ),
  include_directories: app_include,
  dependencies: editor_deps,
)
