sample_support = [files('sample.c'), game_support]

tests += {
  'name': 'games-galactic',
  'sources': files('test_galactic.c'),
  'dependencies': muster_dep,
}
tests += {
  'name': 'games-redcell',
  'sources': [files('test_redcell.c'), sample_support],
  'dependencies': [muster_dep, allocations_dep],
}
tests += {
  'name': 'games-redcell-seats',
  'sources': [files('test_redcell_seats.c'), sample_support, player_events],
  'dependencies': [
    muster_dep,
    sdl_dep,
    isolation_dep,
    declare_dependency(include_directories: app_include),
  ],
}
tests += {
  'name': 'games-siege',
  'sources': files('test_siege.c'),
  'dependencies': [crowd_test_dep, allocations_dep],
}
tests += {
  'name': 'games-squad',
  'sources': [files('test_squad.c'), sample_support],
  'dependencies': muster_dep,
}
tests += {
  'name': 'games-without-code',
  'sources': [files('test_without_code.c'), sample_support],
  'dependencies': muster_dep,
}
tests += {
  'name': 'games-workshop',
  'sources': [files('test_workshop.c'), sample_support],
  'dependencies': muster_dep,
}
