test_include = include_directories('.')

test_env = environment({
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_DEBUG': 'fatal-criticals',
  'G_SLICE': 'always-malloc',
  'LC_ALL': 'C.UTF-8',
  'LANGUAGE': 'en',
  # GCC 12's leak checker guesses the size of a library's thread-local block, and can crash on it.
  'ASAN_OPTIONS': 'abort_on_error=1:intercept_tls_get_addr=0',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
})

# Each folder adds {'name', 'sources', 'dependencies'} and optionally 'depends', 'c_args' and
# 'is_parallel'. The name is the test's folder and subject, such as 'base-pool'.
tests = []
benchmarks = []

# The lab's workers are the `muster` beside the program that starts them.
muster_beside_tests = custom_target('muster-beside-tests',
  output: 'muster',
  command: ['ln', '-sf', muster_cli.full_path(), '@OUTPUT@'],
  depends: muster_cli,
)

subdir('support')
subdir('faults')
foreach layer : runtime_layers + ['view']
  subdir('runtime' / layer)
endforeach
subdir('plugins')
subdir('app/project')
subdir('app/cli')
subdir('app/player')
subdir('formats')
subdir('install')
subdir('schemas')
subdir('tools')
subdir('games')
subdir('ui')
subdir('bench')
subdir('fuzz')

foreach each : tests
  test(each['name'],
    executable('test-' + each['name'], each['sources'],
      c_args: each.get('c_args', []),
      include_directories: test_include,
      dependencies: each['dependencies'],
      build_by_default: false,
    ),
    depends: [shipped_plugins, each.get('depends', [])],
    env: test_env,
    is_parallel: each.get('is_parallel', true),
    protocol: 'tap',
    timeout: 600,
  )
endforeach

foreach each : benchmarks
  benchmark(each['name'],
    executable('bench-' + each['name'], each['sources'],
      include_directories: test_include,
      dependencies: each['dependencies'],
      build_by_default: false,
    ),
    depends: [shipped_plugins, each.get('depends', [])],
    timeout: 1800,
  )
endforeach
