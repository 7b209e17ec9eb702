/* What every part of the generator needs to know: the model map, the new map's size and symmetry,
 * and the seed. All chance comes from hashes, so one seed gives one map on every machine. */
#pragma once

#include <muster/plugin.h>

extern const MusterAuthoring *api;
extern const MusterMapsTable *maps_api;

/* One copy of the map under its symmetry: the axes are swapped first, and then mirrored. */
typedef struct Copy {
    bool swaps;
    bool mirrors_x;
    bool mirrors_y;
} Copy;

enum {
    MAX_COPIES = 4
};

typedef struct Plan {
    MusterJob *job;
    const MusterValue *model;
    MusterVec2 model_size;
    const MusterValue *tilesets; /* all of the project's */
    int width;
    int height;
    uint64_t seed;

    int copy_count;
    const Copy *copies; /* the first changes nothing */

    float obstacles; /* shares of the ground */
    float patches;
    float feature_size;
    float road_width;
} Plan;

typedef struct Box {
    MusterVec2 low;
    MusterVec2 high;
} Box;

/* Where a place of the new map is in one of its copies. */
static inline MusterVec2 plan_copy_place(const Plan *plan, int index, MusterVec2 place)
{
    Copy copy = plan->copies[index];

    if (copy.swaps)
        place = muster_vec2(place.y, place.x);
    if (copy.mirrors_x)
        place.x = (float)plan->width - place.x;
    if (copy.mirrors_y)
        place.y = (float)plan->height - place.y;
    return place;
}

/* `purpose` keeps unrelated choices apart. */
static inline uint32_t plan_hash(const Plan *plan, uint32_t purpose, int32_t x, int32_t y)
{
    uint64_t bits = plan->seed * 0x9e3779b97f4a7c15u + purpose;

    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits += (uint64_t)(uint32_t)x << 32 | (uint32_t)y;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    return (uint32_t)((bits ^ (bits >> 31)) >> 32);
}

/* From 0 up to 1. */
static inline float plan_chance(const Plan *plan, uint32_t purpose, int32_t x, int32_t y)
{
    return (float)(plan_hash(plan, purpose, x, y) >> 8) / (float)(1 << 24);
}

typedef enum Purpose {
    PURPOSE_BEARING,
    PURPOSE_ROAD,
    PURPOSE_VARIANT,
    PURPOSE_DECORATION,
    PURPOSE_NOISE, /* and those after it */
} Purpose;

static inline const char *text_of(const MusterValue *owner, const char *key)
{
    return api->get_string(api->get_member(owner, key), "");
}

static inline MusterVec2 point_of(const MusterValue *owner, const char *path)
{
    return api->get_point(api->find(owner, path), muster_vec2(0, 0));
}
