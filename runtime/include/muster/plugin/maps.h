/* What blocks on a map as it is authored, and how an import learns it. These are the answers that a
 * match is built from. Both tables are asked of the host, within `load`:
 *
 *     const MusterMapsTable *maps = host->get_table(MUSTER_MAPS_TABLE);
 */
#pragma once

#include <muster/plugin/authoring.h>
#include <muster/plugin/simulation.h>
#include <muster/vector.h>

/* The cells from low up to, and without, high. */
typedef struct MusterCellBox {
    int32_t low_x;
    int32_t low_y;
    int32_t high_x;
    int32_t high_y;
} MusterCellBox;

/* The cells under a footprint: those whose centres it covers, and at least one. */
static inline MusterCellBox muster_footprint_get_cells(MusterVec2 footprint, MusterVec2 centre)
{
    const float far = 1e8f;
    const float centres[] = {muster_clamp(centre.x, -far, far), muster_clamp(centre.y, -far, far)};
    const float halves[] = {footprint.x / 2, footprint.y / 2};
    int32_t low[2];
    int32_t high[2];

    for (int axis = 0; axis < 2; axis++) {
        low[axis] = (int32_t)ceilf(centres[axis] - halves[axis] - 0.5f);
        high[axis] = (int32_t)ceilf(centres[axis] + halves[axis] - 0.5f);
        if (high[axis] <= low[axis]) {
            low[axis] = (int32_t)floorf(centres[axis]);
            high[axis] = low[axis] + 1;
        }
    }

    MusterCellBox box = {low[0], low[1], high[0], high[1]};
    return box;
}

#define MUSTER_MAPS_TABLE "muster.maps"

/* Each function belongs to the thread of its job. `map` is a map document, which need not be in the
 * project yet. */
typedef struct MusterMapsTable {
    uint32_t size;

    /* The width and height that an archetype's entities cover. Zero unless its body is static. */
    MusterVec2 (*get_footprint)(MusterJob *job, const char *archetype);

    /* MUSTER_CELL_SOLID and MUSTER_CELL_OPAQUE for each cell, row after row, as the map's layers,
     * tiles and shapes give them. Entities are not counted. */
    const uint8_t *(*read_ground)(MusterJob *job, const MusterValue *map);

    /* The same flags for what a tile blocks by its own settings, on a layer that adds none. */
    uint32_t (*get_tile_flags)(MusterJob *job, const MusterValue *map, MusterCell tile);
} MusterMapsTable;

/* What a part of another editor's map is for. */
typedef enum MusterRoles {
    MUSTER_ROLE_SOLID = 1 << 0,
    MUSTER_ROLE_OPAQUE = 1 << 1,
    MUSTER_ROLE_WALKABLE_AREA = 1 << 2, /* of a layer: all that it leaves empty is solid */
    MUSTER_ROLE_SORTED = 1 << 3,        /* drawn among the entities */
    MUSTER_ROLE_ABOVE = 1 << 4,         /* drawn above them */
} MusterRoles;

typedef enum MusterPartKind {
    MUSTER_PART_LAYER,
    MUSTER_PART_OBJECTS,     /* those of one name or class */
    MUSTER_PART_TILES,       /* those with one property or class */
    MUSTER_PART_TILE_SHAPES, /* the collision shapes of a tileset's tiles, by the tileset's name */
} MusterPartKind;

#define MUSTER_IMPORT_TABLE "muster.import"

/* For importers, on the thread of their job. */
typedef struct MusterImportTable {
    uint32_t size;

    /* Names a part of the map that is being read, with the MusterRoles that the importer takes it
     * to have, and returns those that it is to have. The host lists the parts for the user, applies
     * what the user has said about them, and reports the outcome. A part may be named many times.
     */
    uint32_t (*settle_roles)(MusterJob *job, MusterPartKind kind, const char *name, uint32_t guess);
} MusterImportTable;
