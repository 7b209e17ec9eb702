/* Finds the actions that make a target for another, so that a plan can hold that other before its
 * target exists. A wrong guess would have an agent work for nothing, so there must be a sign: an
 * effect that says that there is a target, or steps that make one. */
#include "brains/goap/deeds.h"
#include "brains/goap/linker.h"

#include <glib/gi18n-lib.h>

/* What is known of one action, whose target may have makers. */
typedef struct Inquiry {
    const Scope *scope;
    const GoapBrain *brain;
    const Action *action;
    const MusterFormula *source; /* the term of its target that reads a sensor or a var */
    const Sensor *sensor;        /* or NULL */

    /* By fact. */
    bool *is_wanted; /* it is a precondition, or one of an action that changes one, and so on */
    float *absences; /* for one that tells only whether there is a target, its value without */
} Inquiry;

static bool is_of_sensor(const MusterFormula *term)
{
    return term->operation >= OP_SENSOR_COUNT && term->operation <= OP_SENSOR_PLACE;
}

static uint32_t get_var(const Scope *scope, const MusterFormula *term)
{
    return term_get_var(scope->compiler->content, scope->archetype, term);
}

static const MusterFormula *find_source(const Scope *scope, const MusterFormula *target)
{
    if (!target || target->type != FORMULA_TARGET)
        return NULL;
    if (is_of_sensor(target) || get_var(scope, target) != MUSTER_NONE)
        return target;

    for (uint32_t i = 0; i < target->operand_count; i++) {
        const MusterFormula *source = find_source(scope, target->operands[i]);

        if (source)
            return source;
    }
    return NULL;
}

static bool is_source(const Inquiry *inquiry, const MusterFormula *term)
{
    if (inquiry->sensor)
        return is_of_sensor(term) && term->index == inquiry->source->index;
    return get_var(inquiry->scope, term) == get_var(inquiry->scope, inquiry->source);
}

static bool reads_source(const Inquiry *inquiry, const MusterFormula *formula)
{
    for (uint32_t i = 0; formula && i < formula->operand_count; i++) {
        if (reads_source(inquiry, formula->operands[i]))
            return true;
    }
    return formula && is_source(inquiry, formula);
}

static bool counts_its_tag(const Inquiry *inquiry, const MusterFormula *count)
{
    for (uint32_t i = 0; inquiry->sensor && i < inquiry->sensor->filter.tags.count; i++) {
        if (list_items(uint32_t, inquiry->sensor->filter.tags)[i] == count->index)
            return true;
    }
    return false;
}

/* A formula's value while there is no target. It is not a number if that depends on more. */
static float evaluate_absence(const Inquiry *inquiry, const MusterFormula *formula, bool *is_about)
{
    const Rows nobody = {.count = 1, .rows = &(const uint32_t){0}};
    const MusterFormula *const *operands = formula->operands;
    Operation operation = formula->operation;

    if ((operation == OP_SENSOR_COUNT && is_source(inquiry, formula)) ||
        (operation == OP_EXISTS && is_source(inquiry, operands[0])) ||
        (operation == OP_COUNT && counts_its_tag(inquiry, formula)) ||
        (operation == OP_SAME_TARGET && is_source(inquiry, operands[0]) &&
         operands[1]->operation == OP_NONE)) {
        *is_about = true;
        return operation == OP_SAME_TARGET;
    }
    if (operation >= OP_NONE)
        return NAN;

    MusterFormula copy = *formula;
    MusterFormula values[MUSTER_FUNCTION_MAX_PARAMETERS];

    for (uint32_t i = 0; i < formula->operand_count; i++) {
        values[i] = (MusterFormula){.constant = evaluate_absence(inquiry, operands[i], is_about)};
        copy.operands[i] = &values[i];
        if (isnan(values[i].constant))
            return NAN;
    }
    return formula_evaluate_lane(&nobody, 0, &copy);
}

static bool changes_wanted(const Inquiry *inquiry, const Action *action)
{
    for (uint32_t i = 0; i < action->outcome_count; i++) {
        if (inquiry->is_wanted[action->outcomes[i].fact])
            return true;
    }
    return false;
}

/* Returns whether one of them is new. */
static bool want_preconditions(const Inquiry *inquiry, const Action *action)
{
    bool is_new = false;

    for (uint32_t i = 0; i < action->condition_count; i++) {
        uint32_t fact = action->conditions[i].fact;

        is_new |= !inquiry->is_wanted[fact] && inquiry->brain->origins[fact].kind != FACT_PROMISE;
        inquiry->is_wanted[fact] = inquiry->brain->origins[fact].kind != FACT_PROMISE;
    }
    return is_new;
}

static void study_facts(const Inquiry *inquiry)
{
    const GoapBrain *brain = inquiry->brain;

    for (uint32_t fact = 0; fact < brain->fact_count; fact++) {
        const MusterFormula *formula = brain->fact_formulas[fact];
        bool is_about = false;
        float absence = formula ? evaluate_absence(inquiry, formula, &is_about) : NAN;

        inquiry->absences[fact] = is_about ? absence : NAN;
    }
    for (bool has_grown = want_preconditions(inquiry, inquiry->action); has_grown;) {
        has_grown = false;
        for (uint32_t i = 0; i < brain->actions.count; i++) {
            const Action *other = &list_items(Action, brain->actions)[i];

            has_grown |= changes_wanted(inquiry, other) && want_preconditions(inquiry, other);
        }
    }
}

