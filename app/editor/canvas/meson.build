editor_sources += files(
  'canvas.c',
  'canvas_input.c',
)
