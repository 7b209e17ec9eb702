/* The grammar, from the loosest operator to the tightest: or, and, not, comparisons, sums,
 * products, signs, members. */
#include "formula/parser.h"

typedef struct Operator {
    const char *symbol;
    Operation operation;
} Operator;

static const Operator comparisons[] = {
    {"<", OP_LESS},
    {"<=", OP_LESS_EQUAL},
    {">", OP_GREATER},
    {">=", OP_GREATER_EQUAL},
    {"==", OP_EQUAL},
    {"!=", OP_NOT_EQUAL},
    {0},
};
static const Operator sums[] = {{"+", OP_ADD}, {"-", OP_SUBTRACT}, {0}};
static const Operator products[] = {{"*", OP_MULTIPLY}, {"/", OP_DIVIDE}, {"%", OP_MODULO}, {0}};

static const Operator *accept_operator(Parser *parser, const Operator *operators)
{
    for (; operators->symbol; operators++) {
        if (parser_accept(parser, operators->symbol))
            return operators;
    }
    return NULL;
}

static Node parse_nested(Parser *parser, Node (*parse)(Parser *parser))
{
    if (parser->depth > FORMULA_MAX_DEPTH)
        return parser_fail(parser, FORMULA_ERROR_LIMIT, parser->token.start,
                           _("A formula is at most %d levels deep."), FORMULA_MAX_DEPTH);

    parser->depth++;
    Node node = parse(parser);
    parser->depth--;
    return node;
}

static Node parse_primary(Parser *parser)
{
    Token token = parser->token;

    if (parser_accept(parser, "(")) {
        Node inner = parse_expression(parser);
        return parser_expect(parser, ")") ? inner : NULL;
    }
    if (token.kind == TOKEN_END || token.kind == TOKEN_SYMBOL)
        return parser_fail(parser, FORMULA_ERROR_SYNTAX, token.start,
                           _("A number or a name is missing here."));

    parser_take(parser);
    if (token.kind == TOKEN_NUMBER)
        return node_constant(parser, token.number, token.start);
    return parser_accept(parser, "(") ? parse_call(parser, &token) : parse_name(parser, &token);
}

static Node parse_signed(Parser *parser)
{
    uint32_t start = parser->token.start;

    if (parser_accept(parser, "-")) {
        Node operand = node_as(parser, parse_nested(parser, parse_signed), FORMULA_NUMBER);

        if (operand && operand->operation == OP_CONSTANT)
            return node_constant(parser, -operand->constant, start);
        return node_with(parser, node_new(parser, OP_NEGATE, FORMULA_NUMBER, start), operand);
    }

    Node node = parse_primary(parser);
    while (node && parser_accept(parser, "."))
        node = parse_member(parser, node, start);
    return node;
}

static Node parse_chain(Parser *parser, const Operator *operators, Node (*parse)(Parser *parser))
{
    uint32_t start = parser->token.start;
    Node left = parse(parser);

    for (const Operator *next; left && (next = accept_operator(parser, operators));)
        left = node_binary(parser, next->operation, start, left, parse(parser));
    return left;
}

static Node parse_product(Parser *parser)
{
    return parse_chain(parser, products, parse_signed);
}

static Node compare_targets(Parser *parser, Operation operation, uint32_t start, Node left,
                            Node right)
{
    MusterFormula *same = node_new(parser, OP_SAME_TARGET, FORMULA_NUMBER, start);

    same = node_with(parser, same, left);
    same = node_with(parser, same, node_as(parser, right, FORMULA_TARGET));
    if (operation == OP_EQUAL)
        return same;
    return node_with(parser, node_new(parser, OP_NOT, FORMULA_NUMBER, start), same);
}

static Node parse_comparison(Parser *parser)
{
    uint32_t start = parser->token.start;
    Node left = parse_chain(parser, sums, parse_product);
    const Operator *comparison = left ? accept_operator(parser, comparisons) : NULL;

    if (!comparison)
        return left;

    Operation operation = comparison->operation;
    Node right = parse_chain(parser, sums, parse_product);
    uint32_t after = parser->token.start;

    if (accept_operator(parser, comparisons))
        return parser_fail(parser, FORMULA_ERROR_SYNTAX, after,
                           _("Comparisons do not chain. Join them with “and”."));
    if (left->type == FORMULA_TARGET && (operation == OP_EQUAL || operation == OP_NOT_EQUAL))
        return compare_targets(parser, operation, start, left, right);
    return node_binary(parser, operation, start, left, right);
}

