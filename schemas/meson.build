run_target('schemas',
  command: [
    executable('generate-schemas', 'generate.c', dependencies: muster_dep, build_by_default: false),
    meson.current_source_dir(),
  ],
  depends: shipped_plugins,
)
