/* Calls to the language's own functions and to those of plugins. */
#include "base/hash.h"
#include "formula/parser.h"
#include "registry/families.h"

enum {
    MAX_ARGUMENTS = 16
};

typedef struct Call {
    uint32_t start;
    uint32_t count;
    Node arguments[MAX_ARGUMENTS];
} Call;

typedef struct Builtin Builtin;
struct Builtin {
    const char *name;
    const char *usage;
    uint32_t least;
    uint32_t most;
    Node (*build)(Parser *parser, const Builtin *builtin, const Call *call);
    Operation operation;
    FormulaType type;
    const char *parameters; /* n for a number, t for a target */
};

static Node add_arguments(Parser *parser, MusterFormula *node, const Call *call,
                          const char *parameters)
{
    for (uint32_t i = 0; i < call->count; i++) {
        FormulaType type = strchr("ts", parameters[i]) ? FORMULA_TARGET : FORMULA_NUMBER;
        node = node_with(parser, node, node_as(parser, call->arguments[i], type));
    }
    return node;
}

static MusterFormula *new_call_site(Parser *parser, const Builtin *builtin, const Call *call)
{
    MusterFormula *node = node_new(parser, builtin->operation, builtin->type, call->start);

    if (node)
        node->index = (uint32_t)hash_add(parser->request->site, call->start);
    return node;
}

static Node build_plain(Parser *parser, const Builtin *builtin, const Call *call)
{
    return add_arguments(parser, new_call_site(parser, builtin, call), call, builtin->parameters);
}

/* With one argument, the first of the two is the entity itself. */
static Node build_from_self(Parser *parser, const Builtin *builtin, const Call *call)
{
    MusterFormula *node = new_call_site(parser, builtin, call);

    if (call->count == 1)
        node = node_with(parser, node, node_new(parser, OP_SELF, FORMULA_TARGET, parser->end));
    return add_arguments(parser, node, call, builtin->parameters);
}

static Node build_extreme(Parser *parser, const Builtin *builtin, const Call *call)
{
    Node node = call->arguments[0];

    for (uint32_t i = 1; i < call->count; i++)
        node = node_binary(parser, builtin->operation, call->start, node, call->arguments[i]);
    return node;
}

static Node build_clamp(Parser *parser, const Builtin *builtin, const Call *call)
{
    Node raised = node_binary(parser, OP_MAX, call->start, call->arguments[0], call->arguments[1]);

    return node_binary(parser, OP_MIN, call->start, raised, call->arguments[2]);
}

static Node build_if(Parser *parser, const Builtin *builtin, const Call *call)
{
    FormulaType type = call->arguments[1]->type;
    MusterFormula *node = node_new(parser, OP_IF, type, call->start);

    node = node_with(parser, node, node_as_condition(parser, call->arguments[0]));
    node = node_with(parser, node, call->arguments[1]);
    return node_with(parser, node, node_as(parser, call->arguments[2], type));
}

static Node build_random(Parser *parser, const Builtin *builtin, const Call *call)
{
    Node share = new_call_site(parser, builtin, call);

    if (call->count == 0)
        return share;
    if (call->count == 1)
        return node_binary(parser, OP_MULTIPLY, call->start, share, call->arguments[0]);

    Node low = call->arguments[0];
    Node span = node_binary(parser, OP_SUBTRACT, call->start, call->arguments[1], low);
    Node part = node_binary(parser, OP_MULTIPLY, call->start, share, span);
    return node_binary(parser, OP_ADD, call->start, low, part);
}

static const Builtin builtins[] = {
    {"abs", "abs(x)", 1, 1, build_plain, OP_ABS, FORMULA_NUMBER, "n"},
    {"clamp", "clamp(x, low, high)", 3, 3, build_clamp},
    {"distance", "distance(to), distance(from, to)", 1, 2, build_from_self, OP_DISTANCE,
     FORMULA_NUMBER, "tt"},
    {"exists", "exists(target)", 1, 1, build_plain, OP_EXISTS, FORMULA_NUMBER, "t"},
    {"floor", "floor(x)", 1, 1, build_plain, OP_FLOOR, FORMULA_NUMBER, "n"},
    {"if", "if(condition, then, else)", 3, 3, build_if},
    {"inside", "inside(region), inside(entity, region)", 1, 2, build_from_self, OP_INSIDE,
     FORMULA_NUMBER, "tt"},
    {"max", "max(a, b, …)", 2, MAX_ARGUMENTS, build_extreme, OP_MAX},
    {"min", "min(a, b, …)", 2, MAX_ARGUMENTS, build_extreme, OP_MIN},
    {"random", "random(), random(high), random(low, high)", 0, 2, build_random, OP_RANDOM,
     FORMULA_NUMBER},
    {"random_point", "random_point(region), random_point(around, radius)", 1, 2, build_plain,
     OP_RANDOM_POINT, FORMULA_TARGET, "tn"},
    {"sqrt", "sqrt(x)", 1, 1, build_plain, OP_SQRT, FORMULA_NUMBER, "n"},
    {"visible", "visible(to), visible(from, to)", 1, 2, build_from_self, OP_VISIBLE, FORMULA_NUMBER,
     "tt"},
};

