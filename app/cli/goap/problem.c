#include "cli/goap/problem.h"

#include <float.h>
#include <glib/gi18n-lib.h>
#include <math.h>
#include <muster/tools/document.h>

#define FORMAT_NAME "goap-problem"
#define FORMAT_VERSION 1
#define DEFAULT_COST 1

typedef struct Reader {
    const MusterValue *document;
    GPtrArray *memory; /* paths and arrays that last until the domain is made */
    GError **error;

    MusterPlanFact *facts;
    const char **fact_names;
    uint32_t fact_count;
    GHashTable *facts_by_name;
} Reader;

static void *keep(Reader *reader, void *memory)
{
    g_ptr_array_add(reader->memory, memory);
    return memory;
}

static const char *path_of(Reader *reader, const char *path, const char *key)
{
    return keep(reader, muster_path_join(path, key));
}

G_GNUC_PRINTF(3, 4)
static bool refuse(Reader *reader, const char *path, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const char *message = keep(reader, g_strdup_vprintf(format, arguments));
    va_end(arguments);

    g_set_error(reader->error, MUSTER_ERROR, MUSTER_ERROR_INVALID, "%s: %s", path, message);
    return false;
}

static const MusterValue *value_at(const Reader *reader, const char *path)
{
    return muster_value_get(reader->document, path);
}

static bool check_type(Reader *reader, const char *path, MusterValueType type)
{
    static const char *const wanted[] = {
        [MUSTER_VALUE_STRING] = N_("This must be text in quotes."),
        [MUSTER_VALUE_LIST] = N_("This must be a list, in [ ]."),
        [MUSTER_VALUE_MAP] = N_("This must be an object, in { }."),
    };

    if (!value_at(reader, path))
        return refuse(reader, path, _("This is missing."));
    return muster_value_get_type(value_at(reader, path)) == type ||
           refuse(reader, path, "%s", _(wanted[type]));
}

static bool check_optional_map(Reader *reader, const char *path)
{
    return !value_at(reader, path) || check_type(reader, path, MUSTER_VALUE_MAP);
}

static bool check_keys(Reader *reader, const char *path, const char *const *keys)
{
    const MusterValue *map = value_at(reader, path);

    for (size_t i = 0; i < muster_value_get_count(map); i++) {
        const char *key = muster_value_get_key(map, i);
        if (!g_strv_contains(keys, key))
            return refuse(reader, path_of(reader, path, key), _("There is no such key.%s"),
                          (char *)keep(reader, muster_did_you_mean(key, keys, -1)));
    }
    return true;
}

static bool read_integer(Reader *reader, const char *path, int32_t low, int32_t high, int32_t *out)
{
    double number = muster_value_get_number(value_at(reader, path), NAN);

    if (!(number >= low && number <= high && number == floor(number)))
        return refuse(reader, path, _("This must be a whole number from %d to %d."), low, high);
    *out = (int32_t)number;
    return true;
}

static bool read_header(Reader *reader)
{
    static const char *const keys[] = {"format",  "version", "name",   "facts",  "state",
                                       "actions", "goal",    "travel", "counts", NULL};
    double version = muster_value_get_number(value_at(reader, "version"), NAN);

    if (!g_str_equal(muster_value_get_string(value_at(reader, "format"), ""), FORMAT_NAME))
        return refuse(reader, "format", _("This must be “%s”."), FORMAT_NAME);
    if (version > FORMAT_VERSION)
        return refuse(reader, "version", _("This release reads %s files only up to version %d."),
                      FORMAT_NAME, FORMAT_VERSION);
    if (version != FORMAT_VERSION)
        return refuse(reader, "version", _("This must be %d."), FORMAT_VERSION);

    return check_keys(reader, "", keys) && check_type(reader, "facts", MUSTER_VALUE_LIST) &&
           check_optional_map(reader, "state") &&
           check_type(reader, "actions", MUSTER_VALUE_LIST) &&
           check_type(reader, "goal", MUSTER_VALUE_MAP);
}

