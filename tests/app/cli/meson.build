foreach subject : [
  'bundle',
  'check',
  'commands',
  'exchange',
  'export',
  'faults',
  'habits',
  'limits',
  'links',
  'outputs',
  'path',
  'plan',
  'plugins',
  'report',
  'run',
  'sweep',
]
  tests += {
    'name': 'cli-' + subject,
    'sources': files('test_' + subject + '.c'),
    'dependencies': faults_dep,
    'depends': [muster_cli, muster_player, fault_points],
  }
endforeach

sanitizers = get_option('b_sanitize')
tests += {
  'name': 'cli-sdk',
  'sources': files('test_sdk.c'),
  'c_args': [
    '-DINSTALL_BINDIR="@0@"'.format(get_option('prefix') / get_option('bindir')),
    '-DINSTALL_LIBDIR="@0@"'.format(get_option('prefix') / get_option('libdir')),
    '-DSANITIZER_FLAGS="@0@"'.format(sanitizers == 'none' ? '' : '-fsanitize=' + sanitizers),
  ],
  'dependencies': cli_test_dep,
  'depends': programs,
}

tests += {
  'name': 'cli-translation',
  'sources': files('test_translation.c'),
  'dependencies': cli_test_dep,
  'depends': [muster_cli, translations],
}
