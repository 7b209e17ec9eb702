#include "content/victims.h"
#include "content/step_lookup.h"

/* An archetype's entities are placed on several teams, or may come to be on any. */
#define ANY_TEAM (MUSTER_NONE - 1)
#define UNPLACED (MUSTER_NONE - 2)

/* One way in which a var gets a value. */
typedef struct VarSource {
    uint32_t var;
    const Archetype *holder; /* NULL for any */

    /* The value is a formula, or else a place's name_number, or else cannot be told. */
    Aim aim;
    const MusterFormula *value;
    uint32_t place;

    uint32_t question; /* the last for which it was followed */
} VarSource;

struct Victims {
    const MusterContent *content;
    const ScenarioStage *stages;
    uint32_t *teams; /* by archetype: the one team that it is placed on, or one of the above */
    GArray *sources; /* of VarSource */
    uint32_t question;
};

static uint32_t find_var(const Victims *victims, const char *name)
{
    return names_find(&victims->content->names[MUSTER_REFERS_VAR], name);
}

static void note_placements(Victims *victims, MusterList placements)
{
    for (uint32_t i = 0; i < placements.count; i++) {
        const Placement *placement = &list_items(Placement, placements)[i];

        if (placement->archetype == MUSTER_NONE)
            continue;

        uint32_t *team = &victims->teams[placement->archetype];
        *team = *team == UNPLACED || *team == placement->team ? placement->team : ANY_TEAM;

        for (uint32_t each = 0; each < placement->vars.count; each++) {
            VarSource source = {find_var(victims, placement->vars.names[each]),
                                &victims->content->archetypes[placement->archetype],
                                .place = list_items(uint32_t, placement->vars)[each]};
            g_array_append_val(victims->sources, source);
        }
    }
}

static void note_var_starts(Victims *victims, const Archetype *archetype)
{
    for (uint32_t i = 0; i < archetype->var_count; i++) {
        VarSource source = {find_var(victims, archetype->vars[i].name),
                            archetype,
                            {archetype},
                            i == archetype->owner_var ? NULL : archetype->vars[i].initial};

        if (source.value || i == archetype->owner_var)
            g_array_append_val(victims->sources, source);
    }
}

Victims *victims_new(const Compiler *compiler)
{
    const MusterContent *content = compiler->content;
    Victims *victims = g_new(Victims, 1);

    *victims = (Victims){content, compiler->stages, g_new(uint32_t, content->archetype_count),
                         g_array_new(false, false, sizeof(VarSource))};
    for (uint32_t i = 0; i < content->archetype_count; i++) {
        victims->teams[i] = compiler->is_made[i] ? ANY_TEAM : UNPLACED;
        note_var_starts(victims, &content->archetypes[i]);
    }
    for (uint32_t i = 0; i < content->names[MUSTER_REFERS_MAP].count; i++)
        note_placements(victims, content->maps[i].placements);
    for (uint32_t i = 0; i < content->names[MUSTER_REFERS_SCENARIO].count; i++)
        note_placements(victims, compiler->stages[i].placements);
    return victims;
}

void victims_free(Victims *victims)
{
    g_free(victims->teams);
    g_array_unref(victims->sources);
    g_free(victims);
}

void victims_note_step(Victims *victims, const Step *step, Aim aim)
{
    const MusterExecutorInfo *executor = step->executor.kind;
    const uint32_t *var = step_find_setting(step, MUSTER_SETTING_REFERENCE, MUSTER_REFERS_VAR);
    if (!var)
        return;

    const MusterFormula *const *value =
        step_find_setting(step, MUSTER_SETTING_TARGET, MUSTER_REFERS_NOTHING);
    uint32_t flags = executor->target_flags ? executor->target_flags(step->executor.settings) : 0;
    bool is_own = !step->is_aimed && (executor->flags | flags) & MUSTER_EXECUTOR_NEEDS_ENTITY;
    VarSource source = {*var, is_own ? aim.archetype : NULL, aim, value ? *value : NULL};

    g_array_append_val(victims->sources, source);
}

/* A plugin's rules can make entities and set vars without a word in the documents. */
static bool has_coded_rules(const MusterContent *content)
{
    return content->project.ruleset.kind || content->systems.count > 0;
}

bool victims_may_have_var(const Victims *victims, const char *name)
{
    uint32_t var = find_var(victims, name);

    for (guint i = 0; i < victims->sources->len; i++) {
        const VarSource *source = &g_array_index(victims->sources, VarSource, i);

        if (source->var == var && !(source->value && source->value->operation == OP_NONE))
            return true;
    }
    return has_coded_rules(victims->content);
}

static Prospects join(Prospects a, Prospects b)
{
    return (Prospects){a.may_live || b.may_live, a.may_be_place || b.may_be_place,
                       a.lifeless ? a.lifeless : b.lifeless, a.decoy ? a.decoy : b.decoy};
}

