tests += {
  'name': 'tools-layers',
  'sources': files('test_layers.c'),
  'dependencies': cli_test_dep,
}
