foreach subject : [
  'assets',
  'edit',
  'faults',
  'history',
  'own_plugins',
  'references',
  'workspace',
  'writers',
]
  tests += {
    'name': 'project-' + subject.replace('_', '-'),
    'sources': files('editing.c', 'test_' + subject + '.c'),
    'dependencies': faults_dep,
    'depends': [muster_cli, fault_points],
  }
endforeach

tests += {
  'name': 'project-rename',
  'sources': [files('test_rename.c'), game_support],
  'dependencies': cli_test_dep,
}

tests += {
  'name': 'project-rename-templates',
  'sources': files('test_rename_templates.c'),
  'dependencies': cli_test_dep,
}

subdir('lab')
subdir('map')
