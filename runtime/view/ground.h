/* A map's visible tile and image layers, flattened, and painted into pictures by the processor.
 * Its layers never change: an edit makes another ground that shares their chunks. */
#pragma once

#include <muster/tools/tiles.h>

#include "view/art.h"

/* So many pixels for so many cells, along each axis. One of the two is 1. */
typedef struct Resolution {
    int pixels;
    int cells; /* a power of two, up to a chunk's side */
} Resolution;

/* A grid of tiles, or else one picture: an image layer's, or that of a shape that is a tile. */
typedef struct Layer {
    MusterTiles *tiles;
    Image *image;
    Tileset *tileset;
    MusterCell cell;

    MusterVec2 offset;
    MusterVec2 size; /* of a picture, in cells */
    MusterVec2 turn; /* a unit vector; it turns about its top left corner */
    MusterColour tint;
    Depth depth; /* a tile of its grid may have a higher one */

    MusterPicture *scaled; /* the picture as it was last painted */
} Layer;

typedef struct Ground {
    MusterVec2 size;
    MusterVec2 cell_size; /* in the tilesets' pixels */
    int tile_side;        /* the larger of those */
    MusterColour background;
    int reach; /* how many cells beyond its own a tile may cover */
    bool is_animated;
    uint32_t tile_depths; /* the set of those that its tilesets' tiles have */
    uint32_t depths;      /* the set of those at which it may show something */

    GPtrArray *tilesets; /* by slot */
    GArray *layers;      /* bottom first */
    GPtrArray *hidden;   /* the names of the layers that do not show */
    uint64_t style;      /* a hash of everything but the cells */
} Ground;

/* `changed` is the map as a match has changed it, or NULL for the one in the source. */
Ground *ground_new(Art *art, const char *id, const MusterValue *changed);

/* The ground of a map that a match has changed further, from that of the map `before`. It spares
 * reading the shapes again. NULL if more has changed than the cells of layers that had some. */
Ground *ground_new_with_cells(Ground *ground, const MusterValue *before, const MusterValue *map);

Ground *ground_ref(Ground *ground);
void ground_unref(Ground *ground);

/* Whether two grounds differ in nothing but their cells. */
bool ground_is_alike(const Ground *a, const Ground *b);

/* Whether two that are alike share every chunk that shows in an area of pixels. */
bool ground_has_same_tiles(const Ground *a, const Ground *b, Resolution resolution, Area area);

/* The cells of a layer that may show in an area of pixels. */
Area ground_get_cells(const Ground *ground, const Layer *layer, Resolution resolution, Area area);

/* The set of the depths at which a layer may show something. */
uint32_t ground_get_layer_depths(const Ground *ground, const Layer *layer);

/* The picture of a layer that is no grid, at any size. */
MusterPicture *layer_cut_picture(const Layer *layer, int width, int height);

Tileset *ground_get_tileset(const Ground *ground, MusterCell cell);

/* NULL for an empty cell. It lasts until the ground is next painted. */
const Stamp *ground_get_stamp(const Ground *ground, MusterCell cell, int pixels);

/* Fills a picture whose corner is at pixel (x, y) of the map with what lies at a set of depths.
 * Returns for how long that holds. */
Period ground_paint(const Ground *ground, uint32_t depths, Resolution resolution, double time,
                    MusterPicture *picture, int x, int y);
