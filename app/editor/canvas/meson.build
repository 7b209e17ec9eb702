editor_sources += files(
  'canvas.c',
  'canvas_game.c',
  'canvas_input.c',
  'canvas_keys.c',
)
