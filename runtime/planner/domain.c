#include "planner/domain.h"

#include <glib/gi18n-lib.h>

/* What preparing a domain needs and searching does not. */
typedef struct Builder {
    const MusterPlanDomainDef *def;
    MusterPlanDomain *domain;
    Arena *scratch;
    GArray *atoms;
    GArray **atoms_of_fact;
    uint32_t *counter_of_fact; /* BITS_NONE for other facts */
} Builder;

static bool conditions_name_facts(const MusterPlanCondition *conditions, uint32_t count,
                                  uint32_t fact_count)
{
    for (uint32_t i = 0; i < count; i++)
        if (conditions[i].fact >= fact_count)
            return false;
    return true;
}

static const char *check_action(const MusterPlanAction *action, uint32_t fact_count)
{
    Word changed[BITS_WORDS(MUSTER_PLAN_MAX_FACTS)] = {0};

    if (!conditions_name_facts(action->conditions, action->condition_count, fact_count))
        return _("an action has a condition on a fact that does not exist");

    for (uint32_t i = 0; i < action->effect_count; i++) {
        uint32_t fact = action->effects[i].fact;
        if (fact >= fact_count)
            return _("an action has an effect on a fact that does not exist");
        if (bits_has(changed, fact, G_N_ELEMENTS(changed)))
            return _("an action has two effects on one fact");
        bits_add(changed, fact, G_N_ELEMENTS(changed));
    }
    return NULL;
}

static const char *check_definition(const MusterPlanDomainDef *def)
{
    if (def->fact_count > MUSTER_PLAN_MAX_FACTS)
        return _("there are more than the limit of 1,024 facts");
    if (def->action_count > MUSTER_PLAN_MAX_ACTIONS)
        return _("there are more than the limit of 4,096 actions");

    for (uint32_t i = 0; i < def->fact_count; i++)
        if (def->facts[i].is_integer && def->facts[i].low > def->facts[i].high)
            return _("a fact's lower bound is above its upper bound");

    for (uint32_t i = 0; i < def->action_count; i++) {
        const char *problem = check_action(&def->actions[i], def->fact_count);
        if (problem)
            return problem;
    }

    for (uint32_t i = 0; i < def->goal_count; i++) {
        const MusterPlanGoal *goal = &def->goals[i];
        if (!conditions_name_facts(goal->conditions, goal->condition_count, def->fact_count))
            return _("a goal has a condition on a fact that does not exist");
    }
    return NULL;
}

/* The result lies within the fact's bounds, and is negated only if it leaves values on both sides.
 * One that never holds has low > high. */
static MusterPlanCondition normalise(MusterPlanCondition condition, const MusterPlanFact *fact)
{
    const MusterPlanCondition never = {condition.fact, 1, 0, false};
    const MusterPlanCondition always = {condition.fact, fact->low, fact->high, false};
    int32_t low = MAX(condition.low, fact->low);
    int32_t high = MIN(condition.high, fact->high);

    if (low > high)
        return condition.negated ? always : never;
    if (!condition.negated || (low > fact->low && high < fact->high))
        return (MusterPlanCondition){condition.fact, low, high, condition.negated};
    if (low > fact->low)
        return (MusterPlanCondition){condition.fact, fact->low, low - 1, false};
    if (high < fact->high)
        return (MusterPlanCondition){condition.fact, high + 1, fact->high, false};
    return never;
}

/* The condition's atom, which is new unless an earlier condition means the same. */
static uint32_t intern_atom(Builder *builder, const MusterPlanCondition *condition)
{
    Atom atom = {normalise(*condition, &builder->domain->facts[condition->fact]), *condition,
                 BITS_NONE};
    GArray *known = builder->atoms_of_fact[condition->fact];

    for (uint32_t i = 0; i < known->len; i++) {
        uint32_t number = g_array_index(known, uint32_t, i);
        const MusterPlanCondition *test = &g_array_index(builder->atoms, Atom, number).test;
        if (test->low == atom.test.low && test->high == atom.test.high &&
            test->negated == atom.test.negated)
            return number;
    }

    uint32_t number = builder->atoms->len;
    g_array_append_val(builder->atoms, atom);
    g_array_append_val(known, number);
    return number;
}

