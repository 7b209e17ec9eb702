#include "nav/holdup.h"

#include "nav/braking.h"
#include "nav/columns.h"
#include "nav/line.h"
#include "nav/manners.h"
#include "nav/travel.h"

/* In tiles: a body this near is touching. */
#define TOUCH 0.15f

/* A traveller looks for another way after this long against a body that will not move, or in a
 * queue. */
#define BLOCKED_SECONDS 0.5f
#define QUEUEING_SECONDS 4.0f
#define SECONDS_BETWEEN_DETOURS 2.0f
#define MOST_DETOURS 8

/* With this many against it that will not move, no other way is worth a search. */
#define SURROUNDED 4

/* A traveller gives up after this long: against a body that will not move; in a queue in which
 * nobody moves; and when neither it nor those round it get any further, however they move. */
#define BLOCKED_PATIENCE 3.0f
#define JAMMED_PATIENCE 8.0f
#define FUTILE_PATIENCE 60.0f

/* While others round it are getting further, as in a long queue, a traveller waits up to this
 * long. */
#define LONGEST_PATIENCE 300.0f

/* It squeezes past allies when it has got no further for this long, and the others in its queue
 * have not either or are squeezing; or else after the longer time. It does not while a body that
 * will not move has lately held that queue up. */
#define DEADLOCK_SECONDS 6.0f
#define STARVED_SECONDS 28.0f
#define BARRED_SECONDS 8.0f

/* In tiles, beyond its radius. Trying one way after another within this gets it no further. */
#define JAM_REACH 2.5f

/* One that is left at the back of a crowd for this long jumps the queue. */
#define FORSAKEN_SECONDS 90.0f

/* The cosine within which a body is heading the same way. */
#define SAME_WAY 0.5f

/* Among others, it tries for this long to get the last of the way into range. */
#define INCHING_SECONDS 3.0f

/* A traveller that only one of the crowd at its goal holds up tries for this long to slip past. */
#define NESTLING_SECONDS 0.8f

/* A traveller that the crowd stops further out of range than this tries the crowd's thinnest
 * side. */
#define NEAR_IN_RADII 3.0f

/* The room at a goal is tried at this many spots of a spiral. It winds somewhat past the goal's
 * edge, and those outside are drawn in to that. In a region it covers this many tiles. */
#define SPOT_COUNT 40
#define GOLDEN_ANGLE 2.399963f
#define SPIRAL_EXCESS 1.25f
#define REGION_REACH 4.0f

typedef struct Survey {
    World *world;
    const Traveller *traveller;
    bool is_touched;
    bool is_blocked;   /* by a body ahead that does not give way */
    uint32_t pressing; /* how many touch it, on any side, and do not give way */
    Found rival;       /* one that it touches, if any */
    uint32_t rival_count;
    bool has_squatter;   /* one that it touches and that does not give way stands on its goal */
    bool is_crossed;     /* one that it touches and that gives way is not heading the same way */
    bool sees_squeezing; /* one in its queue has had to */
    bool has_fellow;     /* one that it touches was sent to the same goal */
    uint32_t stirred;
    uint32_t gained;
    uint32_t barred;
} Survey;

bool holdup_is_due(const Traveller *traveller)
{
    const World *world = traveller->world;
    const Headway *headway = traveller->headway;
    uint32_t tick = world->clock->tick;
    uint32_t period = headway_hold_ticks(world);

    /* A traveller that is pushed to and fro counts as moving, so it is also reviewed when it has
     * long gained nothing. */
    return headway->flags & HEADWAY_CROWDED_OUT ||
           (tick > headway->moved && (tick - headway->moved) % period == 0) ||
           (world_is_turn(world, traveller->entity, period) &&
            seconds_since(world, MAX(headway->gained, headway->began)) > FUTILE_PATIENCE);
}

static bool note_body(Found body, void *data)
{
    Survey *survey = data;
    const Traveller *traveller = survey->traveller;
    MusterVec2 offset = muster_sub(position_of(body), traveller->position);

    if (is_travelling(body)) {
        survey->stirred = MAX(survey->stirred, headway_of(body)->stirred);
        survey->gained = MAX(survey->gained, headway_of(body)->queue_gained);
        survey->sees_squeezing |= headway_of(body)->flags & HEADWAY_SQUEEZES;
    }
    if (travel_columns(body.table))
        survey->barred = MAX(survey->barred, headway_of(body)->barred);
    if (muster_length(offset) > traveller->radius + radius_of(body) + TOUCH)
        return true;

    survey->is_touched = true;
    survey->has_fellow |= has_same_goal(body, traveller->self);
    if (is_rival(body, traveller->self)) {
        survey->rival = body;
        survey->rival_count++;
    } else if (!gives_way(survey->world, body, traveller->self)) {
        NavGoal taken = order_get_goal(traveller->order);

        taken.range += traveller->radius + radius_of(body);
        survey->has_squatter |= nav_goal_contains(&taken, position_of(body));
        survey->pressing++;
        survey->is_blocked |= muster_dot(offset, traveller->headway->direction) > 0;
    } else {
        survey->is_crossed |=
            !is_travelling(body) ||
            muster_dot(headway_of(body)->direction, traveller->headway->direction) <= SAME_WAY;
    }
    return true;
}

