#include "steps/runner_set.h"
#include "sense/queries.h"
#include "steps/witness.h"
#include "world/changes.h"

uint32_t runner_columns_slot;
ATTACHMENT_SLOT(runner_columns_slot)

/* A brain whose whole job is shorter than a tick can never make up the time. */
#define MOST_TICKS_OWED 2.0f

static void add_column(World *world, Table *table, const char *set, const char *name, uint32_t size,
                       void *pointer)
{
    ColumnSpec spec = {arena_printf(world->arena, "%s.%s", set, name), size,
                       .revision = table->archetype->brain_hash};

    table_add_column(table, &spec, pointer);
}

RunnerSet *runner_set_add(World *world, Table *table, const char *name, bool has_targets)
{
    RunnerSet *set = arena_array(world->arena, RunnerSet, 1);

    /* This keeps each entity's step memory aligned for any type that a plugin may put there. */
    set->memory_stride = (table->archetype->step_memory_size + 7) / 8 * 8;
    set->table = table;
    add_column(world, table, name, "runner", sizeof(Runner), &set->runners);
    add_column(world, table, name, "carry", sizeof(float), &set->carries);
    if (has_targets)
        add_column(world, table, name, "target", sizeof(MusterTarget), &set->targets);
    if (set->memory_stride > 0)
        add_column(world, table, name, "memory", set->memory_stride, &set->memory);
    if (table->archetype->keeps_targets)
        add_column(world, table, name, "kept_target", sizeof(MusterTarget), &set->kept_targets);
    set->locals.count = set->locals.stride = table->archetype->local_count;
    if (set->locals.count > 0)
        add_column(world, table, name, "locals", set->locals.count * sizeof(MusterTarget),
                   &set->locals.values);

    if (!runner_columns(table))
        table->attached[runner_columns_slot] = arena_array(world->arena, struct RunnerColumns, 1);

    RunnerSet **last = &runner_columns(table)->sets;
    for (; *last; last = &(*last)->next)
        set->number++;
    *last = set;
    return set;
}

static uint32_t get_flags(const RunnerSet *set, ListNumber list)
{
    const Archetype *archetype = set->table->archetype;

    return list < archetype->list_count ? archetype->lists[list].flags : 0;
}

static bool reserves(const RunnerSet *set, ListNumber list)
{
    return set->targets && get_flags(set, list) & MUSTER_STEPS_RESERVE;
}

static void release(MusterContext *context, const RunnerSet *set, uint32_t row, ListNumber list)
{
    if (reserves(set, list))
        ticket_return(context, runner_set_get_ticket(set, row));
}

bool runner_set_is_waiting(const RunnerSet *set, uint32_t row)
{
    const Runner *runner = &set->runners[row];

    return reserves(set, runner->list) && get_flags(set, runner->list) & MUSTER_STEPS_QUEUE &&
           runner->wakes == RUNNER_NEVER && !(runner->flags & RUNNER_PASSED);
}

static void leave_news(const RunnerSet *set, uint32_t row)
{
    struct RunnerColumns *columns = runner_columns(set->table);

    if (columns->news) {
        columns->news[row] = columns->edition;
        atomic_store_explicit(&columns->has_news, true, memory_order_relaxed);
    }
}

typedef struct Claim {
    const RunnerSet *set;
    uint32_t row;
} Claim;

static void refuse(const RunnerSet *set, uint32_t row, uint16_t failure)
{
    Runner *runner = &set->runners[row];

    runner_start(runner, 0, 0, 0, false);
    runner->flags |= RUNNER_FAILED;
    runner->failure = failure;
    leave_news(set, row);
}

/* While it has waited, `began` has kept the tick on which it has recovered from its last step. */
static void grant(const World *world, const RunnerSet *set, uint32_t row)
{
    Runner *runner = &set->runners[row];

    if (runner->wakes != RUNNER_NEVER)
        return;

    if (runner_get_step(set->table->archetype, runner)) {
        runner->wakes = MAX(runner->began, world->clock->tick);
    } else {
        runner->flags |= RUNNER_PASSED;
        leave_news(set, row);
    }
}

/* The runner may have been given something else since it asked. */
static void settle_claim(MusterContext *context, const void *payload)
{
    const Claim *claim = payload;
    const RunnerSet *set = claim->set;
    Runner *runner = &set->runners[claim->row];

    if (!reserves(set, runner->list))
        return;

    if (!query_claim(context->world, (Found){set->table, claim->row},
                     set->table->archetype->lists[runner->list].target, set->targets[claim->row])) {
        release(context, set, claim->row, runner->list);
        refuse(set, claim->row, RUNNER_FORESTALLED);
        return;
    }

    TicketState state = ticket_take(context->world, runner_set_get_ticket(set, claim->row),
                                    get_flags(set, runner->list) & MUSTER_STEPS_QUEUE);

    if (state == TICKET_NONE) {
        refuse(set, claim->row, RUNNER_FORESTALLED);
    } else if (ticket_state_holds(state)) {
        grant(context->world, set, claim->row);
    } else if (runner->wakes != RUNNER_NEVER) {
        runner->began = runner->wakes;
        runner->wakes = RUNNER_NEVER;
        set->carries[claim->row] = 0;
    } else {
        runner->flags &= (uint8_t)~RUNNER_PASSED;
    }
}

