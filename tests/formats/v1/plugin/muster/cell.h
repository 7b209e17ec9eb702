/* One cell of a tile layer, and the limits on a map's size. */
#pragma once

#include <muster/types.h>

/* Bits 0-19 hold the tile's number, bits 20-27 its tileset's slot in the map plus one, and the top
 * three bits the flips. Zero is an empty cell. */
typedef uint32_t MusterCell;

#define MUSTER_CELL_EMPTY 0u
#define MUSTER_CELL_FLIP_H 0x80000000u
#define MUSTER_CELL_FLIP_V 0x40000000u
#define MUSTER_CELL_FLIP_D 0x20000000u /* swaps x and y, before the other two apply */
#define MUSTER_CELL_FLIPS (MUSTER_CELL_FLIP_H | MUSTER_CELL_FLIP_V | MUSTER_CELL_FLIP_D)
#define MUSTER_CELL_SLOT_SHIFT 20

#define MUSTER_MAX_TILE_NUMBER 0xfffffu
#define MUSTER_MAX_TILESETS 255u /* in one map */
#define MUSTER_MAX_MAP_SIDE 4096u
#define MUSTER_MAX_MAP_CELLS (1u << 27) /* over all layers */

/* In a sheet, a tile's number is row * MUSTER_SHEET_STRIDE + column. */
#define MUSTER_SHEET_STRIDE 1000u

static inline MusterCell muster_cell_make(uint32_t slot, uint32_t number)
{
    return (slot + 1) << MUSTER_CELL_SLOT_SHIFT | number;
}

/* MUSTER_NONE for an empty cell. */
static inline uint32_t muster_cell_get_slot(MusterCell cell)
{
    return (cell >> MUSTER_CELL_SLOT_SHIFT & 0xffu) - 1;
}

static inline uint32_t muster_cell_get_number(MusterCell cell)
{
    return cell & MUSTER_MAX_TILE_NUMBER;
}