typedef struct Spot {
    const Survey *survey;
    bool is_taken;
} Spot;

/* One that has been crowded out leaves the room to those who are still on their way to it, or the
 * whole crowd would rush in whenever the one in its middle is jostled. */
static bool note_occupant(Found body, void *data)
{
    Spot *spot = data;
    Found self = spot->survey->traveller->self;

    spot->is_taken = is_rival(body, self) ||
                     (headway_of(self)->flags & HEADWAY_CROWDED_OUT && has_same_goal(body, self)) ||
                     !gives_way(spot->survey->world, body, self);
    return !spot->is_taken;
}

static bool is_free(const Survey *survey, MusterVec2 point)
{
    const Traveller *traveller = survey->traveller;
    const NavGrid *grid = traveller->grid;
    NavCell own = nav_grid_find_footing(grid, traveller->position);
    Spot spot = {survey};

    if (!line_is_clear(grid, point, point, traveller->radius, NAV_BLOCKED - 1) ||
        nav_grid_region(grid, nav_grid_index(grid, nav_grid_locate(grid, point))) !=
            nav_grid_region(grid, nav_grid_index(grid, own)))
        return false;

    visit_bodies(survey->world, traveller->self, point, traveller->radius, note_occupant, &spot);
    return !spot.is_taken;
}

/* Whether there is a spot for it at its goal, on the side of any wall on which the others are. */
static bool goal_has_room(const Survey *survey)
{
    const Terrain *terrain = &survey->world->terrain;
    const Order *order = survey->traveller->order;
    NavGoal goal = route_get_goal(survey->traveller);
    float extent = order->place ? REGION_REACH : muster_length(order->half_size);
    bool is_over_wall =
        !survey->rival.table || (terrain_raycast(terrain, order->goal, position_of(survey->rival),
                                                 MUSTER_CELL_SOLID, NULL) &&
                                 nav_goal_contains(&goal, position_of(survey->rival)));

    for (int i = 0; i < SPOT_COUNT; i++) {
        float distance = (extent + goal.range) * SPIRAL_EXCESS * sqrtf((float)i / SPOT_COUNT);
        MusterVec2 point = muster_add(
            order->goal, muster_scale(muster_direction(GOLDEN_ANGLE * (float)i), distance));
        MusterVec2 nearest = nav_goal_nearest(&goal, point);

        point = muster_add(nearest, muster_limit(muster_sub(point, nearest), goal.range));
        if (is_free(survey, point) &&
            (is_over_wall || !terrain_raycast(terrain, nearest, point, MUSTER_CELL_SOLID, NULL)))
            return true;
    }
    return false;
}

static bool is_near_goal(const Traveller *traveller)
{
    NavGoal near = order_get_goal(traveller->order);

    near.range += NEAR_IN_RADII * traveller->radius;
    return nav_goal_contains(&near, traveller->position);
}

/* Whether it vies with others for a last sliver of room at their goal, which none of them gets. */
static bool is_inching(const Survey *survey)
{
    const Traveller *traveller = survey->traveller;
    const Headway *headway = traveller->headway;
    NavGoal near = order_get_goal(traveller->order);

    near.range += traveller->radius;
    return survey->has_fellow && nav_goal_contains(&near, traveller->position) &&
           seconds_since(survey->world, MAX(headway->gained, headway->began)) > INCHING_SECONDS;
}

typedef enum Crowding {
    CROWDING_NONE,
    CROWDING_ONE_SIDE, /* there may be a nearer place on another side of the crowd */
    CROWDING_FULL,
} Crowding;

/* Finds out whether those who reached the goal first leave room for the traveller. */
static Crowding review_crowding(const Survey *survey)
{
    const Traveller *traveller = survey->traveller;
    Headway *headway = traveller->headway;
    bool was_out = headway->flags & HEADWAY_CROWDED_OUT;
    bool is_in_crowd = survey->rival.table || (was_out && survey->has_fellow);

    if (!is_in_crowd || (!(headway->flags & HEADWAY_CUT_OFF) && goal_has_room(survey))) {
        if (was_out) {
            headway->flags = 0;
            headway->gained = headway->came = survey->world->clock->tick;
        }
        headway->flags |= survey->rival.table ? HEADWAY_HAS_ROOM : 0;
        return CROWDING_NONE;
    }

    headway->flags &= (uint16_t)~HEADWAY_HAS_ROOM;
    if (!was_out && !(headway->flags & HEADWAY_HAS_CIRCLED) && !is_near_goal(traveller)) {
        headway->flags |= HEADWAY_HAS_CIRCLED;
        return CROWDING_ONE_SIDE;
    }
    if (!was_out && survey->rival_count < 2 &&
        seconds_since(survey->world, headway->moved) < NESTLING_SECONDS)
        return CROWDING_NONE;

    headway->flags |= HEADWAY_CROWDED_OUT;
    return CROWDING_FULL;
}

