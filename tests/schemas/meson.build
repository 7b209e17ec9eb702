tests += {
  'name': 'schemas',
  'sources': files('test_schemas.c'),
  'dependencies': cli_test_dep,
  'depends': muster_cli,
}
