/* Named lists of steps. Each call compiles its routine again, for the caller's archetype. */
#include "base/hash.h"
#include "content/compound.h"
#include "content/settings.h"

#define ROUTINES_PATH "project.routines"

/* Each call is written out, and so is each call within that. */
enum {
    MOST_CALLS_WITHIN = 1024
};

static const MusterSetting parameter_setting = {
    .type = MUSTER_SETTING_FORMULA,
    .flags = MUSTER_SETTING_ANY_TYPE,
    .label = N_("Default"),
    .initial = "0",
    .size = sizeof(const MusterFormula *),
};

static const MusterSetting parameters_setting = {
    .type = MUSTER_SETTING_MAP,
    .element = &parameter_setting,
};

static const MusterSetting routine_fields[] = {
    {DESCRIPTION_ROW(FOR_DESIGNERS)},
    {.name = "parameters",
     .type = MUSTER_SETTING_MAP,
     .element = &parameter_setting,
     .flags = MUSTER_SETTING_SCOPED,
     .label = N_("Parameters"),
     .help = N_("Names for its formulas, each with its default: a number, or a target such as "
                "“none”")},
    {.name = "do", STEPS_ROW, .label = N_("Do"), .help = N_("The steps to run, in order")},
    {0},
};

const MusterSetting routine_setting = {
    .type = MUSTER_SETTING_STRUCT,
    .label = N_("Routine"),
    .fields = routine_fields,
};

struct Calling {
    const char *routine;
    const Calling *caller;
    uint32_t *count; /* of the calls within the outermost */
};

/* The routine's parameters, each at its default. */
static MusterParameter *list_parameters(const Scope *scope, const char *routine, uint32_t *count)
{
    Compiler *compiler = scope->compiler;
    const char *path = compiler_path(compiler, routine, "parameters", NULL);
    Scope bare = *scope;
    MusterList defaults = {0};

    bare.names.parameter_count = 0;
    bind_document(&bare, &parameters_setting, path, &defaults);

    MusterParameter *parameters = arena_array(compiler->arena, MusterParameter, defaults.count);

    for (uint32_t i = 0; i < defaults.count; i++)
        parameters[i] =
            (MusterParameter){defaults.names[i], list_items(MusterFormula *const, defaults)[i],
                              compiler_path(compiler, path, defaults.names[i], NULL)};
    check_parameters(compiler, parameters, defaults.count);
    *count = defaults.count;
    return parameters;
}

static void pass_arguments(Compiler *compiler, const char *routine, MusterList arguments,
                           const char *path, MusterParameter *parameters)
{
    const char *declared = compiler_path(compiler, routine, "parameters", NULL);

    for (uint32_t i = 0; i < arguments.count; i++) {
        const MusterFormula *formula = list_items(MusterFormula *const, arguments)[i];
        const char *use = compiler_path(compiler, path, arguments.names[i], NULL);
        uint32_t index = compiler_find_key(compiler, declared, use, true,
                                           N_("is not a parameter of the routine."));

        if (index == MUSTER_NONE || !formula)
            continue;
        if (!parameters[index].formula || parameters[index].formula->type == formula->type)
            parameters[index].formula = formula;
        else
            compiler_error(compiler, "formula-type", use,
                           formula->type == FORMULA_NUMBER
                               ? _("The parameter “%s” is a target, and this is a number.")
                               : _("The parameter “%s” is a number, and this is a target. Give the "
                                   "parameter the default “none”."),
                           arguments.names[i]);
    }
}

/* Notes the call in the scope. False after an error. */
static bool push_call(Scope *scope, const char *name, const char *use)
{
    Arena *arena = scope->compiler->arena;
    Calling *calling = arena_array(arena, Calling, 1);

    for (const Calling *each = scope->calling; each; each = each->caller) {
        if (g_str_equal(each->routine, name)) {
            compiler_error(scope->compiler, "routine-calls-itself", use,
                           _("The routine “%s” would run within itself."), name);
            return false;
        }
    }

    *calling = (Calling){name, scope->calling,
                         scope->calling ? scope->calling->count : arena_array(arena, uint32_t, 1)};
    if (++*calling->count == MOST_CALLS_WITHIN)
        compiler_error(scope->compiler, "too-many", use,
                       _("A routine makes at most %d calls, with those of the routines that it "
                         "calls."),
                       MOST_CALLS_WITHIN);

    scope->calling = calling;
    scope->call_site = (uint32_t)hash_add(scope->call_site, name_number(use));
    return *calling->count < MOST_CALLS_WITHIN;
}