/* Whether it has come up against a wall or a body that leaves no room at its goal. Waiting would
 * not help, and a brain that keeps breaking off the move would never see it end. */
static bool is_shut_out(const Survey *survey)
{
    const Traveller *traveller = survey->traveller;
    bool is_at_wall = traveller->route->status == ROUTE_CLOSING ||
                      (survey->is_touched &&
                       (is_near_goal(traveller) ||
                        route_is_near_dead_end(traveller, NEAR_IN_RADII * traveller->radius)));

    return (survey->has_squatter || is_at_wall) && !survey->rival.table &&
           muster_entity_is_none(traveller->order->quarry) && !goal_has_room(survey);
}

static bool has_lost_patience(const Survey *survey)
{
    const World *world = survey->world;
    const Traveller *traveller = survey->traveller;
    const Headway *headway = traveller->headway;
    float grace =
        braking_seconds(traveller->self.table->archetype, traveller->stride / world->tick_seconds);

    if (seconds_since(world, MAX(headway->gained, headway->began)) > LONGEST_PATIENCE ||
        seconds_since(world, MAX(headway->queue_gained, headway->began)) > FUTILE_PATIENCE)
        return true;
    if (survey->is_blocked || !survey->is_touched)
        return seconds_since(world, survey->is_blocked ? headway->moved : headway->stirred) >
               BLOCKED_PATIENCE + grace;
    return seconds_since(world, headway->stirred) > JAMMED_PATIENCE + grace;
}

static bool wants_another_way(const Survey *survey)
{
    const World *world = survey->world;
    const Headway *headway = survey->traveller->headway;

    if (!survey->is_touched || survey->pressing >= SURROUNDED ||
        headway->detour_count >= MOST_DETOURS ||
        (headway->detour_count > 0 &&
         seconds_since(world, headway->detoured) < SECONDS_BETWEEN_DETOURS))
        return false;
    if (survey->is_blocked)
        return seconds_since(world, headway->moved) >= BLOCKED_SECONDS;
    return seconds_since(world, MAX(headway->gained, headway->began)) >= QUEUEING_SECONDS;
}

/* The HeadwayFlags of the last resort that it needs, if any. */
static uint16_t choose_last_resort(const Survey *survey)
{
    const World *world = survey->world;
    const Headway *headway = survey->traveller->headway;
    float stuck = muster_max(travel_stuck_seconds(world, survey->traveller->self),
                             seconds_since(world, headway->jammed));

    if (!survey->is_touched ||
        (headway->barred > 0 && seconds_since(world, headway->barred - 1) < BARRED_SECONDS))
        return 0;
    if (stuck > FORSAKEN_SECONDS)
        return HEADWAY_SQUEEZES | HEADWAY_JUMPS_QUEUE;

    bool is_deadlocked =
        stuck > DEADLOCK_SECONDS &&
        (survey->sees_squeezing || seconds_since(world, headway->queue_gained) > DEADLOCK_SECONDS);
    bool is_wedged = seconds_since(world, headway->stirred) > DEADLOCK_SECONDS;
    return survey->is_crossed && (is_deadlocked || is_wedged || stuck > STARVED_SECONDS)
               ? HEADWAY_SQUEEZES
               : 0;
}

/* Where only the ground keeps it from its goal, there is no use in trying again. */
static void end_route(const Survey *survey)
{
    const Traveller *traveller = survey->traveller;
    bool is_at_wall = (!survey->has_squatter && is_shut_out(survey)) ||
                      (!survey->is_touched && traveller->stride > 0 && is_near_goal(traveller));

    if (is_at_wall)
        route_end_at_wall(traveller);
    else
        route_give_up(traveller);
}

void holdup_review(World *world, const Traveller *traveller)
{
    Headway *headway = traveller->headway;
    Survey survey = {world, traveller, .stirred = headway->stirred, .gained = headway->queue_gained,
                     .barred = headway->barred};

    if (traveller->self.table->archetype->body.is_solid)
        visit_bodies(world, traveller->self, traveller->position, traveller->radius + QUEUE_REACH,
                     note_body, &survey);
    headway->stirred = survey.stirred;
    headway->queue_gained = survey.gained;

    Crowding crowding = review_crowding(&survey);
    if (!headway->jammed ||
        muster_distance(traveller->position, headway->jam) > traveller->radius + JAM_REACH) {
        headway->jam = traveller->position;
        headway->jammed = world->clock->tick;
    }
    headway->barred =
        survey.is_blocked || crowding == CROWDING_FULL ? world->clock->tick + 1 : survey.barred;
    headway->flags |= choose_last_resort(&survey);

    if (crowding == CROWDING_FULL || is_inching(&survey))
        route_give_up(traveller);
    else if (is_shut_out(&survey) || has_lost_patience(&survey))
        end_route(&survey);
    else if (crowding == CROWDING_ONE_SIDE || wants_another_way(&survey))
        route_ask_for_detour(traveller);
    else if (survey.is_touched && traveller->route->status == ROUTE_CLOSING)
        traveller->route->since = world->clock->tick;
}
