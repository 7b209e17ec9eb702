#include "nav/flow.h"

#include "base/hash.h"
#include "nav/blockade.h"
#include "nav/navigation.h"
#include "nav/place_goal.h"
#include "world/changes.h"
#include "world/targets.h"

/* When the fields fill this, the goals take turns of this length at having one. */
#define MAX_FLOW_BYTES ((size_t)256 << 20)
#define TURN_SECONDS 10.0f

/* A tick's budget of work: this share of the map's cells, or the least. A first build, for which a
 * horde is waiting, goes faster. */
#define MAP_SHARE_PER_TICK 16
#define LEAST_WORK_PER_TICK 8000
#define FIRST_BUILD_HASTE 4

/* A field rests between builds, or a siege would keep it building for ever. */
#define REST_SECONDS 1.0f

/* Its users renew a field now and then. One that nobody renews is idle: it is not rebuilt, and
 * gives up its place. */
#define RENEW_SECONDS 1.0f
#define IDLE_SECONDS 3.0f

#define INDEX_PLACES_PER_FLOW 2

/* A body's square must overlap a footprint by this much to have arrived. */
#define OVERLAP 0.01f

typedef struct FlowKey {
    MusterTarget target;
    uint16_t size;
    uint8_t break_through;
    uint8_t tolls; /* 1 + their index in `flow_tolls`, or 0 */
} FlowKey;

/* The `tolls` of a key whose tolls are not in the list. No slot has it. */
#define UNLISTED_TOLLS UINT8_MAX

typedef struct FlowRequest {
    FlowKey key;
    Tolls tolls;
} FlowRequest;

/* The header of one flow field in the store. The field's own bytes follow it. */
typedef struct FlowSlot {
    FlowKey key;
    uint32_t renewed; /* the tick */
    uint32_t changed; /* the tick on which it was asked for, or a build began or finished */

    /* Of the terrain and the goal when the last build began; 0 before the first. */
    uint64_t inputs;
} FlowSlot;

void flow_attach(World *world)
{
    int32_t width = world->terrain.width;
    int32_t height = world->terrain.height;
    size_t words = (flow_field_size(width, height) + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    ColumnSpec spec = {
        .name = "nav.flows",
        .size = (uint32_t)(sizeof(FlowSlot) + words * sizeof(uint64_t)),
        .revision = hash_add((uint64_t)width, (uint64_t)height),
    };

    Navigation *navigation = navigation_of(world);

    navigation->flows = world_add_list(world, &spec);
    navigation->flow_queue =
        world_add_list(world, &(ColumnSpec){"nav.flow_queue", sizeof(FlowKey)});
    if (world->content->project.fields.count > 0)
        navigation->flow_tolls =
            world_add_list(world, &(ColumnSpec){"nav.flow_tolls", sizeof(Tolls)});
    navigation->most_flows = (uint32_t)MAX(MAX_FLOW_BYTES / spec.size, 1);
    navigation->flow_index =
        arena_array(world->arena, uint32_t, INDEX_PLACES_PER_FLOW * navigation->most_flows);
    blockade_attach(world);
}

uint32_t flow_get_count(const World *world)
{
    return (uint32_t)navigation_of(world)->flows->count;
}

static FlowSlot *get_slot(const World *world, uint32_t index)
{
    const Column *column = navigation_of(world)->flows->column;

    return (void *)(column->data + (size_t)index * column->spec.size);
}

static FlowField *get_field(FlowSlot *slot)
{
    return (void *)(slot + 1);
}

static bool has_passed(const World *world, uint32_t since, float seconds)
{
    return world->clock->tick - since > content_ticks(world->content, seconds);
}

static bool is_idle(const World *world, const FlowSlot *slot)
{
    return has_passed(world, slot->renewed, IDLE_SECONDS);
}

static bool keys_equal(const FlowKey *a, const FlowKey *b)
{
    return a->size == b->size && a->break_through == b->break_through && a->tolls == b->tolls &&
           muster_target_equal(a->target, b->target);
}

static uint32_t first_place(const Navigation *navigation, const FlowKey *key)
{
    uint64_t target = (uint64_t)key->target.entity.slot << 32 | key->target.entity.generation;

    return (uint32_t)(hash_add(hash_add(key->size, target), 0) % navigation->flow_index_size);
}

/* Lists the slots in an open hash table, as 1 + their numbers. */
static void index_slots(World *world)
{
    Navigation *navigation = navigation_of(world);
    uint32_t count = MIN(flow_get_count(world), navigation->most_flows);

    navigation->flow_index_size = INDEX_PLACES_PER_FLOW * count;
    memset(navigation->flow_index, 0, navigation->flow_index_size * sizeof(uint32_t));
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = first_place(navigation, &get_slot(world, i)->key);

        while (navigation->flow_index[place])
            place = (place + 1) % navigation->flow_index_size;
        navigation->flow_index[place] = i + 1;
    }
}

