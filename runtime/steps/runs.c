/* The firings of triggers. Each runs alone and at once, so that many on one tick all count. One
 * whose steps take time waits in a list, and ends with its entity. */
#include "steps/runner.h"
#include "steps/triggers.h"
#include "steps/watch.h"

enum {
    MAX_WAITING_RUNS = 65536
};

typedef struct Run {
    uint64_t memory[MUSTER_STEP_MAX_MEMORY / sizeof(uint64_t)];
    Runner runner;
    MusterEntity self; /* none for the director */
    MusterTarget target;
    MusterTarget kept_target;
    uint32_t trigger; /* see Watch.number */
    uint32_t site;    /* of its present step, by which it notices an edit */
    float carry;
    uint32_t flags;
} Run;

struct TriggerRuns {
    Store *waiting;
};

void runs_attach(World *world)
{
    world->trigger_runs = arena_array(world->arena, struct TriggerRuns, 1);
    world->trigger_runs->waiting =
        world_add_list(world, &(ColumnSpec){"trigger_runs", sizeof(Run), .grows = true});
}

/* Takes steps until the run ends or waits. Returns whether it waits. */
static bool advance(World *world, Run *run, const Trigger *trigger, Found owner)
{
    RunnerSlot slot = {&run->runner, &run->carry, run->memory, &run->kept_target};
    Rows rows = world_rows(&world->serial, owner.table, &owner.row);
    bool is_due = run->runner.wakes <= world->clock->tick;

    rows.targets = &run->target;
    while (is_due)
        is_due = runners_step(&rows, trigger->steps, &slot);

    run->site = list_items(Step, trigger->steps)[run->runner.cursor].site;
    return run->runner.list;
}

void trigger_fire(World *world, const Watch *watch, Found owner, MusterTarget target)
{
    const Trigger *trigger = watch->trigger;
    Store *waiting = world->trigger_runs->waiting;
    Rows rows = world_rows(&world->serial, owner.table, &owner.row);

    rows.targets = &target;
    if (owner.table->flags[owner.row] & ENTITY_DORMANT || trigger->steps.count == 0)
        return;
    if (trigger->once && watch->has_fired[owner.row])
        return;
    if (trigger->on != TRIGGER_FORMULA && trigger->when &&
        !formula_is_true(formula_evaluate_lane(&rows, 0, trigger->when)))
        return;
    if (trigger->once)
        watch->has_fired[owner.row] = true;

    Run run = {
        .self = owner.table->entities[owner.row], .target = target, .trigger = watch->number};

    /* A run has the one list of its trigger, so any number but zero stands for it. */
    runner_start(&run.runner, 1, 0, 0, false);
    if (advance(world, &run, trigger, owner) && waiting->count < MAX_WAITING_RUNS)
        *(Run *)store_append(waiting) = run;
}

/* NULL if an edit has taken the trigger or its present step away. */
static const Trigger *find_trigger(const Table *table, const Run *run)
{
    for (uint32_t i = 0; i < table->triggers->count; i++) {
        const Watch *watch = &table->triggers->watches[i];
        MusterList steps = watch->trigger->steps;

        if (watch->number == run->trigger && !watch->owner && run->runner.cursor < steps.count &&
            list_items(Step, steps)[run->runner.cursor].site == run->site)
            return watch->trigger;
    }
    return NULL;
}

void triggers_resume(World *world)
{
    Store *waiting = world->trigger_runs->waiting;
    size_t kept = 0;

    for (size_t i = 0; i < waiting->count; i++) {
        Run run = store_items(Run, waiting)[i];
        Found owner = muster_entity_is_none(run.self) ? (Found){world_director(world), 0}
                                                      : world_find(world, run.self);
        const Trigger *trigger = owner.table ? find_trigger(owner.table, &run) : NULL;

        if (trigger && advance(world, &run, trigger, owner))
            store_items(Run, waiting)[kept++] = run;
    }
    store_set_count(waiting, kept);
}
