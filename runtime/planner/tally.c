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
    bool has_grown;
    bool is_endless; /* what still grows goes round in a circle, and has no limit */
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
        tally->stocks[i] = (Stock){.is_plain = true, .rest = INFINITY};

    BITS_FOR_EACH (number, task->relevant, domain->widths.atoms) {
        const Atom *atom = &domain->atoms[number];

        if (atom->counter != BITS_NONE &&
            (atom->test.negated || atom->test.high < domain->facts[atom->test.fact].high))
            tally->stocks[atom->counter].is_plain = false;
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

static void want(Count *count, uint32_t action, double uses)
{
    if (!(uses > count->uses[action]))
        return;

    count->uses[action] = count->is_endless ? INFINITY : uses;
    count->has_grown = true;
    bits_add(count->used, action, count->widths.actions);
}

static bool is_of_plain_stock(const Count *count, uint32_t atom)
{
    uint32_t counter = count->domain->atoms[atom].counter;

    return counter != BITS_NONE && count->tally->stocks[counter].is_plain;
}

static double get_value(const Count *count, uint32_t counter)
{
    return (int32_t)(uint32_t)count->state[count->widths.atoms + counter];
}

static void raise_levels(const Count *count, const Word *atoms, uint32_t taker)
{
    BITS_FOR_EACH (number, atoms, count->widths.atoms) {
        const Atom *atom = &count->domain->atoms[number];

        if (!is_of_plain_stock(count, number))
            continue;

        Stock *stock = &count->tally->stocks[atom->counter];
        double added = taker == BITS_NONE ? 0 : get_addition(count->domain, taker, atom->counter);

        stock->level = MAX(stock->level, atom->test.low + MIN(added, 0));
    }
}

/* Sums what the uses so far take from each stock, and writes the atoms that they and the goal need.
 * With `is_net`, a stock's level is what must be left after the action that wants it. */
static void sum_needs(const Count *count, bool is_net, Word *wanted)
{
    const MusterPlanDomain *domain = count->domain;

    for (uint32_t i = 0; i < domain->counter_count; i++) {
        count->tally->stocks[i].taken = 0;
        count->tally->stocks[i].level = -INFINITY;
    }
    bits_copy(wanted, count->task->goal, count->widths.atoms);
    raise_levels(count, wanted, BITS_NONE);

    BITS_FOR_EACH (action, count->used, count->widths.actions) {
        const Word *needs = atom_set(domain->needs, action, count->widths);

        bits_add_all(wanted, needs, count->widths.atoms);
        raise_levels(count, needs, is_net ? action : BITS_NONE);
        for (uint32_t i = 0; i < domain->actions[action].change_count; i++) {
            const CounterChange *change = &domain->actions[action].changes[i];

            if (change->effect.value < 0)
                count->tally->stocks[change->counter].taken -=
                    count->uses[action] * change->effect.value;
        }
    }
}

/* The changers of a stock that is not plain may be needed any number of times. */
static void allow_changes(Count *count, uint32_t action, const Word *wanted)
{
    const Action *own = &count->domain->actions[action];

    for (uint32_t i = 0; i < own->change_count; i++) {
        const CounterChange *change = &own->changes[i];
        const Counter *counter = &count->domain->counters[change->counter];
        const Stock *stock = &count->tally->stocks[change->counter];

        if (!bits_meet(counter->atoms, wanted, count->widths.atoms) ||
            (stock->is_plain && change->effect.value < 0))
            continue;

        double demand = stock->taken + stock->level;

        want(count, action,
             stock->is_plain && demand <= count->domain->facts[counter->fact].high
                 ? ceil((demand - get_value(count, change->counter)) / change->effect.value)
                 : INFINITY);
    }
}

static void allow_uses(Count *count)
{
    Widths widths = count->widths;
    Word wanted[MAX_ATOM_WORDS];

    sum_needs(count, true, wanted);
    BITS_FOR_EACH (action, count->task->active, widths.actions)
        allow_changes(count, action, wanted);

    BITS_FOR_EACH (atom, wanted, widths.atoms) {
        if (count->domain->atoms[atom].counter != BITS_NONE)
            continue;

        bool may_break = bits_meet(action_set(count->domain->breakers, atom, widths), count->used,
                                   widths.actions);

        BITS_FOR_EACH (giver, action_set(count->domain->givers, atom, widths), widths.actions) {
            if (bits_has(count->task->active, giver, widths.actions))
                want(count, giver,
                     may_break ? INFINITY : !bits_has(count->state, atom, widths.atoms));
        }
    }
}

/* How much every plan has to add to a plain stock. */
static double find_shortfall(const Count *count, uint32_t counter)
{
    const Stock *stock = &count->tally->stocks[counter];
    double low = count->domain->facts[count->domain->counters[counter].fact].low;
    double value = get_value(count, counter);

    if (!stock->is_plain || stock->level == -INFINITY)
        return 0;

    double last = find_level(count->domain, count->task->goal, counter);
    double shortfall = (stock->taken > 0 ? MAX(last, stock->rest) : last) + stock->taken - value;

    /* What is taken from an empty stock need not be made up for. */
    if (stock->rest < low)
        shortfall = MIN(shortfall, last - low);
    return MAX(shortfall, stock->level - value);
}

uint32_t tally_find_sole_giver(const Tally *tally, const Task *task, uint32_t atom)
{
    Widths widths = task->domain->widths;
    uint32_t found = BITS_NONE;

    BITS_FOR_EACH (giver, action_set(task->domain->givers, atom, widths), widths.actions) {
        if (!bits_has(tally->useful, giver, widths.actions))
            continue;
        if (found != BITS_NONE)
            return BITS_NONE;
        found = giver;
    }
    return found;
}

/* Returns what it costs at least to fill the stock beyond the uses counted. */
static double fill_stock(Count *count, uint32_t counter)
{
    double shortfall = find_shortfall(count, counter);
    double left = shortfall;
    double price = INFINITY;
    uint32_t filler = BITS_NONE;
    uint32_t filler_count = 0;

    if (!(shortfall > 0))
        return 0;

    BITS_FOR_EACH (action, count->tally->useful, count->widths.actions) {
        double added = get_addition(count->domain, action, counter);

        if (added > 0) {
            left -= count->uses[action] * added;
            price = MIN(price, count->task->costs[action] / added);
            filler = action;
            filler_count++;
        }
    }
    if (filler_count != 1)
        return left > 0 ? left * price : 0;

    want(count, filler, ceil(shortfall / get_addition(count->domain, filler, counter)));
    return 0;
}

/* Returns what the dearest stock that several actions fill adds to the cost. */
static double require_uses(Count *count)
{
    Word wanted[MAX_ATOM_WORDS];
    double extra = 0;

    sum_needs(count, false, wanted);
    bits_remove_all(wanted, count->state, count->widths.atoms);
    BITS_FOR_EACH (atom, wanted, count->widths.atoms) {
        uint32_t giver = is_of_plain_stock(count, atom)
                             ? BITS_NONE
                             : tally_find_sole_giver(count->tally, count->task, atom);

        if (giver != BITS_NONE)
            want(count, giver, 1);
    }
    for (uint32_t counter = 0; counter < count->domain->counter_count; counter++) {
        double filling = fill_stock(count, counter);

        extra = MAX(extra, filling);
    }
    return extra;
}

static Count begin_count(Tally *tally, const Task *task, const Word *state, double *uses,
                         Word *used)
{
    Count count = {tally, task, task->domain, task->domain->widths, state, uses, used};

    memset(uses, 0, task->domain->action_count * sizeof *uses);
    bits_clear(used, count.widths.actions);
    if (task_awaits_required(task, state))
        want(&count, task->required, 1);
    count.has_grown = true;
    return count;
}

double tally_count(Tally *tally, const Task *task, const Word *state)
{
    uint32_t most_rounds = task->domain->action_count + 2;
    Count most = begin_count(tally, task, state, tally->most, tally->useful);
    Count least = begin_count(tally, task, state, tally->least, tally->needed);
    double bound = 0;

    for (uint32_t round = 0; most.has_grown; round++) {
        most.has_grown = false;
        most.is_endless = round >= most_rounds;
        allow_uses(&most);
    }
    for (uint32_t round = 0; least.has_grown && round < most_rounds; round++) {
        least.has_grown = false;
        bound = require_uses(&least);
    }

    if (least.has_grown && bound < INFINITY)
        bound = 0;
    BITS_FOR_EACH (action, tally->needed, least.widths.actions)
        bound += tally->least[action] * task->costs[action];
    return bound;
}