/* Its first argument is a tag, which is not a value. */
static Node parse_count(Parser *parser, uint32_t start)
{
    Token name;
    Node region = NULL;

    if (!parser_take_name(parser, &name))
        return NULL;

    uint32_t tag = parser_look_up(parser, &name, &parser->scope->tags, MUSTER_REFERS_TAG,
                                  _("is not a tag or an archetype."));
    if (parser_accept(parser, ","))
        region = node_as(parser, parse_expression(parser), FORMULA_TARGET);
    parser_expect(parser, ")");

    MusterFormula *node = node_new(parser, OP_COUNT, FORMULA_NUMBER, start);
    if (node)
        node->index = tag;
    return region ? node_with(parser, node, region) : node;
}

static uint32_t count_names(const MusterFunctionInfo *function)
{
    return (uint32_t)strspn(function->parameters, "r");
}

static Names list_names(const FormulaScope *scope, MusterNameKind kind, Arena *arena)
{
    return scope->list_names ? scope->list_names(scope, kind, arena) : (Names){0};
}

static uint32_t number_name(const FormulaScope *scope, MusterReferenceKind kind, const char *text,
                            uint32_t index)
{
    if (kind == MUSTER_REFERS_SENSOR || kind == MUSTER_REFERS_FACT || kind == MUSTER_REFERS_STATE)
        return index;

    uint32_t number = muster_content_find_name(scope->content, kind, text);
    return number == MUSTER_NONE ? name_number(text) : number;
}

/* The node only keeps the argument's place among the operands. */
static Node parse_name_argument(Parser *parser, MusterNameKind kind, MusterName *taken)
{
    const FormulaScope *scope = parser->scope;
    Names known = list_names(scope, kind, parser->request->arena);
    Token name;

    if (!parser_take_name(parser, &name))
        return NULL;

    /* A tile may go by its number, and is then in no list of names. */
    uint32_t index = kind.refers == MUSTER_REFERS_TILE && scope->content
                         ? muster_content_find_name(scope->content, kind.refers, name.text)
                         : names_find(&known, name.text);
    if (index == MUSTER_NONE) {
        g_autofree char *cause = scope->explain_unknown
                                     ? scope->explain_unknown(kind.refers, name.text, &known)
                                     : g_strdup(name.text);

        return parser_fail(parser, FORMULA_ERROR_NAME, name.start, "%s", cause);
    }

    FormulaName use = {name.start, name.length, kind.refers, .family = kind.family};
    if (parser->request->names)
        g_array_append_val(parser->request->names, use);
    *taken = (MusterName){arena_strdup(parser->request->arena, name.text),
                          number_name(scope, kind.refers, name.text, index)};
    return node_constant(parser, 0, name.start);
}

/* `function` and `names`, which gets those that it takes, are NULL for one of the language's. */
static bool parse_arguments(Parser *parser, Call *call, const MusterFunctionInfo *function,
                            MusterName *names)
{
    if (parser_accept(parser, ")"))
        return true;

    do {
        uint32_t i = call->count++;

        call->arguments[i] = names && i < count_names(function)
                                 ? parse_name_argument(parser, function->names[i], &names[i])
                                 : parse_expression(parser);
    } while (call->count < MAX_ARGUMENTS && parser_accept(parser, ","));
    return parser_expect(parser, ")") && !parser->error;
}

static Node fail_argument_count(Parser *parser, const Token *name, const char *parameters)
{
    uint32_t wanted = (uint32_t)strlen(parameters);

    if (strchr(parameters, 's'))
        return parser_fail(parser, FORMULA_ERROR_TYPE, name->start,
                           _("“%s” takes %u or %u arguments."), name->text, wanted - 1, wanted);
    return parser_fail(
        parser, FORMULA_ERROR_TYPE, name->start,
        g_dngettext(GETTEXT_PACKAGE, "“%s” takes %u argument.", "“%s” takes %u arguments.", wanted),
        name->text, wanted);
}

