tests += {
  'name': 'content',
  'sources': [files('test_content.c'), game_support],
  'dependencies': muster_dep,
}
