fuzzers_dep = declare_dependency(
  link_with: static_library('fuzzers', game_support,
    files(
      'fuzz.c',
      'fuzz_document.c',
      'fuzz_formula.c',
      'fuzz_import.c',
      'fuzz_package.c',
      'fuzz_replay.c',
      'fuzz_rows.c',
      'fuzz_save.c',
      'mutate_json.c',
      'spoil.c',
    ),
    c_args: '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
    include_directories: test_include,
    dependencies: runtime_internal_dep,
    build_by_default: false,
  ),
  dependencies: runtime_internal_dep,
)

tests += {'name': 'fuzzers', 'sources': files('test_fuzzers.c'), 'dependencies': fuzzers_dep}
tests += {'name': 'fuzz-saves', 'sources': files('test_saves.c'), 'dependencies': fuzzers_dep}

# It links only with Clang, in the folder that `./dev fuzz` sets up.
alias_target('fuzzer', shipped_plugins,
  executable('fuzz', 'libfuzzer.c',
    include_directories: test_include,
    dependencies: fuzzers_dep,
    link_args: '-fsanitize=fuzzer',
    build_by_default: false,
  ),
)
