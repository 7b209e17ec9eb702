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

subdir('lab')
subdir('map')
