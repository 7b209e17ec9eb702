cli_sources = files(
  'command.c',
  'edit.c',
  'main.c',
  'plan.c',
  'problem.c',
  'progress.c',
)
cli_deps = [project_dep]
