/* Turns brush tips, lines, boxes, ellipses and connected areas into cells. Each function adds to a
 * set, and adds nothing outside `bounds`. */
#pragma once

#include <cell_set.h>

typedef struct BrushTip {
    int size; /* cells across */
    bool is_round;
} BrushTip;

/* A hollow box or ellipse has a wall `thickness` cells thick. This thickness fills it. */
enum {
    RASTER_FILLED = 0
};

void raster_box(CellSet *set, CellRect box, int thickness, CellRect bounds);
void raster_ellipse(CellSet *set, CellRect box, int thickness, CellRect bounds);

/* A tip of even size reaches one cell further left and up than right and down. */
void raster_tip(CellSet *set, Cell centre, BrushTip tip, CellRect bounds);

/* The cells from one end to the other, as an array of Cell. With `has_diagonals` false, each shares
 * a side with the next, as a road or a wall needs. */
GArray *raster_path(Cell from, Cell to, bool has_diagonals);

typedef bool (*CellTest)(Cell cell, gconstpointer data);

/* The cells that pass the test and are joined to `start` through their sides. */
CellSet *raster_flood(Cell start, CellTest test, gconstpointer data, CellRect bounds);

/* Every cell that passes the test. */
CellSet *raster_matching(CellTest test, gconstpointer data, CellRect bounds);
