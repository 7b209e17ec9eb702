/* Each firing runs alone and at once, so that many on one tick all count. One whose steps take time
 * waits in a list. */
#include "steps/runs.h"
#include "base/hash.h"
#include "base/vote.h"
#include "steps/forks.h"
#include "steps/runner.h"
#include "steps/triggers.h"
#include "world/entities.h"

enum {
    /* Work counts one for each change, and for each trigger that is considered. */
    WORK_OF_A_STEP = 4,
    LEAST_WORK = 1 << 20,
    WORK_PER_ENTITY = 64,

    /* How many may wait before those of the commonest step are given up. */
    MOST_WAITING = 1 << 18,
    MOST_WAITING_PER_ENTITY = 16,
    MOST_WAITING_AT_ALL = 1 << 21,
};

/* A run with none of these flags ends when its entity does. */
typedef enum RunFlags {
    RUN_OUTLIVES = 1 << 0, /* it is about the entity's end, or brought that about */
    RUN_OWED = 1 << 1,     /* its tick had no time to begin it */
} RunFlags;

typedef struct Run {
    uint64_t memory[MUSTER_STEP_MAX_MEMORY / sizeof(uint64_t)];
    Runner runner;
    MusterEntity self; /* none for the director */
    MusterTarget target;
    MusterTarget kept_target;
    uint32_t trigger; /* see TriggerWatch.number */
    uint32_t site;    /* of its present step, by which it notices an edit */
    float carry;
    uint32_t flags;    /* RunFlags */
    Ancestry ancestry; /* of what it spawns */
    uint32_t salt;     /* of its random numbers; zero unless it was forked */
    MusterTarget locals[MOST_LOCALS];
} Run;

struct TriggerRuns {
    Store *waiting;
    int64_t work_left;
    uint64_t counted;      /* of the world's serial_work */
    const Trigger *latest; /* that was considered */
    const char *costliest;
};

static uint32_t trigger_runs_slot;
ATTACHMENT_SLOT(trigger_runs_slot)

static struct TriggerRuns *trigger_runs_of(const World *world)
{
    return world->attached[trigger_runs_slot];
}

void runs_attach(World *world)
{
    world->attached[trigger_runs_slot] = arena_array(world->arena, struct TriggerRuns, 1);
    trigger_runs_of(world)->waiting =
        world_add_list(world, &(ColumnSpec){"trigger_runs", sizeof(Run), .grows = true});
}

void runs_renew_budget(World *world)
{
    trigger_runs_of(world)->work_left = LEAST_WORK + (int64_t)WORK_PER_ENTITY * world->entity_count;
    trigger_runs_of(world)->counted = world->serial_work;
}

int64_t runs_estimate_work(const Trigger *trigger)
{
    return 1 + (int64_t)(WORK_OF_A_STEP + 1) * trigger->steps.count;
}

void runs_spend(World *world, int64_t work)
{
    struct TriggerRuns *runs = trigger_runs_of(world);

    runs->work_left -= work + (int64_t)(world->serial_work - runs->counted);
    runs->counted = world->serial_work;
    if (runs->work_left <= 0 && !runs->costliest)
        runs->costliest = runs->latest ? runs->latest->path : "";
}

int64_t runs_get_work_left(const World *world)
{
    return trigger_runs_of(world)->work_left;
}

const char *runs_get_costliest(const World *world)
{
    return trigger_runs_of(world)->costliest;
}

static Found find_owner(const World *world, const Run *run)
{
    if (muster_entity_is_none(run->self))
        return (Found){world_director(world), 0};
    return run->flags ? world_find_any(world, run->self) : world_find(world, run->self);
}

static const TriggerWatch *find_among(const TriggerWatch *watches, uint32_t count, const Run *run)
{
    for (const TriggerWatch *watch = watches; watch < watches + count; watch++) {
        MusterList steps = watch->trigger->steps;

        if (watch->number == run->trigger && !watch->owner && run->runner.cursor < steps.count &&
            list_items(Step, steps)[run->runner.cursor].site == run->site)
            return watch;
    }
    return NULL;
}

