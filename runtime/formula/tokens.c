#include "formula/parser.h"

G_DEFINE_QUARK(muster_formula_error, formula_error)

Node parser_fail(Parser *parser, FormulaError code, uint32_t at, const char *format, ...)
{
    if (parser->error)
        return NULL;

    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_set_error(&parser->error, FORMULA_ERROR, (int)code, _("column %ld: %s"),
                g_utf8_strlen(parser->text, at) + 1, cause);
    return NULL;
}

static bool is_name_byte(char byte)
{
    return g_ascii_isalnum(byte) || byte == '_' || (guchar)byte >= 0x80;
}

static uint32_t measure_symbol(Parser *parser, const char *text, uint32_t start)
{
    static const struct {
        const char *written;
        const char *meant;
    } slips[] = {{"&", "and"}, {"|", "or"}, {"!", "not"}, {"=", "=="}};

    if (strchr("<>=!", text[0]) && text[1] == '=')
        return 2;
    if (strchr("+-*/%(),.<>", text[0]))
        return 1;

    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++) {
        if (g_str_has_prefix(text, slips[i].written))
            parser_fail(parser, FORMULA_ERROR_SYNTAX, start, _("Write “%s” in place of “%s”."),
                        slips[i].meant, slips[i].written);
    }
    parser_fail(parser, FORMULA_ERROR_SYNTAX, start, _("“%c” has no meaning in a formula."),
                text[0]);
    return 1;
}

static void read_number(Parser *parser, const char *text, Token *token)
{
    char *end;

    token->kind = TOKEN_NUMBER;
    token->number = (float)g_ascii_strtod(text, &end);
    token->length = (uint32_t)(end - text);
    if (!isfinite(token->number))
        parser_fail(parser, FORMULA_ERROR_SYNTAX, token->start, _("The number is too large."));
}

static void read_quoted_name(Parser *parser, const char *text, Token *token)
{
    const char *end = strchr(text + 1, '\'');

    if (!end) {
        parser_fail(parser, FORMULA_ERROR_SYNTAX, token->start, _("The quote is not closed."));
        return;
    }
    token->kind = TOKEN_QUOTED_NAME;
    token->length = (uint32_t)(end - text) + 1;
}

/* A name, or that of a function with its plugin's before it, as in “rts.open_way(”. */
static uint32_t measure_name(const char *text)
{
    uint32_t length = 0;

    while (is_name_byte(text[length]))
        length++;
    if (text[length] != '.' || !is_name_byte(text[length + 1]))
        return length;

    uint32_t dotted = length + 1;
    while (is_name_byte(text[dotted]))
        dotted++;
    return text[dotted] == '(' ? dotted : length;
}

static Token read_token(Parser *parser, uint32_t start)
{
    while (g_ascii_isspace(parser->text[start]))
        start++;

    const char *text = parser->text + start;
    Token token = {.kind = TOKEN_END, .start = start};

    if (g_ascii_isdigit(text[0]) || (text[0] == '.' && g_ascii_isdigit(text[1]))) {
        read_number(parser, text, &token);
    } else if (is_name_byte(text[0])) {
        token.kind = TOKEN_NAME;
        token.length = measure_name(text);
    } else if (text[0] == '\'') {
        read_quoted_name(parser, text, &token);
    } else if (text[0] != '\0') {
        token.kind = TOKEN_SYMBOL;
        token.length = measure_symbol(parser, text, start);
    }

    uint32_t quote = token.kind == TOKEN_QUOTED_NAME ? 1 : 0;
    token.text = g_string_chunk_insert_len(parser->words, text + quote, token.length - 2 * quote);
    return token;
}

Token parser_take(Parser *parser)
{
    Token taken = parser->token;

    parser->end = taken.start + taken.length;
    parser->token = read_token(parser, parser->end);
    return taken;
}

bool parser_sees(const Parser *parser, const char *text)
{
    return !parser->error && parser->token.kind != TOKEN_QUOTED_NAME &&
           g_str_equal(parser->token.text, text);
}

bool parser_accept(Parser *parser, const char *text)
{
    if (!parser_sees(parser, text))
        return false;

    parser_take(parser);
    return true;
}

bool parser_expect(Parser *parser, const char *text)
{
    if (parser_accept(parser, text))
        return true;

    parser_fail(parser, FORMULA_ERROR_SYNTAX, parser->token.start, _("“%s” is missing here."),
                text);
    return false;
}

bool parser_take_name(Parser *parser, Token *name)
{
    if (parser->token.kind != TOKEN_NAME && parser->token.kind != TOKEN_QUOTED_NAME) {
        parser_fail(parser, FORMULA_ERROR_SYNTAX, parser->token.start,
                    _("A name is missing here."));
        return false;
    }

    *name = parser_take(parser);
    return true;
}