static FlowSlot *find_slot(const MusterContext *context, const FlowKey *key)
{
    const World *world = context->world;
    const Navigation *navigation = navigation_of(world);
    uint32_t count = flow_get_count(world);

    /* Between two ticks, the slots may have been restored from a snapshot. */
    for (uint32_t i = 0; context->is_read_only && i < count; i++) {
        if (keys_equal(&get_slot(world, i)->key, key))
            return get_slot(world, i);
    }
    if (context->is_read_only || navigation->flow_index_size == 0)
        return NULL;

    for (uint32_t place = first_place(navigation, key); navigation->flow_index[place];
         place = (place + 1) % navigation->flow_index_size) {
        uint32_t index = navigation->flow_index[place] - 1;

        if (index < count && keys_equal(&get_slot(world, index)->key, key))
            return get_slot(world, index);
    }
    return NULL;
}

static uint8_t find_tolls(const World *world, const Tolls *tolls)
{
    const Store *list = navigation_of(world)->flow_tolls;

    if (!list || tolls->count == 0)
        return 0;
    for (size_t i = 0; i < MIN(list->count, UNLISTED_TOLLS - 1); i++) {
        if (tolls_equal(&store_items(Tolls, list)[i], tolls))
            return (uint8_t)(i + 1);
    }
    return UNLISTED_TOLLS;
}

/* Lists them, if need be in place of some that no key uses. They stay unlisted if all are in use.
 */
static uint8_t list_tolls(World *world, const Tolls *tolls)
{
    const Navigation *navigation = navigation_of(world);
    uint8_t number = find_tolls(world, tolls);
    bool is_used[UINT8_MAX + 1] = {0};

    if (number != UNLISTED_TOLLS)
        return number;

    for (uint32_t i = 0; i < flow_get_count(world); i++)
        is_used[get_slot(world, i)->key.tolls] = true;
    for (size_t i = 0; i < navigation->flow_queue->count; i++)
        is_used[store_items(FlowKey, navigation->flow_queue)[i].tolls] = true;
    number = 1;
    while (number < UNLISTED_TOLLS && is_used[number])
        number++;

    if (number < UNLISTED_TOLLS) {
        store_set_count(navigation->flow_tolls, MAX(navigation->flow_tolls->count, number));
        store_items(Tolls, navigation->flow_tolls)[number - 1] = *tolls;
    }
    return number;
}

static void renew(MusterContext *context, const void *payload)
{
    const FlowRequest *request = payload;
    Store *queue = navigation_of(context->world)->flow_queue;
    FlowKey key = request->key;

    key.tolls = list_tolls(context->world, &request->tolls);
    if (key.tolls == UNLISTED_TOLLS)
        return;

    FlowSlot *slot = find_slot(context, &key);

    if (slot) {
        slot->renewed = context->world->clock->tick;
        return;
    }
    for (size_t i = queue->count; i-- > 0;) {
        if (keys_equal(&store_items(FlowKey, queue)[i], &key))
            return;
    }
    *(FlowKey *)store_append(queue) = key;
}

