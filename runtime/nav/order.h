/* What brains ask of bodies. Steps write an order, and travelling and steering carry it out. */
#pragma once

#include "world/world.h"

typedef enum OrderKind {
    ORDER_NONE,
    ORDER_TRAVEL,
    ORDER_DRIVE,
} OrderKind;

/* What an entity's brain asks of its body during this tick. */
typedef struct Order {
    OrderKind kind;

    /* Where to travel: until the box of `half_size` around `goal` is `within` reach. */
    MusterVec2 goal;
    MusterVec2 half_size;
    uint32_t place; /* not 0 if `goal` is the nearest point of this, any part of which will do */
    MusterEntity quarry; /* whose place it is, or none */
    float within;
    float pace;
    bool accepts_nearest; /* as near as it can get counts as there */
    bool pays;            /* its path pays the row's tolls; see tolls.h */

    /* The velocity wanted, as a share of top speed. Travelling fills it in from the path. */
    MusterVec2 direction;

    MusterVec2 facing; /* a unit vector, or zero to face the way it moves */
} Order;

extern uint32_t orders_slot;

/* By row. NULL unless the archetype has a step or a brain that moves. */
static inline Order *table_orders(const Table *table)
{
    return table->attached[orders_slot];
}

/* Adds its column to a world that has no entities yet. */
void orders_attach(World *world);

/* At the start of a tick, since an order lasts for one. */
void orders_clear(World *world);
