/* The model's entities and shapes, in groups that belong together: each seat's base, each cluster
 * of one resource, and whatever else lies close, such as a region and what stands in it. */
#pragma once

#include "plan.h"

#define NO_SEAT (-1)

typedef struct Thing {
    const MusterValue *value;
    bool is_entity;
    bool is_resource;
    int seat;
    const char *kind; /* an entity's archetype, or a shape's name */
    Box box;
    size_t group; /* the index of one thing that stands for its whole group */
} Thing;

typedef struct Group {
    const Thing **things;
    size_t count;
    Box box;
    int seat;
    bool is_resource;
    const char *kind;

    /* A cluster's node that is nearest to the origin, or else the group's middle. */
    MusterVec2 anchor;
    float distance;
} Group;

typedef struct Groups {
    Group *groups; /* bases first, and then nearest first */
    size_t count;

    /* What distances count from: the base if there is just one, or else the map's middle. */
    MusterVec2 origin;
    bool has_central_base;
} Groups;

/* It fails the job if the model holds too much. */
bool groups_read(const Plan *plan, Groups *groups);

static inline MusterVec2 box_middle(Box box)
{
    return muster_scale(muster_add(box.low, box.high), 0.5f);
}

static inline Box box_between(MusterVec2 a, MusterVec2 b)
{
    return (Box){{muster_min(a.x, b.x), muster_min(a.y, b.y)},
                 {muster_max(a.x, b.x), muster_max(a.y, b.y)}};
}

static inline bool boxes_are_near(Box a, Box b, float gap)
{
    return a.low.x - b.high.x < gap && b.low.x - a.high.x < gap && a.low.y - b.high.y < gap &&
           b.low.y - a.high.y < gap;
}
