#include "planner/tally.h"

#include <math.h>

/* One count of the uses, in rounds, each of which follows the needs one step further back. */
typedef struct Count {
    Tally *tally;
    const Task *task;
    const MusterPlanDomain *domain;
    Widths widths;
    const Word *state;

    double *uses;
    Word *used;
    bool is_net; /* a stock's level is what must be left after the action that wants it */
    bool has_grown;
    bool is_endless; /* what still grows goes round in a circle, and has no limit */

    Word wanted[MAX_ATOM_WORDS]; /* by the goal and the uses so far, other than of plain stocks */
    Word stale[BITS_WORDS(MUSTER_PLAN_MAX_FACTS)]; /* the stocks whose demand has risen */
} Count;

/* What the action adds to the counter. */
static double get_addition(const MusterPlanDomain *domain, uint32_t action, uint32_t counter)
{
    for (uint32_t i = 0; i < domain->actions[action].change_count; i++) {
        const CounterChange *change = &domain->actions[action].changes[i];

        if (change->counter == counter)
            return change->effect.value;
    }
    return 0;
}

/* The level of the counter that these atoms want, or else its lower bound. */
static double find_level(const MusterPlanDomain *domain, const Word *atoms, uint32_t counter)
{
    const Counter *own = &domain->counters[counter];
    double level = domain->facts[own->fact].low;

    BITS_FOR_EACH (atom, atoms, domain->widths.atoms) {
        if (domain->atoms[atom].counter == counter)
            level = MAX(level, domain->atoms[atom].test.low);
    }
    return level;
}

void tally_begin(Tally *tally, const Task *task)
{
    const MusterPlanDomain *domain = task->domain;

    for (uint32_t i = 0; i < domain->counter_count; i++)
        tally->stocks[i] =
            (Stock){.is_plain = true, .rest = INFINITY, .last = find_level(domain, task->goal, i)};

    BITS_FOR_EACH (number, task->relevant, domain->widths.atoms) {
        const Atom *atom = &domain->atoms[number];

        if (atom->counter == BITS_NONE)
            continue;

        const MusterPlanFact *fact = &domain->facts[atom->test.fact];
        Stock *stock = &tally->stocks[atom->counter];

        stock->is_plain &= !atom->test.negated && atom->test.high == fact->high;
        if (atom->test.low > fact->low && atom->test.low <= atom->test.high)
            stock->fillers = action_set(domain->givers, number, domain->widths);
    }
    BITS_FOR_EACH (action, task->active, domain->widths.actions) {
        const Word *needs = atom_set(domain->needs, action, domain->widths);

        for (uint32_t i = 0; i < domain->actions[action].change_count; i++) {
            const CounterChange *change = &domain->actions[action].changes[i];
            Stock *stock = &tally->stocks[change->counter];
            double rest = find_level(domain, needs, change->counter) + change->effect.value;

            stock->is_plain &= change->effect.adds;
            if (change->effect.value < 0)
                stock->rest = MIN(stock->rest, rest);
        }
    }
}

static double get_value(const Count *count, uint32_t counter)
{
    return (int32_t)(uint32_t)count->state[count->widths.atoms + counter];
}

/* `taker` is the action that has these conditions, or BITS_NONE for the goal. */
static void want_atoms(Count *count, const Word *atoms, uint32_t taker)
{
    BITS_FOR_EACH (number, atoms, count->widths.atoms) {
        const Atom *atom = &count->domain->atoms[number];

        if (atom->counter == BITS_NONE || !count->tally->stocks[atom->counter].is_plain) {
            bits_add(count->wanted, number, count->widths.atoms);
            continue;
        }

        Stock *stock = &count->tally->stocks[atom->counter];
        double added = count->is_net && taker != BITS_NONE
                           ? get_addition(count->domain, taker, atom->counter)
                           : 0;

        stock->level = MAX(stock->level, atom->test.low + MIN(added, 0));
        bits_add(count->stale, atom->counter, G_N_ELEMENTS(count->stale));
    }
}

static void want(Count *count, uint32_t action, double uses)
{
    const Action *own = &count->domain->actions[action];
    double before = count->uses[action];

    if (!(uses > before))
        return;

    count->uses[action] = count->is_endless ? INFINITY : uses;
    count->has_grown = true;
    bits_add(count->used, action, count->widths.actions);
    if (before == 0)
        want_atoms(count, atom_set(count->domain->needs, action, count->widths), action);
    for (uint32_t i = 0; i < own->change_count; i++) {
        const CounterChange *change = &own->changes[i];

        if (change->effect.value < 0) {
            count->tally->stocks[change->counter].taken -=
                (count->uses[action] - before) * change->effect.value;
            bits_add(count->stale, change->counter, G_N_ELEMENTS(count->stale));
        }
    }
}

/* Calls `fill` for each plain stock whose demand has risen, and that a condition wants filled. */
static void fill_stale(Count *count, void (*fill)(Count *count, uint32_t counter))
{
    BITS_FOR_EACH (counter, count->stale, BITS_WORDS(count->domain->counter_count)) {
        const Stock *stock = &count->tally->stocks[counter];

        bits_remove(count->stale, counter, G_N_ELEMENTS(count->stale));
        if (stock->is_plain && stock->fillers && stock->level > -INFINITY)
            fill(count, counter);
    }
}

static void allow_fillers(Count *count, uint32_t counter)
{
    const Stock *stock = &count->tally->stocks[counter];
    double demand = stock->taken + stock->level;
    bool may_overflow = demand > count->domain->facts[count->domain->counters[counter].fact].high;

    BITS_FOR_EACH (action, stock->fillers, count->widths.actions) {
        if (bits_has(count->task->active, action, count->widths.actions))
            want(count, action,
                 may_overflow ? INFINITY
                              : ceil((demand - get_value(count, counter)) /
                                     get_addition(count->domain, action, counter)));
    }
}

