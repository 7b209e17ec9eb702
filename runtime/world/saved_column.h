/* Reads one column of a snapshot. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* Name, value size, revision, initial value, the names that values stand for, and the values. */
#define COLUMN_TYPE "(sutayasay)"

/* A column as it was saved. It borrows from the snapshot. */
typedef struct SavedColumn {
    const char *name;
    guint32 size;
    guint64 revision;
    const uint8_t *initial; /* NULL for zeros */
    const char **names;     /* ends with NULL */
    gsize name_count;
    const uint8_t *data;
    gsize data_size;
    size_t count;
} SavedColumn;

SavedColumn saved_column_read(GVariant *variant);
void saved_column_clear(SavedColumn *saved);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SavedColumn, saved_column_clear)
