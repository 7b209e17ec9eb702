runtime_sources += files(
  'bindings.c',
  'choices.c',
  'matches.c',
  'menus.c',
  'notices.c',
  'play.c',
  'preferences.c',
  'readouts.c',
  'saves.c',
  'screen.c',
  'shell.c',
)
