#include "steering/collide.h"
#include "steering/escape.h"

/* A long step is cut into strides of about the radius, within these. */
#define SHORTEST_STRIDE 0.05f
#define LONGEST_STRIDE 0.45f

/* Two pushes leave a corner, and more settle a body between two of them. */
#define MOST_PUSHES 4

/* How much of a body may stay in a wall, so that one exactly as wide as a gap passes it. */
#define SLACK 0.01f
#define ROUNDING 1e-4f

/* A body that stays this far in a wall is in a gap that is too narrow for it. */
#define WEDGED_DEPTH 0.03f

typedef struct Overlap {
    MusterVec2 normal;
    float depth;
} Overlap;

static bool is_blocked(const Terrain *terrain, int32_t x, int32_t y)
{
    return terrain_flags(terrain, x, y) & MUSTER_CELL_BLOCKS_MOVING;
}

static bool is_buried(const Terrain *terrain, MusterVec2 point)
{
    return is_blocked(terrain, terrain_cell_of(point.x), terrain_cell_of(point.y));
}

/* The point nearest to `point` that is at least `inset` inside a cell. */
static MusterVec2 nearest_in_cell(MusterVec2 point, int32_t x, int32_t y, float inset)
{
    return muster_vec2(muster_clamp(point.x, (float)x + inset, (float)x + 1 - inset),
                       muster_clamp(point.y, (float)y + inset, (float)y + 1 - inset));
}

static Overlap deepest_overlap(const Terrain *terrain, MusterVec2 centre, float radius)
{
    int32_t left = terrain_cell_of(centre.x - radius);
    int32_t right = terrain_cell_of(centre.x + radius);
    int32_t bottom = terrain_cell_of(centre.y + radius);
    float least = radius * radius;
    MusterVec2 away = {0, 0};
    bool is_found = false;

    for (int32_t y = terrain_cell_of(centre.y - radius); y <= bottom; y++) {
        for (int32_t x = left; x <= right; x++) {
            if (!is_blocked(terrain, x, y))
                continue;

            MusterVec2 offset = muster_sub(centre, nearest_in_cell(centre, x, y, 0));
            float square = muster_dot(offset, offset);
            if (square >= least)
                continue;

            /* On the cell's very edge, the way out is away from its middle. */
            away = square > 0 ? offset : muster_sub(centre, nearest_in_cell(centre, x, y, 0.5f));
            least = square;
            is_found = true;
        }
    }
    return is_found ? (Overlap){muster_normalize(away), radius - sqrtf(least)} : (Overlap){0};
}

/* One axis at a time, and less than a cell, so the centre only ever crosses an open edge. */
static MusterVec2 shift(const Terrain *terrain, MusterVec2 from, MusterVec2 stride)
{
    MusterVec2 across = {from.x + stride.x, from.y};

    if (is_buried(terrain, across))
        across = from;

    MusterVec2 down = {across.x, across.y + stride.y};
    return is_buried(terrain, down) ? across : down;
}

/* Returns how deep in a wall the body is left. */
static float take_stride(const Terrain *terrain, MusterVec2 *centre, MusterVec2 stride,
                         float radius)
{
    MusterVec2 position = shift(terrain, *centre, stride);
    Overlap overlap = deepest_overlap(terrain, position, radius);

    for (int push = 0; push < MOST_PUSHES && overlap.depth > ROUNDING; push++) {
        float length = muster_min(overlap.depth, LONGEST_STRIDE);

        position = shift(terrain, position, muster_scale(overlap.normal, length));
        overlap = deepest_overlap(terrain, position, radius);
    }

    float before =
        overlap.depth > SLACK ? deepest_overlap(terrain, *centre, radius).depth : INFINITY;
    if (overlap.depth > before + ROUNDING)
        return before;

    *centre = position;
    return overlap.depth;
}

bool collide_fits(const Terrain *terrain, MusterVec2 centre, float radius)
{
    return !is_buried(terrain, centre) && deepest_overlap(terrain, centre, radius).depth <= SLACK;
}

Slide collide_slide(const Terrain *terrain, MusterVec2 from, MusterVec2 step, float radius)
{
    if (is_buried(terrain, from))
        return (Slide){.position = escape_find(terrain, from, radius)};

    float longest = muster_clamp(radius, SHORTEST_STRIDE, LONGEST_STRIDE);
    int32_t count = (int32_t)(muster_length(step) / longest) + 1;
    MusterVec2 stride = muster_scale(step, 1 / (float)count);
    Slide slide = {.position = from};

    for (int32_t i = 0; i < count; i++) {
        MusterVec2 wanted = muster_add(slide.position, stride);

        if (take_stride(terrain, &slide.position, stride, radius) > WEDGED_DEPTH)
            return (Slide){.position = escape_find(terrain, slide.position, radius)};
        if (slide.position.x != wanted.x || slide.position.y != wanted.y)
            slide.normal = muster_normalize(muster_sub(slide.position, wanted));
    }
    return slide;
}
