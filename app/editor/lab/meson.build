editor_sources += files(
  'charts.c',
  'form.c',
  'heat_view.c',
  'lab.c',
  'lab_files.c',
  'matches.c',
  'panels.c',
  'request.c',
  'results_view.c',
  'sheet.c',
  'sidebar.c',
  'workspace.c',
)

editor_sources += gnome.compile_resources('lab-resources', 'lab.gresource.xml', c_name: 'lab')
