#include "formula/parser.h"

/* Facts are written into the formulas that use them, and these bound the work and the stack that
 * evaluating the result can take. */
enum {
    MAX_WEIGHT = 20000,
    MAX_HEIGHT = 4 * FORMULA_MAX_DEPTH,
};

MusterFormula *node_new(Parser *parser, Operation operation, FormulaType type, uint32_t start)
{
    if (parser->error)
        return NULL;

    MusterFormula *node = arena_array(parser->request->arena, MusterFormula, 1);

    node->operation = operation;
    node->type = type;
    node->text = parser->text + start;
    node->length = parser->end > start ? parser->end - start : 0;
    node->weight = 1;
    return node;
}

Node node_indexed(Parser *parser, Operation operation, FormulaType type, uint32_t start,
                  uint32_t index)
{
    MusterFormula *node = node_new(parser, operation, type, start);

    if (node)
        node->index = index;
    return node;
}

Node node_constant(Parser *parser, float value, uint32_t start)
{
    MusterFormula *node = node_new(parser, OP_CONSTANT, FORMULA_NUMBER, start);

    if (node)
        node->constant = value;
    return node;
}

static uint32_t node_start(const Parser *parser, Node node)
{
    return (uint32_t)(node->text - parser->text);
}

MusterFormula *node_with(Parser *parser, MusterFormula *node, Node operand)
{
    if (!node || !operand)
        return NULL;

    /* The left side of a chain such as a + b + c is evaluated in place, and takes no stack. */
    bool is_chained = node->operand_count == 0 && node->operation <= OP_OR;

    node->operands[node->operand_count++] = operand;
    node->weight += operand->weight;
    node->height = MAX(node->height, operand->height + (is_chained ? 0 : 1));
    if (node->weight <= MAX_WEIGHT && node->height <= MAX_HEIGHT)
        return node;

    parser_fail(parser, FORMULA_ERROR_LIMIT, node_start(parser, node),
                _("With its facts written out, the formula has over %d terms or %d levels."),
                MAX_WEIGHT, MAX_HEIGHT);
    return NULL;
}

Node node_binary(Parser *parser, Operation operation, uint32_t start, Node left, Node right)
{
    MusterFormula *node = node_new(parser, operation, FORMULA_NUMBER, start);

    node = node_with(parser, node, node_as(parser, left, FORMULA_NUMBER));
    return node_with(parser, node, node_as(parser, right, FORMULA_NUMBER));
}

Node node_as(Parser *parser, Node node, FormulaType type)
{
    if (!node || node->type == type)
        return node;

    g_autofree char *term = g_strndup(node->text, node->length);

    if (type == FORMULA_TARGET)
        return parser_fail(parser, FORMULA_ERROR_TYPE, node_start(parser, node),
                           _("“%s” is a number, and an entity or a place is needed here."), term);
    return parser_fail(parser, FORMULA_ERROR_TYPE, node_start(parser, node),
                       _("“%s” is an entity or a place, and a number is needed here, such as "
                         "exists(%s) or distance(%s)."),
                       term, term, term);
}

Node node_as_condition(Parser *parser, Node node)
{
    if (!node || node->type == FORMULA_NUMBER)
        return node;

    MusterFormula *exists = node_new(parser, OP_EXISTS, FORMULA_NUMBER, node_start(parser, node));

    if (exists)
        exists->length = node->length;
    return node_with(parser, exists, node);
}
