runtime_sources += files('sandbox.c', 'sandbox_decide.c', 'sandbox_problem.c')
