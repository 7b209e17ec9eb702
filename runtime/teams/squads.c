#include "teams/squads.h"
#include "nav/columns.h"
#include "nav/navigation.h"
#include "nav/order.h"
#include "nav/travel.h"
#include "teams/places.h"
#include "world/changes.h"
#include "world/clearance.h"

/* The share of the slowest's speed at which a squad marches, which leaves some for catching up. */
#define CRUISE 0.9f

/* In tiles behind its place. A member slows its squad from the first, and halts it at the second.
 */
#define SLOWING_LAG 0.6f
#define HALTING_LAG 1.5f

/* A longer squad halts only for a longer lag: this share of its length in file is added. */
#define LAG_PER_LENGTH 0.15f

/* A squad that is slowed to less than this share of its speed is waiting. */
#define WAITING_SHARE 0.3f

/* In tiles from its place. A member is in it, and is near enough to head straight for it. */
#define IN_PLACE 0.1f
#define NEAR_PLACE 1.0f

/* The share of the way to its place that a member makes up in a second. */
#define CLOSING_RATE 3.0f

/* In tiles. Points this near to each other are one target, and a leader that moves further than
 * this in a tick has been put somewhere else. */
#define SAME_POINT 1.5f
#define LONGEST_STRIDE 4.0f

/* A leader never quite stops for the others, since a walk that gets nowhere fails. */
#define LEAST_LEADER_PACE 0.15f

#define MUSTERING_SECONDS 1.0f /* who joins later is not waited for */
#define PATIENCE_SECONDS 3.0f  /* for members that come no nearer to their places */
#define SETTLING_SECONDS 1.5f  /* for members that are near their places and not in them */
#define SWAPPING_SECONDS 0.5f

/* A tick's budget of path work, as for navigation_budget. */
#define MAP_SHARE_PER_TICK 16
#define LEAST_WORK_PER_TICK 12000

/* What tells one squad from another. */
typedef struct Cause {
    uint32_t side;
    uint32_t number;
    MusterEntity leader;
    MusterTarget target;
} Cause;

typedef struct Request {
    MusterEntity entity;
    Cause cause;
    uint32_t shape;
    float within;
    float pace;
    float gap;
    float top_speed;
    uint32_t next; /* while the stage runs: the squad's next request */
} Request;

typedef struct Squad {
    Cause cause;
    uint32_t formed; /* the tick */
    uint32_t size;   /* on the last tick; zero for a new squad */
    float speed;     /* at which its members keep up */

    /* While it waits for its members: the least that their distances from their places have added
     * up to, and for how many ticks that has not fallen. */
    float least_gaps;
    uint32_t waited;

    Anchor anchor;

    /* While the stage runs: its requests. */
    uint32_t first;
    uint32_t count;
} Squad;

typedef struct Squads {
    Store *requests;
    Store *squads;
    Column **marchers; /* by archetype; lazy, and NULL for one that cannot walk */
} Squads;

/* A squad's members during the stage, in the order of their ranks. */
typedef struct Party {
    World *world;
    Squad *squad;
    const Request *requests[MUSTER_SQUAD_MAX];
    Found bodies[MUSTER_SQUAD_MAX];
    Marcher *marchers[MUSTER_SQUAD_MAX];
    MusterVec2 positions[MUSTER_SQUAD_MAX];
    uint32_t count;
    Formation formation;
    Tariff tariff; /* room for the formation's */
    Found largest;
    float cruise;
} Party;

static uint32_t squads_slot;
ATTACHMENT_SLOT(squads_slot)

static const Squads *squads_of(const World *world)
{
    return world->attached[squads_slot];
}

void squads_attach(World *world)
{
    Squads *squads = arena_array(world->arena, Squads, 1);

    squads->requests = world_add_list(world, &(ColumnSpec){"squads.requests", sizeof(Request)});
    squads->squads = world_add_list(world, &(ColumnSpec){"squads", sizeof(Squad)});
    squads->marchers = arena_array(world->arena, Column *, world_count_all_tables(world));
    for (uint32_t i = 0; i < world->table_count; i++) {
        if (travel_columns(&world->tables[i]))
            squads->marchers[i] = table_add_column(
                &world->tables[i], &(ColumnSpec){"marcher", sizeof(Marcher), .is_lazy = true},
                arena_array(world->arena, void *, 1));
    }
    world->attached[squads_slot] = squads;
}

static Column *find_column(const World *world, const Table *table)
{
    return squads_of(world)->marchers[table - world->tables];
}

static Marcher *find_marcher(const World *world, Found entity)
{
    const Column *column = find_column(world, entity.table);

    return column && column->data ? &((Marcher *)(void *)column->data)[entity.row] : NULL;
}

