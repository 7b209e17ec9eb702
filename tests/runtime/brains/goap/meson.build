tests += {
  'name': 'goap-agents',
  'sources': [files('test_agents.c'), game_support],
  'dependencies': muster_dep,
}
tests += {'name': 'goap-sandbox', 'sources': files('test_sandbox.c'), 'dependencies': muster_dep}
foreach subject : ['interruption', 'targets', 'made-later', 'recipes', 'errands']
  tests += {
    'name': 'goap-' + subject,
    'sources': [files('play.c', 'test_' + subject.underscorify() + '.c'), game_support],
    'dependencies': muster_dep,
  }
endforeach
