/* The entries of the simulation table that work on ranges or change the match. */
#include "host/simulation.h"
#include "match/rules.h"
#include "nav/order.h"
#include "nav/travel.h"
#include "sense/sensors.h"
#include "world/changes.h"
#include "world/stage.h"
#include "world/stats.h"

static void evaluate(const MusterRange *range, const MusterFormula *formula, float *numbers)
{
    formula_evaluate(rows_of_range(range), formula, numbers);
}

static void resolve(const MusterRange *range, const MusterFormula *formula, MusterTarget *targets)
{
    formula_resolve(rows_of_range(range), formula, targets);
}

static float evaluate_for(MusterContext *context, const MusterFormula *formula, MusterEntity entity)
{
    World *world = context->world;
    Found found = muster_entity_is_none(entity) ? (Found){world_director(world), 0}
                                                : world_find_any(world, entity);

    return found.table ? world_evaluate(context, found, formula) : 0;
}

static uint32_t get_members(const MusterRange *range, uint32_t index, uint32_t sensor,
                            MusterTarget members[MUSTER_SENSOR_MAX_KEPT])
{
    const Rows *rows = rows_of_range(range);
    const Archetype *archetype = rows->table->archetype;
    Reading reading;

    if (sensor >= archetype->sensor_count)
        return 0;

    sensor_read(rows, index, sensor, &reading);

    uint32_t count = reading_kept(&reading, &archetype->sensors[sensor]);
    memcpy(members, reading.members, count * sizeof *members);
    return count;
}

static bool perceive(const MusterRange *range, uint32_t index, const MusterFormula *formula,
                     MusterVec2 *point, MusterVec2 *velocity)
{
    return formula && formula->operation == OP_SENSOR_NEAREST &&
           sensor_perceive(rows_of_range(range), index, formula->index, point, velocity);
}

typedef struct Each {
    MusterRangeVisitor visit;
    void *data;
} Each;

static void visit_rows(const Rows *rows, void *data)
{
    const Each *each = data;
    PluginRange range;

    each->visit(plugin_range_open(&range, rows), each->data);
}

static void visit_each(MusterContext *context, uint32_t archetype, MusterRangeVisitor visit,
                       void *data)
{
    Each each = {visit, data};

    if (archetype < context->world->table_count)
        world_visit(context, &context->world->tables[archetype], visit_rows, &each);
}

static Order *find_order(const MusterRange *range, uint32_t index)
{
    const Rows *rows = rows_of_range(range);

    return table_orders(rows->table) && !range->context->is_read_only
               ? &table_orders(rows->table)[rows->rows[index]]
               : NULL;
}

static MusterTravel move(const MusterRange *range, uint32_t index, MusterTarget target,
                         float within, float pace)
{
    const Rows *rows = rows_of_range(range);

    if (!find_order(range, index) || rows->table->archetype->body.kind != BODY_MOBILE)
        return MUSTER_TRAVEL_UNREACHABLE;
    return travel_order(rows, index, target, muster_max(within, 0), muster_clamp(pace, 0, 1));
}

static void drive(const MusterRange *range, uint32_t index, MusterVec2 direction)
{
    Order *order = find_order(range, index);

    if (order && muster_length(direction) < INFINITY) {
        order->kind = ORDER_DRIVE;
        order->direction = muster_limit(direction, 1);
    }
}

static void face(const MusterRange *range, uint32_t index, MusterVec2 direction)
{
    Order *order = find_order(range, index);

    if (order && muster_length(direction) < INFINITY)
        order->facing = muster_normalize(direction);
}

typedef struct Restoration {
    MusterEntity entity;
    uint32_t stat;
    float amount;
    MusterHolder payer;
    uint32_t resource;
    float price;
} Restoration;

static void apply_restoration(MusterContext *context, const void *payload)
{
    const Restoration *wish = payload;
    Found found = world_find(context->world, wish->entity);
    uint32_t index = world_stat_index(context->world, found, wish->stat);

    if (!found.table || index == MUSTER_NONE)
        return;

    StatCell cell = stat_of(found, index);
    StatCell purse = stat_find(context->world, wish->payer, wish->resource);
    double lacking = world_stat_full(context, found, index) - stat_read(cell);
    double wanted = stat_amount(cell, wish->amount);
    double amount = (float)lacking <= wish->amount ? lacking : wanted;
    float price = (float)(amount * wish->price);

    if (!(amount > 0) || (wish->price > 0 && !(purse.value && *purse.value >= price)))
        return;

    if (wish->price > 0)
        change_add_stat(context, wish->payer, wish->resource, -price);
    stat_add(context->world, cell, amount, (MusterEntity){0});
}

static void restore(MusterContext *context, MusterEntity entity, uint32_t stat, float amount,
                    MusterHolder payer, uint32_t resource, float price)
{
    Restoration wish = {entity, stat, amount, payer, resource, price};

    change_submit(context, apply_restoration, &wish, sizeof wish);
}

static void give(MusterContext *context, const MusterCommand *command)
{
    if (context->is_serial && !context->is_read_only)
        rules_carry_out(context->world, command);
}

static void *get_store(MusterContext *context, const char *name, size_t size)
{
    Store *store = context->last_store;
    bool may_change = context->is_serial && !context->is_read_only;

    if (!store || !g_str_equal(store->column->spec.name, name))
        store = context->last_store = world_find_store(context->world, name);
    if (!store && may_change)
        store = world_add_dynamic(context->world, name);
    if (!store || !store->is_dynamic || (store->count != size && !may_change))
        return NULL;

    if (store->count != size)
        store_set_count(store, size);
    return store->column->data;
}

static void *get_state(MusterContext *context, const char *plugin, MusterEntity entity)
{
    Found found = world_find_any(context->world, entity);
    MusterList blocks = found.table ? found.table->archetype->blocks : (MusterList){0};
    const Block *block = blocks_find(blocks, plugin);

    if (!found.table || !block || block->info->state_size == 0)
        return NULL;
    return (char *)found.table->block_states[block - list_items(Block, blocks)] +
           (size_t)found.row * block->info->state_size;
}

void host_fill_acting(MusterSimulation *table)
{
    table->evaluate = evaluate;
    table->resolve = resolve;
    table->evaluate_for = evaluate_for;
    table->members = get_members;
    table->perceive = perceive;
    table->each = visit_each;
    table->move = move;
    table->drive = drive;
    table->face = face;
    table->set_stat = change_set_stat;
    table->add_stat = change_add_stat;
    table->set_var = change_set_var;
    table->set_team = change_set_team;
    table->teleport = change_teleport;
    table->damage = change_damage;
    table->destroy = change_destroy;
    table->set_dormant = change_set_dormant;
    table->transfer = change_transfer;
    table->spawn = change_spawn;
    table->send = change_send;
    table->emit = change_emit;
    table->finish = change_finish;
    table->restore = restore;
    table->give = give;
    table->store = get_store;
    table->state = get_state;
}
