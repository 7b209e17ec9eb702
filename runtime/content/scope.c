/* The names that formulas see, and the facts of a brain among them. */
#include "content/compiler.h"
#include "content/settings.h"

const char *compiler_path(const Compiler *compiler, const char *path, const char *key,
                          const char *rest)
{
    g_autofree char *joined = muster_path_join(path, key);

    return rest ? arena_printf(compiler->arena, "%s.%s", joined, rest)
                : arena_strdup(compiler->arena, joined);
}

const MusterValue *compiler_get(const Compiler *compiler, const char *path, const char *rest)
{
    return muster_value_get(muster_value_get(compiler->tree, path), rest);
}

const char *compiler_get_project_name(const Compiler *compiler, const char *key)
{
    const MusterSetting *setting = muster_setting_get_member(NULL, &project_setting, NULL, key);
    const char *name = muster_value_get_string(compiler_get(compiler, "project", key), "");

    return *name ? name : setting->initial;
}

void append_keys(const MusterValue *map, GPtrArray *list)
{
    size_t count = muster_value_get_type(map) == MUSTER_VALUE_MAP ? muster_value_get_count(map) : 0;

    for (size_t i = 0; i < count; i++)
        g_ptr_array_add(list, (void *)muster_value_get_key(map, i));
}

static bool get_linked_fact(void *data, uint32_t fact, const MusterFormula **formula)
{
    const GoapBrain *brain = data;

    *formula = brain->fact_formulas[fact];
    return true;
}

FormulaScope scope_names_of(const MusterContent *content, const Archetype *archetype)
{
    const Names *names = content->names;
    const GoapBrain *goap = archetype->goap_count > 0 ? archetype->goaps[0] : NULL;

    return (FormulaScope){
        .stats = archetype->stat_names,
        .vars = archetype->var_names,
        .sensors = archetype->sensor_names,
        .facts = goap ? goap->fact_names : (Names){0},
        .states = archetype->state_names,
        .all_stats = names[MUSTER_REFERS_STAT],
        .all_vars = names[MUSTER_REFERS_VAR],
        .team_stats = content->team_stats,
        .teams = names[MUSTER_REFERS_TEAM],
        .inputs = names[MUSTER_REFERS_INPUT],
        .tags = names[MUSTER_REFERS_TAG],
        .places = names[MUSTER_REFERS_PLACE],
        .catalog = muster_registry_get_catalog(content->registry),
        .get_fact = get_linked_fact,
        .data = (void *)goap,
    };
}

Scope scope_of(Compiler *compiler, const Archetype *archetype)
{
    return (Scope){
        .compiler = compiler,
        .archetype = (Archetype *)archetype,
        .names = scope_names_of(compiler->content, archetype),
    };
}

Facts *facts_new(Compiler *compiler, const char *brain_path)
{
    Facts *facts = arena_array(compiler->arena, Facts, 1);
    const MusterValue *actions = compiler_get(compiler, brain_path, "actions");
    const MusterValue *goals = compiler_get(compiler, brain_path, "goals");
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    append_keys(compiler_get(compiler, brain_path, "facts"), names);
    for (size_t i = 0; i < muster_value_get_count(actions); i++) {
        append_keys(muster_value_get_member(muster_value_get_item(actions, i), "pre"), names);
        append_keys(muster_value_get_member(muster_value_get_item(actions, i), "effects"), names);
    }
    for (size_t i = 0; i < muster_value_get_count(goals); i++)
        append_keys(muster_value_get_member(muster_value_get_item(goals, i), "state"), names);

    facts->path = brain_path;
    facts->names = names_new(compiler->arena, names);
    facts->progress = arena_array(compiler->arena, FactProgress, facts->names.count);
    facts->formulas = arena_array(compiler->arena, const MusterFormula *, facts->names.count);
    return facts;
}

bool scope_get_fact(void *data, uint32_t fact, const MusterFormula **formula)
{
    Scope *scope = data;
    Facts *facts = scope->facts;

    if (facts->progress[fact] == FACT_COMPILING || facts->depth > FORMULA_MAX_DEPTH)
        return false;

    if (facts->progress[fact] == FACT_WAITING) {
        const char *all = compiler_path(scope->compiler, facts->path, "facts", NULL);
        const char *path = compiler_path(scope->compiler, all, facts->names.names[fact], NULL);

        facts->progress[fact] = FACT_COMPILING;
        facts->depth++;
        facts->formulas[fact] = bind_formula(scope, muster_value_get(scope->compiler->tree, path),
                                             FORMULA_CONDITION, path);
        facts->depth--;
        facts->progress[fact] = FACT_COMPILED;
    }

    *formula = facts->formulas[fact];
    return true;
}

void scope_use_facts(Scope *scope, Facts *facts)
{
    scope->facts = facts;
    scope->names.facts = facts ? facts->names : (Names){0};
    scope->names.get_fact = scope_get_fact;
    scope->names.data = scope;
}
