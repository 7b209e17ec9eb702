/* The inside of a scene. A map's placed entities take the same form as a frame's, so that one loop
 * draws and picks both. */
#pragma once

#include <muster/view/scene.h>

#include "view/box.h"
#include "view/effects.h"
#include "view/ground.h"

/* What a placed entity has beyond a frame's. */
typedef struct Placed {
    const char *id;
    const char *archetype;
    bool is_hidden;
} Placed;

struct MusterScene {
    Art art;
    char *map;
    Ground *ground;
    double time;

    const MusterFrameEntity *entities;
    uint32_t entity_count;
    float blend;

    /* Of a map. */
    MusterValue *placements;
    GArray *placed;
    GArray *placed_entities;

    /* Of a match. */
    MusterFrame *frame;
    MusterValue *changed_map; /* from which the ground was read, or NULL */
    Effects effects;
    GArray *by_slot; /* each entity's index; empty until it is first needed for a frame */
};

static inline bool scene_is_hidden(const MusterScene *scene, uint32_t index)
{
    return !scene->frame && g_array_index(scene->placed, Placed, index).is_hidden;
}

static inline MusterVec2 scene_get_position(const MusterScene *scene,
                                            const MusterFrameEntity *entity)
{
    MusterVec2 step = muster_sub(entity->position, entity->previous);

    return muster_add(entity->previous, muster_scale(step, scene->blend));
}

/* Where its sprite is, before it is turned. */
static inline Box look_get_box(const Look *look, MusterVec2 at)
{
    return box_centred(muster_add(at, look->offset), muster_scale(look->size, 0.5f));
}

const MusterFrameEntity *scene_find(const MusterScene *scene, MusterEntity entity);
