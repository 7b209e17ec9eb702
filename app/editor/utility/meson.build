editor_sources += files(
  'score_chart.c',
  'view.c',
)