static Prospects of_archetype(const Archetype *archetype)
{
    if (!*archetype->id || archetype->vital_count > 0)
        return (Prospects){.may_live = true};
    return (Prospects){.lifeless = archetype};
}

static uint32_t team_of(const Victims *victims, const Archetype *archetype)
{
    uint32_t number = names_find(&victims->content->names[MUSTER_REFERS_ARCHETYPE], archetype->id);

    return number != MUSTER_NONE ? victims->teams[number] : ANY_TEAM;
}

/* Enmity is mutual. `own` may stand for any team. */
static bool may_be_enemies(const Victims *victims, uint32_t own, uint32_t other)
{
    MusterList teams = victims->content->project.teams;
    bool is_any = own == ANY_TEAM || own == UNPLACED;

    for (uint32_t team = 0; team < teams.count; team++) {
        MusterList enemies = list_items(Team, teams)[team].enemies;

        for (uint32_t i = 0; i < enemies.count; i++) {
            uint32_t enemy = list_items(uint32_t, enemies)[i];

            if ((enemy == other && (is_any || team == own)) ||
                (team == other && (is_any || enemy == own)))
                return true;
        }
    }
    return false;
}

static bool extends_the_living(const MusterContent *content, const Archetype *archetype)
{
    const MusterValue *written =
        muster_value_get_member(muster_source_get_tree(content->source), "archetypes");

    /* Archetypes that extend each other are an error elsewhere, and must not hang this loop. */
    for (uint32_t i = 0; i < content->archetype_count && archetype->vital_count == 0; i++) {
        const MusterValue *base =
            muster_value_get_member(muster_value_get_member(written, archetype->id), "extend");
        uint32_t number =
            names_find(&content->names[MUSTER_REFERS_ARCHETYPE], muster_value_get_string(base, ""));

        if (number == MUSTER_NONE)
            break;
        archetype = &content->archetypes[number];
    }
    return archetype->vital_count > 0;
}

/* Without tags a filter passes scenery and shots too, which an attack is hardly meant for. */
static bool may_be_meant(const Archetype *own, const MusterFilter *filter, const Archetype *victim,
                         uint32_t team)
{
    return filter->tags.count > 0 ||
           (victim != own && victim->body.kind != BODY_PROJECTILE &&
            (team != MUSTER_NONE || filter->relation != MUSTER_RELATION_ENEMY));
}

/* Whether the filter is sure to pick an archetype that is in play, and seems to mean it. */
static bool is_plainly_meant(const Victims *victims, uint32_t own_team, const MusterFilter *filter,
                             uint32_t victim)
{
    uint32_t team = victims->teams[victim];
    bool is_tagged = filter->tags.count > 0;

    if (filter->relation != MUSTER_RELATION_ENEMY)
        return is_tagged && filter->relation == MUSTER_RELATION_ANY;
    if (team != ANY_TEAM && !may_be_enemies(victims, own_team, team))
        return false;
    if (team != ANY_TEAM && own_team < UNPLACED)
        return true;
    return is_tagged || extends_the_living(victims->content, &victims->content->archetypes[victim]);
}

Prospects victims_of_filter(const Victims *victims, const Archetype *archetype,
                            const MusterFilter *filter, const MusterFilter *also)
{
    uint32_t own_team = team_of(victims, archetype);
    bool is_hostile =
        filter->relation == MUSTER_RELATION_ENEMY || filter->relation == MUSTER_RELATION_OTHER;
    Prospects in_play = {0};
    Prospects unplaced = {0};

    for (uint32_t i = 0; i < victims->content->archetype_count; i++) {
        const Archetype *victim = &victims->content->archetypes[i];
        uint32_t team = victims->teams[i];
        Prospects *prospects = team == UNPLACED ? &unplaced : &in_play;

        if (!archetype_passes(victim, filter) || (also && !archetype_passes(victim, also)) ||
            (is_hostile && own_team < UNPLACED && team == own_team) ||
            (victim->vital_count == 0 && !may_be_meant(archetype, filter, victim, team)))
            continue;

        *prospects = join(*prospects, of_archetype(victim));
        if (victim->vital_count == 0 && team != UNPLACED && !in_play.decoy &&
            is_plainly_meant(victims, own_team, filter, i))
            in_play.decoy = victim;
    }

    /* The life of one that never appears, such as a base that others extend, is no help. */
    if (in_play.decoy || (in_play.lifeless && !has_coded_rules(victims->content)))
        return in_play;
    return join(in_play, unplaced);
}

static Prospects of_placement(const MusterContent *content, MusterList placements, uint32_t index)
{
    uint32_t archetype = list_items(Placement, placements)[index].archetype;

    if (archetype == MUSTER_NONE)
        return (Prospects){.may_live = true};
    return of_archetype(&content->archetypes[archetype]);
}

