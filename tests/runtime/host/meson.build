tests += {'name': 'host-authoring', 'sources': files('test_authoring.c'), 'dependencies': cli_test_dep}
