#include "steering/errands.h"
#include "nav/manners.h"
#include "steering/claims.h"
#include "steering/sidestep.h"
#include "world/targets.h"

/* In tiles. A body this near is in the way. */
#define TOUCH 0.3f

void errands_clear(World *world)
{
    for (Table *table = world->tables; table < world_director(world); table++) {
        if (steering_columns(table) && steering_columns(table)->errands)
            memset(steering_columns(table)->errands, 0,
                   table->count * sizeof *steering_columns(table)->errands);
    }
}

void errands_note(const Rows *rows, uint32_t first, uint32_t end, Flow flow)
{
    const SteeringColumns *columns = steering_columns(rows->table);

    if (!columns || !columns->errands || rows->context->is_read_only ||
        !claims_looks_at_crowds(rows->context->world))
        return;
    for (uint32_t lane = first; lane < end; lane++)
        columns->errands[rows->rows[lane]] = (uint16_t)flow.number;
}

static MusterTarget goal_of(const World *world, Found body)
{
    const uint16_t *errands = steering_columns(body.table)->errands;

    return errands && errands[body.row] ? flow_get_goal(world, errands[body.row] - 1u)
                                        : muster_target_none();
}

/* The straight distance from the body to its goal, or zero if it has none. */
static float measure_way_left(const World *world, Found body)
{
    MusterVec2 point;

    return target_locate(world, goal_of(world, body), position_of(body), &point)
               ? muster_distance(position_of(body), point)
               : 0;
}

/* One that flocks is held off by bodies that it does not touch. */
static float measure_reach(Found body)
{
    const Profile *profile = body.table->archetype->profile;
    bool flocks = steering_columns(body.table)->filter_count > 0;

    return muster_max(radius_of(body) + TOUCH,
                      flocks ? profile->neighbour_radius * profile->avoidance_share : 0);
}

typedef struct Crossing {
    World *world;
    Found self;
    MusterVec2 way;
    float way_left;
    bool is_crossed;
} Crossing;

/* One that goes the same way is in the same queue, unless its own goal comes much sooner. */
static bool note_body(Found body, void *data)
{
    Crossing *crossing = data;
    World *world = crossing->world;
    MusterVec2 way = crossing->way;
    MusterTarget goal = goal_of(world, body);

    if (muster_target_equal(goal, goal_of(world, crossing->self)) ||
        muster_dot(muster_sub(position_of(body), position_of(crossing->self)), way) <= 0)
        return true;

    bool stops_sooner = goal.kind != MUSTER_TARGET_NONE &&
                        measure_way_left(world, body) + FLOCK_REACH < crossing->way_left;

    crossing->is_crossed =
        (stops_sooner || !goes_along(body, way)) && gives_way(world, body, crossing->self);
    return !crossing->is_crossed;
}

bool errands_is_crossed(World *world, Found body, MusterVec2 way)
{
    Crossing crossing = {world, body, way, measure_way_left(world, body)};

    if (crossing.way_left > FLOCK_REACH)
        visit_bodies(world, body, position_of(body), measure_reach(body), note_body, &crossing);
    return crossing.is_crossed;
}