void runner_set_claim(MusterContext *context, const RunnerSet *set, uint32_t row)
{
    change_submit(context, settle_claim, &(Claim){set, row}, sizeof(Claim));
}

void runner_sets_hear(World *world, const Ticket *ticket, bool is_granted)
{
    Found agent = world_find(world, ticket->agent);
    const RunnerSet *set =
        agent.table && runner_columns(agent.table) ? runner_columns(agent.table)->sets : NULL;

    while (set && set->number != ticket->owner)
        set = set->next;
    if (!set || !runner_set_is_waiting(set, agent.row))
        return;

    if (is_granted)
        grant(world, set, agent.row);
    else
        refuse(set, agent.row, RUNNER_TURNED_AWAY);
}

/* Lists that follow each other on one tick are one pass, as far as time goes. */
static void replace_list(MusterContext *context, RunnerSet *set, uint32_t row, ListNumber list)
{
    Runner *runner = &set->runners[row];
    bool goes_on = set->is_chained && !runner->list && runner->wakes == context->world->clock->tick;
    uint8_t took_time = goes_on ? runner->flags & RUNNER_TOOK_TIME : 0;

    runner_start(runner, list, 0, 0,
                 set->table->archetype->lists[list].flags & MUSTER_STEPS_REPEAT);
    runner->flags |= took_time;
    if (list && set->table->archetype->lists[list].steps.count == 0) {
        runner->flags |= RUNNER_BEGUN;
        runner->wakes = RUNNER_NEVER;
    }
}

void runner_set_start(MusterContext *context, RunnerSet *set, uint32_t row, ListNumber list,
                      MusterTarget target)
{
    /* One that starts again at the same target keeps it, unless it takes turns. */
    if (set->runners[row].list &&
        (!reserves(set, list) || get_flags(set, list) & MUSTER_STEPS_QUEUE ||
         runner_set_is_waiting(set, row) || !muster_target_equal(target, set->targets[row])))
        release(context, set, row, set->runners[row].list);

    replace_list(context, set, row, list);
    if (set->targets)
        set->targets[row] = target;
    if (reserves(set, list))
        runner_set_claim(context, set, row);
}

void runner_set_halt(MusterContext *context, RunnerSet *set, uint32_t row)
{
    release(context, set, row, set->runners[row].list);
    replace_list(context, set, row, 0);
    set->runners[row].flags &= RUNNER_TOOK_TIME;
}

void runner_set_end_step(MusterContext *context, const RunnerSet *set, uint32_t row,
                         MusterStepStatus status)
{
    RunnerSlot slot = runner_set_get_slot(set, row);
    Runner before = *slot.runner;
    Rows self = world_rows(context, set->table, &row);

    witness_tell(witness_of(context->world), &self, 0,
                 runner_get_step(set->table->archetype, &before),
                 status == MUSTER_STEP_DONE ? OUTCOME_DONE : OUTCOME_BRAIN_FAILED);
    runner_end_step(context, set->table->archetype->lists[before.list].steps, &slot, status);
    runner_set_note_step(context, set, row, before);
}

static bool can_go_untold(const RunnerSet *set, const Runner *runner, ListNumber ended)
{
    return set->table->archetype->lists[ended].flags & MUSTER_STEPS_LAST && !set->is_awaited &&
           !(runner->flags & (RUNNER_FAILED | RUNNER_TOOK_TIME));
}

void runner_set_note_step(MusterContext *context, const RunnerSet *set, uint32_t row, Runner before)
{
    Runner *runner = &set->runners[row];
    bool has_turned = (before.flags ^ runner->flags) & RUNNER_BEGUN;
    bool has_ended = set->is_chained && !runner->list;

    if (has_ended && can_go_untold(set, runner, before.list))
        runner->flags |= RUNNER_UNTOLD;
    else if (has_ended || (has_turned && runner_get_step(set->table->archetype, &before)->inner))
        leave_news(set, row);
    if (!runner->list && reserves(set, before.list))
        release(context, set, row, before.list);
}

void runner_set_rest(const World *world, RunnerSet *set, uint32_t row)
{
    Runner *runner = &set->runners[row];

    if (!set->is_chained || runner->list)
        return;

    if (runner->wakes == world->clock->tick && runner->flags & RUNNER_TOOK_TIME) {
        runner->wakes++;
        set->carries[row] = muster_max(set->carries[row] - 1, -MOST_TICKS_OWED);
    }
    runner->flags &= (uint8_t)~RUNNER_TOOK_TIME;
}
