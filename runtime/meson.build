public_include = include_directories('include')
runtime_include = include_directories('.')
subdir('tiling')
runtime_deps = [tiling_dep, glib_dep, gmodule_dep, json_dep, sqlite_dep, math_dep, threads_dep]
export_public_names = '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map'

# A folder includes only those before it. tools/check-layers reads the order from this list.
runtime_layers = [
  'base',
  'kernel',
  'planner',
  'document',
  'registry',
  'formula',
  'content',
  'world',
  'fields',
  'nav',
  'sense',
  'steps',
  'steering',
  'brains',
  'teams',
  'match',
  'replay',
  'inspect',
  'scenario',
  'host',
  'shell',
]

runtime_sources = []
foreach layer : runtime_layers
  subdir(layer)
endforeach

# Its presence beside the library means that the programs run from the build tree.
configure_file(
  input: 'base/muster-build.ini.in',
  output: 'muster-build.ini',
  configuration: {'source': meson.project_source_root(), 'build': meson.project_build_root()},
)

# Only the way from one folder to the other matters, so the prefix stays out of the library. A
# bundle would carry it to every player.
fs = import('fs')
is_in_prefix = not fs.is_absolute(get_option('libdir')) and not fs.is_absolute(get_option('datadir'))
install_root = is_in_prefix ? '/' : get_option('prefix')

runtime_objects = static_library('muster-objects', runtime_sources,
  c_pch: precompiled['runtime'],
  c_args: [
    '-DVALIDATES_TICKS=@0@'.format(get_option('b_sanitize').contains('address').to_int()),
    '-DMUSTER_LIBDIR="@0@"'.format(install_root / get_option('libdir')),
    '-DMUSTER_DATADIR="@0@"'.format(install_root / get_option('datadir')),
  ],
  include_directories: [public_include, runtime_include],
  link_whole: kernels,
  dependencies: runtime_deps,
  pic: true,
)

libmuster = shared_library('muster',
  link_whole: runtime_objects,
  link_args: export_public_names,
  dependencies: runtime_deps,
  version: '1.0.0',
  install: true,
)

muster_dep = declare_dependency(
  link_with: libmuster,
  include_directories: public_include,
  dependencies: [glib_dep, math_dep],
)

# The same code with every name exported, for the runtime's own tests.
runtime_internal_dep = declare_dependency(
  link_with: shared_library('muster-internal',
    link_whole: runtime_objects,
    link_args: '-Wl,-Bsymbolic-functions',
    dependencies: runtime_deps,
    build_by_default: false,
  ),
  include_directories: [public_include, runtime_include],
  dependencies: runtime_deps,
)

# The pkg-config modules find the prefix from where they are, so an installation can be moved.
pkgconfig_dir = get_option('libdir') / 'pkgconfig'
pkgconfig_prefix = '${pcfiledir}'
foreach part : pkgconfig_dir.split('/')
  pkgconfig_prefix = pkgconfig_prefix / '..'
endforeach

foreach module : ['muster', 'muster-plugin']
  configure_file(
    input: module + '.pc.in',
    output: module + '.pc',
    configuration: {
      'version': meson.project_version(),
      'includedir': pkgconfig_prefix / get_option('includedir'),
    },
    install_dir: pkgconfig_dir,
  )
endforeach

install_subdir('include/muster',
  install_dir: get_option('includedir'),
  exclude_directories: ['tools'],
)

subdir('image')
subdir('view')
