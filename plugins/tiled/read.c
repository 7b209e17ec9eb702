/* Opens one of Tiled's files. Its content, not its suffix, says whether it is JSON or XML. */
#include "elements.h"

#define SPACE " \t\r\n"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define UTF16_MARK "\xff\xfe"

/* Rewrites each `"data": [1, 2]` as `"data": "1, 2"`, because a JSON parser needs over a hundred
 * bytes for each of a layer's millions of numbers. Line breaks move behind the closing quote, so
 * errors keep their lines. */
static void quote_tile_arrays(char *text)
{
    static const char key[] = "\"data\"";

    for (char *next = text; (next = strstr(next, key)) != NULL;) {
        next += strlen(key);
        next += strspn(next, SPACE);
        if (*next != ':')
            continue;

        char *opening = next + 1 + strspn(next + 1, SPACE);

        if (*opening != '[')
            continue;

        char *closing = opening + 1 + strspn(opening + 1, "0123456789,." SPACE);

        next = closing;
        if (*closing != ']')
            continue;

        char *out = opening;

        *out++ = '"';
        for (const char *in = out; in < closing; in++) {
            if (*in != '\n')
                *out++ = g_ascii_isspace(*in) ? ' ' : *in;
        }
        *out++ = '"';
        memset(out, '\n', (size_t)(closing + 1 - out));
    }
}

/* The path of the first number or truth that is written as text, or NULL. */
static const char *find_quoted(MusterJob *job, const MusterValue *value)
{
    for (size_t i = 0; i < api->get_count(value); i++) {
        const MusterValue *item = api->get_item(value, i);
        const char *key = api->get_key(value, i);

        /* The names of properties are the user's own. */
        if (key != NULL && strstr(key, "propert") != NULL)
            continue;
        if (key != NULL && api->get_type(item) == MUSTER_VALUE_STRING &&
            (g_strv_contains(number_attributes, key) || g_strv_contains(bool_attributes, key)))
            return key;

        const char *within = find_quoted(job, item);

        if (within != NULL)
            return key != NULL ? api->print(job, "%s.%s", key, within)
                               : api->print(job, "%zu.%s", i, within);
    }
    return NULL;
}

static const MusterValue *read_json(MusterJob *job, const char *text, const char **why)
{
    g_autofree char *compact = g_strdup(text);

    quote_tile_arrays(compact);

    const MusterValue *value = api->from_json(job, compact, why);
    const char *quoted = find_quoted(job, value);

    if (quoted == NULL)
        return value;

    *why = api->print(job, api->translate(MUSTER_TEXT("%s: Write this value without quotes.")),
                      quoted);
    return NULL;
}

/* What starts with a comment, or is UTF-16, goes to the JSON reader to be told so. */
static bool is_json(const char *text)
{
    char first = text[strspn(text, BYTE_ORDER_MARK UTF16_MARK SPACE)];

    return first == '{' || first == '/';
}

/* To an XML parser, the markers are only a bad tag. Zero if there are none. */
static long find_conflict_line(const char *text)
{
    long line = 1;

    for (; !g_str_has_prefix(text, "<<<<<<< "); text++, line++) {
        if ((text = strchr(text, '\n')) == NULL)
            return 0;
    }
    return line;
}

const MusterValue *read_tiled_file(MusterJob *job, const char *file, const char *label)
{
    const char *why = NULL;
    size_t size;
    const char *text = api->read_file(job, file, &size, &why);
    const MusterValue *value = NULL;

    if (text == NULL)
        why = api->print(job, "%s.", why);
    else
        value = is_json(text) ? read_json(job, text, &why) : read_xml(job, text, size, &why);

    long conflict = text != NULL && value == NULL ? find_conflict_line(text) : 0;

    if (conflict > 0) {
        why = api->print(job,
                         api->translate(MUSTER_TEXT("Line %ld: These are the conflict markers of a "
                                                    "merge. Resolve the conflict first.")),
                         conflict);
    }
    if (value == NULL && label != NULL)
        api->fail(job, NULL, "%s: %s", label, why);
    else if (value == NULL)
        api->fail(job, NULL, "%s", why);
    return value;
}
