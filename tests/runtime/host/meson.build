tests += {'name': 'host-authoring', 'sources': files('test_authoring.c'), 'dependencies': cli_test_dep}
tests += {
  'name': 'host-registry',
  'sources': [files('test_registry.c'), game_support],
  'dependencies': muster_dep,
}
tests += {
  'name': 'host-po',
  'sources': files('test_po.c'),
  'dependencies': [runtime_internal_dep, isolation_dep],
}
