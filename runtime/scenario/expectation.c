#include "scenario/expectation.h"
#include "brains/doing.h"

#include <glib/gi18n-lib.h>
#include <muster/tools/number.h>

#define COST_TOLERANCE 0.01f
#define TIME_DIGITS 3

/* What is expected and what is so, each as phrases between "and". */
typedef struct Comparison {
    GString *wanted;
    GString *found;
    bool holds;
} Comparison;

static const char *get_text(const Expectation *expectation, const char *key)
{
    return muster_value_get_string(muster_value_get_member(expectation->settings, key), "");
}

static float get_number(const Expectation *expectation, const char *key)
{
    return (float)muster_value_get_number(muster_value_get_member(expectation->settings, key), 0);
}

G_GNUC_PRINTF(2, 3)
static void add_phrase(GString *phrases, const char *format, ...)
{
    va_list arguments;

    if (phrases->len > 0)
        g_string_append(phrases, _(" and "));
    va_start(arguments, format);
    g_string_append_vprintf(phrases, format, arguments);
    va_end(arguments);
}

static char *join_names(GPtrArray *names)
{
    g_ptr_array_add(names, NULL);
    return g_strjoinv(", ", (char **)names->pdata);
}

static void compare_plan(const Expectation *expectation, Comparison *comparison)
{
    const MusterValue *actions = muster_value_get_member(expectation->settings, "plan");
    float cost = get_number(expectation, "cost");
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (size_t i = 0; i < muster_value_get_count(actions); i++)
        g_ptr_array_add(names,
                        (void *)muster_value_get_string(muster_value_get_item(actions, i), ""));
    if (names->len == 0 && cost < 0)
        return;

    if (names->len > 0) {
        g_autofree char *plan = join_names(names);

        add_phrase(comparison->wanted, _("the plan “%s”"), plan);
        comparison->holds &= g_strcmp0(plan, expectation->plan) == 0;
    }
    if (cost >= 0) {
        add_phrase(comparison->wanted, _("a cost of %s"),
                   muster_number_text(cost, MUSTER_FLOAT_DIGITS).text);
        comparison->holds &= expectation->plan && fabsf(cost - expectation->cost) <= COST_TOLERANCE;
    }

    if (expectation->plan)
        add_phrase(comparison->found, _("its first plan was “%s”, at a cost of %s"),
                   expectation->plan,
                   muster_number_text(expectation->cost, MUSTER_FLOAT_DIGITS).text);
    else
        add_phrase(comparison->found, _("it had made no plan"));
}

static void compare_action(const Expectation *expectation, Comparison *comparison)
{
    const char *action = get_text(expectation, "action");
    uint32_t times = (uint32_t)get_number(expectation, "times");

    if (!*action)
        return;

    if (times > 0)
        add_phrase(comparison->wanted, _("the starts of “%s” to number %u"), action, times);
    else
        add_phrase(comparison->wanted, _("a start of “%s”"), action);
    add_phrase(comparison->found, _("its starts numbered %u"), expectation->starts);
    comparison->holds &= times > 0 ? expectation->starts == times : expectation->starts > 0;
}

static void compare_state(const Expectation *expectation, Found entity, Comparison *comparison)
{
    const char *wanted = get_text(expectation, "state");
    const char *found = NULL;

    if (!*wanted)
        return;

    /* Any of its machines may be in the state. If none is, the outermost is reported. */
    for (uint32_t i = 0; entity.table && i < entity.table->archetype->machine_count; i++) {
        const Activity *state = entity_get_state(entity, i);

        if (state && (!found || g_str_equal(state->name, wanted)))
            found = state->name;
    }

    add_phrase(comparison->wanted, _("the state “%s”"), wanted);
    if (found)
        add_phrase(comparison->found, _("its state was “%s”"), found);
    else
        add_phrase(comparison->found, _("it was in no state"));
    comparison->holds &= g_strcmp0(wanted, found) == 0;
}

/* Whether one of its brains is at the activity. States do not count against being idle. */
static void compare_doing(const Expectation *expectation, const MusterMatch *match, Found entity,
                          Comparison *comparison)
{
    const char *wanted = get_text(expectation, "doing");
    bool wants_idle =
        muster_value_get_bool(muster_value_get_member(expectation->settings, "idle"), false);
    MusterContext context = match_looking_context(match);
    const char *found = NULL;

    if (!*wanted && !wants_idle)
        return;

    for (uint32_t i = 0; entity.table && i < table_count_brains(entity.table); i++) {
        const BrainColumns *columns = table_get_brain(entity.table, i);
        uint32_t activity = brain_get_doing(&context, columns, entity.row).activity;

        if (activity != MUSTER_NONE && g_strcmp0(found, wanted) != 0 &&
            columns->brain->activities[activity].refers != MUSTER_REFERS_STATE)
            found = columns->brain->activities[activity].name;
    }

    if (*wanted)
        add_phrase(comparison->wanted, _("it to be at “%s”"), wanted);
    if (wants_idle)
        add_phrase(comparison->wanted, _("it to be idle"));
    if (found)
        add_phrase(comparison->found, _("it was at “%s”"), found);
    else
        add_phrase(comparison->found, _("it was idle"));
    comparison->holds &=
        entity.table && (!*wanted || g_strcmp0(found, wanted) == 0) && (!wants_idle || !found);
}

