/* What navigation keeps in a table whose entities can be told to travel. */
#pragma once

#include "nav/route.h"

#include <muster/plugin/travel.h>
#include <stdatomic.h>

/* One entity's bookmarks, with the one that was used last first. */
typedef struct Bookmarks {
    uint32_t places[2];
    MusterBookmark marks[2];
} Bookmarks;

typedef struct TravelColumns {
    Route *routes;
    Headway *headways;
    Bookmarks *bookmarks;
    Fare *fares;  /* NULL in a project without fields */
    Tolls *tolls; /* likewise; scratch, of the orders that pay */
    int32_t size; /* of the grid that its bodies use */

    /* Whether any row has been ordered to travel in this tick; hordes mostly have not. */
    atomic_bool has_orders;
} TravelColumns;

extern uint32_t travel_columns_slot;

static inline TravelColumns *travel_columns(const Table *table)
{
    return table->attached[travel_columns_slot];
}

/* NULL for an entity that never travels. */
static inline Headway *headway_of(Found entity)
{
    return travel_columns(entity.table) ? &travel_columns(entity.table)->headways[entity.row]
                                        : NULL;
}

static inline bool is_travelling(Found entity)
{
    return travel_columns(entity.table) && table_orders(entity.table) &&
           table_orders(entity.table)[entity.row].kind == ORDER_TRAVEL;
}