/* A boolean is a bare name, and an integer an object with its name and bounds. */
static bool read_fact(Reader *reader, const char *path, MusterPlanFact *fact)
{
    static const char *const keys[] = {"name", "min", "max", NULL};

    fact->is_integer = muster_value_get_type(value_at(reader, path)) == MUSTER_VALUE_MAP;
    if (fact->is_integer) {
        const char *low = path_of(reader, path, "min");
        if (!check_keys(reader, path, keys) ||
            (value_at(reader, low) &&
             !read_integer(reader, low, INT32_MIN, INT32_MAX, &fact->low)) ||
            !read_integer(reader, path_of(reader, path, "max"), fact->low, INT32_MAX, &fact->high))
            return false;
        path = path_of(reader, path, "name");
    }

    if (!check_type(reader, path, MUSTER_VALUE_STRING))
        return false;
    fact->name = muster_value_get_string(value_at(reader, path), "");
    return g_hash_table_insert(reader->facts_by_name, (char *)fact->name, fact) ||
           refuse(reader, path, _("The fact “%s” is listed twice."), fact->name);
}

static bool read_facts(Reader *reader)
{
    size_t count = muster_value_get_count(value_at(reader, "facts"));

    if (count > MUSTER_PLAN_MAX_FACTS)
        return refuse(reader, "facts", _("There are more than the limit of 1,024 facts."));

    reader->fact_count = (uint32_t)count;
    reader->facts = keep(reader, g_new0(MusterPlanFact, count));
    reader->fact_names = keep(reader, g_new0(const char *, count));
    for (size_t i = 0; i < count; i++) {
        if (!read_fact(reader, keep(reader, muster_path_join_index("facts", i)), &reader->facts[i]))
            return false;
        reader->fact_names[i] = reader->facts[i].name;
    }
    return true;
}

/* A member of an object whose keys are facts. */
typedef struct Term {
    const char *path;
    const MusterValue *value;
    uint32_t fact;
    bool is_integer;
} Term;

static bool read_term(Reader *reader, const char *path, size_t index, Term *term)
{
    const MusterValue *map = value_at(reader, path);
    const char *name = muster_value_get_key(map, index);
    const MusterPlanFact *fact = g_hash_table_lookup(reader->facts_by_name, name);

    *term = (Term){path_of(reader, path, name), muster_value_get_item(map, index)};
    if (!fact) {
        g_autofree char *hint = muster_did_you_mean(name, reader->fact_names, reader->fact_count);
        return refuse(reader, term->path, _("“%s” is not listed in facts.%s"), name, hint);
    }

    term->fact = (uint32_t)(fact - reader->facts);
    term->is_integer = fact->is_integer;
    return fact->is_integer || muster_value_get_type(term->value) == MUSTER_VALUE_BOOL ||
           refuse(reader, term->path, _("This must be true or false."));
}

static bool read_state(Reader *reader, int32_t *state)
{
    for (size_t i = 0; i < muster_value_get_count(value_at(reader, "state")); i++) {
        Term term;
        if (!read_term(reader, "state", i, &term))
            return false;

        const MusterPlanFact *fact = &reader->facts[term.fact];
        if (!term.is_integer)
            state[term.fact] = muster_value_get_bool(term.value, false);
        else if (!read_integer(reader, term.path, fact->low, fact->high, &state[term.fact]))
            return false;
    }
    return true;
}

static bool read_conditions(Reader *reader, const char *path, const MusterPlanCondition **out,
                            uint32_t *count)
{
    *count = (uint32_t)muster_value_get_count(value_at(reader, path));
    MusterPlanCondition *conditions = keep(reader, g_new(MusterPlanCondition, *count));

    for (uint32_t i = 0; i < *count; i++) {
        Term term;
        MusterFactTest test;
        if (!read_term(reader, path, i, &term))
            return false;
        if (!muster_value_get_condition(term.value, &test) || test.is_bool == term.is_integer)
            return refuse(reader, term.path,
                          _("This must be a whole number, or a comparison such as “>= 3”."));
        conditions[i] = (MusterPlanCondition){term.fact, test.low, test.high, test.negated};
    }
    *out = conditions;
    return true;
}

