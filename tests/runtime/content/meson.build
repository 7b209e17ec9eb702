tests += {
  'name': 'content',
  'sources': [files('test_content.c'), game_support],
  'dependencies': muster_dep,
}
tests += {
  'name': 'content-blocking',
  'sources': [files('test_blocking.c'), game_support],
  'dependencies': muster_dep,
}

tests += {
  'name': 'content-checks',
  'sources': [files('test_checks.c'), game_support],
  'dependencies': muster_dep,
}
