#include "puzzle.h"

static void *own(Puzzle *puzzle, void *memory)
{
    g_ptr_array_add(puzzle->owned, memory);
    return memory;
}

Puzzle *puzzle_new(void)
{
    Puzzle *puzzle = g_new0(Puzzle, 1);

    puzzle->facts = g_array_new(FALSE, FALSE, sizeof(MusterPlanFact));
    puzzle->state = g_array_new(FALSE, FALSE, sizeof(int32_t));
    puzzle->actions = g_array_new(FALSE, FALSE, sizeof(MusterPlanAction));
    puzzle->costs = g_array_new(FALSE, FALSE, sizeof(float));
    puzzle->budget = 1000000;
    puzzle->planner = muster_planner_new();
    puzzle->owned = g_ptr_array_new_with_free_func(g_free);
    return puzzle;
}

void puzzle_free(Puzzle *puzzle)
{
    g_array_unref(puzzle->facts);
    g_array_unref(puzzle->state);
    g_array_unref(puzzle->actions);
    g_array_unref(puzzle->costs);
    muster_planner_free(puzzle->planner);
    muster_plan_domain_free(puzzle->domain);
    g_ptr_array_unref(puzzle->owned);
    g_free(puzzle);
}

static void add_fact(Puzzle *puzzle, MusterPlanFact fact, int32_t value)
{
    fact.name = own(puzzle, g_strdup(fact.name));
    g_array_append_val(puzzle->facts, fact);
    g_array_append_val(puzzle->state, value);
}

void puzzle_bool(Puzzle *puzzle, const char *name, bool value)
{
    add_fact(puzzle, (MusterPlanFact){name, false, 0, 1}, value);
}

void puzzle_integer(Puzzle *puzzle, const char *name, int32_t low, int32_t high, int32_t value)
{
    add_fact(puzzle, (MusterPlanFact){name, true, low, high}, value);
}

typedef struct Term {
    uint32_t fact;
    char sign[3];
    int32_t number;
} Term;

static Term read_term(Puzzle *puzzle, const char *word)
{
    Term term = {.sign = "=", .number = word[0] != '!'};
    const char *start = word + (word[0] == '!');
    const char *sign = start + strcspn(start, "=!<>+-");
    g_autofree char *name = g_strndup(start, sign - start);

    if (*sign) {
        size_t length = sign[1] == '=' ? 2 : 1;
        g_strlcpy(term.sign, sign, length + 1);
        term.number = (int32_t)g_ascii_strtoll(sign + length, NULL, 10);
    }

    for (; term.fact < puzzle->facts->len; term.fact++)
        if (g_str_equal(g_array_index(puzzle->facts, MusterPlanFact, term.fact).name, name))
            return term;
    puzzle_bool(puzzle, name, false);
    return term;
}

static const MusterPlanCondition *read_conditions(Puzzle *puzzle, const char *text, uint32_t *count)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    MusterPlanCondition *conditions = own(puzzle, g_new(MusterPlanCondition, g_strv_length(words)));

    for (*count = 0; words[*count]; (*count)++) {
        Term term = read_term(puzzle, words[*count]);
        conditions[*count] = (MusterPlanCondition){
            .fact = term.fact,
            .low = term.sign[0] == '<' ? INT32_MIN : term.number,
            .high = term.sign[0] == '>' ? INT32_MAX : term.number,
            .negated = term.sign[0] == '!',
        };
    }
    return conditions;
}

static const MusterPlanEffect *read_effects(Puzzle *puzzle, const char *text, uint32_t *count)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    MusterPlanEffect *effects = own(puzzle, g_new(MusterPlanEffect, g_strv_length(words)));

    for (*count = 0; words[*count]; (*count)++) {
        Term term = read_term(puzzle, words[*count]);
        effects[*count] = (MusterPlanEffect){
            .fact = term.fact,
            .value = term.sign[0] == '-' ? -term.number : term.number,
            .adds = term.sign[0] != '=',
        };
    }
    return effects;
}

void puzzle_action(Puzzle *puzzle, const char *name, const char *conditions, const char *effects,
                   float cost)
{
    MusterPlanAction action = {.name = own(puzzle, g_strdup(name))};

    action.conditions = read_conditions(puzzle, conditions, &action.condition_count);
    action.effects = read_effects(puzzle, effects, &action.effect_count);
    g_array_append_val(puzzle->actions, action);
    g_array_append_val(puzzle->costs, cost);
}

void puzzle_goal(Puzzle *puzzle, const char *conditions)
{
    puzzle->goal.conditions = read_conditions(puzzle, conditions, &puzzle->goal.condition_count);
}

MusterPlanQuery puzzle_prepare(Puzzle *puzzle)
{
    const char *error = NULL;
    MusterPlanDomainDef def = {
        .facts = (const void *)puzzle->facts->data,
        .fact_count = puzzle->facts->len,
        .actions = (const void *)puzzle->actions->data,
        .action_count = puzzle->actions->len,
        .goals = &puzzle->goal,
        .goal_count = 1,
    };

    muster_plan_domain_free(puzzle->domain);
    puzzle->domain = muster_plan_domain_new(&def, &error);
    g_assert_cmpstr(error, ==, NULL);
    return (MusterPlanQuery){(const void *)puzzle->state->data, (const void *)puzzle->costs->data,
                             0, puzzle->budget};
}

static const char *action_name(const Puzzle *puzzle, uint32_t action)
{
    return g_array_index(puzzle->actions, MusterPlanAction, action).name;
}

static uint32_t find_action(const Puzzle *puzzle, const char *name)
{
    for (uint32_t action = 0; action < puzzle->actions->len; action++)
        if (g_strcmp0(action_name(puzzle, action), name) == 0)
            return action;
    g_assert_null(name);
    return MUSTER_PLAN_NO_ACTION;
}

const char *puzzle_solve(Puzzle *puzzle, const char *required)
{
    MusterPlanQuery query = puzzle_prepare(puzzle);

    puzzle->result = muster_planner_search_with(puzzle->planner, puzzle->domain, &query,
                                                find_action(puzzle, required));
    if (puzzle->result.status != MUSTER_PLAN_FOUND)
        return muster_plan_status_name(puzzle->result.status);

    GString *text = g_string_new(NULL);
    for (uint32_t step = 0; step < puzzle->result.length; step++)
        g_string_append_printf(text, "%s%s", step ? " " : "",
                               action_name(puzzle, puzzle->result.plan[step]));
    return own(puzzle, g_string_free(text, FALSE));
}

const char *puzzle_why(Puzzle *puzzle, const char *required, MusterPlanReason *reason)
{
    g_assert_cmpstr(puzzle_solve(puzzle, required), ==, "unsolvable");

    MusterPlanQuery query = puzzle_prepare(puzzle);
    *reason = muster_planner_explain(puzzle->planner, puzzle->domain, &query,
                                     find_action(puzzle, required));

    size_t size = muster_plan_reason_describe(puzzle->domain, reason, NULL, 0) + 1;
    char *text = own(puzzle, g_malloc(size));
    muster_plan_reason_describe(puzzle->domain, reason, text, size);
    return text;
}
