camp_dep = declare_dependency(
  link_with: static_library('camp', 'camp.c', dependencies: muster_dep, build_by_default: false),
  dependencies: muster_dep,
)

foreach subject : ['authoring', 'building', 'places', 'units', 'waves']
  tests += {
    'name': 'rts-' + subject,
    'sources': files('test_' + subject + '.c'),
    'dependencies': camp_dep,
  }
endforeach

tests += {
  'name': 'rts-client',
  'sources': files('camp.c', 'test_client.c'),
  'dependencies': runtime_internal_dep,
}
