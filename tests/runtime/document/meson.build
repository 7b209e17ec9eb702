foreach subject : ['values', 'tiles', 'strict', 'canonical', 'lookup', 'validate', 'source']
  tests += {
    'name': 'document-' + subject,
    'sources': files('test_@0@.c'.format(subject), 'zoo.c'),
    'dependencies': cli_test_dep,
  }
endforeach
