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
    const Facts *facts = data;

    *formula = facts->formulas[fact];
    return true;
}

/* Those of the first running brain that has any, or NULL. */
static Facts *find_linked_facts(const Archetype *archetype)
{
    for (uint32_t i = 0; i < archetype->running_brain_count; i++) {
        if (archetype->running_brains[i]->facts->names.count > 0)
            return archetype->running_brains[i]->facts;
    }
    return NULL;
}

static Names get_state_names(const Archetype *archetype, uint32_t machine)
{
    return machine < archetype->machine_count ? archetype->machines[machine]->state_names
                                              : (Names){0};
}

FormulaScope scope_names_of(const MusterContent *content, const Archetype *archetype)
{
    const Names *names = content->names;
    Facts *facts = find_linked_facts(archetype);

    return (FormulaScope){
        .stats = archetype->stat_names,
        .vars = archetype->var_names,
        .sensors = archetype->sensor_names,
        .facts = facts ? facts->names : (Names){0},
        .states = get_state_names(archetype, 0),
        .all_stats = names[MUSTER_REFERS_STAT],
        .all_vars = names[MUSTER_REFERS_VAR],
        .team_stats = content->team_stats,
        .team_vars = content->team_vars,
        .teams = names[MUSTER_REFERS_TEAM],
        .inputs = names[MUSTER_REFERS_INPUT],
        .fields = names[MUSTER_REFERS_FIELD],
        .tags = names[MUSTER_REFERS_TAG],
        .places = names[MUSTER_REFERS_PLACE],
        .catalog = muster_registry_get_catalog(content->registry),
        .content = content,
        .list_names = reference_list_names,
        .explain_unknown = reference_explain_unknown,
        .get_fact = get_linked_fact,
        .data = facts,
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

typedef struct FactSearch {
    GPtrArray *names;
    char *formulas; /* the path of the map that has their formulas, or NULL */
} FactSearch;

/* A fact comes into being with its formula, or with a condition or an effect on it. */
static bool note_facts(const MusterVisit *visit, void *data)
{
    FactSearch *search = data;
    const MusterSetting *setting = visit->setting;

    if (!setting || setting->type != MUSTER_SETTING_MAP || setting->refers != MUSTER_REFERS_FACT)
        return setting;

    MusterSettingType type = setting->element->type;

    if (type == MUSTER_SETTING_FORMULA || type == MUSTER_SETTING_CONDITION ||
        type == MUSTER_SETTING_EFFECT)
        append_keys(visit->value, search->names);
    if (type == MUSTER_SETTING_FORMULA && !search->formulas)
        search->formulas = g_strdup(visit->path);
    return false;
}

Facts *facts_new(Compiler *compiler, const char *brain_path)
{
    Facts *facts = arena_array(compiler->arena, Facts, 1);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FactSearch search = {names};

    muster_setting_walk(compiler->catalog, &brain_setting,
                        muster_value_get(compiler->tree, brain_path), brain_path, note_facts,
                        &search);

    g_autofree char *formulas = search.formulas;

    facts->path = formulas ? arena_strdup(compiler->arena, formulas) : NULL;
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

    if (facts->progress[fact] == FACT_WAITING && facts->path) {
        const char *path =
            compiler_path(scope->compiler, facts->path, facts->names.names[fact], NULL);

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

static void use_names_of(Scope *scope, const Brain *brain)
{
    scope->facts = brain ? brain->facts : NULL;
    scope->names.facts = brain ? brain->facts->names : (Names){0};
    scope->names.machine = brain ? brain->machine : MUSTER_NONE;
    scope->names.states = get_state_names(scope->archetype, scope->names.machine);
    scope->names.get_fact = scope_get_fact;
    scope->names.data = scope;
}

void scope_enter_brain(Scope *scope, Brain *brain)
{
    scope->brain = brain;
    use_names_of(scope, brain);
}

void scope_leave_brain(Scope *scope)
{
    scope->brain = NULL;
    use_names_of(scope, scope->archetype->brain_count > 0 ? scope->archetype->brains[0] : NULL);
}