const Marcher *squads_find_marcher(const World *world, Found entity)
{
    const Marcher *marcher = find_marcher(world, entity);

    return marcher && marcher->count > 0 && marcher->until == world->clock->tick ? marcher : NULL;
}

static bool is_same_target(MusterTarget a, MusterTarget b, float leeway)
{
    if (a.kind == MUSTER_TARGET_POINT && b.kind == MUSTER_TARGET_POINT)
        return muster_distance(a.point, b.point) <= leeway;
    return muster_target_equal(a, b);
}

static float measure_top_speed(const Rows *rows, uint32_t lane)
{
    return muster_max(
        formula_evaluate_lane(rows, lane, archetype_top_speed(rows->table->archetype)), 0);
}

float squads_get_leader_pace(const Rows *rows, uint32_t lane)
{
    const Store *squads = squads_of(rows->context->world)->squads;
    MusterEntity self = rows->table->entities[rows->rows[lane]];
    float speed = INFINITY;

    for (size_t i = 0; !muster_entity_is_none(self) && i < squads->count; i++) {
        if (muster_entity_equal(store_items(Squad, squads)[i].cause.leader, self))
            speed = muster_min(store_items(Squad, squads)[i].speed, speed);
    }
    return isinf(speed) ? 1
                        : muster_clamp(speed / measure_top_speed(rows, lane), LEAST_LEADER_PACE, 1);
}

static void apply_request(MusterContext *context, const void *payload)
{
    *(Request *)store_append(squads_of(context->world)->requests) = *(const Request *)payload;
}

MusterTravel squads_march(const Rows *rows, uint32_t lane, const MusterMarch *march)
{
    const World *world = rows->context->world;
    Found self = {rows->table, rows->rows[lane]};
    MusterEntity leader =
        world_find(world, march->leader).table ? march->leader : (MusterEntity){0};
    bool has_target = target_exists(world, march->target);
    float pace = muster_clamp(march->pace, 0, 1);

    if (!find_column(world, self.table) || (muster_entity_is_none(leader) && !has_target))
        return MUSTER_TRAVEL_UNREACHABLE;
    if (muster_entity_equal(leader, self.table->entities[self.row]))
        return has_target ? travel_order(rows, lane, march->target, muster_max(march->within, 0),
                                         muster_min(pace, squads_get_leader_pace(rows, lane)))
                          : MUSTER_TRAVEL_MOVING;

    Request request = {
        self.table->entities[self.row],
        {self.table->sides[self.row], march->squad, leader, march->target},
        march->shape,
        muster_max(march->within, 0),
        pace,
        muster_clamp(march->gap, 0, MUSTER_MAX_MAP_SIDE),
        measure_top_speed(rows, lane),
    };
    const Marcher *marcher = squads_find_marcher(world, self);

    change_submit(rows->context, apply_request, &request, sizeof request);
    return marcher && muster_entity_equal(marcher->leader, leader) &&
                   is_same_target(marcher->target, march->target, IN_PLACE)
               ? marcher->answer
               : MUSTER_TRAVEL_MOVING;
}

static bool takes(const Squad *squad, const Cause *cause)
{
    return squad->count < MUSTER_SQUAD_MAX && squad->cause.side == cause->side &&
           squad->cause.number == cause->number &&
           muster_entity_equal(squad->cause.leader, cause->leader) &&
           (!muster_entity_is_none(cause->leader) ||
            is_same_target(squad->cause.target, cause->target, SAME_POINT));
}

static Squad *find_squad(World *world, const Cause *cause, uint32_t likely)
{
    Store *store = squads_of(world)->squads;
    Squad *squads = store_items(Squad, store);

    if (likely < store->count && takes(&squads[likely], cause))
        return &squads[likely];
    for (size_t i = 0; i < store->count; i++) {
        if (takes(&squads[i], cause))
            return &squads[i];
    }

    Squad *squad = store_append(store);

    squad->cause = *cause;
    squad->formed = world->clock->tick;
    return squad;
}

