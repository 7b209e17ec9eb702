/* What the names in a formula mean. */
#include "formula/parser.h"

#include <muster/content.h>
#include <muster/diagnostic.h>
#include <muster/tools/source.h>

typedef struct Word {
    const char *name;
    Operation operation;
    FormulaType type;
    float constant;
} Word;

static const Word keywords[] = {
    {"true", OP_CONSTANT, FORMULA_NUMBER, 1},
    {"false", OP_CONSTANT, FORMULA_NUMBER, 0},
    {"time", OP_TIME, FORMULA_NUMBER},
    {"self", OP_SELF, FORMULA_TARGET},
    {"target", OP_TARGET, FORMULA_TARGET},
    {"none", OP_NONE, FORMULA_TARGET},
    {0},
};

static const Word state_members[] = {
    {"time", OP_STATE_TIME, FORMULA_NUMBER},
    {"done", OP_STATE_DONE, FORMULA_NUMBER},
    {"failed", OP_STATE_FAILED, FORMULA_NUMBER},
    {0},
};

static const Word sensor_members[] = {
    {"count", OP_SENSOR_COUNT, FORMULA_NUMBER},
    {"distance", OP_SENSOR_DISTANCE, FORMULA_NUMBER},
    {"nearest", OP_SENSOR_NEAREST, FORMULA_TARGET},
    {"place", OP_SENSOR_PLACE, FORMULA_TARGET},
    {0},
};

static const Word target_members[] = {
    {"distance", OP_DISTANCE, FORMULA_NUMBER},
    {"place", OP_POINT_OF, FORMULA_TARGET},
    {"x", OP_X, FORMULA_NUMBER},
    {"y", OP_Y, FORMULA_NUMBER},
    {0},
};

static const Word *find_word(const Word *words, const Token *name)
{
    for (; name->kind == TOKEN_NAME && words->name; words++) {
        if (g_str_equal(words->name, name->text))
            return words;
    }
    return NULL;
}

static void append_words(const Word *words, GPtrArray *list)
{
    for (; words->name; words++)
        g_ptr_array_add(list, (void *)words->name);
}

bool muster_formula_reserves(MusterReferenceKind kind, const char *word)
{
    static const char *const others[] = {"and",   "or",    "not",   "team",
                                         "teams", "input", "state", NULL};
    Token name = {.kind = TOKEN_NAME, .text = word};
    bool is_taken_alone = find_word(keywords, &name) || g_strv_contains(others, word);

    switch (kind) {
    case MUSTER_REFERS_STAT:
    case MUSTER_REFERS_RESOURCE:
    case MUSTER_REFERS_VAR:
    case MUSTER_REFERS_FIELD:
        return is_taken_alone || find_word(sensor_members, &name) ||
               find_word(target_members, &name);
    case MUSTER_REFERS_SENSOR:
    case MUSTER_REFERS_FACT:
    case MUSTER_REFERS_PLACE:
    case MUSTER_REFERS_ENTITY:
        return is_taken_alone;
    case MUSTER_REFERS_STATE:
        return find_word(state_members, &name);
    default:
        return false;
    }
}

/* The name's number, after noting its use, or MUSTER_NONE. */
static uint32_t find(Parser *parser, const Token *name, const Names *names,
                     MusterReferenceKind kind)
{
    uint32_t number = names_find(names, name->text);
    FormulaName use = {name->start, name->length, kind};

    if (number != MUSTER_NONE && parser->request->names)
        g_array_append_val(parser->request->names, use);
    return number;
}

static Node fail_unknown(Parser *parser, const Token *name, const char *complaint,
                         const char *const *known, size_t count)
{
    g_autofree char *hint = muster_did_you_mean(name->text, known, (gssize)count);

    return parser_fail(parser, FORMULA_ERROR_NAME, name->start, _("“%s” %s%s"), name->text,
                       complaint, hint);
}

static Node fail_among(Parser *parser, const Token *name, const char *complaint, GPtrArray *known)
{
    return fail_unknown(parser, name, complaint, (const char *const *)known->pdata, known->len);
}

