/* What the parts of the formula compiler share. After the first error, they all return NULL. */
#pragma once

#include "formula/compile.h"

#include <glib/gi18n-lib.h>

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_NUMBER,
    TOKEN_NAME,
    TOKEN_QUOTED_NAME,
    TOKEN_SYMBOL,
} TokenKind;

typedef struct Token {
    TokenKind kind;
    uint32_t start;
    uint32_t length;
    const char *text; /* terminated, and without quotes */
    float number;
} Token;

typedef struct Parser {
    const FormulaRequest *request;
    const FormulaScope *scope;
    const char *text; /* in the request's arena */
    GStringChunk *words;
    Token token;  /* the next one */
    uint32_t end; /* of the last one taken */
    uint32_t depth;
    GError *error;
} Parser;

typedef const MusterFormula *Node;

/* tokens.c */

Token parser_take(Parser *parser);

/* Whether the next token is this symbol or keyword. `accept` then takes it. */
bool parser_sees(const Parser *parser, const char *text);
bool parser_accept(Parser *parser, const char *text);
bool parser_expect(Parser *parser, const char *text);
bool parser_take_name(Parser *parser, Token *name);

/* Records the error, at a byte of the text. Returns NULL. */
Node parser_fail(Parser *parser, FormulaError code, uint32_t at, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* nodes.c. A node's text runs from `start` to the last token taken. */

MusterFormula *node_new(Parser *parser, Operation operation, FormulaType type, uint32_t start);
Node node_indexed(Parser *parser, Operation operation, FormulaType type, uint32_t start,
                  uint32_t index);
Node node_constant(Parser *parser, float value, uint32_t start);

/* Adds an operand and returns the node, or NULL if either is NULL. */
MusterFormula *node_with(Parser *parser, MusterFormula *node, Node operand);

/* An operation on numbers. */
Node node_binary(Parser *parser, Operation operation, uint32_t start, Node left, Node right);

/* The node itself if it has the type. As a condition, a target means that it exists. */
Node node_as(Parser *parser, Node node, FormulaType type);
Node node_as_condition(Parser *parser, Node node);

/* parse.c */

Node parse_expression(Parser *parser);

/* names.c */

Node parse_name(Parser *parser, const Token *name);
Node parse_member(Parser *parser, Node owner, uint32_t start);

/* Notes the name's use and returns its number. If it is not among `names`, it fails with
 * `complaint` and the nearest of them, and returns MUSTER_NONE. */
uint32_t parser_look_up(Parser *parser, const Token *name, const Names *names,
                        MusterReferenceKind kind, const char *complaint);

/* calls.c */

Node parse_call(Parser *parser, const Token *name);
void list_function_names(const FormulaScope *scope, GPtrArray *names);

/* Adds new strings for the names that functions take, each after the start of its call. */
void list_name_arguments(const FormulaScope *scope, GPtrArray *words);
