#include "brains/brains.h"
#include "brains/columns.h"
#include "brains/kinds.h"
#include "brains/setbacks.h"
#include "inspect/activity.h"
#include "registry/families.h"
#include "world/reservations.h"

uint32_t brain_columns_slot;
ATTACHMENT_SLOT(brain_columns_slot)

void brains_fill_catalog(MusterCatalog *catalog)
{
    for (const BrainKind *const *kind = own_brain_kinds; *kind; kind++) {
        const MusterBrainInfo *info = &(*kind)->info;

        muster_catalog_add_kind(catalog,
                                &(MusterKind){FAMILY_BRAIN, info->id, info->label, info->help,
                                              info->settings, info->settings_size, *kind},
                                NULL);
    }
}

void brain_add_column(World *world, const BrainColumns *columns, const char *name, uint32_t size,
                      void *pointer)
{
    ColumnSpec spec = {arena_printf(world->arena, "%s.%s", columns->prefix, name), size,
                       .revision = columns->table->archetype->brain_hash};

    table_add_column(columns->table, &spec, pointer);
}

/* The first brain of a kind goes by the kind alone. */
static const char *name_prefix(World *world, const Archetype *archetype, const Brain *brain)
{
    const char *kind = brain_kind(brain)->info.id;

    for (uint32_t i = 0; i < brain->index; i++) {
        if (brain_kind(archetype->brains[i]) == brain_kind(brain))
            return arena_printf(world->arena, "%s:%s", kind, brain->id);
    }
    return kind;
}

static void attach_runners(World *world, BrainColumns *columns)
{
    const Brain *brain = columns->brain;
    bool is_run_by_step = false;

    for (uint32_t i = 0; i < columns->table->archetype->brain_count; i++)
        is_run_by_step |= (brain->run_by[i] & RUNS_BY_STEP) != 0;
    brain_columns(columns->table)->has_brain_steps |= is_run_by_step;

    columns->runners = arena_array(world->arena, RunnerSet *, brain->runner_count + 1);
    for (uint32_t i = 0; i < brain->runner_count; i++) {
        const char *name =
            i == 0 ? columns->prefix : arena_printf(world->arena, "%s.%u", columns->prefix, i);

        columns->runners[i] = runner_set_add(world, columns->table, name, brain->has_targets);
        columns->runners[i]->is_chained = columns->kind->info.proceed;
        columns->runners[i]->is_awaited = is_run_by_step;
    }

    columns->runner_set_count = brain->runner_count;
    if (brain->always_list)
        columns->runners[columns->runner_set_count++] = runner_set_add(
            world, columns->table, arena_printf(world->arena, "%s.always", columns->prefix), false);
}

static void declare_activities(World *world, BrainColumns *columns)
{
    const Brain *brain = columns->brain;

    columns->record_numbers = arena_array(world->arena, uint32_t, brain->activity_count);
    columns->tallies = arena_array(world->arena, uint32_t *, brain->activity_count);
    for (uint32_t i = 0; i < brain->activity_count; i++) {
        const Activity *activity = &brain->activities[i];

        columns->record_numbers[i] = activity_declare(world, activity);
        if (activity->refers == MUSTER_REFERS_STATE)
            columns->tallies[i] = world_get_tally(world, "states", activity->name);
        else if (activity->refers == MUSTER_REFERS_ACTION)
            columns->tallies[i] = world_get_tally(world, "actions", activity->name);
    }
}

static void attach_brain(World *world, Table *table, const Brain *brain)
{
    const Archetype *archetype = table->archetype;
    BrainColumns *columns = &brain_columns(table)->each[brain->index];

    *columns = (BrainColumns){table, brain, brain_kind(brain), name_prefix(world, archetype, brain),
                              .memory_stride = (brain->memory_size + 7) / 8 * 8};
    attach_runners(world, columns);
    declare_activities(world, columns);
    if (columns->memory_stride > 0)
        brain_add_column(world, columns, "mind", columns->memory_stride, &columns->memory);
    if (brain->index > 0)
        brain_add_column(world, columns, "stopped", sizeof(uint8_t), &columns->is_stopped);

    brain_columns(table)->is_heavy |= columns->kind->is_heavy;
}

static void attach_table(World *world, Table *table, Store *setbacks)
{
    const Archetype *archetype = table->archetype;

    table->attached[brain_columns_slot] = arena_array(world->arena, struct TableBrains, 1);
    brain_columns(table)->each = arena_array(world->arena, BrainColumns, archetype->brain_count);
    brain_columns(table)->setbacks = setbacks;
    activity_attach(world, table);

    /* Runners take their steps in this order, so an outer brain has the last word on the body. */
    for (uint32_t i = archetype->running_brain_count; i > 0; i--)
        attach_brain(world, table, archetype->running_brains[i - 1]);

    bool wants_news = brain_columns(table)->has_brain_steps;

    for (uint32_t i = 0; i < table_count_brains(table); i++)
        wants_news |= table_get_brain(table, i)->kind->info.proceed != NULL;
    if (wants_news)
        act_attach_news(world, table);
}

void brains_attach(World *world)
{
    Store *setbacks = setbacks_attach(world);

    for (uint32_t i = 0; i < world->table_count; i++) {
        if (world->tables[i].archetype->running_brain_count > 0)
            attach_table(world, &world->tables[i], setbacks);
    }
    for (const BrainKind *const *kind = own_brain_kinds; *kind; kind++) {
        if ((*kind)->attach)
            (*kind)->attach(world);
    }
    reservations_attach(world);
}