uint32_t parser_look_up(Parser *parser, const Token *name, const Names *names,
                        MusterReferenceKind kind, const char *complaint)
{
    uint32_t number = find(parser, name, names, kind);

    if (number == MUSTER_NONE)
        fail_unknown(parser, name, complaint, names->names, names->count);
    return number;
}

static uint32_t take_member(Parser *parser, const Names *names, MusterReferenceKind kind,
                            const char *complaint)
{
    Token name;

    if (!parser_expect(parser, ".") || !parser_take_name(parser, &name))
        return MUSTER_NONE;
    return parser_look_up(parser, &name, names, kind, complaint);
}

static void list_team_members(const FormulaScope *scope, GPtrArray *list)
{
    names_append_to(&scope->team_stats, list);
    names_append_to(&scope->team_vars, list);
}

static Node parse_team_member(Parser *parser, uint32_t start, uint32_t team)
{
    const FormulaScope *scope = parser->scope;
    Token name;

    if (!parser_expect(parser, ".") || !parser_take_name(parser, &name))
        return NULL;

    bool is_stat = find(parser, &name, &scope->team_stats, MUSTER_REFERS_STAT) != MUSTER_NONE;

    if (!is_stat && find(parser, &name, &scope->team_vars, MUSTER_REFERS_VAR) == MUSTER_NONE) {
        g_autoptr(GPtrArray) known = g_ptr_array_new();

        list_team_members(scope, known);
        return fail_among(parser, &name, _("is not a stat or var of teams."), known);
    }

    MusterFormula *node = is_stat ? node_new(parser, OP_TEAM_STAT, FORMULA_NUMBER, start)
                                  : node_new(parser, OP_TEAM_VAR, FORMULA_TARGET, start);
    if (node) {
        node->index = names_find(is_stat ? &scope->all_stats : &scope->all_vars, name.text);
        node->second = team;
    }
    return node;
}

static Node read_machine(Parser *parser, Operation operation, uint32_t start, uint32_t state)
{
    MusterFormula *node = node_new(parser, operation, FORMULA_NUMBER, start);

    if (node) {
        node->index = state;
        node->second = parser->scope->machine;
    }
    return node;
}

static Node parse_state_member(Parser *parser, uint32_t start)
{
    Token name;

    if (parser->scope->states.count == 0)
        return parser_fail(parser, FORMULA_ERROR_NAME, start,
                           _("“state” needs a brain that is a state machine."));
    if (!parser_expect(parser, ".") || !parser_take_name(parser, &name))
        return NULL;

    const Word *word = find_word(state_members, &name);
    if (word)
        return read_machine(parser, word->operation, start, 0);

    uint32_t state = find(parser, &name, &parser->scope->states, MUSTER_REFERS_STATE);
    if (state != MUSTER_NONE)
        return read_machine(parser, OP_IN_STATE, start, state);

    g_autoptr(GPtrArray) known = g_ptr_array_new();
    append_words(state_members, known);
    names_append_to(&parser->scope->states, known);
    return fail_among(parser, &name, _("is not a state, nor time, done or failed."), known);
}

/* For team, teams, input and state. Returns false if the name is none of them. */
static bool parse_group(Parser *parser, const Token *name, Node *node)
{
    const FormulaScope *scope = parser->scope;

    if (name->kind != TOKEN_NAME)
        return false;

    if (g_str_equal(name->text, "team")) {
        *node = parse_team_member(parser, name->start, MUSTER_NONE);
    } else if (g_str_equal(name->text, "teams")) {
        uint32_t team = take_member(parser, &scope->teams, MUSTER_REFERS_TEAM, _("is not a team."));
        *node = parse_team_member(parser, name->start, team);
    } else if (g_str_equal(name->text, "input")) {
        uint32_t input =
            take_member(parser, &scope->inputs, MUSTER_REFERS_INPUT, _("is not an input."));
        *node = node_indexed(parser, OP_INPUT, FORMULA_NUMBER, name->start, input);
    } else if (g_str_equal(name->text, "state")) {
        *node = parse_state_member(parser, name->start);
    } else {
        return false;
    }
    return true;
}

