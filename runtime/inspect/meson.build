runtime_sources += files(
  'activity.c',
  'stall_list.c',
  'stalls.c',
)
