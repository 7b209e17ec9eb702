#include "host/terrain_table.h"
#include "world/bodies.h"
#include "world/tile_edits.h"

const MusterTerrainTable host_terrain = {
    .size = sizeof host_terrain,
    .set_tile = change_set_tile,
    .clear_tile = change_clear_tile,
    .paint_terrain = change_paint_terrain,
    .show_layer = change_show_layer,
    .set_body = change_set_body,
    .get_tile = world_get_tile,
    .has_tile = world_has_tile,
    .has_terrain = world_has_terrain,
    .is_shown = world_shows_layer,
    .get_body = world_get_body,
};
