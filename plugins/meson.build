# Each folder adds {'id': {'sources': [...], 'dependencies': [...]}}. Plugins see the public
# headers and do not link to the runtime. Under 'shown' are the sources whose texts players see.
plugins = {}
subdir('arena')
subdir('combat')
subdir('core')
subdir('gridmap')
subdir('mapgen')
subdir('rts')
subdir('steering')
subdir('tiled')

shipped_plugins = []
foreach id, plugin : plugins
  shipped_plugins += shared_module(id, plugin['sources'],
    name_prefix: '',
    include_directories: public_include,
    dependencies: [math_dep, plugin.get('dependencies', [])],
    gnu_symbol_visibility: 'hidden',
    install: true,
    install_dir: plugin_dir,
  )
endforeach

# `muster texts` gives these templates to a game's translators, after the game's own texts.
shown = {'muster-menus': shell_sources}
foreach id, plugin : plugins
  if 'shown' in plugin
    shown += {id: plugin['shown']}
  endif
endforeach
foreach id, sources : shown
  shipped_plugins += custom_target(id + '.pot',
    input: sources,
    output: id + '.pot',
    command: [
      find_program('xgettext'), '--from-code=UTF-8', '--no-location', '--keyword=N_',
      '--keyword=MUSTER_TEXT', '--output=@OUTPUT@', '@INPUT@',
    ],
    install: true,
    install_dir: plugin_dir,
  )
endforeach

shipped_plugins += executable('muster-try-plugin', '../runtime/host/try_plugin.c',
  include_directories: runtime_include,
  dependencies: muster_dep,
  install: true,
  install_dir: plugin_dir,
  install_rpath: '$ORIGIN/../..',
)

# The module that `muster plugin build` uses in the build tree.
configure_file(
  input: '../runtime/muster-plugin.pc.in',
  output: 'muster-plugin.pc',
  configuration: {
    'version': meson.project_version(),
    'includedir': meson.project_source_root().replace(' ', '\\ ') + '/runtime/include',
  },
)
