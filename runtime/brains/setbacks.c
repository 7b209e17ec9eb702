#include "brains/setbacks.h"
#include "nav/reach.h"
#include "sense/look.h"
#include "sense/queries.h"
#include "world/changes.h"
#include "world/sorted.h"
#include "world/targets.h"

#define STORE_NAME "setbacks"
#define TERRAIN_STORE_NAME "setbacks.terrain"
#define RANGE_STEPS 4.0f
#define MEMORY_SECONDS 120.0f

enum {
    MOST_DOUBLINGS = 6,
    FADING_TICKS = 64,
    REVIEW_TICKS = 8,
    MOST_GATHERED = 256,
    MANY_PENDING = 32,
    MOST_MOVERS = 128,
    ACTION_KEY = offsetof(Setback, target),
    TARGET_KEY = offsetof(Setback, tick),
};

Store *setbacks_attach(World *world)
{
    world_add_value(world, &(ColumnSpec){TERRAIN_STORE_NAME, sizeof(uint64_t)});
    return world_add_list(world, &(ColumnSpec){STORE_NAME, sizeof(Setback)});
}

static Store *get_store(const Pursuit *pursuit)
{
    return brain_columns(pursuit->self.table)->setbacks;
}

static MusterEntity get_entity(const Pursuit *pursuit)
{
    return pursuit->self.table->entities[pursuit->self.rows[0]];
}

static void forget_the_reachable(World *world, Store *store)
{
    Setback *setbacks = store_items(Setback, store);
    size_t kept = 0;

    for (size_t i = 0; i < store->count; i++) {
        const Setback *each = &setbacks[i];
        Found agent = each->range > 0 ? world_find(world, each->agent) : (Found){0};

        if (agent.table &&
            !target_is_cut_off(world, agent, each->target, (float)(each->range - 1) / RANGE_STEPS))
            continue;
        if (kept++ < i)
            setbacks[kept - 1] = *each;
    }
    store_set_count(store, kept);
}

static void forget_the_old(const World *world, Store *store)
{
    Setback *setbacks = store_items(Setback, store);
    uint32_t memory = content_ticks(world->content, MEMORY_SECONDS);
    size_t kept = 0;

    for (size_t i = 0; i < store->count; i++) {
        if (world->clock->tick - setbacks[i].tick < memory &&
            world_find(world, setbacks[i].agent).table && target_exists(world, setbacks[i].target))
            setbacks[kept++] = setbacks[i];
    }
    store_set_count(store, kept);
}

void setbacks_fade(World *world)
{
    if (world->clock->tick % REVIEW_TICKS != 0)
        return;

    Store *store = world_find_store(world, STORE_NAME);
    uint64_t *reviewed = store_items(uint64_t, world_find_store(world, TERRAIN_STORE_NAME));

    if (world->clock->tick % FADING_TICKS == 0)
        forget_the_old(world, store);
    if (*reviewed != world->terrain.hash)
        forget_the_reachable(world, store);
    *reviewed = world->terrain.hash;
}

Setbacks setbacks_find(const Pursuit *pursuit)
{
    const Store *store = get_store(pursuit);
    const Setback key = {get_entity(pursuit), pursuit->number};
    Setback *all = store_items(Setback, store);

    if (store->count == 0)
        return (Setbacks){0};

    const Setback beyond = {get_entity(pursuit), pursuit->number, {.kind = UINT32_MAX}};
    size_t first = sorted_search(store, &key, ACTION_KEY);

    if (first == store->count || memcmp(&all[first], &key, ACTION_KEY) != 0)
        return (Setbacks){0};
    return (Setbacks){all + first, sorted_search(store, &beyond, TARGET_KEY) - first};
}

/* The index of the first that is not before the target. */
static size_t search(Setbacks setbacks, MusterTarget target)
{
    return setbacks.count > 0 ? sorted_search_among(&setbacks.each->target, setbacks.count,
                                                    sizeof(Setback), &target, sizeof target)
                              : 0;
}

Setback *setbacks_get(Setbacks setbacks, MusterTarget target)
{
    size_t index = search(setbacks, target);

    return index < setbacks.count && muster_target_equal(setbacks.each[index].target, target)
               ? &setbacks.each[index]
               : NULL;
}

bool setback_holds(const Pursuit *pursuit, const Setback *setback)
{
    const World *world = pursuit->self.context->world;
    float rest = pursuit->retry_after * (float)(1 << CLAMP(setback->count - 1, 0, MOST_DOUBLINGS));

    return setback->is_pending ||
           world->clock->tick - setback->tick < content_ticks(world->content, rest);
}

uint32_t setbacks_retry_tick(const Pursuit *pursuit, Setbacks setbacks)
{
    const World *world = pursuit->self.context->world;
    uint32_t latest = 0;

    for (size_t i = 0; i < setbacks.count; i++)
        latest = MAX(latest, setbacks.each[i].tick);
    return latest + content_ticks(world->content, pursuit->retry_after);
}

/* How an action ended at a target. */
typedef struct Outcome {
    Table *table;
    uint32_t row;
    uint32_t number;
    const MusterFormula *source;
    MusterTarget target;
    Obstacle obstacle;
    const MusterFormula *range;
} Outcome;

/* New setbacks are gathered in order, since adding each alone would move the whole list. */
typedef struct Survey {
    const Pursuit *pursuit;
    const Outcome *outcome;
    Setbacks setbacks;
    bool had_no_way;
    uint32_t movers_left; /* how many more members that move it may pass over */
    Setback fresh[MOST_GATHERED];
    size_t fresh_count;
} Survey;

