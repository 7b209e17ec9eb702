/* Tiled counts the tiles of a sheet straight through, so its ids depend on the image's width.
 * Muster's numbers are a row and a column. In a collection of images, the two are the same. */
#pragma once

#include "tiled.h"

/* How many tiles fit along a side of `pixels`. As in Tiled, the far margin may be cut short. */
static inline uint32_t sheet_fit(uint32_t pixels, double tile, double margin, double spacing)
{
    double count = (pixels - margin + spacing) / MAX(tile + spacing, 1);

    return (uint32_t)CLAMP(count, 1, MAX(pixels, 1));
}

/* `columns` is zero for a collection. Both give MUSTER_NONE for a tile that has no counterpart. */
static inline uint32_t sheet_number_of_id(uint32_t columns, uint32_t id)
{
    uint64_t number =
        columns > 0 ? (uint64_t)(id / columns) * MUSTER_SHEET_STRIDE + id % columns : id;

    return number <= MUSTER_MAX_TILE_NUMBER ? (uint32_t)number : MUSTER_NONE;
}

static inline uint32_t sheet_id_of_number(uint32_t columns, uint32_t number)
{
    uint32_t column = number % MUSTER_SHEET_STRIDE;

    if (number > MUSTER_MAX_TILE_NUMBER || (columns > 0 && column >= columns))
        return MUSTER_NONE;
    return columns > 0 ? number / MUSTER_SHEET_STRIDE * columns + column : number;
}

/* Beside its roles, these settings of a tile travel as Tiled properties of the same name, so that
 * they can be set in either editor. */
#define TILE_BRIDGE "bridge"
#define TILE_COST "cost"

/* Tiled times an animation's frames in milliseconds. */
#define MILLISECONDS_PER_SECOND 1000.0
