#include "steering/collide.h"

/* A long step is cut into strides of about the radius, within these. */
#define SHORTEST_STRIDE 0.05f
#define LONGEST_STRIDE 0.45f

/* Two pushes leave a corner, and more settle a body between two of them. */
#define MOST_PUSHES 4

/* How much of a body may stay in a wall, so that one exactly as wide as a gap passes it. */
#define SLACK 0.01f
#define ROUNDING 1e-4f

/* How many cells away a buried body looks for open ground. */
#define MOST_ESCAPE 64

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

static MusterVec2 take_stride(const Terrain *terrain, MusterVec2 from, MusterVec2 stride,
                              float radius)
{
    MusterVec2 position = shift(terrain, from, stride);
    Overlap overlap = deepest_overlap(terrain, position, radius);

    for (int push = 0; push < MOST_PUSHES && overlap.depth > ROUNDING; push++) {
        float length = muster_min(overlap.depth, LONGEST_STRIDE);

        position = shift(terrain, position, muster_scale(overlap.normal, length));
        overlap = deepest_overlap(terrain, position, radius);
    }

    if (overlap.depth > SLACK &&
        overlap.depth > deepest_overlap(terrain, from, radius).depth + ROUNDING)
        return from;
    return position;
}

/* Searches in ever larger squares. With no open cell near, the body stays. */
static MusterVec2 escape(const Terrain *terrain, MusterVec2 from, float radius)
{
    int32_t home_x = CLAMP(terrain_cell_of(from.x), 0, terrain->width - 1);
    int32_t home_y = CLAMP(terrain_cell_of(from.y), 0, terrain->height - 1);
    MusterVec2 best = from;
    float least = INFINITY;

    for (int32_t ring = 0; ring <= MOST_ESCAPE && (float)(ring - 1) < least; ring++) {
        for (int32_t y = -ring; y <= ring; y++) {
            for (int32_t x = -ring; x <= ring; x += ABS(y) == ring ? 1 : 2 * ring) {
                if (is_blocked(terrain, home_x + x, home_y + y))
                    continue;

                MusterVec2 point =
                    nearest_in_cell(from, home_x + x, home_y + y, muster_min(radius, 0.5f));
                if (muster_distance(point, from) < least) {
                    least = muster_distance(point, from);
                    best = point;
                }
            }
        }
    }
    return best;
}

Slide collide_slide(const Terrain *terrain, MusterVec2 from, MusterVec2 step, float radius)
{
    if (is_buried(terrain, from))
        return (Slide){.position = escape(terrain, from, radius)};

    float longest = muster_clamp(radius, SHORTEST_STRIDE, LONGEST_STRIDE);
    int32_t count = (int32_t)(muster_length(step) / longest) + 1;
    MusterVec2 stride = muster_scale(step, 1 / (float)count);
    Slide slide = {.position = from};

    for (int32_t i = 0; i < count; i++) {
        MusterVec2 wanted = muster_add(slide.position, stride);

        slide.position = take_stride(terrain, slide.position, stride, radius);
        if (slide.position.x != wanted.x || slide.position.y != wanted.y)
            slide.normal = muster_normalize(muster_sub(slide.position, wanted));
    }
    return slide;
}
