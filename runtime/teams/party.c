#include "teams/party.h"
#include "nav/order.h"
#include "nav/travel.h"
#include "world/clearance.h"

/* In tiles behind its place. A member slows its squad from the first, and halts it at the second.
 */
#define SLOWING_LAG 0.6f
#define HALTING_LAG 1.5f

/* A longer squad halts only for a longer lag: this share of its length in file is added. */
#define LAG_PER_LENGTH 0.15f

/* A squad that is slowed to less than this share of its speed is waiting. */
#define WAITING_SHARE 0.3f

/* The share of the way to its place that a member makes up in a second. */
#define CLOSING_RATE 3.0f

/* In tiles. A leader that moves further than this in a tick has been put somewhere else. */
#define LONGEST_STRIDE 4.0f

#define PATIENCE_SECONDS 3.0f /* for members that come no nearer to their places */
#define SETTLING_SECONDS 1.5f /* for members that are near their places and not in them */
#define SWAPPING_SECONDS 0.5f

/* A squad forms round the largest of its members that is nearest to their middle, or at the middle
 * itself if nothing is between. It faces its target, or where that is close, as the member does. */
static Crumb find_start(const Party *party)
{
    const World *world = party->world;
    MusterVec2 middle = {0};
    uint32_t best = MUSTER_NONE;

    for (uint32_t i = 0; i < party->count; i++)
        middle = muster_add(middle, muster_scale(party->positions[i], 1 / (float)party->count));
    for (uint32_t i = 0; i < party->count; i++) {
        if (party->bodies[i].table->archetype->body.radius == party->formation.radius &&
            (best == MUSTER_NONE || muster_distance(party->positions[i], middle) <
                                        muster_distance(party->positions[best], middle)))
            best = i;
    }

    Found member = best == MUSTER_NONE ? party->largest : party->bodies[best];
    Crumb start = {member.table->positions[member.row], member.table->headings[member.row]};
    MusterVec2 goal = start.point;

    if (clearance_fits(&world->terrain, middle, party->formation.radius) &&
        !terrain_raycast(&world->terrain, start.point, middle, MUSTER_CELL_BLOCKS_MOVING, NULL))
        start.point = middle;
    if (target_locate(world, party->squad->cause.target, start.point, &goal) &&
        muster_distance(goal, start.point) > party->formation.spacing * sqrtf((float)party->count))
        start.heading = muster_normalize(muster_sub(goal, start.point));
    return start;
}

static MusterTravel follow_leader(const Party *party, Found leader, MusterVec2 *next)
{
    Squad *squad = party->squad;

    *next = leader.table->positions[leader.row];
    MusterVec2 way[TRAVEL_MAX_WAY];
    MusterVec2 ahead = travel_list_way(party->world, leader, way) > 0 &&
                               muster_distance(way[0], *next) > NEAR_PLACE
                           ? muster_normalize(muster_sub(way[0], *next))
                           : muster_vec2(0, 0);

    /* If the leader is about to walk back through those behind it, they change sides. */
    if (squad->size == 0 ||
        !(muster_distance(*next, squad->anchor.front.point) <= LONGEST_STRIDE) ||
        anchor_turns_back(&squad->anchor, ahead))
        squad->anchor = (Anchor){
            {*next, muster_length(ahead) > 0 ? ahead : leader.table->headings[leader.row]}};

    /* A leader's own march has the last word, even if it has drifted off the target since. */
    if (squad->leader_answer != MUSTER_TRAVEL_MOVING ||
        squad->leader_heard == party->world->clock->tick + 1)
        return (MusterTravel)squad->leader_answer;
    return target_is_reached(party->world, leader, squad->cause.target,
                             party->requests[0]->within + NEAR_PLACE)
               ? MUSTER_TRAVEL_ARRIVED
               : MUSTER_TRAVEL_MOVING;
}