static Node use_fact(Parser *parser, const Token *name, uint32_t fact)
{
    const MusterFormula *formula = NULL;

    if (!parser->scope->get_fact(parser->scope->data, fact, &formula))
        return parser_fail(parser, FORMULA_ERROR_NAME, name->start,
                           _("The fact “%s” depends on itself."), name->text);

    MusterFormula *node = node_new(parser, OP_FACT, FORMULA_NUMBER, name->start);
    if (node)
        node->index = fact;
    return node_with(parser, node, formula ? formula : node_constant(parser, 0, name->start));
}

/* The formula stands here under the parameter's name, so a sensor keeps its members. */
static Node use_parameter(Parser *parser, const Token *name, const MusterParameter *parameter)
{
    FormulaName use = {name->start, name->length, MUSTER_REFERS_CUSTOM, NULL, parameter->path};
    MusterFormula *node = node_new(parser, OP_CONSTANT, FORMULA_NUMBER, name->start);

    if (parser->request->names)
        g_array_append_val(parser->request->names, use);
    if (node && parameter->formula) {
        MusterFormula named = *parameter->formula;

        named.text = node->text;
        named.length = node->length;
        *node = named;
    }
    return node;
}

static void list_bare_names(const FormulaScope *scope, GPtrArray *list)
{
    for (uint32_t i = 0; i < scope->parameter_count; i++)
        g_ptr_array_add(list, (void *)scope->parameters[i].name);
    names_append_to(&scope->stats, list);
    names_append_to(&scope->vars, list);
    names_append_to(&scope->sensors, list);
    names_append_to(&scope->facts, list);
    names_append_to(&scope->places, list);
    names_append_to(&scope->fields, list);
    append_words(keywords, list);
}

static Node fail_bare_name(Parser *parser, const Token *name)
{
    if (names_find(&parser->scope->team_stats, name->text) != MUSTER_NONE)
        return parser_fail(parser, FORMULA_ERROR_NAME, name->start,
                           _("“%s” is a stat of teams. Write team.%s."), name->text, name->text);
    if (names_find(&parser->scope->team_vars, name->text) != MUSTER_NONE)
        return parser_fail(parser, FORMULA_ERROR_NAME, name->start,
                           _("“%s” is a var of teams. Write team.%s."), name->text, name->text);

    g_autoptr(GPtrArray) known = g_ptr_array_new();
    list_bare_names(parser->scope, known);
    return fail_among(parser, name, _("is not a stat, var, sensor, fact, place or field here."),
                      known);
}

static Node read_of(Parser *parser, Operation operation, FormulaType type, uint32_t start,
                    uint32_t index, Node owner)
{
    MusterFormula *node = node_new(parser, operation, type, start);

    if (node)
        node->index = index;
    if (operation == OP_DISTANCE)
        node = node_with(parser, node, node_new(parser, OP_SELF, FORMULA_TARGET, parser->end));
    return node_with(parser, node, owner);
}

Node parse_name(Parser *parser, const Token *name)
{
    const FormulaScope *scope = parser->scope;
    const Word *keyword = find_word(keywords, name);
    uint32_t start = name->start;
    Node node;

    if (keyword && keyword->operation == OP_CONSTANT)
        return node_constant(parser, keyword->constant, start);
    if (keyword)
        return node_new(parser, keyword->operation, keyword->type, start);
    if (parse_group(parser, name, &node))
        return node;

    for (uint32_t i = 0; i < scope->parameter_count; i++) {
        if (g_str_equal(scope->parameters[i].name, name->text))
            return use_parameter(parser, name, &scope->parameters[i]);
    }

    uint32_t index = find(parser, name, &scope->stats, MUSTER_REFERS_STAT);
    if (index != MUSTER_NONE)
        return node_indexed(parser, OP_STAT, FORMULA_NUMBER, start, index);

    index = find(parser, name, &scope->vars, MUSTER_REFERS_VAR);
    if (index != MUSTER_NONE)
        return node_indexed(parser, OP_VAR, FORMULA_TARGET, start, index);

    index = find(parser, name, &scope->sensors, MUSTER_REFERS_SENSOR);
    if (index != MUSTER_NONE)
        return node_indexed(parser, OP_SENSOR_NEAREST, FORMULA_TARGET, start, index);

    index = find(parser, name, &scope->facts, MUSTER_REFERS_FACT);
    if (index != MUSTER_NONE)
        return use_fact(parser, name, index);

    if (find(parser, name, &scope->places, MUSTER_REFERS_PLACE) != MUSTER_NONE)
        return node_indexed(parser, OP_PLACE, FORMULA_TARGET, start, name_number(name->text));

    index = find(parser, name, &scope->fields, MUSTER_REFERS_FIELD);
    if (index != MUSTER_NONE)
        return read_of(parser, OP_FIELD, FORMULA_NUMBER, start, index,
                       node_new(parser, OP_SELF, FORMULA_TARGET, parser->end));
    return fail_bare_name(parser, name);
}

