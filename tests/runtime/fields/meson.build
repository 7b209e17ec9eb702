foreach subject : ['values', 'ways']
  tests += {
    'name': 'fields-' + subject,
    'sources': [files('test_' + subject + '.c'), game_support],
    'dependencies': [runtime_internal_dep, allocations_dep],
  }
endforeach