static void store_fresh(Survey *survey)
{
    sorted_merge(get_store(survey->pursuit), survey->fresh, survey->fresh_count, TARGET_KEY);
    survey->fresh_count = 0;
    survey->setbacks = setbacks_find(survey->pursuit);
}

static Setback *gather_fresh(Survey *survey, MusterTarget target)
{
    if (survey->fresh_count == MOST_GATHERED)
        store_fresh(survey);

    size_t index = search((Setbacks){survey->fresh, survey->fresh_count}, target);
    Setback *setback = &survey->fresh[index];

    if (index == survey->fresh_count || !muster_target_equal(setback->target, target)) {
        memmove(setback + 1, setback, (survey->fresh_count++ - index) * sizeof *setback);
        *setback = (Setback){get_entity(survey->pursuit), survey->pursuit->number, target};
    }
    return setback;
}

static float measure_range(const Survey *survey, MusterTarget target)
{
    Rows aimed = survey->pursuit->self;

    aimed.targets = &target;
    return formula_evaluate_lane(&aimed, 0, survey->outcome->range);
}

static bool is_mover(const Survey *survey, MusterTarget target)
{
    Found found =
        world_find(survey->pursuit->self.context->world, muster_target_get_entity(target));

    return found.table && found.table->archetype->body.kind != BODY_STATIC;
}

/* A survey may find a crowd, which is too many to look at whenever a wall falls. */
static bool is_worth_reviewing(const Survey *survey, MusterTarget target)
{
    return !is_mover(survey, target) || muster_target_equal(target, survey->outcome->target);
}

static void add_setback(MusterTarget target, void *data)
{
    Survey *survey = data;
    Setback *setback = setbacks_get(survey->setbacks, target);

    if (!setback)
        setback = gather_fresh(survey, target);
    setback->tick = survey->pursuit->self.context->world->clock->tick;
    setback->count = (uint16_t)MIN(setback->count + 1, UINT16_MAX);
    setback->is_pending = true;
    setback->range = 0;
    if (survey->had_no_way && is_worth_reviewing(survey, target))
        setback->range =
            (uint8_t)muster_clamp(1 + measure_range(survey, target) * RANGE_STEPS, 1, UINT8_MAX);
}

static bool is_cut_off(const Survey *survey, MusterTarget target)
{
    const Rows *self = &survey->pursuit->self;

    return target_is_cut_off(self->context->world, (Found){self->table, self->rows[0]}, target,
                             measure_range(survey, target));
}

static bool is_also_cut_off(MusterTarget member, float distance, void *data)
{
    Survey *survey = data;
    bool moves = is_mover(survey, member);

    if ((moves && survey->movers_left == 0) ||
        muster_target_equal(member, survey->outcome->target) || !is_cut_off(survey, member))
        return false;

    survey->movers_left -= moves;
    return true;
}

static Pursuit reopen(MusterContext *context, const Outcome *outcome)
{
    return (Pursuit){world_rows(context, outcome->table, &outcome->row), outcome->number,
                     outcome->source};
}

/* Then the members come and go as a crowd does, and a survey would soon be out of date. */
static bool are_many_pending(Setbacks setbacks)
{
    size_t count = 0;

    for (size_t i = 0; i < setbacks.count; i++)
        count += setbacks.each[i].is_pending != 0;
    return count >= MANY_PENDING;
}

static void apply_failure(MusterContext *context, const void *payload)
{
    const Outcome *outcome = payload;
    Pursuit pursuit = reopen(context, outcome);
    const Sensor *sensor = pursuit_get_sensor(&pursuit);
    Survey survey = {&pursuit, outcome, setbacks_find(&pursuit), .movers_left = MOST_MOVERS};

    survey.had_no_way =
        outcome->obstacle == OBSTACLE_NO_WAY ||
        (outcome->obstacle == OBSTACLE_UNKNOWN && is_cut_off(&survey, outcome->target));

    add_setback(outcome->target, &survey);
    if (sensor && sensor->is_query)
        query_note_failure(&pursuit.self, sensor, outcome->target);
    else if (survey.had_no_way && sensor && !are_many_pending(survey.setbacks))
        sensor_offer(&pursuit.self, sensor, &(Chooser){is_also_cut_off, add_setback, &survey});
    store_fresh(&survey);
}

void setbacks_note_failure(const Pursuit *pursuit, MusterTarget target, Obstacle obstacle,
                           const MusterFormula *range)
{
    const Outcome outcome = {pursuit->self.table,
                             pursuit->self.rows[0],
                             pursuit->number,
                             pursuit->target,
                             target,
                             obstacle,
                             range};

    change_submit(pursuit->self.context, apply_failure, &outcome, sizeof outcome);
}

static void apply_success(MusterContext *context, const void *payload)
{
    const Outcome *outcome = payload;
    Pursuit pursuit = reopen(context, outcome);
    Setbacks setbacks = setbacks_find(&pursuit);
    const Setback *overcome = setbacks_get(setbacks, outcome->target);

    for (size_t i = 0; i < setbacks.count; i++)
        setbacks.each[i].is_pending = false;
    if (overcome)
        sorted_remove(get_store(&pursuit), overcome);
}

void setbacks_note_success(const Pursuit *pursuit, MusterTarget target)
{
    const Outcome outcome = {pursuit->self.table, pursuit->self.rows[0], pursuit->number,
                             pursuit->target, target};

    if (setbacks_find(pursuit).count > 0)
        change_submit(pursuit->self.context, apply_success, &outcome, sizeof outcome);
}
