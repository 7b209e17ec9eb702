tests += {
  'name': 'formats',
  'sources': files('test_formats.c'),
  'dependencies': cli_test_dep,
  'depends': muster_cli,
}
tests += {
  'name': 'formats-match',
  'sources': [files('match_example.c', 'test_match_formats.c'), game_support],
  'dependencies': [runtime_internal_dep, isolation_dep],
}
