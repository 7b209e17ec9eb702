#include "sense/reader.h"
#include "base/gather.h"
#include "fields/fields.h"
#include "sense/machines.h"
#include "sense/sensors.h"
#include "world/places.h"
#include "world/sight.h"
#include "world/stage.h"
#include "world/team_vars.h"

static MusterVec2 position_of(const Rows *rows, uint32_t lane)
{
    return rows->table->positions[rows->rows[lane]];
}

static MusterTarget if_it_exists(const World *world, MusterTarget target)
{
    return target_exists(world, target) ? target : muster_target_none();
}

static float count_tagged(const World *world, uint32_t tag, const MusterTarget *region)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < world->table_count; i++) {
        const Table *table = &world->tables[i];

        if (!table->archetype->has_tag[tag])
            continue;
        if (!region)
            count += table->count - table->dead_count;
        for (uint32_t row = 0; region && region->kind == MUSTER_TARGET_PLACE && row < table->count;
             row++)
            count += !(table->flags[row] & ENTITY_DEAD) &&
                     place_contains(world, region->place, table->positions[row]);
    }
    return (float)count;
}

static float read_team(const Rows *rows, uint32_t row, const MusterFormula *node)
{
    const World *world = rows->context->world;
    uint32_t own = team_of_side(rows->table->sides[row]);
    const float *value = world_find_input(world, own, node->index);

    if (node->operation == OP_TEAM_STAT)
        value = world_find_stat(
            world, muster_holder_team(node->second == MUSTER_NONE ? own : node->second),
            node->index);
    return value ? *value : 0;
}

static MusterTarget read_local(const Rows *rows, uint32_t row, const MusterFormula *node)
{
    return rows->locals && node->index < rows->locals->count
               ? locals_of_row(rows->locals, row)[node->index]
               : muster_target_none();
}

/* A term with no operands that is not worth a loop of its own. */
static float read_own_number(const Rows *rows, uint32_t row, const MusterFormula *node)
{
    const World *world = rows->context->world;
    const Table *table = rows->table;
    float rate = (float)world->content->project.tick_rate;

    switch (node->operation) {
    case OP_TIME:
        return (float)world->clock->tick / rate;
    case OP_LOCAL:
        return read_local(rows, row, node).point.x;
    case OP_RANDOM:
        return world_random(world, table->entities[row], node->index);
    case OP_STATE_TIME:
        return table_machines(table)[node->second].states[row]
                   ? state_progress_age(table_machines(table)[node->second].progress[row],
                                        world->clock->tick) /
                         rate
                   : 0;
    case OP_STATE_DONE:
        return table_machines(table)[node->second].progress[row].is_done;
    case OP_STATE_FAILED:
        return table_machines(table)[node->second].progress[row].has_failed;
    case OP_IN_STATE:
        return table_machines(table)[node->second].states[row] == node->index + 1;
    case OP_COUNT:
        return count_tagged(world, node->index, NULL);
    default:
        return read_team(rows, row, node);
    }
}

/* A term of one target. */
static float read_of_target(const Rows *rows, uint32_t lane, const MusterFormula *node,
                            MusterTarget target)
{
    const World *world = rows->context->world;

    if (node->operation == OP_EXISTS)
        return target_exists(world, target);
    if (node->operation == OP_COUNT)
        return count_tagged(world, node->index, &target);
    if (node->operation == OP_FIELD)
        return field_read(world, node->index, target, position_of(rows, lane));
    if (node->operation == OP_STAT_OF) {
        const float *value = world_find_stat(
            world, muster_holder_entity(muster_target_get_entity(target)), node->index);
        return value ? *value : 0;
    }

    Extent extent;
    if (!target_extent(world, target, position_of(rows, lane), &extent))
        return 0;
    return node->operation == OP_X ? extent.centre.x : extent.centre.y;
}