Node parse_member(Parser *parser, Node owner, uint32_t start)
{
    const FormulaScope *scope = parser->scope;
    bool is_sensor = owner->operation == OP_SENSOR_NEAREST;
    Token name;

    if (!node_as(parser, owner, FORMULA_TARGET) || !parser_take_name(parser, &name))
        return NULL;

    const Word *word = is_sensor ? find_word(sensor_members, &name) : NULL;
    if (word)
        return node_indexed(parser, word->operation, word->type, start, owner->index);

    word = find_word(target_members, &name);
    if (word)
        return read_of(parser, word->operation, word->type, start, 0, owner);

    uint32_t index = find(parser, &name, &scope->all_stats, MUSTER_REFERS_STAT);
    if (index != MUSTER_NONE)
        return read_of(parser, OP_STAT_OF, FORMULA_NUMBER, start, index, owner);

    index = find(parser, &name, &scope->all_vars, MUSTER_REFERS_VAR);
    if (index != MUSTER_NONE)
        return read_of(parser, OP_VAR_OF, FORMULA_TARGET, start, index, owner);

    index = find(parser, &name, &scope->fields, MUSTER_REFERS_FIELD);
    if (index != MUSTER_NONE)
        return read_of(parser, OP_FIELD, FORMULA_NUMBER, start, index, owner);

    g_autoptr(GPtrArray) known = g_ptr_array_new();
    append_words(is_sensor ? sensor_members : target_members, known);
    names_append_to(&scope->all_stats, known);
    names_append_to(&scope->all_vars, known);
    names_append_to(&scope->fields, known);
    return fail_among(parser, &name, _("is not a stat or var of any archetype."), known);
}

/* Moves the names in `list` to `words`, each between a prefix and a suffix. */
static void flush_words(GPtrArray *list, const char *prefix, const char *suffix, GPtrArray *words)
{
    for (guint i = 0; i < list->len; i++)
        g_ptr_array_add(words, g_strconcat(prefix, list->pdata[i], suffix, NULL));
    g_ptr_array_set_size(list, 0);
}

void formula_list_words(const FormulaScope *scope, GPtrArray *words)
{
    g_autoptr(GPtrArray) list = g_ptr_array_new();

    list_bare_names(scope, list);
    flush_words(list, "", "", words);

    list_function_names(scope, list);
    flush_words(list, "", "(", words);
    list_name_arguments(scope, words);

    append_words(target_members, list);
    names_append_to(&scope->all_stats, list);
    names_append_to(&scope->fields, list);
    flush_words(list, "target.", "", words);

    list_team_members(scope, list);
    flush_words(list, "team.", "", words);

    names_append_to(&scope->inputs, list);
    flush_words(list, "input.", "", words);

    if (scope->states.count > 0)
        append_words(state_members, list);
    names_append_to(&scope->states, list);
    flush_words(list, "state.", "", words);

    for (uint32_t i = 0; i < scope->sensors.count; i++) {
        g_autofree char *prefix = g_strconcat(scope->sensors.names[i], ".", NULL);

        append_words(sensor_members, list);
        flush_words(list, prefix, "", words);
    }
    for (uint32_t i = 0; i < scope->teams.count; i++) {
        g_autofree char *prefix = g_strconcat("teams.", scope->teams.names[i], ".", NULL);

        list_team_members(scope, list);
        flush_words(list, prefix, "", words);
    }
}