/* The changers of a stock that is not plain may be needed any number of times. */
static void allow_changers(Count *count, uint32_t counter)
{
    BITS_FOR_EACH (action, count->task->active, count->widths.actions) {
        const Action *own = &count->domain->actions[action];

        for (uint32_t i = 0; i < own->change_count; i++) {
            if (own->changes[i].counter == counter)
                want(count, action, INFINITY);
        }
    }
}

static void allow_givers(Count *count, uint32_t atom)
{
    Widths widths = count->widths;
    bool may_break =
        bits_meet(action_set(count->domain->breakers, atom, widths), count->used, widths.actions);

    BITS_FOR_EACH (giver, action_set(count->domain->givers, atom, widths), widths.actions) {
        if (bits_has(count->task->active, giver, widths.actions))
            want(count, giver, may_break ? INFINITY : !bits_has(count->state, atom, widths.atoms));
    }
}

static void allow_uses(Count *count)
{
    fill_stale(count, allow_fillers);
    BITS_FOR_EACH (atom, count->wanted, count->widths.atoms) {
        if (count->domain->atoms[atom].counter == BITS_NONE)
            allow_givers(count, atom);
        else
            allow_changers(count, count->domain->atoms[atom].counter);
    }
}

/* How much every plan has to add to a plain stock. */
static double find_shortfall(const Count *count, uint32_t counter)
{
    const Stock *stock = &count->tally->stocks[counter];
    double low = count->domain->facts[count->domain->counters[counter].fact].low;
    double value = get_value(count, counter);
    double last = stock->last;
    double shortfall = (stock->taken > 0 ? MAX(last, stock->rest) : last) + stock->taken - value;

    /* What is taken from an empty stock need not be made up for. */
    if (stock->rest < low)
        shortfall = MIN(shortfall, last - low);
    return MAX(shortfall, stock->level - value);
}

static uint32_t find_sole_useful(const Tally *tally, const Word *actions, Widths widths)
{
    uint32_t found = BITS_NONE;

    BITS_FOR_EACH (action, actions, widths.actions) {
        if (!bits_has(tally->useful, action, widths.actions))
            continue;
        if (found != BITS_NONE)
            return BITS_NONE;
        found = action;
    }
    return found;
}

uint32_t tally_find_sole_giver(const Tally *tally, const Task *task, uint32_t atom)
{
    Widths widths = task->domain->widths;

    return find_sole_useful(tally, action_set(task->domain->givers, atom, widths), widths);
}

static void require_filler(Count *count, uint32_t counter)
{
    uint32_t filler =
        find_sole_useful(count->tally, count->tally->stocks[counter].fillers, count->widths);

    if (filler != BITS_NONE)
        want(count, filler,
             ceil(find_shortfall(count, counter) / get_addition(count->domain, filler, counter)));
}

static void require_uses(Count *count)
{
    fill_stale(count, require_filler);
    BITS_FOR_EACH (atom, count->wanted, count->widths.atoms) {
        uint32_t giver = bits_has(count->state, atom, count->widths.atoms)
                             ? BITS_NONE
                             : tally_find_sole_giver(count->tally, count->task, atom);

        if (giver != BITS_NONE)
            want(count, giver, 1);
    }
}

/* What it costs at least to fill a stock beyond the uses counted, as where several actions can. */
static double price_shortfall(const Count *count, uint32_t counter)
{
    const Stock *stock = &count->tally->stocks[counter];
    double price = INFINITY;

    if (!stock->is_plain || !stock->fillers || stock->level == -INFINITY)
        return 0;

    double left = find_shortfall(count, counter);

    BITS_FOR_EACH (action, stock->fillers, count->widths.actions) {
        if (left > 0 && bits_has(count->tally->useful, action, count->widths.actions)) {
            double added = get_addition(count->domain, action, counter);

            left -= count->uses[action] * added;
            price = MIN(price, count->task->costs[action] / added);
        }
    }
    return left > 0 ? left * price : 0;
}

static void begin_count(Count *count, double *uses, Word *used, bool is_net)
{
    const Task *task = count->task;

    count->uses = memset(uses, 0, task->domain->action_count * sizeof *uses);
    count->used = used;
    count->is_net = is_net;
    count->is_endless = false;
    count->has_grown = true;
    bits_clear(used, count->widths.actions);
    bits_clear(count->wanted, count->widths.atoms);
    for (uint32_t i = 0; i < task->domain->counter_count; i++) {
        count->tally->stocks[i].taken = 0;
        count->tally->stocks[i].level = -INFINITY;
    }

    want_atoms(count, task->goal, BITS_NONE);
    if (task_awaits_required(task, count->state))
        want(count, task->required, 1);
}

double tally_count(Tally *tally, const Task *task, const Word *state)
{
    uint32_t most_rounds = task->domain->action_count + 2;
    Count count = {tally, task, task->domain, task->domain->widths, state};
    double bound = 0;

    begin_count(&count, tally->most, tally->useful, true);
    for (uint32_t round = 0; count.has_grown; round++) {
        count.has_grown = false;
        count.is_endless = round >= most_rounds;
        allow_uses(&count);
    }

    begin_count(&count, tally->least, tally->needed, false);
    for (uint32_t round = 0; count.has_grown && round < most_rounds; round++) {
        count.has_grown = false;
        require_uses(&count);
    }

    for (uint32_t counter = 0; counter < task->domain->counter_count; counter++)
        bound = fmax(bound, price_shortfall(&count, counter));
    BITS_FOR_EACH (action, tally->needed, count.widths.actions)
        bound += tally->least[action] * task->costs[action];
    return bound;
}
