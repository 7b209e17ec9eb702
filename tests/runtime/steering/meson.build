foreach subject : ['bodies', 'collide', 'neighbours', 'profiles', 'traffic', 'yielding']
  tests += {
    'name': 'steering-' + subject,
    'sources': files('test_@0@.c'.format(subject)),
    'dependencies': crowd_test_dep,
  }
endforeach
