cli_test_dep = declare_dependency(
  link_with: static_library('cli-test-support', files('program.c', 'scratch.c'),
    include_directories: test_include,
    dependencies: project_dep,
    build_by_default: false,
  ),
  dependencies: project_dep,
)

# Add it to a test's sources. It needs only the public headers.
game_support = files('game.c')
