#include "world/terrain.h"
#include "base/hash.h"
#include "world/clearance.h"

#include <muster/tools/blocking.h>

/* Changes are read and noted by squares of this side, so that two far apart cost no more than two
 * side by side. */
enum {
    SQUARE_SIDE = 32
};

static int32_t count_squares(int32_t cells)
{
    return (cells + SQUARE_SIDE - 1) / SQUARE_SIDE;
}

void terrain_init(Terrain *terrain, const MusterContent *content, const Map *map)
{
    size_t count = (size_t)map->width * (size_t)map->height;
    size_t squares = (size_t)count_squares(map->width) * (size_t)count_squares(map->height);

    *terrain = (Terrain){
        .width = map->width,
        .height = map->height,
        .flags = g_new(uint8_t, count),
        .costs = g_new(uint8_t, count),
        .breach = g_new0(uint32_t, count),
        .screens = g_new0(uint8_t, count),
        .ground = muster_ground_new(content->source, map->document),
        .changes = g_new0(MusterCellBox, squares),
        .changed_squares = g_new(uint32_t, squares),
    };

    muster_ground_read(terrain->ground, (MusterCellBox){0, 0, map->width, map->height},
                       terrain->flags, terrain->costs);
    clearance_init(terrain);
    terrain->hash = hash_add_bytes(hash_add_bytes((uint64_t)map->width, terrain->flags, count),
                                   terrain->costs, count);
}

void terrain_clear(Terrain *terrain)
{
    g_free(terrain->flags);
    g_free(terrain->costs);
    g_free(terrain->breach);
    g_free(terrain->screens);
    g_free(terrain->clearances);
    g_free(terrain->open_costs);
    g_free(terrain->changes);
    g_free(terrain->changed_squares);
    muster_ground_free(terrain->ground);
}

MusterCellBox terrain_body_cells(const Body *body, MusterVec2 position)
{
    return muster_footprint_get_cells(body->cover, position);
}

static MusterCellBox join_boxes(MusterCellBox a, MusterCellBox b)
{
    if (a.low_x >= a.high_x)
        return b;
    return (MusterCellBox){MIN(a.low_x, b.low_x), MIN(a.low_y, b.low_y), MAX(a.high_x, b.high_x),
                           MAX(a.high_y, b.high_y)};
}

/* Calls `visit` with each square's part of a box. */
static void visit_squares(Terrain *terrain, MusterCellBox box,
                          void (*visit)(Terrain *terrain, MusterCellBox part))
{
    for (int32_t y = box.low_y, end_y = 0; y < box.high_y; y = end_y) {
        end_y = MIN((y / SQUARE_SIDE + 1) * SQUARE_SIDE, box.high_y);
        for (int32_t x = box.low_x, end_x = 0; x < box.high_x; x = end_x) {
            end_x = MIN((x / SQUARE_SIDE + 1) * SQUARE_SIDE, box.high_x);
            visit(terrain, (MusterCellBox){x, y, end_x, end_y});
        }
    }
}

static void note_change(Terrain *terrain, MusterCellBox part)
{
    int32_t square =
        part.low_y / SQUARE_SIDE * count_squares(terrain->width) + part.low_x / SQUARE_SIDE;

    if (terrain->changes[square].high_x == 0)
        terrain->changed_squares[terrain->changed_count++] = (uint32_t)square;
    terrain->changes[square] = join_boxes(terrain->changes[square], part);
}

bool terrain_take_change(Terrain *terrain, MusterCellBox *box)
{
    if (terrain->changed_count == 0)
        return false;

    uint32_t square = terrain->changed_squares[--terrain->changed_count];

    *box = terrain->changes[square];
    terrain->changes[square] = (MusterCellBox){0};
    return true;
}

static MusterCellBox clip_box(const Terrain *terrain, MusterCellBox box)
{
    return (MusterCellBox){MAX(box.low_x, 0), MAX(box.low_y, 0), MIN(box.high_x, terrain->width),
                           MIN(box.high_y, terrain->height)};
}

/* Returns whether the cell's tiles did anything else before. */
static bool set_ground(Terrain *terrain, size_t cell, uint8_t flags, uint8_t cost)
{
    uint8_t before = terrain->flags[cell] & (MUSTER_CELL_SOLID | MUSTER_CELL_OPAQUE);

    if (before == flags && terrain->costs[cell] == cost)
        return false;

    terrain->hash += hash_add(~cell, (uint64_t)flags << 8 | cost) -
                     hash_add(~cell, (uint64_t)before << 8 | terrain->costs[cell]);
    terrain->flags[cell] ^= before ^ flags;
    terrain->costs[cell] = cost;
    return true;
}

