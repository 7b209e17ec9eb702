#include "brains/debts.h"
#include "brains/brains.h"
#include "brains/nesting.h"
#include "sense/queries.h"
#include "steps/backlog.h"
#include "steps/runs.h"
#include "world/entities.h"
#include "world/stage.h"

/* The steps that are left of the runner's list, if that is owed. */
static uint32_t count_owed(const RunnerSet *set, uint32_t row)
{
    const Archetype *archetype = set->table->archetype;
    const Runner *runner = &set->runners[row];

    if (!runner_get_step(archetype, runner) ||
        !(archetype->lists[runner->list].flags & MUSTER_STEPS_OWED))
        return 0;
    return archetype->lists[runner->list].steps.count - runner->cursor;
}

void debts_note(GArray *debts, Debt debt)
{
    const Brain *brain = debt.columns->brain;

    debt.starts_afresh &= brain_is_running(debt.columns, debt.row);

    bool owes = debt.starts_afresh && brain->owes_steps;

    for (uint32_t set = 0; set < brain->runner_count; set++)
        owes |= count_owed(debt.columns->runners[set], debt.row) > 0;
    if (owes)
        g_array_append_val(debts, debt);
}

/* What one stage does for some of the debts of one brain. */
typedef struct Round {
    const BrainColumns *columns;
    const Debt *debts; /* in the order of their rows */
    guint count;
    uint32_t set;
    void (*pay)(const Rows *self, const struct Round *round, const Debt *debt);
} Round;

static bool is_of_the_round(const Table *table, void *round)
{
    return table == ((const Round *)round)->columns->table;
}

static int compare_rows(const void *row, const void *debt)
{
    return (int)(*(const uint32_t *)row - ((const Debt *)debt)->row);
}

static void pay_rows(const Rows *rows, void *data)
{
    const Round *round = data;

    for (uint32_t i = 0; i < rows->count; i++) {
        const Debt *debt =
            bsearch(&rows->rows[i], round->debts, round->count, sizeof(Debt), compare_rows);
        Rows self = world_rows(rows->context, rows->table, &rows->rows[i]);

        if (debt)
            round->pay(&self, round, debt);
    }
}

static void run_round(World *world, Round *round)
{
    world_run(world, &(Stage){is_of_the_round, pay_rows, round, .skip = ENTITY_DEAD});
    runs_start_forks(world);
}

/* A step that has yet to reserve a query's choice would wait a round, and so be cut short. */
static void take_choices(const Rows *self, const Round *round, const Debt *debt)
{
    const RunnerSet *set = round->columns->runners[round->set];

    if (count_owed(set, debt->row) > 0)
        queries_take(self, 0,
                     runner_get_step(self->table->archetype, &set->runners[debt->row])->queries);
}

static void take_step(const Rows *self, const Round *round, const Debt *debt)
{
    const RunnerSet *set = round->columns->runners[round->set];
    RunnerSlot slot = runner_set_get_slot(set, debt->row);
    Runner before = *slot.runner;
    Rows aimed = *self;

    if (count_owed(set, debt->row) == 0)
        return;

    MusterList steps = self->table->archetype->lists[before.list].steps;

    aimed.targets = set->targets ? &set->targets[debt->row] : NULL;
    aimed.locals = set->locals.count > 0 ? &set->locals : NULL;
    runners_step(&aimed, steps, &slot);
    if (slot.runner->list == before.list && slot.runner->cursor == before.cursor)
        runner_end_step(self->context, steps, &slot, MUSTER_STEP_DONE);
    runner_set_note_step(self->context, set, debt->row, before);
}

/* Each step sees what the one before it did. */
static void finish_lists(World *world, Round round)
{
    for (round.set = 0; round.set < round.columns->brain->runner_count; round.set++) {
        uint32_t longest = 0;

        for (guint i = 0; i < round.count; i++) {
            uint32_t owed = count_owed(round.columns->runners[round.set], round.debts[i].row);

            longest = MAX(longest, owed);
        }
        while (longest-- > 0) {
            round.pay = take_choices;
            run_round(world, &round);
            round.pay = take_step;
            run_round(world, &round);
        }
    }
}

static void break_off(const Rows *self, const Round *round, const Debt *debt)
{
    if (debt->starts_afresh)
        brain_break_off(debt->columns, self);
}

/* The debts of one brain follow each other, and those of inner brains come last. */
void brains_pay(World *world, const GArray *debts)
{
    stage_begin_tick(world);
    runs_renew_budget(world);
    for (guint end = debts->len, first = end; end > 0; end = first) {
        const BrainColumns *columns = g_array_index(debts, Debt, end - 1).columns;

        while (first > 0 && g_array_index(debts, Debt, first - 1).columns == columns)
            first--;

        Round round = {columns, &g_array_index(debts, Debt, first), end - first, .pay = break_off};

        finish_lists(world, round);
        run_round(world, &round);
        finish_lists(world, round);
    }
    backlog_end_tick(world);
    world_remove_dead(world);
}