/* Gives the values of the terms that a condition compares, which show why it is as it is. */
static void describe_terms(const MusterContext *context, Found subject, const MusterFormula *node,
                           GString *phrases)
{
    bool is_condition =
        node->operation == OP_NOT || (node->operation >= OP_LESS && node->operation <= OP_OR);

    for (uint32_t i = 0; is_condition && i < node->operand_count; i++)
        describe_terms(context, subject, node->operands[i], phrases);

    if (!is_condition && node->operation != OP_CONSTANT) {
        g_autofree char *term = g_strndup(node->text, node->length);
        add_phrase(
            phrases, _("%s was %s"), term,
            muster_number_text(world_evaluate(context, subject, node), MUSTER_FLOAT_DIGITS).text);
    }
}

/* Fails only if the formula does not compile. */
static bool compare_formula(const Expectation *expectation, MusterMatch *match, Found subject,
                            Comparison *comparison, GError **error)
{
    const char *text = get_text(expectation, "formula");
    MusterContext context = match_looking_context(match);
    g_autoptr(Arena) arena = arena_new();

    if (!*text)
        return true;

    add_phrase(comparison->wanted, _("“%s”"), text);
    if (!subject.table) {
        comparison->holds = false;
        return true;
    }

    const MusterFormula *formula =
        content_compile_formula(match->content, subject.table->number, text, arena, error);
    if (!formula)
        return !*error;

    describe_terms(&context, subject, formula, comparison->found);
    comparison->holds &= formula_is_true(world_evaluate(&context, subject, formula));
    return true;
}

static void compare_outcome(const Expectation *expectation, const MusterMatch *match,
                            Comparison *comparison)
{
    const char *wanted = get_text(expectation, "outcome");
    const char *found = muster_outcome_name(muster_match_get_outcome(match));

    if (g_str_equal(wanted, "any"))
        return;

    add_phrase(comparison->wanted, _("the outcome “%s”"), wanted);
    add_phrase(comparison->found, _("the outcome was “%s”"), found);
    comparison->holds &= g_str_equal(wanted, found);
}

static void settle(Expectation *expectation, char *failure)
{
    const char *entity = get_text(expectation, "entity");

    expectation->is_settled = true;
    expectation->failure =
        failure && *entity ? g_strdup_printf("%s: %s", entity, failure) : g_strdup(failure);
    g_free(failure);
}

static char *describe_failure(const Expectation *expectation, const MusterMatch *match,
                              const Comparison *comparison)
{
    double seconds = (double)(muster_match_get_tick(match) - expectation->start_tick) /
                     match->content->project.tick_rate;
    MusterNumberText now = muster_number_text(seconds, TIME_DIGITS);
    MusterNumberText end =
        muster_number_text(get_number(expectation, "within"), MUSTER_FLOAT_DIGITS);
    const char *wanted = comparison->wanted->str;
    const char *found = comparison->found->str;

    switch (expectation->mode) {
    case EXPECT_ONCE:
        return g_strdup_printf(_("expected %s within %s s, but at %s s %s."), wanted, end.text,
                               now.text, found);
    case EXPECT_ALWAYS:
        return g_strdup_printf(_("expected %s until %s s, but at %s s %s."), wanted, end.text,
                               now.text, found);
    case EXPECT_NEVER:
        return g_strdup_printf(_("expected never %s until %s s, but at %s s %s."), wanted, end.text,
                               now.text, found);
    default:
        return g_strdup_printf(_("expected %s at %s s, but at %s s %s."), wanted, end.text,
                               now.text, found);
    }
}

