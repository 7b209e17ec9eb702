foreach subject : ['search', 'explain', 'brute-force']
  tests += {
    'name': 'planner-' + subject,
    'sources': files('test_' + subject.underscorify() + '.c', 'puzzle.c'),
    'dependencies': muster_dep,
  }
endforeach