static bool says_it_makes(const Inquiry *inquiry, const Action *maker)
{
    for (uint32_t i = 0; i < maker->outcome_count; i++) {
        const MusterPlanEffect *effect = &maker->outcomes[i];
        float absence = inquiry->absences[effect->fact];

        if (!isnan(absence) &&
            (effect->adds ? effect->value > 0
                          : effect->value !=
                                fact_from_number(&inquiry->brain->facts[effect->fact], absence)))
            return true;
    }
    return false;
}

static bool deeds_make(const Inquiry *inquiry, const Deeds *deeds)
{
    const Sensor *sensor = inquiry->sensor;

    if (!sensor)
        return deeds_include(deeds->vars, get_var(inquiry->scope, inquiry->source));
    if (sensor->message != MUSTER_NONE)
        return false;

    for (guint i = 0; !sensor->source.kind && i < deeds->spawns->len; i++) {
        const Archetype *made = &inquiry->scope->compiler->content
                                     ->archetypes[g_array_index(deeds->spawns, uint32_t, i)];

        if (archetype_passes(made, &sensor->filter) &&
            (sensor->filter.tags.count > 0 || made->body.kind != BODY_PROJECTILE))
            return true;
    }
    return false;
}

/* An action that leads to none of the other's preconditions counts only if nothing can stop what it
 * makes from being the target. */
static bool is_maker(const Inquiry *inquiry, const Action *maker, const Deeds *sure,
                     const Deeds *likely)
{
    const Sensor *sensor = inquiry->sensor;
    bool is_plain = !sensor || (sensor->filter.tags.count > 0 && !sensor->condition &&
                                sensor->filter.relation != MUSTER_RELATION_ENEMY);

    if (reads_source(inquiry, maker->target))
        return false;
    return says_it_makes(inquiry, maker) || (is_plain && deeds_make(inquiry, sure)) ||
           (changes_wanted(inquiry, maker) && deeds_make(inquiry, likely));
}

static void promise(Arena *arena, GoapBrain *brain, uint32_t number, const GArray *makers)
{
    Action *action = &list_edit(Action, brain->actions)[number];
    const char *name = arena_printf(arena, _("%.*s (for %s)"), (int)action->target->length,
                                    action->target->text, brain->actions.names[number]);

    action->promise =
        brain_add_fact(brain, (MusterPlanFact){name, .high = 1}, (FactOrigin){FACT_PROMISE}, NULL);
    action->conditions[action->condition_count++] = (MusterPlanCondition){action->promise, 1, 1};
    action->makers = arena_copy(arena, makers->data, makers->len * sizeof(uint32_t));
    action->maker_count = makers->len;
    brain->has_promises = true;
    for (uint32_t i = 0; i < action->maker_count; i++)
        action_add_effect(arena, &list_edit(Action, brain->actions)[action->makers[i]],
                          (MusterPlanEffect){action->promise, 1});
}

/* `deeds` has two for each action: the sure ones, and the likely. */
static void link_makers_of(Scope *scope, GoapBrain *brain, uint32_t number, const Deeds *deeds)
{
    Action *action = &list_edit(Action, brain->actions)[number];
    const MusterFormula *source = find_source(scope, action->target);

    if (!source)
        return;

    g_autofree bool *is_wanted = g_new0(bool, brain->fact_count);
    g_autofree float *absences = g_new(float, brain->fact_count);
    g_autoptr(GArray) makers = g_array_new(false, false, sizeof(uint32_t));
    const Sensor *sensor = is_of_sensor(source) ? &scope->archetype->sensors[source->index] : NULL;
    const Inquiry inquiry = {scope, brain, action, source, sensor, is_wanted, absences};

    study_facts(&inquiry);
    for (uint32_t i = 0; i < brain->actions.count; i++) {
        const Deeds *own = &deeds[2 * (size_t)i];

        if (is_maker(&inquiry, &list_items(Action, brain->actions)[i], &own[0], &own[1]))
            g_array_append_val(makers, i);
    }
    action->when_needs_target =
        formula_has(action->when, OP_TARGET) || reads_source(&inquiry, action->when);
    if (makers->len > 0)
        promise(scope->compiler->arena, brain, number, makers);
}

void link_makers(Scope *scope, GoapBrain *brain)
{
    uint32_t count = 2 * brain->actions.count;
    g_autofree Deeds *deeds = g_new0(Deeds, count);

    for (uint32_t i = 0; i < count; i++)
        deeds[i] = deeds_find(scope, &list_items(Action, brain->actions)[i / 2], i % 2 == 0);
    for (uint32_t i = 0; i < brain->actions.count; i++)
        link_makers_of(scope, brain, i, deeds);
    for (uint32_t i = 0; i < count; i++)
        deeds_clear(&deeds[i]);
}
