runtime_sources += files(
  'attach.c',
  'carry.c',
  'debts.c',
  'decide.c',
  'doing.c',
  'nesting.c',
  'pursuit.c',
  'setbacks.c',
  'verdict.c',
)

# Each folder defines the BrainKind NAME_kind.
kind_names = []
foreach kind : ['fsm', 'goap']
  subdir(kind)
  kind_names += kind + '_kind'
endforeach

runtime_sources += configure_file(
  input: 'kinds.c.in',
  output: 'kinds.c',
  configuration: {'names': ', '.join(kind_names), 'addresses': '&' + ', &'.join(kind_names)},
)
