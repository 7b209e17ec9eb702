/* What the parts of an export share. */
#pragma once

#include "images.h"

#include <math.h>

typedef struct ExportedTileset {
    const char *id;
    const MusterValue *document;
    Point tile_size;
    Image sheet;
    uint32_t columns;  /* zero for a collection of images */
    uint32_t id_count; /* one more than the highest id that it has, or that the map uses */
    uint32_t first_gid;
} ExportedTileset;

typedef struct Export {
    MusterJob *job;
    const MusterValue *map;
    Point tile_size; /* in pixels */
    uint32_t width;
    uint32_t height;

    const char *image_folder;
    GHashTable *images;

    /* Of ExportedTileset: the map's by slot, and then those that only shapes use. */
    GPtrArray *tilesets;

    GHashTable *objects; /* a layer's name -> the GPtrArray of what is on it and not yet written */
    uint32_t next_layer_id;
    uint32_t next_object_id;
} Export;

/* A map that starts with `thing`'s extras and custom properties. */
MusterBuilder *export_begin(const Export *export, const MusterValue *thing);

/* Names each of `thing`'s settings that is not among `carried`. */
void export_warn_of_losses(MusterJob *job, const MusterValue *thing, const char *const *carried);

/* Places in tiles are rounded, so in pixels they are a little off their original. */
static inline double export_round(double pixels)
{
    const double steps = 1e3;

    return round(pixels * steps) / steps;
}

/* The `tile_size` of the map or tileset at `path`, in Tiled's whole pixels. */
static inline Point export_tile_size(MusterJob *job, const char *path)
{
    Point size = point_from(api->get(job, api->join(job, path, "tile_size")), (Point){1, 1});

    return (Point){fmax(round(size.x), 1), fmax(round(size.y), 1)};
}

/* Puts the members that name an image. */
void export_put_image(const Export *export, MusterBuilder *owner, Image image);

/* Adds a tileset to `tilesets`. If there is no such document, the job fails. */
ExportedTileset *export_add_tileset(Export *export, const char *id);

/* Makes room for a tile among a tileset's ids. Call it before export_tilesets. */
void export_reserve_tile(Export *export, ExportedTileset *tileset, uint32_t number);

/* Gives each tileset its first id, and returns Tiled's list of them. */
const MusterValue *export_tilesets(Export *export);

/* Zero for a tile that is not in its sheet. */
uint32_t export_gid(const ExportedTileset *tileset, uint32_t number, uint32_t flips);

/* Fills `objects` with the map's shapes and entities, and reserves their tiles and ids. */
void export_gather_objects(Export *export);

/* Takes what is on the layer `name`, or with NULL all that is left, as Tiled's objects of a layer
 * that is shifted by `offset` pixels. */
const MusterValue *export_objects(Export *export, const char *name, Point offset);