/* Puts the entity itself in the place of an argument that may be left out, and is. */
static void supply_self(Parser *parser, const char *parameters, Call *call)
{
    size_t place = strcspn(parameters, "s");

    if (!parameters[place] || call->count + 1 != strlen(parameters))
        return;

    memmove(&call->arguments[place + 1], &call->arguments[place],
            (call->count++ - place) * sizeof(Node));
    call->arguments[place] = node_new(parser, OP_SELF, FORMULA_TARGET, parser->end);
}

static Node parse_plugin_call(Parser *parser, const Token *name, const MusterKind *kind)
{
    const MusterFunctionInfo *function = kind->kind;
    uint32_t name_count = count_names(function);
    MusterName *names =
        name_count > 0 ? arena_array(parser->request->arena, MusterName, name_count) : NULL;
    FormulaName use = {name->start, name->length, MUSTER_REFERS_NOTHING, kind->plugin};
    Call call = {.start = name->start};

    if (!parse_arguments(parser, &call, function, names))
        return NULL;

    supply_self(parser, function->parameters, &call);
    if (call.count != strlen(function->parameters))
        return fail_argument_count(parser, name, function->parameters);
    if (parser->request->names)
        g_array_append_val(parser->request->names, use);

    FormulaType type = function->returns_target ? FORMULA_TARGET : FORMULA_NUMBER;
    MusterFormula *node = node_new(parser, OP_CALL, type, name->start);
    if (node) {
        node->function = function;
        node->names = names;
    }
    return add_arguments(parser, node, &call, function->parameters);
}

static void list_arguments(const char *function, uint32_t place, Names names, GPtrArray *words)
{
    for (uint32_t i = 0; i < names.count; i++) {
        const char *quote =
            g_regex_match_simple("^[^\\W\\d]\\w*$", names.names[i], 0, 0) ? "" : "'";

        g_ptr_array_add(words, g_strdup_printf("%s(%.*s%s%s%s", function, (int)place, ",,,", quote,
                                               names.names[i], quote));
    }
}

void list_name_arguments(const FormulaScope *scope, GPtrArray *words)
{
    g_autoptr(Arena) arena = arena_new();
    const MusterKind *kind;

    list_arguments("count", 0, scope->tags, words);
    for (size_t i = 0; (kind = muster_catalog_get_kind(scope->catalog, FAMILY_FUNCTION, i)); i++) {
        const MusterFunctionInfo *function = kind->kind;

        for (uint32_t place = 0; place < count_names(function); place++)
            list_arguments(kind->id, place, list_names(scope, function->names[place], arena),
                           words);
    }
}

void list_function_names(const FormulaScope *scope, GPtrArray *names)
{
    const MusterKind *kind;

    g_ptr_array_add(names, (void *)"count");
    for (size_t i = 0; i < G_N_ELEMENTS(builtins); i++)
        g_ptr_array_add(names, (void *)builtins[i].name);
    for (size_t i = 0; (kind = muster_catalog_get_kind(scope->catalog, FAMILY_FUNCTION, i)); i++)
        g_ptr_array_add(names, (void *)kind->id);
}

bool formula_can_call(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(builtins); i++) {
        if (g_str_equal(builtins[i].name, name))
            return false;
    }
    return !g_str_equal(name, "count") &&
           g_regex_match_simple("^[^\\W\\d]\\w*(\\.\\w+)?$", name, 0, 0);
}

static Node fail_unknown_function(Parser *parser, const Token *name)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new();

    list_function_names(parser->scope, known);

    Names names = names_new(parser->request->arena, known);
    parser_look_up(parser, name, &names, MUSTER_REFERS_NOTHING, _("is not a function."));
    return NULL;
}

Node parse_call(Parser *parser, const Token *name)
{
    const MusterKind *kind =
        muster_catalog_find_kind(parser->scope->catalog, FAMILY_FUNCTION, name->text);
    Call call = {.start = name->start};

    if (kind)
        return parse_plugin_call(parser, name, kind);
    if (g_str_equal(name->text, "count"))
        return parse_count(parser, name->start);

    for (size_t i = 0; i < G_N_ELEMENTS(builtins); i++) {
        const Builtin *builtin = &builtins[i];

        if (!g_str_equal(builtin->name, name->text))
            continue;
        if (!parse_arguments(parser, &call, NULL, NULL))
            return NULL;
        if (call.count < builtin->least || call.count > builtin->most)
            return parser_fail(parser, FORMULA_ERROR_TYPE, name->start,
                               _("“%s” is used like this: %s."), name->text, builtin->usage);
        return builtin->build(parser, builtin, &call);
    }
    return fail_unknown_function(parser, name);
}
