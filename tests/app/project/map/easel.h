/* A small project in memory with the map tools on it. Layers are written and compared as pictures:
 * rows between spaces, in which `.` is empty and a digit is that tile. */
#pragma once

#include "project/map/tools.h"
#include "support/scratch.h"

/* The tileset "plain" has the solid tile 9. The archetypes are "walker", "hut" (2 x 2) and the
 * resource "ore", and the first team is "blue". */
typedef struct Easel {
    MusterSource *source;
    MapTools *tools;
    const char *map;
    ToolKeys keys;
    int edit_count;
    char *refusal;
} Easel;

/* The map "field" has one layer, with this picture. */
Easel *easel_new(const char *picture);
void easel_free(Easel *easel);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Easel, easel_free)

/* Sets any setting of the project from JSON. */
void easel_set(Easel *easel, const char *path, const char *json);
void easel_open(Easel *easel, const char *map);
const MusterValue *easel_get_map(Easel *easel);

void easel_take(Easel *easel, ToolId tool);

/* Chooses a stamp of the tileset "plain" by its picture. */
void easel_choose(Easel *easel, const char *picture);

/* Places are in tiles; the centre of a cell is at a half. */
void easel_move(Easel *easel, float x, float y);
void easel_press(Easel *easel, float x, float y);
void easel_click(Easel *easel, float x, float y);
void easel_drag(Easel *easel, float x, float y, float to_x, float to_y);

char *dup_layer_picture(const MusterValue *map, const char *layer);

/* `#` for the cells of the set, which may be NULL. */
char *dup_cell_picture(const CellSet *cells, int width, int height);

/* The objects of a section as sorted JSON, one a line, without their random ids. */
char *dup_objects(const MusterValue *map, const char *section);

#define assert_text(owned, expected)                                                               \
    do {                                                                                           \
        g_autofree char *text_ = (owned);                                                          \
        g_assert_cmpstr(text_, ==, expected);                                                      \
    } while (0)

#define assert_ground(easel, picture)                                                              \
    assert_text(dup_layer_picture(easel_get_map(easel), "layers.0"), picture)
