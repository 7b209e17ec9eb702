reference_source = files('reference.c')

run_target('schemas',
  command: [
    executable('generate-schemas', 'generate.c', reference_source,
      dependencies: muster_dep,
      build_by_default: false,
    ),
    meson.current_source_dir(),
    meson.project_source_root() / 'docs' / 'reference.md',
  ],
  depends: shipped_plugins,
)
