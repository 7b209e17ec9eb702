tests += {'name': 'base', 'sources': files('test_base.c'), 'dependencies': runtime_internal_dep}
