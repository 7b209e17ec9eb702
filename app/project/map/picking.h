/* Finds the objects at a place. Those on hidden or locked layers are passed over. Results are paths
 * within the map, or NULL. */
#pragma once

#include <muster/source.h>

typedef struct Extent {
    MusterVec2 low;
    MusterVec2 high;
} Extent;

/* The box of an entity's footprint, or else of its sprite. */
Extent entity_get_extent(const MusterSource *source, const MusterValue *entity);

/* The nearest entity whose extent is within `slack` tiles. */
char *objects_pick_entity(const MusterSource *source, const MusterValue *map, MusterVec2 at,
                          float slack);

/* The nearest shape whose border is within `slack` tiles. With `has_inside`, any shape around the
 * place will do as well. */
char *objects_pick_shape(const MusterValue *map, MusterVec2 at, float slack, bool has_inside);

/* The entities with their centres between two corners, or else the shapes that lie between them. */
GPtrArray *objects_pick_area(const MusterValue *map, MusterVec2 corner, MusterVec2 opposite);
