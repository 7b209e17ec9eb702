#include "world/team_vars.h"
#include "base/hash.h"
#include "world/changes.h"
#include "world/targets.h"

typedef struct TeamVar {
    MusterTarget value;
    MusterTarget start;
    uint32_t source; /* a hash of the formula that gave `start`, or zero for none */
} TeamVar;

typedef struct Setting {
    TeamVar *var;
    MusterTarget value;
} Setting;

/* It holds pointers to TeamVars, by team * var count + var. */
static uint32_t team_vars_slot;
ATTACHMENT_SLOT(team_vars_slot)

void team_vars_attach(World *world)
{
    const MusterContent *content = world->content;
    const Names *all = &content->names[MUSTER_REFERS_VAR];
    MusterList teams = content->project.teams;
    TeamVar **vars = arena_array(world->arena, TeamVar *, (size_t)teams.count * all->count);

    for (uint32_t team = 0; team < teams.count; team++) {
        for (uint32_t i = 0; i < content->team_vars.count; i++) {
            const char *name = content->team_vars.names[i];
            ColumnSpec spec = {
                arena_printf(world->arena, "team.%s.var.%s", teams.names[team], name),
                sizeof(TeamVar)};

            vars[team * all->count + names_find(all, name)] = world_add_value(world, &spec);
        }
    }
    world->attached[team_vars_slot] = vars;
}

static TeamVar *find_var(const World *world, uint32_t team, uint32_t var)
{
    uint32_t count = world->content->names[MUSTER_REFERS_VAR].count;

    if (team >= world->content->project.teams.count || var >= count)
        return NULL;
    return ((TeamVar **)world->attached[team_vars_slot])[team * count + var];
}

static void evaluate_as(World *world, uint32_t team, const MusterFormula *formula,
                        MusterValues result)
{
    Table *director = world_director(world);
    Side own = director->sides[0];
    uint32_t row = 0;
    Rows rows = world_rows(&world->serial, director, &row);

    director->sides[0] = side_of_team(team);
    if (result.numbers)
        formula_evaluate(&rows, formula, result.numbers);
    else
        formula_resolve(&rows, formula, result.targets);
    director->sides[0] = own;
}

float team_evaluate(World *world, uint32_t team, const MusterFormula *formula)
{
    float number;

    evaluate_as(world, team, formula, (MusterValues){.numbers = &number});
    return number;
}

MusterTarget team_resolve(World *world, uint32_t team, const MusterFormula *formula)
{
    MusterTarget target;

    evaluate_as(world, team, formula, (MusterValues){.targets = &target});
    return target;
}

static void start_var(World *world, uint32_t team, const char *name)
{
    const MusterContent *content = world->content;
    MusterList starts = list_items(Team, content->project.teams)[team].vars;
    uint32_t index = names_find(&(Names){starts.names, starts.count}, name);
    const MusterFormula *formula =
        index == MUSTER_NONE ? NULL : ((const MusterFormula *const *)starts.items)[index];
    uint32_t source = formula ? (uint32_t)hash_add_bytes(0, formula->text, formula->length) | 1 : 0;
    TeamVar *var = find_var(world, team, names_find(&content->names[MUSTER_REFERS_VAR], name));

    if (var->source == source)
        return;

    MusterTarget start = team_resolve(world, team, formula);

    *var =
        (TeamVar){muster_target_equal(var->value, var->start) ? start : var->value, start, source};
}

void team_vars_start(World *world)
{
    const MusterContent *content = world->content;

    for (uint32_t team = 0; team < content->project.teams.count; team++) {
        for (uint32_t i = 0; i < content->team_vars.count; i++)
            start_var(world, team, content->team_vars.names[i]);
    }
}

MusterTarget team_get_var(const World *world, uint32_t team, uint32_t var)
{
    const TeamVar *found = find_var(world, team, var);

    return found && target_exists(world, found->value) ? found->value : muster_target_none();
}

static void apply_setting(MusterContext *context, const void *payload)
{
    const Setting *setting = payload;

    setting->var->value = setting->value;
}

void change_set_team_var(MusterContext *context, uint32_t team, uint32_t var, MusterTarget value)
{
    Setting setting = {find_var(context->world, team, var), value};

    if (setting.var)
        change_submit(context, apply_setting, &setting, sizeof setting);
}
