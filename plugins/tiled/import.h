/* What the parts of an import share. */
#pragma once

#include "tiled.h"

typedef struct ImportedTileset {
    const char *id;   /* in the project */
    const char *file; /* NULL if it is embedded in the map */
    const MusterValue *original;
    uint32_t first_gid; /* zero if only a template uses it */
    uint32_t columns;   /* zero for a collection of images */
} ImportedTileset;

typedef struct Import {
    MusterJob *job;
    const char *file;
    Point tile_size; /* in pixels */

    /* The cells that the map covers. An infinite map may start anywhere. */
    int64_t left;
    int64_t top;
    uint32_t width;
    uint32_t height;

    ImportedTileset tilesets[MUSTER_MAX_TILESETS]; /* by slot */
    uint32_t tileset_count;

    GHashTable *templates;   /* by file */
    GHashTable *layer_names; /* the name that each object layer so far had in Tiled, by its own */
    MusterBuilder *shapes;
    MusterBuilder *entities;
    uint32_t object_count;
} Import;

/* Puts `original`'s custom properties into `map`, and as `extras` its members that are not among
 * `used`, so that an export can give them back. */
void import_leftovers(Import *import, MusterBuilder *map, const MusterValue *original,
                      const char *const *used);
const MusterValue *import_extras(Import *import, const MusterValue *original,
                                 const char *const *used);

/* Imports an entry of a map's or template's tilesets, which the file `from` holds. A file that has
 * been imported already is only found. */
ImportedTileset *import_tileset(Import *import, const MusterValue *entry, const char *from);

/* The cell for one of the map's tile ids. It fails if no tileset has it. */
bool import_gid(Import *import, uint32_t gid, MusterCell *cell);

/* The cell for tile `id` of a tileset. */
bool import_tile_id(Import *import, const ImportedTileset *tileset, uint32_t id, MusterCell *cell);

/* The key that a tileset's document has for its tile `id`. */
const char *import_tile_key(Import *import, const ImportedTileset *tileset, uint32_t id);

/* A tileset's `terrains`. */
const MusterValue *import_terrains(Import *import, const ImportedTileset *tileset);

/* Adds the shapes and entities of an object layer, which is shifted by `offset` pixels. */
void import_objects(Import *import, const MusterValue *layer, const char *name, Point offset);

/* A shape or a tile with the settings for its roles, which are among those `possible`. */
const MusterValue *import_roles(Import *import, const MusterValue *thing, MusterPartKind kind,
                                uint32_t possible);

/* The same for all the layers of a finished map. */
const MusterValue *import_layer_roles(Import *import, const MusterValue *map);