static void intern_atoms(Builder *builder, const MusterPlanCondition *conditions, uint32_t count)
{
    for (uint32_t i = 0; i < count && builder->atoms->len <= MAX_ATOMS; i++)
        intern_atom(builder, &conditions[i]);
}

static void add_atoms(Builder *builder, Word *set, const MusterPlanCondition *conditions,
                      uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        bits_add(set, intern_atom(builder, &conditions[i]), builder->domain->widths.atoms);
}

static Word *new_table(Arena *arena, uint32_t rows, uint32_t words)
{
    return arena_array(arena, Word, (size_t)rows * words);
}

static void copy_facts(Builder *builder)
{
    MusterPlanDomain *domain = builder->domain;

    domain->facts = arena_array(domain->arena, MusterPlanFact, builder->def->fact_count);
    for (uint32_t i = 0; i < builder->def->fact_count; i++) {
        MusterPlanFact fact = builder->def->facts[i];
        fact.name = fact.name ? arena_strdup(domain->arena, fact.name)
                              : arena_printf(domain->arena, _("fact %u"), i);
        if (!fact.is_integer) {
            fact.low = 0;
            fact.high = 1;
        }
        domain->facts[i] = fact;
    }
}

static void add_counter(Builder *builder, uint32_t fact)
{
    MusterPlanDomain *domain = builder->domain;
    GArray *atoms = builder->atoms_of_fact[fact];
    Counter counter = {fact, new_table(domain->arena, 1, domain->widths.atoms)};

    for (uint32_t i = 0; i < atoms->len; i++) {
        bits_add(counter.atoms, g_array_index(atoms, uint32_t, i), domain->widths.atoms);
        domain->atoms[g_array_index(atoms, uint32_t, i)].counter = domain->counter_count;
    }
    builder->counter_of_fact[fact] = domain->counter_count;
    domain->counters[domain->counter_count++] = counter;
}

static void find_counters(Builder *builder)
{
    const MusterPlanDomainDef *def = builder->def;

    builder->domain->counters = arena_array(builder->domain->arena, Counter, def->fact_count);
    for (uint32_t action = 0; action < def->action_count; action++) {
        for (uint32_t i = 0; i < def->actions[action].effect_count; i++) {
            const MusterPlanEffect *effect = &def->actions[action].effects[i];
            if (effect->adds && def->facts[effect->fact].is_integer &&
                builder->atoms_of_fact[effect->fact]->len > 0 &&
                builder->counter_of_fact[effect->fact] == BITS_NONE)
                add_counter(builder, effect->fact);
        }
    }
}

static void allocate_tables(MusterPlanDomain *domain, uint32_t goal_count)
{
    Arena *arena = domain->arena;
    Widths widths = domain->widths;

    domain->actions = arena_array(arena, Action, domain->action_count);
    domain->needs = new_table(arena, domain->action_count, widths.atoms);
    domain->gives = new_table(arena, domain->action_count, widths.atoms);
    domain->breaks = new_table(arena, domain->action_count, widths.atoms);
    domain->needers = new_table(arena, domain->atom_count, widths.actions);
    domain->givers = new_table(arena, domain->atom_count, widths.actions);
    domain->breakers = new_table(arena, domain->atom_count, widths.actions);
    domain->helpers = new_table(arena, domain->atom_count, widths.actions);
    domain->rivals = new_table(arena, domain->action_count, widths.actions);
    domain->goals = new_table(arena, goal_count, widths.atoms);
}