/* Puts each request in its squad's list. Of an entity's requests, the last counts. */
static void enlist(World *world)
{
    Store *requests = squads_of(world)->requests;
    uint32_t tick = world->clock->tick;

    for (uint32_t i = (uint32_t)requests->count; i-- > 0;) {
        Request *request = &store_items(Request, requests)[i];
        Found found = world_find(world, request->entity);

        if (!found.table || !find_column(world, found.table))
            continue;

        column_wake(find_column(world, found.table), found.table->capacity);

        Marcher *marcher = find_marcher(world, found);
        if (marcher->until == tick + 1)
            continue;

        Squad *squad = find_squad(world, &request->cause, marcher->squad);

        if (squad->size == 0 || marcher->until != tick)
            *marcher = (Marcher){.rank = UINT16_MAX,
                                 .is_straggler = tick - squad->formed >
                                                 content_ticks(world->content, MUSTERING_SECONDS)};
        marcher->until = tick + 1;
        marcher->leader = request->cause.leader;
        marcher->target = request->cause.target;
        request->next = squad->first;
        squad->first = i;
        squad->count++;
    }
}

/* A squad pays as the wariest of its members and its leader does. Returns NULL if none pays. */
static const Tariff *open_tariff(Party *party, Found leader)
{
    World *world = party->world;
    const Tolls *wariest = NULL;
    float highest = 0;

    for (uint32_t i = 0; i < party->count + (leader.table != NULL); i++) {
        const Tolls *tolls = travel_find_tolls(i < party->count ? party->bodies[i] : leader);
        float sum = 0;

        for (uint32_t each = 0; tolls && each < tolls->count; each++)
            sum += fabsf(tolls->weights[each]);
        if (sum > highest) {
            highest = sum;
            wariest = tolls;
        }
    }
    if (!wariest)
        return NULL;

    party->tariff =
        tariff_open(world, wariest, anchor_prepare_grid(world, party->formation.radius));
    return &party->tariff;
}

static void gather_party(Party *party)
{
    const World *world = party->world;
    const Request *requests = store_items(Request, squads_of(world)->requests);
    const Request *first = &requests[party->squad->first];
    Found leader = world_find(world, party->squad->cause.leader);
    float radius = -1;

    party->count = 0;
    party->cruise = INFINITY;
    for (const Request *request = first; party->count < party->squad->count;
         request = &requests[request->next]) {
        Found body = world_find(world, request->entity);
        Marcher *marcher = find_marcher(world, body);
        uint32_t place = party->count++;

        g_assert(body.table);
        for (; place > 0 && party->marchers[place - 1]->rank > marcher->rank; place--) {
            party->requests[place] = party->requests[place - 1];
            party->bodies[place] = party->bodies[place - 1];
            party->marchers[place] = party->marchers[place - 1];
        }
        party->requests[place] = request;
        party->bodies[place] = body;
        party->marchers[place] = marcher;

        if (body.table->archetype->body.radius > radius) {
            radius = body.table->archetype->body.radius;
            party->largest = body;
        }
        if (request->top_speed > 0)
            party->cruise =
                muster_min(party->cruise, request->top_speed * muster_min(request->pace, CRUISE));
    }

    for (uint32_t i = 0; i < party->count; i++)
        party->positions[i] = party->bodies[i].table->positions[party->bodies[i].row];

    float widest = leader.table ? muster_max(radius, leader.table->archetype->body.radius) : radius;

    party->cruise = isinf(party->cruise) ? 0 : party->cruise;
    party->squad->cause.target = first->cause.target;
    party->formation = (Formation){first->shape, party->count, leader.table != NULL, radius,
                                   muster_max(2 * widest + first->gap, IN_PLACE)};
    party->formation.tariff = open_tariff(party, leader);
}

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

        marcher->squad = (uint32_t)(party->squad - store_items(Squad, squads_of(world)->squads));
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

static void lead(Party *party, int64_t *work_left)
{
    Squad *squad = party->squad;
    MusterVec2 places[MUSTER_SQUAD_MAX];
    MusterVec2 facings[MUSTER_SQUAD_MAX];
    MusterTravel own[MUSTER_SQUAD_MAX];
    float speed;
    float lag = 0;
    float furthest = 0;
    float gaps = 0;

    gather_party(party);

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

void squads_run(World *world)
{
    Store *store = squads_of(world)->squads;
    size_t kept = 0;

    if (store->count + squads_of(world)->requests->count == 0)
        return;

    int64_t work_left = navigation_budget(world, MAP_SHARE_PER_TICK, LEAST_WORK_PER_TICK);
    Party party = {.world = world};

    for (size_t i = 0; i < store->count; i++)
        store_items(Squad, store)[i].count = 0;
    enlist(world);

    for (size_t i = 0; i < store->count; i++) {
        if (store_items(Squad, store)[i].count == 0)
            continue;

        party.squad = &store_items(Squad, store)[kept++];
        memmove(party.squad, &store_items(Squad, store)[i], sizeof(Squad));
        lead(&party, &work_left);
    }
    store_set_count(store, kept);
    store_set_count(squads_of(world)->requests, 0);
}
