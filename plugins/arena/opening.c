/* How a duel opens: cells that favour no corner, and a countdown during which nothing moves. */
#include "arena.h"

/* Further than any map is wide. */
#define FAR_AWAY 10000.0f

/* The same draw gives a cell and its three reflections. */
static const MusterVec2 reflections[] = {{1, 1}, {-1, 1}, {1, -1}, {-1, -1}};

enum {
    REFLECTION_COUNT = sizeof reflections / sizeof *reflections
};

/* The point of the floor that is nearest, or on a map without one, the point itself. */
static MusterVec2 find_on_floor(MusterContext *context, const Rules *rules, MusterVec2 point)
{
    sim->locate(context, muster_target_place(rules->floor), point, &point);
    return point;
}

static MusterVec2 find_floor_centre(MusterContext *context, const Rules *rules)
{
    MusterVec2 middle = find_middle(context);
    MusterVec2 far = {FAR_AWAY, FAR_AWAY};

    return muster_scale(muster_add(find_on_floor(context, rules, muster_sub(middle, far)),
                                   find_on_floor(context, rules, muster_add(middle, far))),
                        0.5f);
}

static MusterVec2 reflect(MusterVec2 vector, uint32_t reflection)
{
    return muster_vec2(vector.x * reflections[reflection].x, vector.y * reflections[reflection].y);
}

static void spawn_cell(MusterContext *context, const Rules *rules, MusterVec2 position,
                       MusterVec2 heading)
{
    sim->spawn(context, &(MusterSpawn){.size = sizeof(MusterSpawn),
                                       .archetype = rules->cell,
                                       .team = MUSTER_NONE,
                                       .position = find_on_floor(context, rules, position),
                                       .heading = heading});
}

void scatter_cells(MusterContext *context, const Rules *rules)
{
    MusterVec2 centre = find_floor_centre(context, rules);
    uint32_t count = (uint32_t)rules->cell_count;
    uint32_t in_fours = count - count % REFLECTION_COUNT;

    for (uint32_t i = 0; i < count; i++) {
        uint32_t draw = i / REFLECTION_COUNT;
        uint32_t reflection = i % REFLECTION_COUNT;
        float turn = sim->random(context, (MusterEntity){0}, SITE_CELL_HEADING + draw);
        MusterVec2 heading = muster_direction(2 * MUSTER_PI * turn);
        MusterVec2 offset =
            muster_sub(draw_point(context, rules->floor, SITE_CELL_PLACE + draw), centre);

        /* Those left over drift along the middle line: two opposite each other, one in the centre.
         */
        if (i >= in_fours) {
            bool is_paired = reflection < (count - in_fours) / 2 * 2;

            offset = muster_vec2(0, is_paired ? offset.y : 0);
            heading = muster_vec2(0, turn < 0.5f ? 1 : -1);
            reflection = is_paired ? 2 * reflection : 0;
        }
        spawn_cell(context, rules, muster_add(centre, reflect(offset, reflection)),
                   reflect(heading, reflection));
    }
}

uint32_t count_opening_ticks(MusterContext *context, const Rules *rules)
{
    return (uint32_t)(rules->countdown * (float)sim->match(context).tick_rate + 0.5f);
}

static void set_dormant(const MusterRange *range, void *is_dormant)
{
    for (uint32_t i = 0; i < range->count; i++)
        sim->set_dormant(range->context, range->entities[i], *(const bool *)is_dormant);
}

void hold_for_countdown(MusterContext *context, const Rules *rules, uint32_t next_tick)
{
    uint32_t *is_held = sim->store(context, PLUGIN ".is_held", sizeof *is_held);
    bool holds = next_tick < count_opening_ticks(context, rules);

    if (holds == (*is_held != 0))
        return;

    *is_held = holds;
    for (uint32_t archetype = 0; archetype < sim->count(context, MUSTER_REFERS_ARCHETYPE);
         archetype++) {
        if (find_piece(context, archetype, ROLE_FIGHTER) ||
            find_piece(context, archetype, ROLE_CELL))
            sim->each(context, archetype, set_dormant, &holds);
    }
}