/* A term of two targets. The distance to nothing is infinite. */
static float read_between(const Rows *rows, uint32_t lane, Operation operation, MusterTarget first,
                          MusterTarget second)
{
    const World *world = rows->context->world;
    Extent from;
    Extent to;

    if (operation == OP_SAME_TARGET)
        return muster_target_equal(if_it_exists(world, first), if_it_exists(world, second));
    if (!target_extent(world, first, position_of(rows, lane), &from) ||
        !target_extent(world, second, from.centre, &to))
        return operation == OP_DISTANCE ? INFINITY : 0;
    if (operation == OP_DISTANCE)
        return muster_distance(from.centre, extent_nearest(&to, from.centre));
    if (operation == OP_VISIBLE)
        return extents_see_each_other(world, &from, &to);
    return second.kind == MUSTER_TARGET_PLACE && place_contains(world, second.place, from.centre);
}

static bool is_opened(const Rows *rows)
{
    return rows->opened && rows->opened->host == rows;
}

static void measure_to_extent(const Rows *rows, const Extent *extent, float *numbers)
{
    MusterVec2 gathered[MUSTER_RANGE_MAX];
    const Box box = {muster_sub(extent->centre, extent->half_size),
                     muster_add(extent->centre, extent->half_size)};

    if (!is_opened(rows))
        gather(gathered, rows->table->positions, sizeof *gathered, rows->rows, rows->count);
    rows->context->world->kernel->points->measure(
        is_opened(rows) ? rows->opened->positions : gathered, rows->count, &box, numbers);
}

G_GNUC_NO_INLINE static void read_own_distances(const Rows *rows, const MusterFormula *to,
                                                float *numbers)
{
    const World *world = rows->context->world;
    MusterTarget targets[MUSTER_RANGE_MAX];
    Extent extent;

    formula_resolve(rows, to, targets);

    /* A whole crowd often measures to one thing, which is then looked up once. */
    if (rows->count > 1 && targets[0].kind != MUSTER_TARGET_PLACE &&
        are_all_equal(targets, sizeof *targets, rows->count) &&
        target_extent(world, targets[0], position_of(rows, 0), &extent)) {
        measure_to_extent(rows, &extent, numbers);
        return;
    }

    for (uint32_t i = 0; i < rows->count; i++) {
        MusterVec2 here = position_of(rows, i);
        MusterVec2 there;

        numbers[i] = target_locate(world, targets[i], here, &there) ? muster_distance(here, there)
                                                                    : INFINITY;
    }
}

G_GNUC_NO_INLINE static void read_of_targets(const Rows *rows, const MusterFormula *node,
                                             float *numbers)
{
    MusterTarget first[MUSTER_RANGE_MAX];
    MusterTarget second[MUSTER_RANGE_MAX];

    formula_resolve(rows, node->operands[0], first);
    if (node->operand_count == 1) {
        for (uint32_t i = 0; i < rows->count; i++)
            numbers[i] = read_of_target(rows, i, node, first[i]);
        return;
    }

    formula_resolve(rows, node->operands[1], second);
    for (uint32_t i = 0; i < rows->count; i++)
        numbers[i] = read_between(rows, i, node->operation, first[i], second[i]);
}

G_GNUC_NO_INLINE static void call_function(const Rows *rows, const MusterFormula *node,
                                           MusterValues result)
{
    union {
        float numbers[MUSTER_RANGE_MAX];
        MusterTarget targets[MUSTER_RANGE_MAX];
    } storage[MUSTER_FUNCTION_MAX_PARAMETERS];
    MusterValues arguments[MUSTER_FUNCTION_MAX_PARAMETERS] = {0};
    PluginRange range;

    for (uint32_t i = 0; i < node->operand_count; i++) {
        if (node->operands[i]->type == FORMULA_NUMBER) {
            arguments[i].numbers = storage[i].numbers;
            formula_evaluate(rows, node->operands[i], storage[i].numbers);
        } else {
            arguments[i].targets = storage[i].targets;
            formula_resolve(rows, node->operands[i], storage[i].targets);
        }
    }

    MusterRange named = *(is_opened(rows) ? rows->opened : plugin_range_open(&range, rows));

    named.names = node->names;
    node->function->call(&named, arguments, result);
}

