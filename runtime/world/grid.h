/* A table's entities sorted by place: by side, then into bands, then into columns. One sort serves
 * both queries and the neighbour pass. Each table has a grid of its own, so that a search for
 * enemies does not wade through a crowd of friends. */
#pragma once

#include "world/world.h"

#include <pthread.h>

/* A sparse table gets larger cells, so that there are never more than this. */
#define GRID_CELLS_PER_ENTITY 2

#define GRID_BYTES_PER_ENTITY                                                                      \
    (2 * sizeof(MusterVec2) + (1 + GRID_CELLS_PER_ENTITY) * sizeof(uint32_t))

struct Grid {
    /* The radius that is searched on every tick, or zero. It is set before there are entities. */
    float usual_radius;

    Box bounds;
    float margin; /* no body reaches further from its centre along an axis */
    Cells cells;
    uint32_t flock_count;
    Side flock_sides[MAX_TEAMS + 1];
    Sides sides;

    /* In sorted order. The dead are there too, so that it does not matter when the sort ran. */
    MusterVec2 *positions;
    MusterVec2 *velocities;
    uint32_t *rows;

    uint32_t *starts;      /* the first member of each cell, and then the number of members */
    uint32_t most_in_cell; /* see Flock */
    uint32_t capacity;
    pthread_mutex_t sorting;
    uint32_t readers; /* queries under way on the only thread, during which it must not move */
};

Grid *grid_new(void);
void grid_free(Grid *grid);

/* Sorts a table's grid if it is stale. Several threads may ask at once, and the first does it. */
void grid_refresh(const World *world, Table *table);
void world_refresh_grids(World *world);

/* Puts a table's rows in the order of its grid, so that neighbours on the map are neighbours in
 * memory. */
void grid_tidy_rows(World *world, Table *table);

/* The starts of one flock's cells. For `flock_count`, just the end of the last. */
static inline const uint32_t *grid_starts(const Grid *grid, uint32_t flock)
{
    return grid->starts + (size_t)flock * grid->cells.bands * grid->cells.columns;
}

static inline Flock grid_flock(const Grid *grid, uint32_t flock)
{
    return (Flock){grid->bounds,    grid->cells,      grid_starts(grid, flock),
                   grid->positions, grid->velocities, grid->most_in_cell};
}
