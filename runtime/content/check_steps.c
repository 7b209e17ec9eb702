/* Finds the steps that cannot do what they are for: those that need a target and can have none,
 * and attacks on what has no life. */
#include "content/check_terrain.h"
#include "content/field.h"
#include "content/step_lookup.h"
#include "content/victims.h"

#include <glib/gi18n-lib.h>

typedef struct StepCheck StepCheck;
struct StepCheck {
    const Compiler *compiler;
    Victims *victims;
    void (*visit)(const StepCheck *check, const Step *step, Aim aim);
    void (*visit_trigger)(const Compiler *compiler, const Trigger *trigger); /* or NULL */
    const Map *map; /* whose triggers are being visited, or NULL */
};

/* Whether it comes to nothing without a target, unlike `target or lair`. */
static bool depends_on_target(const MusterFormula *formula)
{
    return formula_has(formula, OP_TARGET) && formula->operation != OP_OR &&
           formula->operation != OP_IF;
}

void check_targetless(const Compiler *compiler, const MusterFormula *formula, const char *path)
{
    if (formula_has(formula, OP_TARGET))
        compiler_warning(compiler, "formula-needs-target", path,
                         _("This reads “target”, and nothing here gives it one. Set a target, or "
                           "name a sensor or a var instead."));
}

/* Whether the step's condition or one of its settings does, as `to` of a teleport by default. */
static bool reads_target(const Step *step)
{
    const MusterExecutorInfo *executor = step->executor.kind;
    const char *compiled = step->executor.settings;

    for (const MusterSetting *setting = compiled ? executor->settings : NULL;
         setting && setting->name; setting++) {
        if ((setting->type == MUSTER_SETTING_TARGET || setting->type == MUSTER_SETTING_FORMULA) &&
            setting->size > 0 &&
            depends_on_target(
                *(const MusterFormula *const *)(const void *)(compiled + setting->offset)))
            return true;
    }
    return depends_on_target(step->when) || depends_on_target(step->target);
}

/* Whether a target can be anything, given whether the one that it may read can. */
static bool may_exist(const MusterFormula *target, bool has_outer)
{
    if (!target || depends_on_target(target))
        return has_outer;
    return target->operation != OP_NONE;
}

static bool involves_other(const Trigger *trigger)
{
    return trigger && trigger->on != TRIGGER_FORMULA && trigger->on != TRIGGER_START &&
           trigger->on != TRIGGER_TIMER;
}

static bool has_target(Aim aim)
{
    return may_exist(aim.step_target, may_exist(aim.list_target, involves_other(aim.trigger)));
}

/* The name of the var that is the target, if that is never set. Otherwise NULL. */
static const char *find_empty_var(const StepCheck *check, Aim aim)
{
    const MusterFormula *target = aim.step_target ? aim.step_target : aim.list_target;
    if (!target || target->operation != OP_VAR)
        return NULL;

    const char *name = aim.archetype->vars[target->index].name;
    return victims_may_have_var(check->victims, name) ? NULL : name;
}

static uint32_t flags_of(const Step *step)
{
    const MusterExecutorInfo *executor = step->executor.kind;

    return executor->flags |
           (executor->target_flags ? executor->target_flags(step->executor.settings) : 0);
}

static const MusterFilter *area_of(const Step *step)
{
    const MusterExecutorInfo *executor = step->executor.kind;

    return executor->victims ? executor->victims(step->executor.settings) : NULL;
}

/* An area takes whoever is there, so none is a decoy. */
static Prospects of_area(const StepCheck *check, Aim aim, const MusterFilter *filter,
                         const MusterFilter *also)
{
    Prospects prospects = victims_of_filter(check->victims, aim.archetype, filter, also);

    prospects.decoy = NULL;
    return prospects;
}

/* Returns whether it has warned. */
static bool check_life(const StepCheck *check, const Step *step, Prospects prospects)
{
    const char *life = compiler_get_project_name(check->compiler, "life_stat");

    if (!prospects.may_live && prospects.lifeless)
        compiler_warning(check->compiler, "target-has-no-life", step->path,
                         _("Nothing that this step can hit has life. Give the archetype “%s” the "
                           "stat “%s”, or vital stats."),
                         (prospects.decoy ? prospects.decoy : prospects.lifeless)->id, life);
    else if (prospects.decoy && !step->when)
        compiler_warning(check->compiler, "target-has-no-life", step->path,
                         _("This step can be aimed at the archetype “%s”, which has no life. Give "
                           "it the stat “%s”, or leave it out of the target."),
                         prospects.decoy->id, life);
    else if (!prospects.may_live && prospects.may_be_place)
        compiler_warning(
            check->compiler, "target-has-no-life", step->path,
            _("This step's target is a place, which cannot be hurt. Aim it at an entity."));
    else
        return false;
    return true;
}

