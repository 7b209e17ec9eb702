plugins += {
  'tiled': {
    'sources': files(
      'elements.c',
      'export_map.c',
      'export_object.c',
      'export_tileset.c',
      'images.c',
      'import_map.c',
      'import_object.c',
      'import_tileset.c',
      'properties.c',
      'read.c',
      'read_cells.c',
      'read_xml.c',
      'tiled.c',
      'values.c',
      'write_json.c',
      'write_xml.c',
    ),
    'dependencies': [
      glib_dep,
      dependency('gdk-pixbuf-2.0', include_type: 'system'),
      dependency('libxml-2.0', include_type: 'system'),
      dependency('libzstd', include_type: 'system'),
    ],
  },
}