/* The executor's first setting of this type, which for a string names a routine. */
static const MusterSetting *find_call_setting(const Step *call, MusterSettingType type)
{
    const MusterExecutorInfo *executor = call->executor.kind;

    for (const MusterSetting *setting = executor->settings; setting && setting->name; setting++) {
        if (setting->type == type && setting->size > 0)
            return setting;
    }
    return NULL;
}

static const void *get_compiled(const Step *call, const MusterSetting *setting)
{
    return (const char *)call->executor.settings + setting->offset;
}

const char *routine_enter(Scope *scope, const Step *call, Compound *compound)
{
    Compiler *compiler = scope->compiler;
    const MusterSetting *naming = find_call_setting(call, MUSTER_SETTING_STRING);
    const MusterSetting *giving = find_call_setting(call, MUSTER_SETTING_MAP);
    if (!naming)
        return NULL;

    const char *name = *(const char *const *)get_compiled(call, naming);
    const char *use = compiler_path(compiler, call->path, naming->name, NULL);

    if (!*name) {
        compiler_error(compiler, "unknown-name", use, _("A name must be chosen here."));
        return NULL;
    }
    if (compiler_find_key(compiler, ROUTINES_PATH, use, false, N_("is not a routine.")) ==
            MUSTER_NONE ||
        !push_call(scope, name, use))
        return NULL;

    const char *routine = compiler_path(compiler, ROUTINES_PATH, name, NULL);
    uint32_t count = 0;
    MusterParameter *parameters = list_parameters(scope, routine, &count);

    if (giving)
        pass_arguments(compiler, routine, *(const MusterList *)get_compiled(call, giving),
                       compiler_path(compiler, call->path, giving->name, NULL), parameters);
    for (uint32_t i = 0; i < count; i++)
        parameters[i].formula = compound_bind(scope, compound, parameters[i].formula, call->path);

    scope->names.parameters = parameters;
    scope->names.parameter_count = count;
    compound->routine_hash = muster_value_hash(muster_value_get(compiler->tree, routine));
    g_hash_table_add(compiler->used, (void *)routine);
    return compiler_path(compiler, routine, "do", NULL);
}

static Names list_all_sensors(const MusterContent *content)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (uint32_t i = 0; i < content->archetype_count; i++)
        names_append_to(&content->archetypes[i].sensor_names, names);
    return names_new(content->arena, names);
}

static void try_routine(Compiler *compiler, const char *name, const char *routine)
{
    const MusterContent *content = compiler->content;
    Archetype stand_in = content->archetypes[content->archetype_count];
    Scope scope = scope_of(compiler, &stand_in);
    guint formula_count = compiler->formulas->len;

    scope.is_stand_in = true;
    scope.names.stats = scope.names.all_stats;
    scope.names.vars = scope.names.all_vars;
    scope.names.sensors = list_all_sensors(content);
    scope.names.parameters = list_parameters(&scope, routine, &scope.names.parameter_count);
    push_call(&scope, name, routine);
    bind_document(&scope, &(const MusterSetting){STEPS_ROW},
                  compiler_path(compiler, routine, "do", NULL), NULL);

    /* The later checks would take its stats for the director's. */
    g_array_set_size(compiler->formulas, formula_count);
}

void check_uncalled_routines(Compiler *compiler)
{
    const MusterValue *routines = muster_value_get(compiler->tree, ROUTINES_PATH);

    for (size_t i = 0; i < muster_value_get_count(routines); i++) {
        const char *name = muster_value_get_key(routines, i);
        const char *routine = name ? compiler_path(compiler, ROUTINES_PATH, name, NULL) : NULL;

        if (routine && !g_hash_table_contains(compiler->used, routine))
            try_routine(compiler, name, routine);
    }
}