static void read_numbers(const Rows *rows, const MusterFormula *node, float *numbers)
{
    if (node->operation == OP_STAT && rows->count == 1) {
        *numbers = rows->table->stats[node->index][rows->rows[0]];
    } else if (node->operation == OP_STAT && !rows->table->stats_vary[node->index]) {
        rows->context->world->kernel->points->fill(numbers, rows->count,
                                                   rows->table->stats[node->index][0]);
    } else if (node->operation == OP_STAT) {
        gather(numbers, rows->table->stats[node->index], sizeof *numbers, rows->rows, rows->count);
    } else if (node->operation == OP_SENSOR_COUNT || node->operation == OP_SENSOR_DISTANCE) {
        sensor_read_numbers(rows, node, numbers);
    } else if (node->operation == OP_CALL) {
        memset(numbers, 0, rows->count * sizeof *numbers);
        call_function(rows, node, (MusterValues){.numbers = numbers});
    } else if (node->operation == OP_DISTANCE && node->operands[0]->operation == OP_SELF) {
        read_own_distances(rows, node->operands[1], numbers);
    } else if (node->operand_count > 0) {
        read_of_targets(rows, node, numbers);
    } else {
        for (uint32_t i = 0; i < rows->count; i++)
            numbers[i] = read_own_number(rows, rows->rows[i], node);
    }
}

static MusterTarget read_own_target(const Rows *rows, uint32_t lane, const MusterFormula *node)
{
    const World *world = rows->context->world;
    uint32_t row = rows->rows[lane];

    switch (node->operation) {
    case OP_SELF:
        return muster_target_entity(rows->table->entities[row]);
    case OP_TARGET:
        return rows_target(rows, lane);
    case OP_LOCAL:
        return read_local(rows, row, node);
    case OP_TEAM_VAR:
        return team_get_var(world,
                            node->second == MUSTER_NONE ? team_of_side(rows->table->sides[row])
                                                        : node->second,
                            node->index);
    default:
        return if_it_exists(world, rows->table->vars[node->index][row]);
    }
}

static MusterTarget derive_target(const Rows *rows, uint32_t lane, const MusterFormula *node,
                                  MusterTarget from)
{
    const World *world = rows->context->world;
    MusterEntity self = rows->table->entities[rows->rows[lane]];
    Extent extent;

    if (node->operation == OP_VAR_OF) {
        const MusterTarget *var =
            world_find_var(world, muster_target_get_entity(from), node->index);
        return var ? if_it_exists(world, *var) : muster_target_none();
    }

    bool is_found =
        node->operation == OP_POINT_OF
            ? target_extent(world, from, position_of(rows, lane), &extent)
            : target_random_point(world, from, formula_evaluate_lane(rows, lane, node->operands[1]),
                                  self, node->index, &extent.centre);
    return is_found ? muster_target_point(extent.centre) : muster_target_none();
}

static void read_targets(const Rows *rows, const MusterFormula *node, MusterTarget *targets)
{
    if (node->operation == OP_SENSOR_NEAREST || node->operation == OP_SENSOR_PLACE) {
        sensor_read_targets(rows, node, targets);
    } else if (node->operation == OP_CALL) {
        memset(targets, 0, rows->count * sizeof *targets);
        call_function(rows, node, (MusterValues){.targets = targets});
    } else if (node->operation == OP_PLACE) {
        MusterTarget place = place_resolve(rows->context->world, node->index);

        for (uint32_t i = 0; i < rows->count; i++)
            targets[i] = place;
    } else if (node->operand_count > 0) {
        formula_resolve(rows, node->operands[0], targets);
        for (uint32_t i = 0; i < rows->count; i++)
            targets[i] = derive_target(rows, i, node, targets[i]);
    } else {
        for (uint32_t i = 0; i < rows->count; i++)
            targets[i] = read_own_target(rows, i, node);
    }
}

const FormulaReader world_reader = {read_numbers, read_targets};
