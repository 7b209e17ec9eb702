tests += {
  'name': 'steering-collide',
  'sources': files('test_collide.c'),
  'dependencies': runtime_internal_dep,
}
