editor_sources += files(
  'commands.c',
  'context.c',
  'gallery.c',
  'layer_panel.c',
  'minimap.c',
  'names.c',
  'new_dialogs.c',
  'palettes.c',
  'place_panel.c',
  'resize_dialog.c',
  'sidebar.c',
  'terrain_list.c',
  'tile_grid.c',
  'tile_palette.c',
  'tile_signs.c',
  'tileset_dialog.c',
  'toolbar.c',
  'workspace.c',
)

editor_sources += gnome.compile_resources('map-resources', 'map.gresource.xml', c_name: 'map')