static void refresh_part(Terrain *terrain, MusterCellBox part)
{
    uint8_t flags[SQUARE_SIDE * SQUARE_SIDE];
    uint8_t costs[SQUARE_SIDE * SQUARE_SIDE];
    MusterCellBox changed = {0};
    size_t next = 0;

    muster_ground_read(terrain->ground, part, flags, costs);
    for (int32_t y = part.low_y; y < part.high_y; y++) {
        for (int32_t x = part.low_x; x < part.high_x; x++, next++) {
            if (set_ground(terrain, (size_t)y * (size_t)terrain->width + (size_t)x, flags[next],
                           costs[next]))
                changed = join_boxes(changed, (MusterCellBox){x, y, x + 1, y + 1});
        }
    }
    if (changed.high_x > 0) {
        clearance_update(terrain, changed);
        note_change(terrain, changed);
    }
}

void terrain_refresh(Terrain *terrain, MusterCellBox box)
{
    visit_squares(terrain, clip_box(terrain, box), refresh_part);
}

static void stamp_cell(Terrain *terrain, size_t cell, uint32_t breach, bool is_opaque,
                       bool is_added)
{
    uint64_t mark = breach > 0 ? hash_add(cell, breach) : 0;

    terrain->hash += is_added ? mark : -mark;
    terrain->breach[cell] += is_added ? breach : -breach;
    terrain->screens[cell] =
        (uint8_t)(terrain->screens[cell] + (is_added ? is_opaque : -is_opaque));

    terrain->flags[cell] &= MUSTER_CELL_SOLID | MUSTER_CELL_OPAQUE;
    if (terrain->breach[cell] > 0)
        terrain->flags[cell] |= MUSTER_CELL_BUILT_ON;
    if (terrain->screens[cell] > 0)
        terrain->flags[cell] |= MUSTER_CELL_SCREENED;
}

void terrain_stamp(Terrain *terrain, const Body *body, MusterVec2 position, bool is_added)
{
    if (body->kind != BODY_STATIC || !(body->is_solid || body->is_opaque))
        return;

    MusterCellBox box = clip_box(terrain, terrain_body_cells(body, position));
    uint32_t breach = body->break_cost > 0 ? (uint32_t)ceilf(body->break_cost * MUSTER_PLAIN_COST)
                                           : TERRAIN_UNBREAKABLE;

    for (int32_t y = box.low_y; y < box.high_y; y++) {
        for (int32_t x = box.low_x; x < box.high_x; x++)
            stamp_cell(terrain, (size_t)y * (size_t)terrain->width + (size_t)x,
                       body->is_solid ? breach : 0, body->is_opaque, is_added);
    }
    clearance_update(terrain, box);
    visit_squares(terrain, box, note_change);
}

MusterVec2 terrain_confine(const Terrain *terrain, MusterVec2 point)
{
    /* A smaller inset would round back up to the edge on the widest map. */
    const float inset = 1.0f / 1024;

    return muster_vec2(muster_clamp(point.x, 0, (float)terrain->width - inset),
                       muster_clamp(point.y, 0, (float)terrain->height - inset));
}

/* A ray's progress along one axis, from one cell boundary to the next. */
typedef struct Axis {
    int32_t cell;
    int32_t step;
    float origin;
    float direction;
} Axis;

static Axis axis_new(float origin, float direction)
{
    return (Axis){(int32_t)floorf(origin), direction < 0 ? -1 : 1, origin, direction};
}

static float axis_next_boundary(const Axis *axis)
{
    if (axis->direction == 0)
        return INFINITY;
    return ((float)(axis->cell + (axis->step > 0)) - axis->origin) / axis->direction;
}

bool terrain_raycast(const Terrain *terrain, MusterVec2 from, MusterVec2 to, uint32_t flags,
                     MusterRayHit *hit)
{
    float length = muster_distance(from, to);
    MusterVec2 direction = muster_normalize(muster_sub(to, from));
    MusterRayHit found = {0};

    if (!(length < INFINITY && muster_length(from) < 2 * MUSTER_MAX_MAP_SIDE))
        return false;

    Axis x = axis_new(from.x, direction.x);
    Axis y = axis_new(from.y, direction.y);

    /* It crosses one boundary at a time, so it visits a side cell even through an exact corner. */
    while (!(terrain_flags(terrain, x.cell, y.cell) & flags)) {
        float to_x = axis_next_boundary(&x);
        float to_y = axis_next_boundary(&y);
        Axis *crossed = to_x <= to_y ? &x : &y;

        found.distance = muster_min(to_x, to_y);
        if (found.distance >= length || found.distance > 4 * MUSTER_MAX_MAP_SIDE)
            return false;

        crossed->cell += crossed->step;
        found.normal =
            crossed == &x ? muster_vec2((float)-x.step, 0) : muster_vec2(0, (float)-y.step);
    }

    found.point = muster_add(from, muster_scale(direction, found.distance));
    if (hit)
        *hit = found;
    return true;
}
