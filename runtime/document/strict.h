/* The pass that runs before json-glib. That library accepts much that is not JSON, keeps the last
 * of duplicate keys, overflows its stack on deep nesting and knows no line numbers. */
#pragma once

#include <muster/value.h>

typedef struct JsonProblem {
    const char *id; /* for a diagnostic */
    char *message;
    uint32_t line; /* zero if the problem is with the whole text */
    uint32_t column;
    bool is_limit;
} JsonProblem;

void json_problem_clear(JsonProblem *problem);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(JsonProblem, json_problem_clear)

/* The bytes that a byte order mark takes at the start of a text. */
size_t strict_measure_bom(const char *text, size_t length);

/* Whether the text is one JSON value, within the limits, with only one meaning. */
bool strict_check(const char *text, size_t length, JsonProblem *problem);

/* Maps the path of each value in a text that has passed the check to its line. */
GHashTable *strict_index_lines(const char *text, size_t length);

/* The check, and then the value. */
MusterValue *strict_read(const char *text, size_t length, JsonProblem *problem);
