/* What brains ask about the way to a target. Nothing here searches. */
#pragma once

#include "nav/grid.h"
#include "world/world.h"

/* Serial. Whether the ground and the structures keep the entity from coming within `range` of the
 * target. Other bodies play no part. */
bool target_is_cut_off(World *world, Found entity, MusterTarget target, float range);

/* How far from the end of its walk the entity is as the crow flies, if it walked on the last tick.
 * Otherwise zero. */
float travel_distance_left(const World *world, Found entity);

/* Whether the entity's last search found no way. If so, `range` gets how near it had to come. */
bool travel_found_no_way(Found entity, float *range);

/* Where an entity stands, for asking about many places in a parallel stage. */
typedef struct Foothold {
    const World *world;
    Found entity;
    const NavGrid *grid; /* NULL if nothing counts as cut off, as for a body that does not walk */
    uint32_t region;
} Foothold;

/* Serial. Footholds know the ground as it was at the last call for such a body. */
void foothold_prepare(World *world, const Body *body);

Foothold foothold_find(const World *world, Found entity);

/* Whether the entity's body fits there. One that does not walk needs only the point. */
bool foothold_has_room(const Foothold *foothold, MusterVec2 point);

/* Whether there is a way to a point that has room, or to within `range` of a target. */
bool foothold_leads_to(const Foothold *foothold, MusterVec2 point);
bool foothold_leads_near(const Foothold *foothold, MusterTarget target, float range);
