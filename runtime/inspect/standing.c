#include "inspect/standing.h"
#include "brains/doing.h"
#include "inspect/lines.h"
#include "inspect/query_reasons.h"
#include "inspect/record.h"
#include "inspect/stalls.h"
#include "inspect/teamwork.h"
#include "inspect/watch.h"
#include "sense/queries.h"

#include <glib/gi18n-lib.h>

uint32_t standing_find_since(const World *world, const BrainColumns *columns, uint32_t row,
                             uint32_t activity)
{
    const Brain *brain = columns->brain;

    if (activity != MUSTER_NONE && brain->activities[activity].refers == MUSTER_REFERS_STATE)
        return table_machines(columns->table)[brain->machine].progress[row].entered;
    return record_of(world, (Found){columns->table, row})->since;
}

void standing_explain_brain(MusterNode *node, const MusterContext *context,
                            const BrainColumns *columns, uint32_t row)
{
    MusterContext looking = *context;
    Rows self = world_rows(&looking, columns->table, &row);
    MusterAgents agent = agents_of_rows(columns, &self);

    looking.is_read_only = true;
    if (columns->kind->info.explain) {
        columns->kind->info.explain(&agent, columns->brain->variant.settings, node);
        return;
    }

    MusterDoing doing = brain_get_doing(&looking, columns, row);

    if (doing.activity != MUSTER_NONE) {
        const Activity *activity = &columns->brain->activities[doing.activity];

        node_add(node, &(MusterNodeInfo){activity->name, activity->path, MUSTER_STATUS_RUNNING});
    }
}

/* The longest path wins, and among equal ones a node that is running. */
static size_t rank_holder(const MusterNode *node, const char *path)
{
    if (!node->path || !muster_path_is_within(path, node->path))
        return 0;
    return 2 * strlen(node->path) + (node->status == MUSTER_STATUS_RUNNING);
}

/* The node at or below `node` under which the setting at `path` belongs. */
static MusterNode *find_holder(MusterNode *node, const char *path)
{
    MusterNode *best = node;

    for (MusterNode *child = node->first; child; child = child->next) {
        MusterNode *holder = find_holder(child, path);

        if (rank_holder(holder, path) > rank_holder(best, path))
            best = holder;
    }
    return best;
}

static MusterTarget find_step_target(const Rows *self, const RunnerSet *set, const Step *step)
{
    uint32_t row = self->rows[0];
    MusterTarget target = set->targets ? set->targets[row] : muster_target_none();
    Rows aimed = *self;
    MusterTarget own;

    if (!step->target)
        return target;
    if (step->keeps_target && set->runners[row].flags & RUNNER_BEGUN)
        return set->kept_targets[row];

    aimed.targets = &target;
    aimed.locals = &set->locals;
    formula_resolve(&aimed, step->target, &own);
    return own;
}

static MusterNode *add_brain(MusterNode *parent, const Rows *self, const BrainColumns *columns);

/* An inner brain that this one wants without a step goes under its activity. */
static void add_chosen_brain(MusterNode *node, const Rows *self, const BrainColumns *columns,
                             MusterNode *activity)
{
    const Table *table = self->table;
    MusterAgents agent = agents_of_rows(columns, self);

    for (uint32_t i = 1; columns->kind->info.inner && i < table_count_brains(table); i++) {
        const BrainColumns *inner = table_get_brain(table, i);
        uint32_t chosen = MUSTER_NONE;

        if (inner->brain->run_by[columns->brain->index] & RUNS_BY_CALLBACK)
            columns->kind->info.inner(&agent, columns->brain->variant.settings, &chosen);
        if (chosen == inner->brain->index)
            add_brain(activity ? activity : node, self, inner);
    }
}

static void add_step(MusterNode *brain, const Rows *self, const RunnerSet *set)
{
    const World *world = self->context->world;
    const Runner *runner = &set->runners[self->rows[0]];
    const Step *step = runner_get_step(self->table->archetype, runner);

    if (!step)
        return;

    const MusterExecutorInfo *executor = step->executor.kind;
    MusterNodeInfo info = {executor->id, step->path, MUSTER_STATUS_TO_COME,
                           .text = node_name_target(brain, find_step_target(self, set, step)),
                           .role = MUSTER_NODE_STEP};

    if (runner->flags & RUNNER_BEGUN) {
        info.status = MUSTER_STATUS_RUNNING;
        info.measure = MUSTER_MEASURE_SECONDS;
        info.number = (float)(world->clock->tick - runner->began) * world->tick_seconds;
    } else if (runner_set_is_waiting(set, self->rows[0])) {
        info.reason = _("it waits its turn");
    } else if (runner->wakes > world->clock->tick) {
        info.reason =
            node_printf(brain, _("it is due in %.2f s"),
                        (float)(runner->wakes - world->clock->tick) * world->tick_seconds);
    }
    if (runner->flags & RUNNER_COMMITTED)
        info.reason = _("it cannot be broken off");

    MusterNode *node = node_add(find_holder(brain, step->path), &info);

    if (step->inner && runner->flags & RUNNER_BEGUN)
        add_brain(node, self, &brain_columns(self->table)->each[step->inner - 1]);
}