/* Records whether an effect of the action may make the atom hold, or stop it holding. */
static void relate(Builder *builder, uint32_t action, MusterPlanEffect effect, uint32_t atom)
{
    MusterPlanDomain *domain = builder->domain;
    Widths widths = domain->widths;
    const MusterPlanCondition *test = &domain->atoms[atom].test;
    const MusterPlanFact *fact = &domain->facts[effect.fact];
    bool gives = muster_plan_condition_holds(test, effect.value);
    bool breaks = !gives;

    if (test->low > test->high)
        return;

    if (effect.adds) {
        bool room_below = test->low > fact->low;
        bool room_above = test->high < fact->high;
        gives = effect.value > 0 ? room_below : room_above;
        breaks = effect.value > 0 ? room_above : room_below;
    }

    if (gives) {
        bits_add(atom_set(domain->gives, action, widths), atom, widths.atoms);
        bits_add(action_set(domain->givers, atom, widths), action, widths.actions);
    }
    if (breaks) {
        bits_add(atom_set(domain->breaks, action, widths), atom, widths.atoms);
        bits_add(action_set(domain->breakers, atom, widths), action, widths.actions);
    }
    if (gives || (!effect.adds && builder->counter_of_fact[effect.fact] != BITS_NONE))
        bits_add(action_set(domain->helpers, atom, widths), action, widths.actions);
}

static void add_effect(Builder *builder, uint32_t number, MusterPlanEffect effect)
{
    Action *action = &builder->domain->actions[number];
    const MusterPlanFact *fact = &builder->domain->facts[effect.fact];
    GArray *atoms = builder->atoms_of_fact[effect.fact];
    uint32_t counter = builder->counter_of_fact[effect.fact];

    if (effect.adds && effect.value == 0)
        return;

    /* Adding to a boolean always ends at one of its bounds. */
    effect.adds = effect.adds && fact->is_integer;
    if (!effect.adds)
        effect.value = fact_clamp(fact, effect.value);

    if (counter != BITS_NONE)
        action->changes[action->change_count++] = (CounterChange){counter, effect};
    for (uint32_t i = 0; i < atoms->len; i++)
        relate(builder, number, effect, g_array_index(atoms, uint32_t, i));
}

static void add_action(Builder *builder, uint32_t number)
{
    MusterPlanDomain *domain = builder->domain;
    const MusterPlanAction *def = &builder->def->actions[number];
    Action *action = &domain->actions[number];
    Widths widths = domain->widths;
    Word *needs = atom_set(domain->needs, number, widths);

    action->name = def->name ? arena_strdup(domain->arena, def->name)
                             : arena_printf(domain->arena, _("action %u"), number);

    add_atoms(builder, needs, def->conditions, def->condition_count);
    BITS_FOR_EACH (atom, needs, widths.atoms)
        bits_add(action_set(domain->needers, atom, widths), number, widths.actions);

    action->changes =
        arena_array(domain->arena, CounterChange, MIN(def->effect_count, domain->counter_count));
    for (uint32_t i = 0; i < def->effect_count; i++)
        add_effect(builder, number, def->effects[i]);
}

typedef enum ChangeKind {
    CHANGE_RAISES,
    CHANGE_LOWERS,
    CHANGE_SETS,
    CHANGE_KINDS
} ChangeKind;

static ChangeKind change_kind(const CounterChange *change)
{
    if (!change->effect.adds)
        return CHANGE_SETS;
    return change->effect.value > 0 ? CHANGE_RAISES : CHANGE_LOWERS;
}

/* Because of clamping, two changes to a counter commute only if both raise it or both lower it. */
static void add_counter_rivals(Builder *builder)
{
    MusterPlanDomain *domain = builder->domain;
    Widths widths = domain->widths;
    Word *changers =
        new_table(builder->scratch, domain->counter_count * CHANGE_KINDS, widths.actions);

    for (uint32_t action = 0; action < domain->action_count; action++) {
        for (uint32_t i = 0; i < domain->actions[action].change_count; i++) {
            const CounterChange *change = &domain->actions[action].changes[i];
            uint32_t row = change->counter * CHANGE_KINDS + change_kind(change);
            bits_add(action_set(changers, row, widths), action, widths.actions);
        }
    }

    for (uint32_t action = 0; action < domain->action_count; action++) {
        for (uint32_t i = 0; i < domain->actions[action].change_count; i++) {
            const CounterChange *change = &domain->actions[action].changes[i];
            for (ChangeKind kind = 0; kind < CHANGE_KINDS; kind++)
                if (kind == CHANGE_SETS || kind != change_kind(change))
                    bits_add_all(
                        action_set(domain->rivals, action, widths),
                        action_set(changers, change->counter * CHANGE_KINDS + kind, widths),
                        widths.actions);
        }
    }
}

