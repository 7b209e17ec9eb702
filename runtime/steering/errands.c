#include "steering/errands.h"
#include "nav/blockade.h"
#include "nav/manners.h"
#include "nav/navigation.h"
#include "steering/aims.h"
#include "steering/claims.h"
#include "steering/sidestep.h"
#include "world/targets.h"

/* In tiles. A body this near is in the way. */
#define TOUCH 0.3f

/* The share of its speed at which a body is getting on. */
#define PASSING_SHARE 0.5f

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

static bool is_enemy_body(const World *world, MusterTarget target, const void *data)
{
    Found body = world_find(world, muster_target_get_entity(target));

    return body.table && body.table->archetype->body.kind == BODY_MOBILE &&
           are_enemies(world, body, *(const Found *)data);
}

/* One that has an enemy for a target has come to fight, and is not held up by it. */
static void note_held(World *world, Found body, float way_left)
{
    MusterList behaviours = body.table->archetype->profile->behaviours;

    for (uint32_t i = 0; i < behaviours.count; i++) {
        if (aims_at(world, body, &list_items(Behaviour, behaviours)[i], is_enemy_body, &body))
            return;
    }
    blockade_note(world, body, goal_of(world, body), way_left);
}

/* An enemy makes way only once both are held up, so it counts even if it would. */
static bool bars_way(World *world, Found body, Found follower)
{
    return are_enemies(world, body, follower) || !gives_way(world, body, follower);
}

typedef struct Crossing {
    World *world;
    Found self;
    MusterVec2 way;
    float way_left;
    bool is_crossed;
    bool is_barred;
    bool sees_passing; /* one of those that bar it is on its way somewhere, and getting on */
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

    crossing->is_barred |= bars_way(world, body, crossing->self);
    crossing->is_crossed =
        (stops_sooner || !goes_along(body, way)) && gives_way(world, body, crossing->self);
    return !crossing->is_crossed;
}

bool errands_look_ahead(World *world, Found body, MusterVec2 way)
{
    Crossing crossing = {world, body, way, measure_way_left(world, body)};

    if (crossing.way_left > FLOCK_REACH)
        visit_bodies(world, body, position_of(body), measure_reach(body), note_body, &crossing);
    if (crossing.is_barred)
        note_held(world, body, crossing.way_left);
    return crossing.is_crossed;
}

static bool is_getting_on(World *world, Found body)
{
    MusterVec2 made = table_real_velocity(body.table, body.row);

    return (is_travelling(body) || measure_way_left(world, body) > FLOCK_REACH) &&
           muster_dot(made, muster_normalize(velocity_of(body))) >
               PASSING_SHARE * top_speed_of(world, body);
}

static bool note_barrier(Found body, void *data)
{
    Crossing *crossing = data;

    if (bars_way(crossing->world, body, crossing->self)) {
        crossing->is_barred = true;
        crossing->sees_passing |= is_getting_on(crossing->world, body);
    }
    return true;
}

/* One that is held is shoved about and turns, so a body on any side of it counts. */
void errands_review_held(World *world)
{
    const Store *list = navigation_of(world)->held;

    blockade_prune(world);
    for (size_t i = 0; i < list->count; i++) {
        Held *held = &store_items(Held, list)[i];
        Found body = world_find(world, held->follower);
        if (!body.table || !table_is_mobile(body.table))
            continue;

        Crossing crossing = {world, body, .way_left = measure_way_left(world, body)};
        if (crossing.way_left > FLOCK_REACH && muster_length(velocity_of(body)) > 0)
            visit_bodies(world, body, position_of(body), measure_reach(body), note_barrier,
                         &crossing);
        if (crossing.is_barred)
            note_held(world, body, crossing.way_left);
        if (crossing.sees_passing)
            held->passed = held->noted;
    }
}
