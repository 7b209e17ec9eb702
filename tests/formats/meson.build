tests += {
  'name': 'formats',
  'sources': files('test_formats.c'),
  'dependencies': cli_test_dep,
  'depends': muster_cli,
}
