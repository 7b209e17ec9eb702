/* A map's tree of layers as a list, bottom first and each group before what it holds. It reads
 * documents, which need not be valid. */
#pragma once

#include <muster/source.h>
#include <muster/tools/tiles.h>

typedef struct MapLayer {
    const MusterValue *settings;
    const char *name;
    char *path;      /* within the map */
    uint32_t parent; /* its group, or MUSTER_NONE */
    uint32_t end;    /* the first layer after it that it does not hold */

    bool is_for_tiles;
    const MusterTiles *tiles; /* NULL while it has none */

    /* These two leave its group out of account. */
    bool is_visible;
    bool is_away; /* it takes no part in the match, so it blocks nothing */
} MapLayer;

/* The MapLayers, as a match starts with them. A layer is away if the map hides it and a step of the
 * project can show it. */
GArray *map_layers_list(const MusterSource *source, const MusterValue *map);

/* Whether neither it nor a group round it is away. */
bool map_layers_is_present(const GArray *layers, uint32_t index);

/* Whether it and the groups round it are visible. */
bool map_layers_is_shown(const GArray *layers, uint32_t index);
