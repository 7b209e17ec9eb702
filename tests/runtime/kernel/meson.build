tests += {'name': 'kernel', 'sources': files('test_loops.c'), 'dependencies': runtime_internal_dep}
