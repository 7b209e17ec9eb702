/* The immutable trees that documents are made of, and the setting paths that lead into them.
 *
 * A const result is borrowed, and lives as long as the value it came from. Any other is a new
 * reference. Arguments are borrowed, except by a builder. Any thread may read, ref and unref.
 * Every reader accepts NULL, which means "absent", and a value of another type. */
#pragma once

#include <glib.h>
#include <muster/descriptor.h>
#include <muster/value_type.h>

MUSTER_BEGIN_DECLS

#define MUSTER_MAX_DOCUMENT_SIZE (256u << 20)
#define MUSTER_MAX_DOCUMENT_DEPTH 64u

MusterValue *muster_value_new_null(void);
MusterValue *muster_value_new_bool(bool truth);
MusterValue *muster_value_new_number(double number); /* null unless it is finite */
MusterValue *muster_value_new_float(float number);   /* 0.1f becomes 0.1, not 0.100000001 */
MusterValue *muster_value_new_string(const char *text);
MusterValue *muster_value_new_point(MusterVec2 point);
MusterValue *muster_value_new_colour(MusterColour colour);
MusterValue *muster_value_new_tiles(const MusterTiles *tiles);
MusterValue *muster_value_new_list(void);
MusterValue *muster_value_new_map(void);

/* Both accept NULL. */
MusterValue *muster_value_ref(const MusterValue *value);
void muster_value_unref(MusterValue *value);

/* A builder collects a list or a map. It takes over the values given to it, and skips NULL. */
MusterBuilder *muster_builder_new_list(void);
MusterBuilder *muster_builder_new_map(void);
void muster_builder_add(MusterBuilder *list, MusterValue *item);
void muster_builder_put(MusterBuilder *map, const char *key, MusterValue *item); /* last wins */

/* Frees the builder and returns its value. */
MusterValue *muster_builder_finish(MusterBuilder *builder);
void muster_builder_free(MusterBuilder *builder);

MusterValueType muster_value_get_type(const MusterValue *value);
bool muster_value_get_bool(const MusterValue *value, bool fallback);
double muster_value_get_number(const MusterValue *value, double fallback);
const char *muster_value_get_string(const MusterValue *value, const char *fallback);
MusterVec2 muster_value_get_point(const MusterValue *value, MusterVec2 fallback);
MusterColour muster_value_get_colour(const MusterValue *value, MusterColour fallback);
const MusterTiles *muster_value_get_tiles(const MusterValue *value);

/* The items of a list, or the members of a map in the order of their keys. */
size_t muster_value_get_count(const MusterValue *value);
const MusterValue *muster_value_get_item(const MusterValue *value, size_t index);
const char *muster_value_get_key(const MusterValue *value, size_t index); /* NULL in a list */

/* One step down: by a map's key, which is not escaped, or a list's index in digits. */
const MusterValue *muster_value_get_member(const MusterValue *value, const char *key);

/* Any number of steps down. The empty path is the value itself. */
const MusterValue *muster_value_get(const MusterValue *root, const char *path);

/* These return a changed copy that shares all it can with `root`.
 *
 * `set` makes the maps that are missing on the way, appends when the last key is a list's length,
 * and removes when `value` is NULL. `insert` moves up the later items of a list. Both fail when
 * the path runs through something that has no members, or past the end of a list. Removing what
 * is not there changes nothing. */
MusterValue *muster_value_set(const MusterValue *root, const char *path, const MusterValue *value,
                              GError **error);
MusterValue *muster_value_insert(const MusterValue *root, const char *path,
                                 const MusterValue *value, GError **error);
MusterValue *muster_value_remove(const MusterValue *root, const char *path);

/* `map`, or an empty one if it is not a map, with one member set or, by NULL, removed. */
MusterValue *muster_value_with_member(const MusterValue *map, const char *key,
                                      const MusterValue *member);

bool muster_value_equal(const MusterValue *a, const MusterValue *b);

/* The same on every machine. It is remembered, so after an edit only the changed part is hashed. */
uint64_t muster_value_hash(const MusterValue *value);

/* Reads strict JSON. `length` may be -1. The error's message starts with the line and column. */
MusterValue *muster_value_from_json(const char *text, gssize length, GError **error);

/* One line of JSON. Tiles become a list of rows, which muster_setting_decode turns back. */
char *muster_value_to_json(const MusterValue *value);

/* The same, indented as in a document. */
char *muster_value_to_pretty_json(const MusterValue *value);

/* The shortest text that reads back as the same number, in any locale. Returns `buffer`. */
const char *muster_format_number(char buffer[G_ASCII_DTOSTR_BUF_SIZE], double number);

/* A setting path is keys joined by dots. A dot or backslash in a key has a backslash before it. */
GStrv muster_path_split(const char *path);
char *muster_path_join(const char *path, const char *key);
char *muster_path_join_index(const char *path, size_t index);
void muster_path_append(GString *path, const char *key);

/* All but the last key, and the last key without its escapes. */
char *muster_path_dup_parent(const char *path);
char *muster_path_dup_key(const char *path);

/* Whether `path` is `ancestor` or lies under it. */
bool muster_path_is_within(const char *path, const char *ancestor);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MusterValue, muster_value_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MusterBuilder, muster_builder_free)

MUSTER_END_DECLS
