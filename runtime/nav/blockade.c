#include "nav/blockade.h"

#include "base/hash.h"
#include "nav/headway.h"
#include "nav/manners.h"
#include "nav/navigation.h"
#include "world/targets.h"

/* The lists have room for this many, and the rest go unwatched until there is more. */
#define MOST_HELD 128
#define MOST_BLOCKERS 512

/* A follower is free when it has come this many tiles nearer, or has met no blocker for this long.
 */
#define PROGRESS 2.0f
#define FORGETTING_SECONDS 3.0f

/* One that is held looks for the blockers round it this often. */
#define SURVEY_SECONDS 3.0f

/* In tiles: how far off a body counts as part of the blockade, and how far off it has left that,
 * or a fellow is in another queue. */
#define BLOCKADE_REACH 8.0f
#define NEIGHBOURHOOD 12.0f

/* What a blocker adds to a cell, in tiles. */
#define BLOCKER_COST 100

/* A field is built again when a blocker has moved to another square of this many tiles. */
#define COARSE_STEP 3.0f

/* A body that bars the way to a goal, for as long as it stays near `spot`. */
typedef struct Blocker {
    MusterTarget goal;
    MusterEntity entity;
    MusterVec2 spot;
} Blocker;

void blockade_attach(World *world)
{
    Navigation *navigation = navigation_of(world);

    navigation->held = world_add_list(world, &(ColumnSpec){"nav.held", sizeof(Held)});
    navigation->blockers = world_add_list(world, &(ColumnSpec){"nav.blockers", sizeof(Blocker)});
    store_reserve(navigation->held, MOST_HELD);
    store_reserve(navigation->blockers, MOST_BLOCKERS);
}

static Held *find_held(const World *world, Found follower)
{
    const Store *list = navigation_of(world)->held;

    for (size_t i = 0; i < list->count; i++) {
        if (muster_entity_equal(store_items(Held, list)[i].follower, entity_of(follower)))
            return &store_items(Held, list)[i];
    }
    return NULL;
}

typedef struct Survey {
    World *world;
    Found follower;
    MusterTarget goal;
} Survey;

/* Those who stand at the goal are what the follower has come for. */
static bool add_blocker(Found body, void *data)
{
    const Survey *survey = data;
    World *world = survey->world;
    Store *list = navigation_of(world)->blockers;

    if (gives_way(world, body, survey->follower) ||
        target_is_reached(world, body, survey->goal, JOSTLED))
        return true;

    for (size_t i = 0; i < list->count; i++) {
        const Blocker *blocker = &store_items(Blocker, list)[i];

        if (muster_entity_equal(blocker->entity, entity_of(body)) &&
            muster_target_equal(blocker->goal, survey->goal))
            return true;
    }
    if (list->count < MOST_BLOCKERS)
        *(Blocker *)store_append(list) =
            (Blocker){survey->goal, entity_of(body), position_of(survey->follower)};
    return list->count < MOST_BLOCKERS;
}

void blockade_note(World *world, Found follower, MusterTarget goal, float way_left)
{
    Store *list = navigation_of(world)->held;
    uint32_t tick = world->clock->tick;
    Held *held = find_held(world, follower);

    if (!held && list->count >= MOST_HELD)
        return;
    if (!held || way_left < held->way_left - PROGRESS) {
        held = held ? held : store_append(list);
        *held = (Held){entity_of(follower), way_left, tick, tick, tick, tick};
    }

    held->noted = tick;
    if (seconds_since(world, held->surveyed) >= SURVEY_SECONDS) {
        held->surveyed = tick;
        visit_bodies(world, follower, position_of(follower), BLOCKADE_REACH, add_blocker,
                     &(Survey){world, follower, goal});
    }
}

