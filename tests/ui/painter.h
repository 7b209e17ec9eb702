/* Works the Map workspace by cells, on the empty template with two archetypes added: the unit
 * "Sheep" and the resource "Berries". Its tileset has grass at 0 to 2, dirt at 3 and water at 4. */
#pragma once

#include "editor/canvas/canvas.h"
#include "editor/map/workspace.h"
#include "ui/driver.h"

#define MAP "maps.main"
#define NO_TILE MUSTER_NONE

enum {
    TILE_DIRT = 3,
    TILE_WATER = 4
};

Driver *painter_new(void);

/* Without the archetypes. */
Driver *painter_new_empty(void);

/* On another template, as it is. */
Driver *painter_new_from(const char *template_id);

MapCanvas *painter_get_canvas(Driver *driver);

void painter_move(Driver *driver, int x, int y);
void painter_click(Driver *driver, int x, int y, guint button);
void painter_drag(Driver *driver, Cell from, Cell to, guint button);

/* Drags over the first row of the tile palette. */
void painter_choose_tiles(int first, int last);

/* Opens a menu of the tool bar, and activates the item or button with this label. */
void painter_choose_from_menu(const char *menu, const char *label);

/* The number of the tile in the ground layer of the open map, or NO_TILE. */
uint32_t painter_get_tile(Driver *driver, int x, int y);

const MusterValue *painter_get(Driver *driver, const char *path);
size_t painter_count(Driver *driver, const char *path);

#define assert_tile(driver, x, y, number)                                                          \
    g_assert_cmpuint(painter_get_tile(driver, x, y), ==, number)