/* A shot at such an entity may be meant to set it off, as one at a switch is. */
static bool answers_touches(const Archetype *archetype)
{
    for (uint32_t i = 0; archetype && i < archetype->triggers.count; i++) {
        if (list_items(Trigger, archetype->triggers)[i].on == TRIGGER_TOUCH)
            return true;
    }
    return false;
}

/* `launch` fires a projectile, one of whose triggers has the step `blow`. Returns whether it has
 * warned. The projectile cannot tell this by itself, since it may be on any team. */
static bool check_shot(const StepCheck *check, const Step *launch, Aim aim, const Body *projectile,
                       const Trigger *trigger, const Step *blow)
{
    if (area_of(blow))
        return check_life(check, launch, of_area(check, aim, area_of(blow), NULL));
    if (trigger->on != TRIGGER_TOUCH || !(flags_of(blow) & MUSTER_EXECUTOR_HURTS_TARGET) ||
        (blow->target && blow->target->operation != OP_TARGET))
        return false;

    Prospects aimed = victims_of_aim(check->victims, aim);

    /* A shot that is aimed at a place may still hit somebody on its way there. */
    aimed.may_live |= aimed.may_be_place;
    return (!answers_touches(aimed.decoy ? aimed.decoy : aimed.lifeless) &&
            check_life(check, launch, aimed)) ||
           check_life(check, launch, of_area(check, aim, &projectile->hits, &trigger->filter));
}

static void check_launch(const StepCheck *check, const Step *launch, Aim aim)
{
    const uint32_t *made =
        step_find_setting(launch, MUSTER_SETTING_REFERENCE, MUSTER_REFERS_ARCHETYPE);
    if (!made || *made == MUSTER_NONE)
        return;

    const Archetype *shot = &check->compiler->content->archetypes[*made];

    for (uint32_t i = 0; shot->body.kind == BODY_PROJECTILE && i < shot->triggers.count; i++) {
        const Trigger *trigger = &list_items(Trigger, shot->triggers)[i];

        for (uint32_t each = 0; each < trigger->steps.count; each++) {
            const Step *blow = &list_items(Step, trigger->steps)[each];

            if (blow->executor.kind && check_shot(check, launch, aim, &shot->body, trigger, blow))
                return;
        }
    }
}

/* Whether one of the step's settings has a choice of this name chosen. */
static bool has_chosen(const Step *step, const char *choice)
{
    const MusterExecutorInfo *executor = step->executor.kind;
    const char *compiled = step->executor.settings;

    for (const MusterSetting *setting = executor->settings; setting && setting->name; setting++) {
        if (setting->type == MUSTER_SETTING_ENUM && setting->size > 0 &&
            g_str_equal(setting->choices[*(const uint32_t *)(compiled + setting->offset)].name,
                        choice))
            return true;
    }
    return false;
}

/* Returns whether it has warned of a var that the step's party cannot have. */
static bool check_var(const StepCheck *check, const Step *step)
{
    const MusterContent *content = check->compiler->content;
    const uint32_t *var = step_find_setting(step, MUSTER_SETTING_REFERENCE, MUSTER_REFERS_VAR);
    if (!var || *var == MUSTER_NONE)
        return false;

    const char *name = content->names[MUSTER_REFERS_VAR].names[*var];
    bool is_for_team = has_chosen(step, "team") || has_chosen(step, "target_team");
    bool teams_have_it = names_find(&content->team_vars, name) != MUSTER_NONE;
    bool entities_have_it = false;

    for (uint32_t i = 0; i < content->archetype_count; i++)
        entities_have_it |= content->archetypes[i].var_index[*var] != MUSTER_NONE;

    if (is_for_team && !teams_have_it)
        compiler_warning(check->compiler, "var-of-another", step->path,
                         _("No team has the var “%s”. Add it to a team's vars."), name);
    else if (!is_for_team && teams_have_it && !entities_have_it &&
             flags_of(step) & (MUSTER_EXECUTOR_NEEDS_ENTITY | MUSTER_EXECUTOR_NEEDS_TARGET))
        compiler_warning(check->compiler, "var-of-another", step->path,
                         _("Only teams have the var “%s”. Set the step's “of” to “team”."), name);
    else
        return false;
    return true;
}

