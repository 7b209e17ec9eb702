# Each folder adds {'id': {'sources': [...], 'dependencies': [...]}}. Plugins see the public
# headers and do not link to the runtime.
plugins = {}
subdir('combat')
subdir('rts')
subdir('core')
subdir('gridmap')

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
