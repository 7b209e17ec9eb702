#include "brains/goap/deeds.h"
#include "content/step_lookup.h"

typedef struct Tracing {
    const Scope *scope;
    const Action *action;
    bool is_sure;
    Deeds deeds;
    GHashTable *fired; /* the triggers that have been followed */
} Tracing;

bool deeds_include(const GArray *list, uint32_t number)
{
    for (guint i = 0; i < list->len; i++) {
        if (g_array_index(list, uint32_t, i) == number)
            return true;
    }
    return false;
}

static void note(GArray *list, const uint32_t *number)
{
    if (number && *number != MUSTER_NONE && !deeds_include(list, *number))
        g_array_append_val(list, *number);
}

static void note_steps(const Deeds *deeds, MusterList steps)
{
    for (uint32_t i = 0; i < steps.count; i++) {
        const Step *step = &list_items(Step, steps)[i];
        const MusterExecutorInfo *executor = step->executor.kind;
        const MusterFormula *const *value =
            step_find_setting(step, MUSTER_SETTING_TARGET, MUSTER_REFERS_NOTHING);

        note(deeds->spawns,
             step_find_setting(step, MUSTER_SETTING_REFERENCE, MUSTER_REFERS_ARCHETYPE));
        note(deeds->messages,
             step_find_setting(step, MUSTER_SETTING_REFERENCE, MUSTER_REFERS_MESSAGE));
        if (!value || (*value && (*value)->operation != OP_NONE))
            note(deeds->vars, step_find_setting(step, MUSTER_SETTING_REFERENCE, MUSTER_REFERS_VAR));

        for (const MusterSetting *setting = step->executor.settings ? executor->settings : NULL;
             setting && setting->name; setting++) {
            if (setting->type == MUSTER_SETTING_REFERENCE && setting->size > 0 &&
                (setting->refers == MUSTER_REFERS_STAT ||
                 setting->refers == MUSTER_REFERS_RESOURCE))
                note(deeds->stats,
                     (const void *)((const char *)step->executor.settings + setting->offset));
        }
    }
}

uint32_t term_get_var(const MusterContent *content, const Archetype *archetype,
                      const MusterFormula *term)
{
    if (term->operation == OP_VAR)
        return names_find(&content->names[MUSTER_REFERS_VAR], archetype->vars[term->index].name);
    return term->operation == OP_VAR_OF || term->operation == OP_TEAM_VAR ? term->index
                                                                          : MUSTER_NONE;
}

/* Whether a formula of this archetype's reads something that the action may change. */
static bool may_change(const Tracing *tracing, const Archetype *owner, const MusterFormula *formula)
{
    Operation operation = formula->operation;

    for (uint32_t i = 0; i < formula->operand_count; i++) {
        if (may_change(tracing, owner, formula->operands[i]))
            return true;
    }
    if (operation == OP_STAT)
        return deeds_include(tracing->deeds.stats, owner->stats[formula->index].number);
    if (operation == OP_STAT_OF || operation == OP_TEAM_STAT)
        return deeds_include(tracing->deeds.stats, formula->index);
    if (operation == OP_COUNT || operation == OP_INSIDE || operation == OP_DISTANCE ||
        (operation >= OP_SENSOR_COUNT && operation <= OP_SENSOR_PLACE))
        return tracing->action->target || tracing->deeds.spawns->len > 0;
    return deeds_include(tracing->deeds.vars,
                         term_get_var(tracing->scope->compiler->content, owner, formula));
}

static bool is_director(const MusterContent *content, const Archetype *archetype)
{
    return archetype == &content->archetypes[content->archetype_count];
}

static bool spawns_for(const Tracing *tracing, const Archetype *owner, const Trigger *trigger)
{
    const MusterContent *content = tracing->scope->compiler->content;

    for (guint i = 0; i < tracing->deeds.spawns->len; i++) {
        const Archetype *made =
            &content->archetypes[g_array_index(tracing->deeds.spawns, uint32_t, i)];

        if (is_director(content, owner) ? archetype_passes(made, &trigger->filter) : made == owner)
            return true;
    }
    return false;
}

/* Whether the action's target may be one that the trigger is about. */
static bool may_aim_at(const Tracing *tracing, const Archetype *owner)
{
    const Action *action = tracing->action;

    if (action->target_sensor == MUSTER_NONE ||
        is_director(tracing->scope->compiler->content, owner))
        return action->target || action->steps.count > 0;
    return owner == tracing->scope->archetype ||
           archetype_passes(owner,
                            &tracing->scope->archetype->sensors[action->target_sensor].filter);
}

static bool may_fire(const Tracing *tracing, const Archetype *owner, const Trigger *trigger)
{
    switch (trigger->on) {
    case TRIGGER_MESSAGE:
        return deeds_include(tracing->deeds.messages, trigger->message);
    case TRIGGER_SPAWN:
        return spawns_for(tracing, owner, trigger);
    case TRIGGER_START:
        return false;
    case TRIGGER_FORMULA:
    case TRIGGER_TIMER:
        return !tracing->is_sure && trigger->when && may_change(tracing, owner, trigger->when);
    default:
        return !tracing->is_sure &&
               (may_aim_at(tracing, owner) || spawns_for(tracing, owner, trigger));
    }
}

static void follow_triggers(const Tracing *tracing, const Archetype *owner, MusterList triggers)
{
    for (uint32_t i = 0; i < triggers.count; i++) {
        const Trigger *trigger = &list_items(Trigger, triggers)[i];

        if (may_fire(tracing, owner, trigger) && g_hash_table_add(tracing->fired, (void *)trigger))
            note_steps(&tracing->deeds, trigger->steps);
    }
}

static void follow_all_triggers(const Tracing *tracing)
{
    const Compiler *compiler = tracing->scope->compiler;
    const MusterContent *content = compiler->content;
    const Archetype *director = &content->archetypes[content->archetype_count];

    for (uint32_t i = 0; i < content->archetype_count; i++)
        follow_triggers(tracing, &content->archetypes[i], content->archetypes[i].triggers);
    follow_triggers(tracing, director, content->project.triggers);
    for (uint32_t i = 0; i < content->names[MUSTER_REFERS_MAP].count; i++)
        follow_triggers(tracing, director, content->maps[i].triggers);
    for (uint32_t i = 0; i < content->names[MUSTER_REFERS_SCENARIO].count; i++)
        follow_triggers(tracing, director, compiler->stages[i].triggers);
}

static GArray *new_list(void)
{
    return g_array_new(false, false, sizeof(uint32_t));
}

Deeds deeds_find(const Scope *scope, const Action *action, bool is_sure)
{
    g_autoptr(GHashTable) fired = g_hash_table_new(NULL, NULL);
    Tracing tracing = {
        scope, action, is_sure, {new_list(), new_list(), new_list(), new_list()}, fired};
    guint fired_before;

    note_steps(&tracing.deeds, action->steps);
    note(tracing.deeds.messages, &action->announce.message);
    for (uint32_t i = 0; i < action->recipe_count; i++)
        note(tracing.deeds.stats, &action->recipe[i].stat);

    do {
        fired_before = g_hash_table_size(fired);
        follow_all_triggers(&tracing);
    } while (g_hash_table_size(fired) > fired_before);
    return tracing.deeds;
}

void deeds_clear(Deeds *deeds)
{
    g_array_unref(deeds->spawns);
    g_array_unref(deeds->vars);
    g_array_unref(deeds->stats);
    g_array_unref(deeds->messages);
}
