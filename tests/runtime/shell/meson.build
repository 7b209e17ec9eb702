tests += {
  'name': 'shell-folder',
  'sources': files('test_folder.c'),
  'dependencies': cli_test_dep,
  'depends': muster_cli,
}
