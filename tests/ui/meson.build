driver_dep = declare_dependency(
  link_whole: static_library('driver', 'driver.c', 'driver_input.c',
    include_directories: [test_include, app_include],
    dependencies: editor_deps,
    build_by_default: false,
  ),
  dependencies: [editor_dep, cli_test_dep, dependency('x11'), dependency('xtst')],
)

tests += {'name': 'ui-game', 'sources': files('test_game.c'), 'dependencies': driver_dep}
tests += {'name': 'ui-horde', 'sources': files('test_horde.c'), 'dependencies': driver_dep}

tests += {'name': 'ui-access', 'sources': files('test_access.c'), 'dependencies': driver_dep}
tests += {
  'name': 'ui-tutorial',
  'sources': files('painter.c', 'test_tutorial.c'),
  'dependencies': [driver_dep, cli_test_dep],
}

foreach subject : ['panels', 'tools']
  tests += {
    'name': 'ui-map-' + subject,
    'sources': files('painter.c', 'test_map_' + subject + '.c'),
    'dependencies': [driver_dep, cli_test_dep],
  }
endforeach

foreach subject : ['debugger', 'first_steps', 'inspector', 'plugins', 'steering', 'window', 'workbench']
  tests += {
    'name': 'ui-' + subject.replace('_', '-'),
    'sources': files('test_@0@.c'.format(subject)),
    'dependencies': driver_dep,
  }
endforeach

tests += {
  'name': 'ui-lab',
  'sources': [files('test_lab.c'), muster_beside_tests],
  'dependencies': driver_dep,
}
