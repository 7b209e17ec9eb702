subdir('goap')
subdir('fsm')
tests += {
  'name': 'brains-nesting',
  'sources': [files('test_nesting.c'), game_support],
  'dependencies': muster_dep,
}
tests += {
  'name': 'brains-edits',
  'sources': [files('test_edits.c'), game_support],
  'dependencies': muster_dep,
}
tests += {
  'name': 'brains-kinds',
  'sources': [files('test_kinds.c'), game_support],
  'dependencies': muster_dep,
}
tests += {
  'name': 'brains-queues',
  'sources': [files('goap/play.c', 'test_queues.c'), game_support],
  'dependencies': muster_dep,
}