/* NULL if the run's entity is gone, or an edit has taken the trigger or its present step away. */
static const TriggerWatch *find_watch(Found owner, const Run *run)
{
    const struct TriggerColumns *columns = owner.table ? trigger_columns(owner.table) : NULL;

    if (!columns)
        return NULL;
    return run->salt ? find_among(columns->forks, owner.table->archetype->fork_count, run)
                     : find_among(columns->watches, columns->count, run);
}

static void start_forks(World *world, size_t first, const Run *parent, const Lineage *cause);

static bool is_dead(Found entity)
{
    return entity.table->flags[entity.row] & ENTITY_DEAD;
}

/* Takes steps until the run ends or waits. Returns whether it waits. */
static bool advance(World *world, Run *run, const TriggerWatch *watch, Found owner,
                    const Lineage *cause)
{
    MusterList steps = watch->trigger->steps;
    RunnerSlot slot = {&run->runner, &run->carry, run->memory, &run->kept_target};
    Rows rows = world_rows(&world->serial, owner.table, &owner.row);
    const Store *forks = forks_get_list(world);
    size_t earlier_forks = forks->count;
    int64_t step_count = 0;
    bool was_dead = is_dead(owner);
    Lineage lineage = cause ? *cause : (Lineage){0};

    /* With no more carry than half a tick, a chain's waits each last at least until the next. */
    lineage.carry = run->runner.wakes == world->clock->tick ? muster_max(run->carry, -0.5f) : 0;
    lineage.ancestry = run->ancestry;
    backlog_collect(world, NULL, NULL);
    rows.targets = &run->target;
    rows.locals = &(Locals){run->locals, MOST_LOCALS};
    for (bool is_due = true; is_due; step_count++) {
        breeding_set_cause(world, run->ancestry);
        world->random_salt = run->salt;
        is_due = runners_step(&rows, steps, &slot);
        if (forks->count > earlier_forks) {
            backlog_collect(world, watch, &lineage);
            start_forks(world, earlier_forks, run, &lineage);
        }
    }
    breeding_set_cause(world, (Ancestry){0});
    world->random_salt = 0;
    backlog_collect(world, watch, &lineage);

    trigger_runs_of(world)->latest = watch->trigger;
    runs_spend(world, WORK_OF_A_STEP * step_count);
    run->site = list_items(Step, steps)[run->runner.cursor].site;
    run->flags = (run->flags & RUN_OUTLIVES) | (is_dead(owner) && !was_dead ? RUN_OUTLIVES : 0);
    return run->runner.list && (run->flags || !is_dead(owner));
}

static void give_up_commonest(World *world)
{
    Store *waiting = trigger_runs_of(world)->waiting;
    Run *runs = store_items(Run, waiting);
    const TriggerWatch *watch = NULL;
    Vote vote = {0};
    size_t kept = 0;

    for (size_t i = 0; i < waiting->count; i++)
        vote_for(&vote, runs[i].site);
    for (size_t i = 0; i < waiting->count; i++) {
        if (runs[i].site != vote.key)
            runs[kept++] = runs[i];
        else if (!watch)
            watch = find_watch(find_owner(world, &runs[i]), &runs[i]);
    }

    store_set_count(waiting, kept);
    if (watch)
        warnings_add(&world->warnings, LIMIT_RUNAWAY, watch->trigger->path);
}

/* This moves the waiting runs, so it is not for a forked run, whose parent may be among them. */
static void limit_waiting(World *world)
{
    if (trigger_runs_of(world)->waiting->count >=
        MIN(MOST_WAITING + MOST_WAITING_PER_ENTITY * world->entity_count, MOST_WAITING_AT_ALL))
        give_up_commonest(world);
}

/* `run` has its target, and any flags, salt and locals. */
static void start_run(World *world, Run *run, const TriggerWatch *watch, Found owner,
                      const Lineage *cause)
{
    run->self = owner.table->entities[owner.row];
    run->trigger = watch->number;
    run->site = list_items(Step, watch->trigger->steps)[0].site;
    run->flags |= RUN_OWED;
    run->ancestry =
        cause && cause->ancestry.depth > watch->counted.depth ? cause->ancestry : watch->counted;
    run->ancestry = breeding_trace(world, muster_target_get_entity(run->target), run->ancestry);
    run->ancestry = breeding_trace(world, run->self, run->ancestry);

    /* A run has the one list of its trigger, so any number but zero stands for it. */
    runner_start(&run->runner, 1, 0, 0, false);
    run->runner.wakes = world->clock->tick;
    run->carry = cause ? cause->carry : 0;
    if (runs_get_work_left(world) <= 0 || advance(world, run, watch, owner, cause))
        *(Run *)store_append(trigger_runs_of(world)->waiting) = *run;
}

