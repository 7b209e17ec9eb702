cli_sources = files(
  'command.c',
  'edit.c',
  'main.c',
  'progress.c',
)
cli_deps = [project_dep]