static void check_step(const StepCheck *check, const Step *step, Aim aim)
{
    const MusterContent *content = check->compiler->content;
    const MusterExecutorInfo *executor = step->executor.kind;
    bool is_director = aim.archetype == &content->archetypes[content->archetype_count];
    uint32_t flags = flags_of(step);
    const char *empty_var =
        flags & MUSTER_EXECUTOR_NEEDS_TARGET ? find_empty_var(check, aim) : NULL;

    if (check_var(check, step))
        return;

    if (flags & MUSTER_EXECUTOR_CHANGES_FIELD)
        check_deposit(check->compiler, step);
    if (flags & MUSTER_EXECUTOR_NEEDS_STATIC)
        check_body_step(check->compiler, step);
    check_step_layer(check->compiler, step, aim.archetype, check->map);
    if (!has_target(aim) && (flags & MUSTER_EXECUTOR_NEEDS_TARGET || reads_target(step) ||
                             (is_director && flags & MUSTER_EXECUTOR_CHANGES_TILES)))
        compiler_warning(
            check->compiler, "step-needs-target", step->path,
            _("“%s” needs a target, and nothing here gives it one. Set the step's target."),
            executor->id);
    else if (empty_var)
        compiler_warning(check->compiler, "step-needs-target", step->path,
                         _("“%s” needs a target, and nothing ever sets the var “%s”."),
                         executor->id, empty_var);
    else if (flags & MUSTER_EXECUTOR_NEEDS_ENTITY && !step->is_aimed && is_director)
        compiler_warning(
            check->compiler, "step-needs-target", step->path,
            _("“%s” has nobody to act on, as only an archetype's trigger has an entity. "
              "Set the step's target."),
            executor->id);
    else if (flags & MUSTER_EXECUTOR_NEEDS_STATIC && flags & MUSTER_EXECUTOR_NEEDS_ENTITY &&
             !step->is_aimed && *aim.archetype->id && aim.archetype->body.kind != BODY_STATIC)
        compiler_warning(check->compiler, "body-not-static", step->path,
                         _("“%s” works only on a static body, and that of “%s” is not."),
                         executor->id, aim.archetype->id);
    else if (area_of(step))
        check_life(check, step, of_area(check, aim, area_of(step), NULL));
    else if (flags & MUSTER_EXECUTOR_HURTS_TARGET)
        check_life(check, step, victims_of_aim(check->victims, aim));
    else
        check_launch(check, step, aim);
}

static void check_trigger(const Compiler *compiler, const Trigger *trigger)
{
    if (trigger->when && !involves_other(trigger))
        check_targetless(compiler, trigger->when,
                         arena_printf(compiler->arena, "%s.when", trigger->path));
}

static void note_step(const StepCheck *check, const Step *step, Aim aim)
{
    victims_note_step(check->victims, step, aim);
}

static void visit_list(const StepCheck *check, MusterList steps, Aim aim)
{
    for (uint32_t i = 0; i < steps.count; i++) {
        const Step *step = &list_items(Step, steps)[i];

        aim.step_target = step->target;
        if (step->executor.kind)
            check->visit(check, step, aim);
    }
}

static void visit_triggers(const StepCheck *check, const Archetype *archetype, MusterList triggers)
{
    for (uint32_t i = 0; i < triggers.count; i++) {
        const Trigger *trigger = &list_items(Trigger, triggers)[i];

        if (check->visit_trigger)
            check->visit_trigger(check->compiler, trigger);
        visit_list(check, trigger->steps, (Aim){archetype, trigger});
    }
}

static void visit_archetype(const StepCheck *check, const Archetype *archetype)
{
    visit_triggers(check, archetype, archetype->triggers);
    for (const ForkedList *fork = archetype->forks; fork; fork = fork->earlier)
        visit_list(check, fork->trigger->steps, (Aim){archetype, fork->trigger});
    for (uint32_t i = 1; i < archetype->list_count; i++) {
        const StepList *list = &archetype->lists[i];

        visit_list(check, list->steps, (Aim){archetype, .list_target = list->target});
    }
}

static void visit_all(const StepCheck *check)
{
    const Compiler *compiler = check->compiler;
    const MusterContent *content = compiler->content;
    const Archetype *director = &content->archetypes[content->archetype_count];

    for (uint32_t i = 0; i <= content->archetype_count; i++)
        visit_archetype(check, &content->archetypes[i]);
    for (guint i = 0; i < compiler->stand_ins->len; i++)
        visit_archetype(check, compiler->stand_ins->pdata[i]);

    visit_triggers(check, director, content->project.triggers);
    for (uint32_t i = 0; i < content->names[MUSTER_REFERS_MAP].count; i++)
        visit_triggers(&(StepCheck){compiler, check->victims, check->visit, check->visit_trigger,
                                    &content->maps[i]},
                       director, content->maps[i].triggers);
    for (uint32_t i = 0; i < content->names[MUSTER_REFERS_SCENARIO].count; i++)
        visit_triggers(check, director, compiler->stages[i].triggers);
}

void check_steps(const Compiler *compiler)
{
    g_autoptr(Victims) victims = victims_new(compiler);

    visit_all(&(StepCheck){compiler, victims, note_step});
    visit_all(&(StepCheck){compiler, victims, check_step, check_trigger});
}