static MusterTravel walk_to_target(Party *party, int64_t *work_left, MusterVec2 *next)
{
    World *world = party->world;
    Anchor *anchor = &party->squad->anchor;
    Destination destination = {party->squad->cause.target, .reach = party->requests[0]->within,
                               .radius = party->formation.radius,
                               .tariff = party->formation.tariff};
    bool is_new =
        party->squad->size == 0 || !(muster_length(anchor->front.point) < 2 * MUSTER_MAX_MAP_SIDE);

    if (is_new)
        *anchor = (Anchor){find_start(party)};
    *next = anchor->front.point;
    if (!target_extent(world, destination.target, *next, &destination.extent))
        return MUSTER_TRAVEL_UNREACHABLE;

    /* A circle closes round a body that moves, and any other formation stops before it. */
    if (destination.target.kind == MUSTER_TARGET_ENTITY &&
        (party->formation.shape != MUSTER_FORMATION_CIRCLE || destination.extent.cover.x > 0))
        destination.reach = target_reach(party->largest, &destination.extent, destination.reach);

    MusterTravel progress = anchor_find_step(
        world, anchor, &destination, party->squad->speed * world->tick_seconds, work_left, next);

    party->formation.way_left = muster_max(
        muster_distance(*next, extent_nearest(&destination.extent, *next)) - destination.reach, 0);
    if (is_new && anchor->waypoint_count > 0 && muster_distance(anchor->waypoints[0], *next) > 0)
        anchor->front.heading = muster_normalize(muster_sub(anchor->waypoints[0], *next));
    return progress;
}

/* Moves the anchor, and gives the speed at which it went. */
static MusterTravel advance(Party *party, int64_t *work_left, float *speed)
{
    Anchor *anchor = &party->squad->anchor;
    Found leader = world_find(party->world, party->squad->cause.leader);
    MusterVec2 next;
    MusterTravel progress = leader.table ? follow_leader(party, leader, &next)
                                         : walk_to_target(party, work_left, &next);

    *speed = muster_distance(next, anchor->front.point) / party->world->tick_seconds;
    formation_move(&party->formation, anchor, &party->world->terrain, next);
    return progress;
}

static bool is_near_place(const Party *party, uint32_t index)
{
    MusterVec2 place = party->marchers[index]->place;

    return muster_distance(party->positions[index], place) < NEAR_PLACE &&
           !terrain_raycast(&party->world->terrain, party->positions[index], place,
                            MUSTER_CELL_BLOCKS_MOVING, NULL);
}

/* Orders a member to its place, which moves at `velocity`. Returns ARRIVED if it is near that or as
 * near as it can get. Another step's order for this tick is left as it is. */
static MusterTravel send(const Party *party, uint32_t index, MusterVec2 velocity, MusterVec2 facing)
{
    Found body = party->bodies[index];
    Marcher *marcher = party->marchers[index];
    Order *order = &table_orders(body.table)[body.row];
    MusterVec2 gap = muster_sub(marcher->place, party->positions[index]);
    float top_speed = party->requests[index]->top_speed;
    bool is_near = is_near_place(party, index);

    marcher->is_straggler &= !is_near;
    if (order->kind != ORDER_NONE)
        return is_near ? MUSTER_TRAVEL_ARRIVED : MUSTER_TRAVEL_MOVING;

    if (!is_near) {
        Rows self = world_rows(&party->world->serial, body.table, &body.row);
        bool pays = order->pays;
        bool goes_on = top_speed > 0 &&
                       travel_order_near(&self, 0, muster_target_point(marcher->place), 0, 1) ==
                           MUSTER_TRAVEL_MOVING &&
                       travel_stuck_seconds(party->world, body) < PATIENCE_SECONDS;

        order->pays = pays;
        marcher->is_straggler |= !goes_on;
        return goes_on ? MUSTER_TRAVEL_MOVING : MUSTER_TRAVEL_ARRIVED;
    }

    if (top_speed > 0 && (muster_length(velocity) > 0 || muster_length(gap) > IN_PLACE / 2)) {
        float rate = muster_min(CLOSING_RATE, 1 / party->world->tick_seconds);

        order->kind = ORDER_DRIVE;
        order->direction = muster_limit(
            muster_scale(muster_add(velocity, muster_scale(gap, rate)), 1 / top_speed), 1);
    }
    if (muster_length(order->facing) == 0 && muster_length(gap) < NEAR_PLACE / 2)
        order->facing = facing;
    return MUSTER_TRAVEL_ARRIVED;
}

/* How far a member is from its place, less what it is ahead of that in plain view. */
static float measure_lag(const Party *party, uint32_t index, MusterVec2 heading)
{
    MusterVec2 place = party->marchers[index]->place;
    MusterVec2 gap = muster_sub(place, party->positions[index]);

    if (party->marchers[index]->is_straggler)
        return 0;
    if (muster_length(gap) > SLOWING_LAG && muster_dot(gap, heading) < 0 &&
        !terrain_raycast(&party->world->terrain, party->positions[index], place,
                         MUSTER_CELL_BLOCKS_MOVING, NULL))
        return fabsf(muster_cross(gap, heading));
    return muster_length(gap);
}