static bool read_effects(Reader *reader, const char *path, MusterPlanAction *action)
{
    action->effect_count = (uint32_t)muster_value_get_count(value_at(reader, path));
    MusterPlanEffect *effects = keep(reader, g_new(MusterPlanEffect, action->effect_count));

    for (uint32_t i = 0; i < action->effect_count; i++) {
        Term term;
        MusterFactChange change;
        if (!read_term(reader, path, i, &term))
            return false;
        if (!muster_value_get_effect(term.value, &change) || change.is_bool == term.is_integer)
            return refuse(reader, term.path,
                          _("This must be a whole number, or a change such as “+1”."));
        effects[i] = (MusterPlanEffect){term.fact, change.value, change.adds};
    }
    action->effects = effects;
    return true;
}

/* JSON has no infinity, so null leaves an action out. */
static bool read_cost(Reader *reader, const char *path, float *cost)
{
    const MusterValue *value = value_at(reader, path);
    double number = value ? muster_value_get_number(value, NAN) : DEFAULT_COST;

    if (muster_value_get_type(value) != MUSTER_VALUE_NULL && !(fabs(number) <= FLT_MAX))
        return refuse(reader, path,
                      _("This must be a number up to 3e38, or null to leave the action out."));
    *cost = (float)number;
    return true;
}

static bool read_action(Reader *reader, const char *path, MusterPlanAction *action, float *cost)
{
    static const char *const keys[] = {"name", "pre", "effects", "cost", "at", NULL};
    const char *name = path_of(reader, path, "name");
    const char *conditions = path_of(reader, path, "pre");
    const char *effects = path_of(reader, path, "effects");

    action->name = muster_value_get_string(value_at(reader, name), NULL);
    return check_type(reader, path, MUSTER_VALUE_MAP) && check_keys(reader, path, keys) &&
           check_type(reader, name, MUSTER_VALUE_STRING) &&
           check_optional_map(reader, conditions) && check_optional_map(reader, effects) &&
           read_conditions(reader, conditions, &action->conditions, &action->condition_count) &&
           read_effects(reader, effects, action) &&
           read_cost(reader, path_of(reader, path, "cost"), cost);
}

static bool read_point(Reader *reader, const char *path, MusterPlanPoint *out)
{
    MusterVec2 point = muster_value_get_point(value_at(reader, path), (MusterVec2){NAN, NAN});

    *out = (MusterPlanPoint){point.x, point.y};
    return isfinite(point.x + point.y) ||
           refuse(reader, path, _("This must be a point, as in [3, 4]."));
}

static bool read_sites(Reader *reader, Problem *problem, const char *path, MusterPlanSites *sites)
{
    size_t count = muster_value_get_count(value_at(reader, path));
    MusterPlanPoint *points = g_new(MusterPlanPoint, count);

    g_ptr_array_add(problem->memory, points);
    *sites = (MusterPlanSites){points, (uint32_t)count};
    if (!value_at(reader, path))
        return true;
    if (!value_at(reader, "travel"))
        return refuse(reader, path, _("This counts only if the problem has “travel”."));
    if (!check_type(reader, path, MUSTER_VALUE_LIST))
        return false;

    for (size_t i = 0; i < count; i++)
        if (!read_point(reader, keep(reader, muster_path_join_index(path, i)), &points[i]))
            return false;
    return true;
}

