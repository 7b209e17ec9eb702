/* What all of the Tiled plugin shares.
 *
 * Tiled has an XML and a JSON spelling of one model. Both readers produce, and both writers take,
 * a value shaped like the JSON one, which the comments here call "Tiled's". So importing and
 * exporting are each written once. */
#pragma once

#include <glib.h>
#include <muster/plugin.h>

/* Tiled's flip bits are those of a MusterCell. The fourth flag is for hexagonal maps. */
#define GID_MASK 0x0fffffffu

/* A list of names that ends with NULL. */
#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

extern const MusterAuthoring *api;
extern const MusterImportTable *importing;

static inline const MusterValue *member(const MusterValue *map, const char *key)
{
    return api->get_member(map, key);
}

static inline const char *text_of(const MusterValue *map, const char *key, const char *fallback)
{
    return api->get_string(member(map, key), fallback);
}

static inline double number_of(const MusterValue *map, const char *key, double fallback)
{
    return api->get_number(member(map, key), fallback);
}

static inline bool flag_of(const MusterValue *map, const char *key, bool fallback)
{
    return api->get_bool(member(map, key), fallback);
}

static inline bool has_text(const MusterValue *map, const char *key, const char *text)
{
    return g_str_equal(text_of(map, key, ""), text);
}

/* A member as a whole number in 0..UINT32_MAX; anything else is clamped. */
uint32_t count_of(const MusterValue *map, const char *key);

/* The class of a Tiled object or tile. */
const char *class_of(const MusterValue *thing);

/* Whether a member of a Tiled thing says only what holds without it. */
bool is_tiled_default(const char *key, const MusterValue *value);

/* Places are doubles, because a float cannot hold a pixel's fraction far out on a large map. */
typedef struct Point {
    double x;
    double y;
} Point;

Point point_of(const MusterValue *map, const char *key, Point fallback);
Point point_from(const MusterValue *list, Point fallback);
const MusterValue *point_to_value(MusterJob *job, Point point);

/* `start`, moved by `step` turned clockwise. */
Point point_advance(Point start, Point step, double degrees);

/* Drops the noise that scaling and turning leave in the last digits. */
double round_off(double number);

/* These put nothing for empty text, an empty container, or the number `usual`. */
void put_text(MusterJob *job, MusterBuilder *map, const char *key, const char *text);
void put_number(MusterJob *job, MusterBuilder *map, const char *key, double number);
void put_unusual(MusterJob *job, MusterBuilder *map, const char *key, double number, double usual);
void put_filled(MusterBuilder *map, const char *key, const MusterValue *container);
void put_all(MusterBuilder *map, const MusterValue *members);

/* Tiled writes a colour's alpha first. Both give NULL for what is not a colour. */
const MusterValue *colour_from_tiled(MusterJob *job, const char *text);
const MusterValue *colour_to_tiled(MusterJob *job, const MusterValue *colour);

/* Where a tile object's position is within its box, from (0, 0) to (1, 1). */
Point anchor_of(const char *alignment);

/* `name`, as a file that `from` mentions means it. */
const char *resolve_path(MusterJob *job, const char *from, const char *name);

/* ---- properties.c */

/* A Tiled thing's custom properties as a bag. A value is plain if its JSON type tells Tiled's, and
 * otherwise {"type": ..., "value": ...}. */
const MusterValue *properties_to_bag(MusterJob *job, const MusterValue *owner);
const MusterValue *properties_from_bag(MusterJob *job, const MusterValue *bag);

/* A bag's value without that wrapping. */
const MusterValue *property_unwrap(const MusterValue *value);

/* ---- read.c, read_xml.c, read_cells.c. These fail the job and return NULL or false. */

/* A map, tileset or template in either spelling. A layer's `data` is always text. `label` names
 * the file in errors, and is NULL for the map itself. */
const MusterValue *read_tiled_file(MusterJob *job, const char *file, const char *label);

/* NULL with the cause in `why`. */
const MusterValue *read_xml(MusterJob *job, const char *text, size_t size, const char **why);

/* Decodes exactly `count` tile ids from the `data` of `block`, which is `layer` or its chunk. */
bool read_cells(MusterJob *job, const MusterValue *layer, const MusterValue *block, uint32_t *gids,
                size_t count);

/* ---- write_xml.c, write_json.c. A layer's `data` is a grid of tile ids. */

GBytes *write_xml(MusterJob *job, const MusterValue *map);
GBytes *write_json(MusterJob *job, const MusterValue *map);

/* The ids with commas between them, and `row_start` before each row. */
void append_gids(GString *out, const MusterValue *gids, const char *row_start);

/* ---- import_map.c, export_map.c */

void import_map(MusterJob *job, const char *file, const char *id);
void export_map(MusterJob *job, const char *id, const char *file,
                GBytes *(*write)(MusterJob *job, const MusterValue *map));
