tests += {
  'name': 'schemas',
  'sources': [files('test_schemas.c'), reference_source],
  'dependencies': cli_test_dep,
  'depends': muster_cli,
}
