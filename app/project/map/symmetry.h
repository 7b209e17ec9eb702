/* Flips and quarter turns, and the symmetries of a map that are made of them. */
#pragma once

#include <cell_set.h>

#include <muster/cell.h>

/* One of the eight ways to lay a square down, written as a cell's flip bits. */
typedef uint32_t Turn;

#define TURN_NONE 0u
#define TURN_MIRROR_X MUSTER_CELL_FLIP_H
#define TURN_MIRROR_Y MUSTER_CELL_FLIP_V
#define TURN_HALF (MUSTER_CELL_FLIP_H | MUSTER_CELL_FLIP_V)
#define TURN_RIGHT (MUSTER_CELL_FLIP_D | MUSTER_CELL_FLIP_H)
#define TURN_LEFT (MUSTER_CELL_FLIP_D | MUSTER_CELL_FLIP_V)

/* The same tile, flipped so that its picture is turned. An empty cell stays empty. */
MusterCell turn_tile(Turn turn, MusterCell tile);

/* These turn about the centre of `box`. */
MusterVec2 turn_point(Turn turn, MusterVec2 point, CellRect box);
Cell turn_cell(Turn turn, Cell cell, CellRect box);

typedef enum Symmetry {
    SYMMETRY_NONE,
    SYMMETRY_MIRROR_X,
    SYMMETRY_MIRROR_Y,
    SYMMETRY_MIRROR_FOUR,
    SYMMETRY_ROTATE_TWO,
    SYMMETRY_ROTATE_FOUR,
} Symmetry;

enum {
    SYMMETRY_MAX_COPIES = 4
};

/* The first is always TURN_NONE. */
typedef struct Turns {
    int count;
    Turn turn[SYMMETRY_MAX_COPIES];
} Turns;

Turns symmetry_get_turns(Symmetry symmetry);

/* The cells and all their copies that fall on the map. */
CellSet *symmetry_spread(Symmetry symmetry, const CellSet *cells, CellRect map);
