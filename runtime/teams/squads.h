/* Squads that move in formation. On each tick that an entity marches it asks to, and a serial stage
 * then groups those who asked, moves each squad's anchor, and orders every member to its place. A
 * squad lasts while anybody asks. See MusterFormationsTable. */
#pragma once

#include "world/world.h"

/* An entity's part in its squad. */
typedef struct Marcher {
    uint32_t until; /* the tick after the last on which it marched */
    uint32_t squad; /* its index then */
    uint16_t rank;
    uint16_t count; /* of the squad's members, without the leader */
    uint8_t shape;
    uint8_t answer;       /* MusterTravel */
    uint8_t is_straggler; /* the squad does not wait for it */
    uint8_t is_awaited;   /* the squad has slowed down for it */
    MusterVec2 place;

    /* What it asked for, and so what `answer` is about. */
    MusterEntity leader;
    MusterTarget target;
} Marcher;

/* Adds its columns and stores to a world that has no entities yet. */
void squads_attach(World *world);

/* Between acting and finding paths. */
void squads_run(World *world);

MusterTravel squads_march(const Rows *rows, uint32_t lane, const MusterMarch *march);
float squads_get_leader_pace(const Rows *rows, uint32_t lane);

/* NULL unless it marched on the last tick. */
const Marcher *squads_find_marcher(const World *world, Found entity);