static Prospects of_name(const Victims *victims, uint32_t name)
{
    const MusterContent *content = victims->content;
    Prospects prospects = {0};

    for (uint32_t i = 0; i < content->names[MUSTER_REFERS_MAP].count; i++) {
        const Map *map = &content->maps[i];

        for (const Place *place = map->places; place < map->places + map->place_count; place++) {
            if (place->number == name && place->placement == MUSTER_NONE)
                prospects.may_be_place = true;
            else if (place->number == name)
                prospects =
                    join(prospects, of_placement(content, map->placements, place->placement));
        }
    }
    for (uint32_t i = 0; i < content->names[MUSTER_REFERS_SCENARIO].count; i++) {
        MusterList placements = victims->stages[i].placements;

        for (uint32_t each = 0; each < placements.count; each++) {
            const char *own = list_items(Placement, placements)[each].name;

            if (name_number(own && *own ? own : placements.names[each]) == name)
                prospects = join(prospects, of_placement(content, placements, each));
        }
    }

    prospects.may_live |= !prospects.may_be_place && !prospects.lifeless;
    prospects.decoy = prospects.may_live ? NULL : prospects.lifeless;
    return prospects;
}

static Prospects of_formula(Victims *victims, Aim aim, const MusterFormula *formula);

/* `holder` is NULL for anybody's. A var may serve several ends, so none of its values is a decoy.
 */
static Prospects of_var(Victims *victims, const Archetype *holder, uint32_t var)
{
    Prospects prospects = {0};

    for (guint i = 0; i < victims->sources->len; i++) {
        VarSource *source = &g_array_index(victims->sources, VarSource, i);

        if (source->var != var || source->question == victims->question ||
            (holder && source->holder && source->holder != holder))
            continue;

        source->question = victims->question;
        prospects = join(prospects, source->value ? of_formula(victims, source->aim, source->value)
                                    : source->place ? of_name(victims, source->place)
                                                    : (Prospects){.may_live = true});
    }

    prospects.may_live |= !prospects.lifeless && has_coded_rules(victims->content);
    prospects.decoy = NULL;
    return prospects;
}

static Prospects of_sensor(const Victims *victims, const Archetype *archetype, const Sensor *sensor)
{
    if (sensor->source.kind)
        return (Prospects){.may_live = true};

    Prospects prospects = victims_of_filter(victims, archetype, &sensor->filter, NULL);

    if (sensor->condition || sensor->message != MUSTER_NONE)
        prospects.decoy = NULL;
    return prospects;
}

/* A trigger takes whoever comes, so none is a decoy. */
static Prospects of_trigger(const Victims *victims, Aim aim)
{
    TriggerEvent on = aim.trigger ? aim.trigger->on : TRIGGER_START;

    if (on == TRIGGER_START || on == TRIGGER_FORMULA || on == TRIGGER_TIMER)
        return (Prospects){0};
    if (*aim.archetype->id && (on == TRIGGER_ENTER || on == TRIGGER_LEAVE))
        return (Prospects){.may_be_place = true};

    Prospects prospects = victims_of_filter(victims, aim.archetype, &aim.trigger->filter, NULL);

    prospects.decoy = NULL;
    return prospects;
}

static Prospects of_target(Victims *victims, Aim aim)
{
    const MusterFormula **innermost = aim.step_target ? &aim.step_target : &aim.list_target;
    const MusterFormula *formula = *innermost;

    *innermost = NULL;
    return formula ? of_formula(victims, aim, formula) : of_trigger(victims, aim);
}

static Prospects of_formula(Victims *victims, Aim aim, const MusterFormula *formula)
{
    const Archetype *own = aim.archetype;

    switch (formula->operation) {
    case OP_NONE:
        return (Prospects){0};
    case OP_TARGET:
        return of_target(victims, aim);
    case OP_SELF:
        return of_archetype(own);
    case OP_OR:
    case OP_IF:
        return join(of_formula(victims, aim, formula->operands[formula->operand_count - 2]),
                    of_formula(victims, aim, formula->operands[formula->operand_count - 1]));
    case OP_VAR:
        return of_var(victims, own, find_var(victims, own->vars[formula->index].name));
    case OP_VAR_OF:
        return of_var(victims, NULL, formula->index);
    case OP_SENSOR_NEAREST:
        return of_sensor(victims, own, &own->sensors[formula->index]);
    case OP_PLACE:
        return of_name(victims, formula->index);
    case OP_SENSOR_PLACE:
    case OP_POINT_OF:
    case OP_RANDOM_POINT:
        return (Prospects){.may_be_place = true};
    default:
        return (Prospects){.may_live = true};
    }
}

Prospects victims_of_aim(Victims *victims, Aim aim)
{
    victims->question++;
    return of_target(victims, aim);
}