void blockade_prune(World *world)
{
    Store *held = navigation_of(world)->held;
    Store *blockers = navigation_of(world)->blockers;
    size_t kept = 0;

    for (size_t i = 0; i < held->count; i++) {
        Held each = store_items(Held, held)[i];

        if (world_find(world, each.follower).table &&
            seconds_since(world, each.noted) <= FORGETTING_SECONDS)
            store_items(Held, held)[kept++] = each;
    }
    store_set_count(held, kept);

    kept = 0;
    for (size_t i = 0; i < blockers->count; i++) {
        Blocker each = store_items(Blocker, blockers)[i];
        Found body = world_find(world, each.entity);

        if (body.table && target_exists(world, each.goal) &&
            muster_distance(position_of(body), each.spot) <= NEIGHBOURHOOD)
            store_items(Blocker, blockers)[kept++] = each;
    }
    store_set_count(blockers, kept);
}

float blockade_stuck_seconds(const World *world, Found follower)
{
    const Held *held = find_held(world, follower);

    return held ? (float)(held->noted - held->passed) * world->tick_seconds : 0;
}

float blockade_queue_seconds(const World *world, Found body)
{
    const Store *list = navigation_of(world)->held;
    float longest = 0;

    for (size_t i = 0; i < list->count; i++) {
        const Held *held = &store_items(Held, list)[i];
        Found fellow = world_find(world, held->follower);

        if (fellow.table && fellow.table == body.table &&
            fellow.table->sides[fellow.row] == body.table->sides[body.row] &&
            muster_distance(position_of(fellow), position_of(body)) <= NEIGHBOURHOOD)
            longest = muster_max(longest, (float)(held->noted - held->since) * world->tick_seconds);
    }
    return longest;
}

/* No body unless that blocker bars the way to the goal. */
static Found get_blocker(const World *world, size_t index, MusterTarget goal)
{
    const Blocker *blocker = &store_items(Blocker, navigation_of(world)->blockers)[index];

    return muster_target_equal(blocker->goal, goal) ? world_find(world, blocker->entity)
                                                    : (Found){0};
}

uint64_t blockade_hash(const World *world, MusterTarget goal, uint64_t hash)
{
    for (size_t i = 0; i < navigation_of(world)->blockers->count; i++) {
        Found body = get_blocker(world, i, goal);

        if (body.table)
            hash = hash_add(hash_add(hash, (uint64_t)(position_of(body).x / COARSE_STEP)),
                            (uint64_t)(position_of(body).y / COARSE_STEP));
    }
    return hash;
}

/* Fields read only the costs, so the grid's shapes and regions are left as they are. */
uint32_t blockade_impose(World *world, MusterTarget goal, NavGrid *grid)
{
    NavMark *marks = navigation_of(world)->marks;
    uint32_t count = 0;

    for (size_t i = 0; i < navigation_of(world)->blockers->count; i++) {
        Found body = get_blocker(world, i, goal);
        if (!body.table)
            continue;

        NavGoal taken = {position_of(body), position_of(body),
                         radius_of(body) + (float)grid->size / 2};
        NavRect rect = nav_goal_bounds(grid, &taken);

        for (NavCell cell = rect.low; cell.y < rect.high.y; cell.y++) {
            for (cell.x = rect.low.x; cell.x < rect.high.x && count < NAV_MOST_MARKS; cell.x++) {
                NavCost *cost = &grid->costs[nav_grid_index(grid, cell)];

                if (*cost < BLOCKER_COST * NAV_PLAIN &&
                    nav_goal_contains(&taken, nav_grid_centre(grid, cell))) {
                    marks[count++] = (NavMark){cell, *cost};
                    *cost += BLOCKER_COST * NAV_PLAIN;
                }
            }
        }
    }
    return count;
}

void blockade_lift(World *world, NavGrid *grid, uint32_t count)
{
    const NavMark *marks = navigation_of(world)->marks;

    for (uint32_t i = 0; i < count; i++)
        grid->costs[nav_grid_index(grid, marks[i].cell)] = marks[i].cost;
}
