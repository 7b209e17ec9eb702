runtime_sources += files(
  'area.c',
  'deposit.c',
  'derive.c',
  'distance.c',
  'fields.c',
  'reading.c',
  'sources.c',
  'spread.c',
)
