/* How a value is stored, and the helpers that this folder's other files build values with. */
#pragma once

#include "document/counter.h"

#include <muster/value.h>

/* A string's bytes, or a container's pointers, follow the struct in the same allocation. Keys are
 * string values, so that copying a map copies no text. */
struct MusterValue {
    RefCount references;
    MusterValueType type;
    KnownHash hash;
    union {
        bool truth;
        double number;
        const char *text;
        MusterTiles *tiles;
        struct {
            size_t count;
            MusterValue **items;
            MusterValue **keys; /* NULL in a list */
        };
    };
};

/* A list or map whose items, and keys, the caller fills in. */
MusterValue *value_new_container(MusterValueType type, size_t count);

bool value_is_container(const MusterValue *value);

/* Whether a list or map has this member. `index` is where it is, or else where it would go, or
 * SIZE_MAX if a list's key is not a number. */
bool value_find(const MusterValue *container, const char *key, size_t *index);

/* The key of a map's member, or a list's index written into `buffer`. */
#define VALUE_INDEX_SIZE 24
const char *value_get_step(const MusterValue *container, size_t index,
                           char buffer[VALUE_INDEX_SIZE]);

/* Returns a new reference to what should replace a member, or NULL to drop it. */
typedef MusterValue *(*ValueRewriter)(const char *key, const MusterValue *member, void *data);

/* A value with each member rewritten. If none changes, it is the same value. */
MusterValue *value_rewrite(const MusterValue *value, ValueRewriter rewriter, void *data);

/* Drops the reference at `slot`, and takes over `value` in its place. */
void value_replace(MusterValue **slot, MusterValue *value);

bool colour_parse(const char *text, MusterColour *colour);
