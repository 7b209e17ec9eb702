#include "teams/squads.h"
#include "nav/columns.h"
#include "nav/navigation.h"
#include "nav/travel.h"
#include "teams/party.h"
#include "world/changes.h"

/* The share of the slowest's speed at which a squad marches, which leaves some for catching up. */
#define CRUISE 0.9f

/* In tiles. Points this near to each other are one target. */
#define SAME_POINT 1.5f

/* A leader never quite stops for the others, since a walk that gets nowhere fails. */
#define LEAST_LEADER_PACE 0.15f

#define MUSTERING_SECONDS 1.0f /* who joins later is not waited for */

/* A tick's budget of path work, as for navigation_budget. */
#define MAP_SHARE_PER_TICK 16
#define LEAST_WORK_PER_TICK 12000

typedef struct Squads {
    Store *requests;
    Store *squads;
    Column **marchers; /* by archetype; lazy, and NULL for one that cannot walk */
} Squads;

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

/* A leader walks by itself, and its request only tells its squads how that is going. */
static MusterTravel lead(const Rows *rows, uint32_t lane, const MusterMarch *march, float pace)
{
    Request request = {
        march->leader,
        {.leader = march->leader, .target = march->target},
        .answer = travel_order(rows, lane, march->target, muster_max(march->within, 0),
                               muster_min(pace, squads_get_leader_pace(rows, lane))),
    };

    change_submit(rows->context, apply_request, &request, sizeof request);
    return request.answer;
}

static bool is_leaders(const Request *request)
{
    return muster_entity_equal(request->entity, request->cause.leader);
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
        return has_target ? lead(rows, lane, march, pace) : MUSTER_TRAVEL_MOVING;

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
    squad->leader_answer = MUSTER_TRAVEL_MOVING;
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

        if (!found.table || !find_column(world, found.table) || is_leaders(request))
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

static void hear_leaders(const World *world)
{
    const Store *requests = squads_of(world)->requests;
    const Store *squads = squads_of(world)->squads;

    for (size_t i = 0; i < requests->count; i++) {
        const Request *request = &store_items(Request, requests)[i];

        for (size_t each = 0; is_leaders(request) && each < squads->count; each++) {
            Squad *squad = &store_items(Squad, squads)[each];

            if (muster_entity_equal(squad->cause.leader, request->entity) &&
                is_same_target(squad->cause.target, request->cause.target, SAME_POINT)) {
                squad->leader_answer = request->answer;
                squad->leader_heard = world->clock->tick + 1;
            }
        }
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
        g_assert(body.table);

        Marcher *marcher = find_marcher(world, body);
        uint32_t place = party->count++;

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
    if (!is_same_target(party->squad->cause.target, first->cause.target, SAME_POINT))
        party->squad->leader_answer = MUSTER_TRAVEL_MOVING;
    party->squad->cause.target = first->cause.target;
    party->formation = (Formation){first->shape, party->count, leader.table != NULL, radius,
                                   muster_max(2 * widest + first->gap, IN_PLACE)};
    party->formation.tariff = open_tariff(party, leader);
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
    hear_leaders(world);

    for (size_t i = 0; i < store->count; i++) {
        if (store_items(Squad, store)[i].count == 0)
            continue;

        party.number = (uint32_t)kept;
        party.squad = &store_items(Squad, store)[kept++];
        memmove(party.squad, &store_items(Squad, store)[i], sizeof(Squad));
        gather_party(&party);
        party_lead(&party, &work_left);
    }
    store_set_count(store, kept);
    store_set_count(squads_of(world)->requests, 0);
}