static MusterNode *add_brain(MusterNode *parent, const Rows *self, const BrainColumns *columns)
{
    const Brain *brain = columns->brain;
    uint32_t row = self->rows[0];
    MusterNode *node =
        node_add(parent, &(MusterNodeInfo){brain->id, brain->path, .role = MUSTER_NODE_BRAIN});
    MusterDoing doing = brain_get_doing(self->context, columns, row);
    MusterNode *activity = NULL;

    standing_explain_brain(node, self->context, columns, row);
    if (doing.activity != MUSTER_NONE) {
        activity = find_holder(node, brain->activities[doing.activity].path);
        if (activity != node && !activity->text)
            activity->text = node_name_target(node, doing.target);
    }
    for (uint32_t i = 0; i < columns->runner_set_count; i++)
        add_step(node, self, columns->runners[i]);
    add_chosen_brain(node, self, columns, activity);
    return node;
}

/* The step may be a trigger's, or an edit may have replaced it. */
static bool brains_have_step(const Archetype *archetype, const Note *note)
{
    for (uint32_t list = 1; list < archetype->list_count; list++) {
        MusterList steps = archetype->lists[list].steps;

        for (uint32_t i = 0; i < steps.count; i++) {
            const Step *step = &list_items(Step, steps)[i];
            const MusterExecutorInfo *executor = step->executor.kind;

            if (g_str_equal(step->path, note->path) && g_str_equal(executor->id, note->name))
                return true;
        }
    }
    return false;
}

static void add_failure(MusterNode *brain, const Archetype *archetype, const Note *failure)
{
    if (!brains_have_step(archetype, failure))
        return;

    MusterNode *node = find_holder(brain, failure->path);

    if (node->role != MUSTER_NODE_STEP || !g_str_equal(node->path, failure->path))
        node = node_add(node,
                        &(MusterNodeInfo){failure->name, failure->path, .role = MUSTER_NODE_STEP});
    if (node->status == MUSTER_STATUS_RUNNING) {
        node->reason = node_printf(node, _("its last try failed: %s"), failure->reason);
    } else {
        node->status = MUSTER_STATUS_FAILED;
        node->reason = node_printf(node, "%s", failure->reason);
    }
}

static void add_sensor(MusterNode *group, const Rows *self, uint32_t index)
{
    const Sensor *sensor = &self->table->archetype->sensors[index];
    Reading reading;

    sensor_read(self, 0, index, &reading);

    MusterNode *node = node_add(group, &(MusterNodeInfo){sensor->name, sensor->path,
                                                         .measure = MUSTER_MEASURE_AMOUNT,
                                                         .number = (float)reading.count});

    for (uint32_t i = 0; i < reading_kept(&reading, sensor); i++)
        node_add(node, &(MusterNodeInfo){node_name_target(node, reading.members[i])});
}

static void add_holdings(MusterNode *root, const Rows *self)
{
    const Table *table = self->table;
    const Archetype *archetype = table->archetype;
    uint32_t row = self->rows[0];
    MusterNode *sensors =
        archetype->sensor_count ? node_add_group(root, _("Sensors"), _("count")) : NULL;
    MusterNode *vars = archetype->var_count ? node_add_group(root, _("Vars"), NULL) : NULL;
    MusterNode *stats = archetype->stat_count ? node_add_group(root, _("Stats"), NULL) : NULL;

    for (uint32_t i = 0; i < archetype->sensor_count; i++) {
        if (archetype->sensors[i].is_query)
            query_explain(sensors, self, &archetype->sensors[i], &(MusterQueryFocus){0}, NULL);
        else
            add_sensor(sensors, self, i);
    }
    for (uint32_t i = 0; i < archetype->var_count; i++) {
        const char *target = node_name_target(root, table->vars[i][row]);

        node_add(vars,
                 &(MusterNodeInfo){archetype->vars[i].name, .text = target ? target : "none"});
    }
    for (uint32_t i = 0; i < archetype->stat_count; i++)
        node_add(stats,
                 &(MusterNodeInfo){archetype->stats[i].name, .measure = MUSTER_MEASURE_AMOUNT,
                                   .number = table->stats[i][row]});
}

void standing_explain(MusterNode *root, World *world, Found entity, const GPtrArray *failures)
{
    MusterContext context = {.world = world, .is_serial = true, .is_read_only = true};
    Rows self = world_rows(&context, entity.table, &entity.row);
    g_autofree char *stall = stalls_dup_description(world, entity);

    queries_prepare(world);
    if (stall)
        node_add_remark(root, "%s", stall);
    if (entity.table->flags[entity.row] & ENTITY_DORMANT)
        node_add_remark(root, "%s", _("It is dormant, and decides nothing until it is woken."));
    lines_explain(root, world, entity);
    if (table_count_brains(entity.table) > 0) {
        MusterNode *brain = add_brain(root, &self, table_get_brain(entity.table, 0));

        for (guint i = 0; failures && i < failures->len; i++)
            add_failure(brain, entity.table->archetype, failures->pdata[i]);
    }
    teamwork_explain(root, world, entity);
    add_holdings(root, &self);
}