static bool read_travel(Reader *reader, Problem *problem, size_t action_count)
{
    static const char *const keys[] = {"from", "cost", NULL};
    const MusterValue *written = value_at(reader, "travel.cost");
    double cost = written ? muster_value_get_number(written, NAN) : DEFAULT_COST;
    MusterPlanSites *sites = g_new0(MusterPlanSites, action_count + 1);

    problem->memory = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(problem->memory, sites);
    for (size_t i = 0; i < action_count; i++)
        if (!read_sites(reader, problem, keep(reader, g_strdup_printf("actions.%zu.at", i)),
                        &sites[i]))
            return false;

    problem->counts = muster_value_get_bool(value_at(reader, "counts"), false);
    if (value_at(reader, "counts") &&
        muster_value_get_type(value_at(reader, "counts")) != MUSTER_VALUE_BOOL)
        return refuse(reader, "counts", _("This must be true or false."));
    if (!value_at(reader, "travel"))
        return true;
    if (!(cost >= 0 && cost <= FLT_MAX))
        return refuse(reader, "travel.cost", _("This must be a number from 0 to 3e38."));

    problem->travel = (MusterPlanTravel){.cost = (float)cost, .sites = sites};
    return check_type(reader, "travel", MUSTER_VALUE_MAP) && check_keys(reader, "travel", keys) &&
           read_point(reader, "travel.from", &problem->travel.start);
}

static bool read_problem(Reader *reader, Problem *problem)
{
    size_t count = muster_value_get_count(value_at(reader, "actions"));
    MusterPlanGoal goal;
    const char *complaint = NULL;

    if (!read_header(reader) || !read_facts(reader))
        return false;
    if (count > MUSTER_PLAN_MAX_ACTIONS)
        return refuse(reader, "actions", _("There are more than the limit of 4,096 actions."));

    MusterPlanAction *actions = keep(reader, g_new0(MusterPlanAction, count));
    problem->costs = g_new(float, count);
    problem->state = g_new0(int32_t, reader->fact_count);
    for (size_t i = 0; i < count; i++)
        if (!read_action(reader, keep(reader, muster_path_join_index("actions", i)), &actions[i],
                         &problem->costs[i]))
            return false;
    if (!read_state(reader, problem->state) || !read_travel(reader, problem, count) ||
        !read_conditions(reader, "goal", &goal.conditions, &goal.condition_count))
        return false;

    MusterPlanDomainDef def = {
        reader->facts, reader->fact_count, actions, (uint32_t)count, &goal, 1};
    problem->domain = muster_plan_domain_new(&def, &complaint);
    return problem->domain || refuse(reader, "actions", "%s", complaint);
}

Problem *problem_load(const char *file, GError **error)
{
    g_autofree char *text = NULL;
    gsize length = 0;

    if (!g_file_get_contents(file, &text, &length, error))
        return NULL;

    g_autoptr(Problem) problem = g_new0(Problem, 1);
    g_autoptr(GPtrArray) memory = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) facts = g_hash_table_new(g_str_hash, g_str_equal);
    problem->document = muster_value_from_json(text, (gssize)length, error);

    Reader reader = {problem->document, memory, error, .facts_by_name = facts};
    if (problem->document && read_problem(&reader, problem))
        return g_steal_pointer(&problem);

    g_prefix_error(error, "%s: ", file);
    return NULL;
}

void problem_free(Problem *problem)
{
    muster_plan_domain_free(problem->domain);
    muster_value_unref(problem->document);
    g_free(problem->state);
    g_free(problem->costs);
    g_clear_pointer(&problem->memory, g_ptr_array_unref);
    g_free(problem);
}

static const MusterValue *get_action_member(const Problem *problem, uint32_t action,
                                            const char *key)
{
    const MusterValue *actions = muster_value_get_member(problem->document, "actions");

    return muster_value_get_member(muster_value_get_item(actions, action), key);
}

const char *problem_get_action_name(const Problem *problem, uint32_t action)
{
    return muster_value_get_string(get_action_member(problem, action, "name"), "");
}

double problem_get_action_cost(const Problem *problem, uint32_t action)
{
    return fmax(muster_value_get_number(get_action_member(problem, action, "cost"), DEFAULT_COST),
                0);
}