static Node parse_not(Parser *parser)
{
    uint32_t start = parser->token.start;

    if (!parser_accept(parser, "not"))
        return parse_comparison(parser);

    Node operand = node_as_condition(parser, parse_nested(parser, parse_not));
    return node_with(parser, node_new(parser, OP_NOT, FORMULA_NUMBER, start), operand);
}

static Node parse_and(Parser *parser)
{
    uint32_t start = parser->token.start;
    Node left = parse_not(parser);

    while (left && parser_accept(parser, "and")) {
        Node right = node_as_condition(parser, parse_not(parser));
        left = node_binary(parser, OP_AND, start, node_as_condition(parser, left), right);
    }
    return left;
}

/* Between two targets, `or` gives the first that exists. */
static Node join_with_or(Parser *parser, uint32_t start, Node left, Node right)
{
    if (right && left->type == FORMULA_TARGET && right->type == FORMULA_TARGET) {
        MusterFormula *node = node_new(parser, OP_OR, FORMULA_TARGET, start);
        return node_with(parser, node_with(parser, node, left), right);
    }
    return node_binary(parser, OP_OR, start, node_as_condition(parser, left),
                       node_as_condition(parser, right));
}

static Node parse_or(Parser *parser)
{
    uint32_t start = parser->token.start;
    Node left = parse_and(parser);

    while (left && parser_accept(parser, "or"))
        left = join_with_or(parser, start, left, parse_and(parser));
    return left;
}

Node parse_expression(Parser *parser)
{
    return parse_nested(parser, parse_or);
}

static Node parse_whole(Parser *parser)
{
    if (strlen(parser->text) > FORMULA_MAX_LENGTH)
        return parser_fail(parser, FORMULA_ERROR_LIMIT, 0, _("A formula is at most %d bytes long."),
                           FORMULA_MAX_LENGTH);

    parser_take(parser);
    if (parser->token.kind == TOKEN_END)
        return NULL;

    Node root = parse_expression(parser);

    if (parser_sees(parser, ","))
        return parser_fail(parser, FORMULA_ERROR_SYNTAX, parser->token.start,
                           _("A comma does not belong here. A fraction is written like 2.5."));
    if (parser->token.kind != TOKEN_END)
        return parser_fail(parser, FORMULA_ERROR_SYNTAX, parser->token.start,
                           _("“%s” does not belong here. Is an operator missing before it?"),
                           parser->token.text);
    if (parser->request->type == FORMULA_CONDITION)
        return node_as_condition(parser, root);
    return parser->request->type == FORMULA_ANY ? root
                                                : node_as(parser, root, parser->request->type);
}

const MusterFormula *formula_compile(const FormulaRequest *request, GError **error)
{
    Parser parser = {
        .request = request,
        .scope = request->scope,
        .text = arena_strdup(request->arena, request->text),
        .words = g_string_chunk_new(256),
    };
    Node root = parse_whole(&parser);

    g_string_chunk_free(parser.words);
    if (!parser.error)
        return root;

    g_propagate_error(error, parser.error);
    return NULL;
}

bool formula_is_same(const MusterFormula *a, const MusterFormula *b)
{
    return a && b ? a->length == b->length && memcmp(a->text, b->text, a->length) == 0 : a == b;
}

bool formula_has(const MusterFormula *formula, Operation operation)
{
    if (!formula)
        return false;

    for (uint32_t i = 0; i < formula->operand_count; i++) {
        if (formula_has(formula->operands[i], operation))
            return true;
    }
    return formula->operation == operation;
}

bool formula_is_random(const MusterFormula *formula)
{
    return formula_has(formula, OP_RANDOM) || formula_has(formula, OP_RANDOM_POINT);
}