/* Whether a slot's field may be given to another goal. The slots' turns end on different ticks. */
static bool has_had_turn(const World *world, uint32_t index)
{
    uint64_t period = MAX(content_ticks(world->content, TURN_SECONDS), 1);

    return (world->clock->tick + index * period / flow_get_count(world)) % period == 0 &&
           flow_field_is_whole(get_field(get_slot(world, index)));
}

/* Gives those that wait a slot each, longest first: an idle one, a new one, or one whose turn is
 * over. */
static void admit(World *world)
{
    Navigation *navigation = navigation_of(world);
    Store *flows = navigation->flows;
    Store *queue = navigation->flow_queue;
    FlowKey *waiting = store_items(FlowKey, queue);
    bool is_full = flows->count >= navigation->most_flows;
    size_t served = 0;

    for (uint32_t i = 0; served < queue->count && i < navigation->most_flows; i++) {
        if (i == flows->count)
            store_set_count(flows, i + 1);
        else if (is_idle(world, get_slot(world, i)) || (is_full && has_had_turn(world, i)))
            column_reset(flows->column, i, 1);
        else
            continue;
        *get_slot(world, i) = (FlowSlot){waiting[served++], world->clock->tick, world->clock->tick};
    }

    if (served > 0) {
        memmove(waiting, waiting + served, (queue->count - served) * sizeof *waiting);
        store_set_count(queue, queue->count - served);
    }
}

/* The size is clamped, since the key may come from a damaged saved game. */
static int32_t get_body_size(const FlowKey *key)
{
    return CLAMP(key->size, 1, NAV_MAX_BODY_SIZE);
}

static Flow open_flow(const World *world, FlowSlot *slot)
{
    const NavGrid *grid = layers_get(&navigation_of(world)->layers, get_body_size(&slot->key),
                                     slot->key.break_through);
    const Column *column = navigation_of(world)->flows->column;

    return (Flow){grid && slot->inputs ? get_field(slot) : NULL, grid,
                  .number =
                      1 + (uint32_t)((size_t)((uint8_t *)slot - column->data) / column->spec.size)};
}

Flow flow_find(MusterContext *context, MusterTarget target, float radius, bool break_through,
               const Tolls *tolls)
{
    const World *world = context->world;
    FlowKey key = {target, (uint16_t)nav_size_for_radius(radius), break_through,
                   tolls ? find_tolls(world, tolls) : 0};

    /* Points in one cell share a field. */
    if (target.kind == MUSTER_TARGET_POINT)
        key.target.point =
            muster_vec2(floorf(target.point.x) + 0.5f, floorf(target.point.y) + 0.5f);

    FlowSlot *slot = find_slot(context, &key);
    bool is_waiting = !slot && navigation_of(world)->flow_queue->count > 0;
    bool is_due = !is_waiting ||
                  world->clock->tick % MAX(content_ticks(world->content, RENEW_SECONDS), 1) == 0;
    bool asks = slot ? has_passed(world, slot->renewed, RENEW_SECONDS)
                     : is_due && target_exists(world, target);

    if (asks && !context->is_read_only)
        change_submit(context, renew, &(FlowRequest){key, tolls ? *tolls : (Tolls){0}},
                      sizeof(FlowRequest));
    return slot ? open_flow(world, slot) : (Flow){.is_waiting = is_waiting};
}

Flow flow_get(const World *world, uint32_t index)
{
    FlowSlot *slot = get_slot(world, index);

    return is_idle(world, slot) ? (Flow){0} : open_flow(world, slot);
}

MusterTarget flow_get_goal(const World *world, uint32_t index)
{
    return get_slot(world, index)->key.target;
}

/* A cell is in the goal if a body's square there touches the target. */
static bool find_goal(const World *world, const FlowKey *key, NavGoal *goal)
{
    float half = (float)get_body_size(key) / 2;
    Extent extent;

    if (!target_extent(world, key->target, muster_vec2(0, 0), &extent))
        return false;

    float margin = extent.half_size.x > 0 ? half - OVERLAP : half;
    MusterVec2 reach = muster_add(extent.half_size, muster_vec2(margin, margin));
    if (key->target.kind == MUSTER_TARGET_PLACE)
        *goal = place_goal(world, key->target.place, half * (float)G_SQRT2 + OVERLAP);
    else
        *goal = (NavGoal){muster_sub(extent.centre, reach), muster_add(extent.centre, reach),
                          extent.radius};
    return true;
}

