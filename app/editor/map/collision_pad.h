/* One tile, enlarged, on which its collision shapes are drawn, moved and removed by pointer or
 * keys.
 */
#pragma once

#include "editor/map/context.h"

#define MAP_TYPE_COLLISION_PAD (map_collision_pad_get_type())
G_DECLARE_FINAL_TYPE(MapCollisionPad, map_collision_pad, MAP, COLLISION_PAD, GtkWidget)

GtkWidget *map_collision_pad_new(MapContext *context, const char *tileset);

/* Shows a tile as the project has it at this moment, or with MUSTER_NONE nothing. */
void map_collision_pad_show(MapCollisionPad *self, uint32_t number);
