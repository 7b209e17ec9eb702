tiling_dep = declare_dependency(
  link_with: static_library('tiling', 'autotile.c', 'cell_set.c', 'terrain_sets.c',
    include_directories: public_include,
    dependencies: [glib_dep, math_dep],
    gnu_symbol_visibility: 'hidden',
    pic: true,
  ),
  include_directories: include_directories('.'),
)