static void add_atom_rivals(MusterPlanDomain *domain, uint32_t action)
{
    Widths widths = domain->widths;
    Word *rivals = action_set(domain->rivals, action, widths);

    BITS_FOR_EACH (atom, atom_set(domain->breaks, action, widths), widths.atoms)
        bits_add_all(rivals, action_set(domain->needers, atom, widths), widths.actions);
    BITS_FOR_EACH (atom, atom_set(domain->gives, action, widths), widths.atoms)
        bits_add_all(rivals, action_set(domain->breakers, atom, widths), widths.actions);
}

static const char *build(Builder *builder)
{
    const MusterPlanDomainDef *def = builder->def;
    MusterPlanDomain *domain = builder->domain;

    copy_facts(builder);
    g_array_set_size(builder->atoms, FIRST_CONDITION_ATOM);
    g_array_index(builder->atoms, Atom, ATOM_REQUIRED_TAKEN).counter = BITS_NONE;
    for (uint32_t i = 0; i < def->action_count; i++)
        intern_atoms(builder, def->actions[i].conditions, def->actions[i].condition_count);
    for (uint32_t i = 0; i < def->goal_count; i++)
        intern_atoms(builder, def->goals[i].conditions, def->goals[i].condition_count);
    if (builder->atoms->len > MAX_ATOMS)
        return _("there are more than the limit of 16,383 different conditions");

    domain->action_count = def->action_count;
    domain->atom_count = builder->atoms->len;
    domain->atoms =
        arena_copy(domain->arena, builder->atoms->data, sizeof(Atom) * domain->atom_count);
    domain->widths.atoms = BITS_WORDS(domain->atom_count);
    domain->widths.actions = MAX(1, BITS_WORDS(domain->action_count));
    find_counters(builder);
    domain->widths.state = domain->widths.atoms + domain->counter_count;
    domain->is_narrow = domain->widths.state == 1 && domain->widths.actions == 1;

    allocate_tables(domain, def->goal_count);
    for (uint32_t i = 0; i < def->goal_count; i++)
        add_atoms(builder, atom_set(domain->goals, i, domain->widths), def->goals[i].conditions,
                  def->goals[i].condition_count);
    for (uint32_t i = 0; i < def->action_count; i++)
        add_action(builder, i);
    for (uint32_t i = 0; i < def->action_count; i++)
        add_atom_rivals(domain, i);
    add_counter_rivals(builder);
    return NULL;
}

static const char *prepare(MusterPlanDomain *domain, const MusterPlanDomainDef *def)
{
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(GArray) atoms = g_array_new(FALSE, TRUE, sizeof(Atom));
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    uint32_t *counter_of_fact = arena_array(scratch, uint32_t, def->fact_count);

    for (uint32_t i = 0; i < def->fact_count; i++) {
        g_ptr_array_add(lists, g_array_new(FALSE, FALSE, sizeof(uint32_t)));
        counter_of_fact[i] = BITS_NONE;
    }
    return build(&(Builder){def, domain, scratch, atoms, (GArray **)lists->pdata, counter_of_fact});
}

MusterPlanDomain *muster_plan_domain_new(const MusterPlanDomainDef *def, const char **error)
{
    Arena *arena = arena_new();
    MusterPlanDomain *domain = arena_array(arena, MusterPlanDomain, 1);
    const char *problem = check_definition(def);

    domain->arena = arena;
    if (!problem)
        problem = prepare(domain, def);
    if (!problem)
        return domain;

    if (error)
        *error = problem;
    arena_free(arena);
    return NULL;
}

void muster_plan_domain_free(MusterPlanDomain *domain)
{
    if (domain)
        arena_free(domain->arena);
}