/* `parent` and `cause` are NULL for a brain's step. */
static void start_fork(World *world, const Fork *fork, const Run *parent, const Lineage *cause)
{
    Run run = {.self = fork->self, .target = fork->target, .flags = RUN_OWED};
    Found owner = find_owner(world, &run);
    MusterEntity member = muster_target_get_entity(fork->target);

    runs_spend(world, 1);
    if (!owner.table || fork->index >= owner.table->archetype->fork_count ||
        (!muster_entity_is_none(member) && !world_find(world, member).table))
        return;

    const TriggerWatch *watch = &trigger_columns(owner.table)->forks[fork->index];

    run.flags = is_dead(owner) ? RUN_OUTLIVES : 0;
    run.salt =
        (uint32_t)hash_add_bytes(parent ? parent->salt : 0, &run.target, sizeof run.target) | 1;
    memcpy(run.locals, fork->locals, sizeof run.locals);
    if (watch->trigger->steps.count > 0)
        start_run(world, &run, watch, owner, cause);
}

static void start_forks(World *world, size_t first, const Run *parent, const Lineage *cause)
{
    Store *forks = forks_get_list(world);

    for (size_t i = first; i < forks->count; i++) {
        Fork fork = store_items(Fork, forks)[i];

        start_fork(world, &fork, parent, cause);
    }
    store_set_count(forks, first);
}

void runs_start_forks(World *world)
{
    if (forks_get_list(world)->count > 0) {
        start_forks(world, 0, NULL, NULL);
        limit_waiting(world);
    }
}

void trigger_fire(World *world, const TriggerWatch *watch, Found owner, MusterTarget target,
                  const Lineage *cause)
{
    const Trigger *trigger = watch->trigger;
    Rows rows = world_rows(&world->serial, owner.table, &owner.row);

    trigger_runs_of(world)->latest = trigger;
    runs_spend(world, 1);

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

    bool is_about_its_end =
        trigger->on == TRIGGER_DEATH ||
        (trigger->on == TRIGGER_TOUCH && owner.table->archetype->body.kind == BODY_PROJECTILE);
    Run run = {.target = target, .flags = is_about_its_end ? RUN_OUTLIVES : 0};

    start_run(world, &run, watch, owner, cause);
    limit_waiting(world);
}

void triggers_resume(World *world)
{
    Store *waiting = trigger_runs_of(world)->waiting;
    size_t kept = 0;

    runs_renew_budget(world);
    for (size_t i = 0; i < waiting->count; i++) {
        Run *run = &store_items(Run, waiting)[i];
        Found owner = find_owner(world, run);
        const TriggerWatch *watch = find_watch(owner, run);
        bool goes_on = run->runner.wakes <= world->clock->tick && runs_get_work_left(world) > 0;
        Run copy;

        /* What it forks may join the list, which then moves. */
        if (watch && goes_on) {
            copy = *run;
            run = &copy;
        }
        if (watch && (!goes_on || advance(world, run, watch, owner, NULL)))
            store_items(Run, waiting)[kept++] = *run;
    }
    store_set_count(waiting, kept);
    limit_waiting(world);
    runs_renew_budget(world);
}

void runs_end_tick(World *world)
{
    struct TriggerRuns *runs = trigger_runs_of(world);

    for (size_t i = 0; i < runs->waiting->count; i++) {
        const Run *run = &store_items(Run, runs->waiting)[i];

        if (run->flags)
            world_hold(world, run->self);
        world_hold(world, muster_target_get_entity(run->target));
        for (size_t each = 0; each < MOST_LOCALS; each++)
            world_hold(world, muster_target_get_entity(run->locals[each]));
    }
    runs->costliest = NULL;
}
