# Each NAME is fuzz_NAME.c, which starts from the files in its `seeds`. `./dev fuzz` runs them.
fuzzers = {
  'document': 'support/meadow',
  'import': 'fuzz/maps',
  'package': 'formats/v1/package',
}

foreach name, seeds : fuzzers
  corpus = meson.current_build_dir() / name + '-corpus'
  fuzzer = executable('fuzz-' + name, 'fuzz_@0@.c'.format(name),
    dependencies: muster_dep,
    link_args: '-fsanitize=fuzzer',
    build_by_default: false,
  )
  run_target('fuzz-' + name + '-run',
    command: [files('run'), fuzzer, corpus, meson.project_source_root() / 'tests' / seeds],
    depends: shipped_plugins,
  )
endforeach
