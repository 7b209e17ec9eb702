/* A named array of pointer-free values. All the state of a match is in columns, so hashing,
 * snapshots, saved games and live edits need to know nothing of what the values mean.
 *
 * A value has no padding, and its initial bytes are a valid state at any time. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* What is pointed to must outlive the column, except for `name`. */
typedef struct ColumnSpec {
    const char *name;
    uint32_t size; /* of one value */

    /* NULL for zeros. When an edit changes it, values that equal the old one follow. */
    const void *initial;

    /* Values saved under another revision or size are dropped, not carried over. */
    uint64_t revision;

    /* Its values have grown at their end, so smaller ones are carried over too, ending in zeros. */
    bool grows;

    /* For a uint8_t or uint16_t that is 1 + an index into these names, or 0 for none. It is
     * carried over by name. */
    const char *const *names;
    uint32_t name_count;

    /* Working memory with a value for each row. It is not state: it is neither hashed nor saved. */
    bool is_scratch;

    /* Of a table. Its values are zero and take no memory, `data` being NULL, until column_wake. */
    bool is_lazy;

    /* Of a store's one value. It is words that mostly repeat, so a snapshot packs it. */
    bool is_sparse;
} ColumnSpec;

typedef struct Column {
    ColumnSpec spec;
    uint8_t *data;
    void *pointer; /* the address of a typed pointer that follows `data`, or NULL */
} Column;

Column *column_new(const ColumnSpec *spec, void *pointer);
void column_free(Column *column);

/* Keeps the values that fit. */
void column_set_capacity(Column *column, size_t capacity);

/* Gives a lazy column its memory, unless it has that. */
void column_wake(Column *column, size_t capacity);

/* Gives `count` values their initial bytes. */
void column_reset(Column *column, size_t first, size_t count);

/* A column that belongs to no table: one value, or a list of them. */
typedef struct Store {
    Column *column;
    size_t count;
    size_t capacity;
    bool is_list;    /* its count is part of the state */
    bool is_dynamic; /* made while the match ran, so restoring makes it too */
} Store;

/* Makes room for this many. The values may move. */
void store_reserve(Store *store, size_t capacity);

/* Gives back the room beyond this many, as far as it is unused. The values may move. */
void store_shrink(Store *store, size_t capacity);

/* New values have their initial bytes. The values may move. */
void store_set_count(Store *store, size_t count);

/* Adds one value to a list, and returns it. */
void *store_append(Store *store);

#define store_items(Type, store) ((Type *)(void *)(store)->column->data)