static void assign_places(const Party *party, const MusterVec2 *places)
{
    const World *world = party->world;
    uint32_t choices[MUSTER_SQUAD_MAX];

    for (uint32_t i = 0; i < party->count; i++)
        choices[i] = i;
    if (party->squad->size != party->count ||
        (world->clock->tick - party->squad->formed) %
                content_ticks(world->content, SWAPPING_SECONDS) ==
            0)
        places_untangle(party->squad->size > 0 ? &world->terrain : NULL, party->positions, places,
                        choices, party->count);

    for (uint32_t i = 0; i < party->count; i++) {
        Marcher *marcher = party->marchers[i];

        marcher->squad = party->number;
        marcher->rank = (uint16_t)choices[i];
        marcher->count = (uint16_t)party->count;
        marcher->shape = (uint8_t)party->formation.shape;
        marcher->place = places[choices[i]];
    }
}

/* Returns whether the squad has waited for too long with its members getting no nearer. */
static bool runs_out_of_patience(const Party *party, bool waits, float gaps)
{
    Squad *squad = party->squad;

    if (!waits || squad->waited == 0 || gaps < squad->least_gaps - NEAR_PLACE / 2) {
        squad->least_gaps = gaps;
        squad->waited = 0;
    }
    squad->waited += waits;
    return squad->waited > content_ticks(party->world->content, PATIENCE_SECONDS);
}

/* One that is far from its place has not arrived with the others. It goes on, or has no way. */
static void answer(const Party *party, MusterTravel progress, const MusterTravel *own)
{
    float reach = NEAR_PLACE + party->formation.spacing * sqrtf((float)party->count);

    for (uint32_t i = 0; i < party->count; i++) {
        Marcher *marcher = party->marchers[i];

        marcher->answer = (uint8_t)progress;
        if (progress == MUSTER_TRAVEL_ARRIVED &&
            muster_distance(party->positions[i], marcher->place) > reach)
            marcher->answer =
                own[i] == MUSTER_TRAVEL_MOVING ? MUSTER_TRAVEL_MOVING : MUSTER_TRAVEL_UNREACHABLE;
    }
}

void party_lead(Party *party, int64_t *work_left)
{
    Squad *squad = party->squad;
    MusterVec2 places[MUSTER_SQUAD_MAX];
    MusterVec2 facings[MUSTER_SQUAD_MAX];
    MusterTravel own[MUSTER_SQUAD_MAX];
    float speed;
    float lag = 0;
    float furthest = 0;
    float gaps = 0;

    MusterTravel progress = advance(party, work_left, &speed);
    bool is_circle = party->formation.shape == MUSTER_FORMATION_CIRCLE;

    formation_lay_out(&party->formation, &squad->anchor, &party->world->terrain, places, facings);
    assign_places(party, places);

    for (uint32_t i = 0; i < party->count; i++) {
        Marcher *marcher = party->marchers[i];
        MusterVec2 heading = is_circle ? squad->anchor.front.heading : facings[marcher->rank];
        float gap = muster_distance(party->positions[i], marcher->place);
        float own_lag = measure_lag(party, i, heading);

        own[i] = progress == MUSTER_TRAVEL_UNREACHABLE
                     ? progress
                     : send(party, i, muster_scale(heading, speed),
                            speed > 0 ? heading : facings[marcher->rank]);
        marcher->is_awaited = own_lag > NEAR_PLACE;
        lag = muster_max(lag, own_lag);
        furthest = muster_max(furthest, gap);
        gaps += gap;
    }

    float halting_lag =
        HALTING_LAG + LAG_PER_LENGTH * party->formation.spacing * (float)party->count;
    float share = muster_clamp((halting_lag - lag) / (halting_lag - SLOWING_LAG), 0, 1);
    bool is_there = progress == MUSTER_TRAVEL_ARRIVED;
    bool gives_up = runs_out_of_patience(party, is_there || share < WAITING_SHARE, gaps);

    for (uint32_t i = 0; gives_up && i < party->count; i++)
        party->marchers[i]->is_straggler |= party->marchers[i]->is_awaited;
    if (is_there && !gives_up &&
        (furthest > NEAR_PLACE ||
         (furthest > IN_PLACE &&
          squad->waited < content_ticks(party->world->content, SETTLING_SECONDS))))
        progress = MUSTER_TRAVEL_MOVING;

    squad->speed = party->cruise * share;
    squad->size = party->count;
    answer(party, progress, own);
}