static void judge(Expectation *expectation, MusterMatch *match, bool is_last)
{
    bool is_about_match = muster_entity_is_none(expectation->entity);
    Found subject = is_about_match ? (Found){world_director(match->world), 0}
                                   : world_find(match->world, expectation->entity);
    g_autoptr(GString) wanted = g_string_new(NULL);
    g_autoptr(GString) found = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    Comparison comparison = {wanted, found, true};

    if (!subject.table)
        add_phrase(found, _("it was dead"));
    compare_plan(expectation, &comparison);
    compare_action(expectation, &comparison);
    compare_state(expectation, subject, &comparison);
    compare_doing(expectation, match, subject, &comparison);
    compare_outcome(expectation, match, &comparison);

    if (!compare_formula(expectation, match, subject, &comparison, &error)) {
        settle(expectation, g_strdup_printf(_("the formula is wrong: %s"), error->message));
    } else if (wanted->len == 0) {
        settle(expectation, g_strdup(_("an expectation needs a plan, a cost, an action, a state, a "
                                       "formula or an outcome.")));
    } else {
        ExpectationMode mode = expectation->mode;
        bool is_good = comparison.holds != (mode == EXPECT_NEVER);
        bool is_decisive = mode == EXPECT_ONCE ? is_good : mode != EXPECT_FINALLY && !is_good;

        if (is_last || is_decisive)
            settle(expectation, is_good ? NULL : describe_failure(expectation, match, &comparison));
    }
}

/* Lists the actions in the plan of the innermost brain that has a plan. */
static void list_plan(const MusterMatch *match, Found planner, GPtrArray *names)
{
    MusterContext context = match_looking_context(match);

    for (uint32_t i = table_count_brains(planner.table); i > 0 && names->len == 0; i--) {
        const BrainColumns *columns = table_get_brain(planner.table, i - 1);
        MusterDoing doing = brain_get_doing(&context, columns, planner.row);

        for (uint32_t step = 0; step < doing.plan_length; step++)
            g_ptr_array_add(names, (void *)columns->brain->activities[doing.plan[step]].name);
    }
}

static void note_event(Expectation *expectation, const MusterMatch *match, const MusterEvent *event)
{
    if (!muster_entity_is_none(expectation->entity) &&
        !muster_entity_equal(event->entity, expectation->entity))
        return;

    if (event->kind == MUSTER_EVENT_ACTION &&
        g_str_equal(event->name, get_text(expectation, "action")))
        expectation->starts++;

    if (event->kind == MUSTER_EVENT_PLAN && !expectation->plan) {
        Found planner = world_find(match->world, event->entity);
        g_autoptr(GPtrArray) names = g_ptr_array_new();

        if (planner.table)
            list_plan(match, planner, names);
        expectation->plan = names->len > 0 ? join_names(names) : NULL;
        expectation->cost = event->value;
    }
}

void expectation_observe(Expectation *expectation, MusterMatch *match)
{
    uint32_t tick = muster_match_get_tick(match);
    bool is_last =
        tick >= expectation->last_tick || muster_match_get_outcome(match) != MUSTER_OUTCOME_RUNNING;
    uint32_t count = 0;
    const MusterEvent *events = muster_match_get_events(match, &count);

    if (expectation->is_settled || (tick <= expectation->first_tick && !is_last))
        return;

    for (uint32_t i = 0; i < count; i++)
        note_event(expectation, match, &events[i]);
    judge(expectation, match, is_last);
}

void expectation_init(Expectation *expectation, MusterValue *settings, MusterMatch *match)
{
    static const char *const modes[] = {
        [EXPECT_ONCE] = "once",
        [EXPECT_ALWAYS] = "always",
        [EXPECT_NEVER] = "never",
        [EXPECT_FINALLY] = "finally",
    };

    uint32_t start = muster_match_get_tick(match);

    *expectation = (Expectation){.settings = settings, .start_tick = start};
    expectation->first_tick =
        start + content_ticks(match->content, get_number(expectation, "after"));
    expectation->last_tick =
        start + content_ticks(match->content, get_number(expectation, "within"));
    for (size_t i = 0; i < G_N_ELEMENTS(modes); i++) {
        if (g_str_equal(modes[i], get_text(expectation, "mode")))
            expectation->mode = (ExpectationMode)i;
    }

    const char *name = get_text(expectation, "entity");
    const char *action = get_text(expectation, "action");
    const char *state = get_text(expectation, "state");

    expectation->entity = *name ? muster_match_find_entity(match, name) : (MusterEntity){0};
    if (*name && muster_entity_is_none(expectation->entity))
        settle(expectation, g_strdup(_("there is no entity of that name.")));
    else if (*action && !world_has_tally(match->world, "actions", action))
        settle(expectation, g_strdup_printf(_("no brain in use has the action “%s”."), action));
    else if (*state && !world_has_tally(match->world, "states", state))
        settle(expectation, g_strdup_printf(_("no brain in use has the state “%s”."), state));
    else if (expectation->first_tick > expectation->last_tick)
        settle(expectation,
               g_strdup(_("“after” is later than “within”, which also counts from the start.")));
}

void expectation_clear(Expectation *expectation)
{
    muster_value_unref(expectation->settings);
    g_free(expectation->plan);
    g_free(expectation->failure);
}
