#include "nav/flow.h"

#include "base/hash.h"
#include "nav/navigation.h"
#include "nav/place_goal.h"
#include "world/changes.h"
#include "world/targets.h"

#define MAX_FLOWS 16
#define MAX_FLOW_BYTES ((size_t)256 << 20)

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

/* A body's square must overlap a footprint by this much to have arrived. */
#define OVERLAP 0.01f

typedef struct FlowKey {
    MusterTarget target;
    uint16_t size;
    uint16_t break_through;
} FlowKey;

/* A value of the store. The field follows it. */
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
    size_t words = (field_size(width, height) + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    ColumnSpec spec = {
        .name = "nav.flows",
        .size = (uint32_t)(sizeof(FlowSlot) + words * sizeof(uint64_t)),
        .revision = hash_add((uint64_t)width, (uint64_t)height),
    };

    world->navigation->flows = world_add_list(world, &spec);
}

uint32_t flow_get_count(const World *world)
{
    return (uint32_t)world->navigation->flows->count;
}

static FlowSlot *get_slot(const World *world, uint32_t index)
{
    const Column *column = world->navigation->flows->column;

    return (void *)(column->data + (size_t)index * column->spec.size);
}

static Field *get_field(FlowSlot *slot)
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

static FlowSlot *find_slot(const World *world, const FlowKey *key)
{
    for (uint32_t i = 0; i < flow_get_count(world); i++) {
        FlowSlot *slot = get_slot(world, i);
        if (slot->key.size == key->size && slot->key.break_through == key->break_through &&
            target_equal(slot->key.target, key->target))
            return slot;
    }
    return NULL;
}

/* The index of an idle slot or of a new one, or MUSTER_NONE if all that may be are in use. */
static uint32_t find_vacancy(const World *world)
{
    uint32_t count = flow_get_count(world);
    size_t bytes = world->navigation->flows->column->spec.size;

    for (uint32_t i = 0; i < count; i++)
        if (is_idle(world, get_slot(world, i)))
            return i;
    return count < MAX_FLOWS && (count + 1) * bytes <= MAX_FLOW_BYTES ? count : MUSTER_NONE;
}

static void renew(MusterContext *context, const void *payload)
{
    World *world = context->world;
    Store *flows = world->navigation->flows;
    const FlowKey *key = payload;
    FlowSlot *slot = find_slot(world, key);

    if (slot) {
        slot->renewed = world->clock->tick;
        return;
    }

    uint32_t index = find_vacancy(world);
    if (index == MUSTER_NONE)
        return;
    if (index == flows->count)
        store_set_count(flows, index + 1);
    else
        column_reset(flows->column, index, 1);
    *get_slot(world, index) = (FlowSlot){*key, world->clock->tick, world->clock->tick};
}

/* A slot may come from a damaged file. */
static int32_t get_body_size(const FlowKey *key)
{
    return CLAMP(key->size, 1, NAV_MAX_BODY_SIZE);
}

static Flow open_flow(const World *world, FlowSlot *slot)
{
    const NavGrid *grid =
        layers_get(&world->navigation->layers, get_body_size(&slot->key), slot->key.break_through);

    return (Flow){grid && slot->inputs ? get_field(slot) : NULL, grid};
}

Flow flow_find(MusterContext *context, MusterTarget target, float radius, bool break_through)
{
    const World *world = context->world;
    FlowKey key = {target, (uint16_t)nav_size_for_radius(radius), break_through};

    /* Points in one cell share a field. */
    if (target.kind == MUSTER_TARGET_POINT)
        key.target.point =
            muster_vec2(floorf(target.point.x) + 0.5f, floorf(target.point.y) + 0.5f);

    FlowSlot *slot = find_slot(world, &key);
    bool asks = slot ? has_passed(world, slot->renewed, RENEW_SECONDS)
                     : target_exists(world, target) && find_vacancy(world) != MUSTER_NONE;
    if (asks && !context->is_read_only)
        change_submit(context, renew, &key, sizeof key);
    return slot ? open_flow(world, slot) : (Flow){0};
}

Flow flow_get(const World *world, uint32_t index)
{
    FlowSlot *slot = get_slot(world, index);

    return is_idle(world, slot) ? (Flow){0} : open_flow(world, slot);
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
    return layers_ensure(&world->navigation->layers, &world->terrain, get_body_size(&slot->key),
                         slot->key.break_through);
}

/* Begins a build if the terrain or the goal has changed. Returns the work done. */
static uint32_t begin_if_stale(World *world, FlowSlot *slot)
{
    const NavGrid *grid = ensure_grid(world, slot);
    NavGoal goal;

    if (!find_goal(world, &slot->key, &goal))
        return 0;

    NavRect bounds = nav_goal_bounds(grid, &goal);
    uint64_t inputs = hash_add_bytes(world->terrain.hash, &bounds, sizeof bounds) | 1;
    if (inputs == slot->inputs)
        return 0;

    slot->inputs = inputs;
    slot->changed = world->clock->tick;
    return field_begin(get_field(slot), grid, &goal);
}

/* First builds come first, then those that began earliest. NULL if none is under way. */
static FlowSlot *choose_build(const World *world)
{
    FlowSlot *chosen = NULL;
    uint64_t best = UINT64_MAX;

    for (uint32_t i = 0; i < flow_get_count(world); i++) {
        FlowSlot *slot = get_slot(world, i);
        uint64_t rank = (uint64_t)field_is_whole(get_field(slot)) << 32 | slot->changed;
        if (field_is_building(get_field(slot)) && !is_idle(world, slot) && rank < best) {
            chosen = slot;
            best = rank;
        }
    }
    return chosen;
}

void flow_run(World *world)
{
    Store *flows = world->navigation->flows;
    uint32_t budget = navigation_budget(world, MAP_SHARE_PER_TICK, LEAST_WORK_PER_TICK);
    uint32_t work = 0;
    FlowSlot *slot;

    while (flows->count > 0 && is_idle(world, get_slot(world, flow_get_count(world) - 1)))
        store_set_count(flows, flows->count - 1);

    for (uint32_t i = 0; i < flow_get_count(world); i++) {
        slot = get_slot(world, i);
        ensure_grid(world, slot);

        bool has_rested = !slot->inputs || has_passed(world, slot->changed, REST_SECONDS);
        if (work < budget && has_rested && !is_idle(world, slot) &&
            !field_is_building(get_field(slot)))
            work += begin_if_stale(world, slot);
    }

    while (work < budget && (slot = choose_build(world))) {
        Field *field = get_field(slot);
        uint32_t haste = field_is_whole(field) ? 1 : FIRST_BUILD_HASTE;

        work += field_advance(field, ensure_grid(world, slot), (budget - work) * haste) / haste;
        if (!field_is_building(field))
            slot->changed = world->clock->tick;
    }
}