static NavGrid *ensure_grid(World *world, const FlowSlot *slot)
{
    return layers_ensure(&navigation_of(world)->layers, &world->terrain, get_body_size(&slot->key),
                         slot->key.break_through);
}

static Tariff open_tariff(World *world, const FlowSlot *slot)
{
    const Store *list = navigation_of(world)->flow_tolls;
    bool pays = list && slot->key.tolls > 0 && slot->key.tolls <= list->count;

    return tariff_open(world, pays ? &store_items(Tolls, list)[slot->key.tolls - 1] : &(Tolls){0},
                       ensure_grid(world, slot));
}

/* Begins a build if the terrain, the goal, a toll or a blockade has changed. Returns the work done.
 */
static uint32_t begin_if_stale(World *world, FlowSlot *slot)
{
    const NavGrid *grid = ensure_grid(world, slot);
    NavGoal goal;

    if (!find_goal(world, &slot->key, &goal))
        return 0;

    NavRect bounds = nav_goal_bounds(grid, &goal);
    uint64_t ground = world->terrain.hash + open_tariff(world, slot).prices;
    uint64_t inputs =
        blockade_hash(world, slot->key.target, hash_add_bytes(ground, &bounds, sizeof bounds)) | 1;
    if (inputs == slot->inputs)
        return 0;

    slot->inputs = inputs;
    slot->changed = world->clock->tick;
    return flow_field_begin(get_field(slot), grid, &goal);
}

/* First builds come first, then those that began earliest. NULL if none is under way. */
static FlowSlot *choose_build(const World *world)
{
    FlowSlot *chosen = NULL;
    uint64_t best = UINT64_MAX;

    for (uint32_t i = 0; i < flow_get_count(world); i++) {
        FlowSlot *slot = get_slot(world, i);
        uint64_t rank = (uint64_t)flow_field_is_whole(get_field(slot)) << 32 | slot->changed;
        if (flow_field_is_building(get_field(slot)) && !is_idle(world, slot) && rank < best) {
            chosen = slot;
            best = rank;
        }
    }
    return chosen;
}

void flow_run(World *world)
{
    Store *flows = navigation_of(world)->flows;
    uint32_t budget = navigation_budget(world, MAP_SHARE_PER_TICK, LEAST_WORK_PER_TICK);
    uint32_t work = 0;
    FlowSlot *slot;

    while (flows->count > 0 && is_idle(world, get_slot(world, flow_get_count(world) - 1)))
        store_set_count(flows, flows->count - 1);
    admit(world);
    index_slots(world);

    for (uint32_t i = 0; i < flow_get_count(world); i++) {
        slot = get_slot(world, i);
        ensure_grid(world, slot);

        bool has_rested = !slot->inputs || has_passed(world, slot->changed, REST_SECONDS);
        if (work < budget && has_rested && !is_idle(world, slot) &&
            !flow_field_is_building(get_field(slot)))
            work += begin_if_stale(world, slot);
    }

    while (work < budget && (slot = choose_build(world))) {
        FlowField *field = get_field(slot);
        uint32_t haste = flow_field_is_whole(field) ? 1 : FIRST_BUILD_HASTE;
        Tariff tariff = open_tariff(world, slot);
        NavGrid *grid = ensure_grid(world, slot);
        uint32_t marked = blockade_impose(world, slot->key.target, grid);

        work += flow_field_advance(field, grid, tariff.count > 0 ? &tariff : NULL,
                                   (budget - work) * haste) /
                haste;
        blockade_lift(world, grid, marked);
        if (!flow_field_is_building(field))
            slot->changed = world->clock->tick;
    }
}
