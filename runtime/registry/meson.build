runtime_sources += files(
  'descriptors.c',
  'registry.c',
)
