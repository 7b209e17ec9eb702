/* The entities of one archetype, as columns. Rows are dense, and removing one moves the last into
 * its place. */
#pragma once

#include "content/content.h"
#include "formula/formula.h"
#include "world/attachment.h"
#include "world/column.h"

#include <stdatomic.h>

/* A team as the world stores it: 1 + its number, or 0 for none. A set of them is a bit mask. */
typedef uint8_t Side;
typedef uint64_t Sides;

static inline Side side_of_team(uint32_t team)
{
    return (Side)(team + 1);
}

static inline uint32_t team_of_side(Side side)
{
    return (uint32_t)side - 1;
}

typedef enum EntityFlags {
    ENTITY_DEAD = 1 << 0, /* its row goes at the end of the tick */
    ENTITY_DORMANT = 1 << 1,

    /* A static body that the match has made so, whatever its archetype says. See bodies.h. */
    ENTITY_SOLID = 1 << 2,
    ENTITY_OPAQUE = 1 << 3,
    ENTITY_NOT_SOLID = 1 << 4,
    ENTITY_NOT_OPAQUE = 1 << 5,

    ENTITY_HELD = 1 << 7, /* at the end of a tick: it is dead, and stays among the remains */
} EntityFlags;

/* How far from 1 the length of a heading may be. */
#define HEADING_TOLERANCE 0.01f

typedef struct Grid Grid;

struct Table {
    const Archetype *archetype;
    uint32_t number; /* the archetype's */
    uint32_t count;
    uint32_t capacity;
    GPtrArray *columns;

    MusterEntity *entities;
    MusterVec2 *positions;
    MusterVec2 *previous; /* the positions at the start of the tick */
    MusterVec2 *velocities;
    MusterVec2 *headings;
    Side *sides;
    uint8_t *flags;      /* EntityFlags */
    float **stats;       /* by the archetype's index, then by row */
    Column **stat_rests; /* by the same index; see stats.h */
    bool *stats_vary;    /* likewise; until it is set, every row has the stat's initial value */
    MusterTarget **vars; /* likewise */
    void **block_states; /* by the archetype's blocks; NULL for one without state */

    /* Of a mobile body: what other bodies and the ground left of its velocity on the last tick. */
    MusterVec2 *real_velocities;

    struct StatLimits *limits; /* NULL unless a stat has a range */
    uint32_t confined_count;   /* the rows from here on are new, and may be outside their ranges */

    uint32_t dead_count;            /* rows that wait to be removed */
    uint32_t living[MAX_TEAMS + 1]; /* the other rows, by side */
    uint32_t *peak;                 /* the most that were alive at once */

    /* Whoever changes a position, a velocity or a side sets `is_grid_stale`. */
    Grid *grid;
    atomic_bool is_grid_stale;

    /* The columns of later layers. See attachment.h. */
    void *attached[MOST_ATTACHMENTS];
};

/* To the bit. */
static inline bool table_has_initial_stat(const Table *table, uint32_t index, uint32_t row)
{
    float value = table->stats[index][row];
    float initial = table->archetype->stats[index].initial;

    return value == initial && !signbit(value) == !signbit(initial);
}

/* How fast an entity is really going, whatever it intends. */
static inline MusterVec2 table_real_velocity(const Table *table, uint32_t row)
{
    return (table->real_velocities ? table->real_velocities : table->velocities)[row];
}

/* `pointer` is the address of a typed pointer, which from now on follows the column's values. */
Column *table_add_column(Table *table, const ColumnSpec *spec, void *pointer);

/* New rows have the columns' initial values. Every column may move. */
void table_set_count(Table *table, uint32_t count);
void table_remove_row(Table *table, uint32_t row);

/* Adds a row with the values of a row of `source`, which has all of the table's columns in the same
 * order, among others. Returns the new row. */
uint32_t table_append_copy(Table *table, const Table *source, uint32_t row);

/* Row i takes the state of row order[i]. Scratch columns stay as they are, and `spare` is working
 * memory of TABLE_SPARE_BYTES a row. */
#define TABLE_SPARE_BYTES 16
void table_reorder(Table *table, const uint32_t *order, void *spare);
