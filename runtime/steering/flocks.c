#include "steering/flocks.h"

#include <string.h>

#define COLUMNS_PER_BAND_HEIGHT 4

/* A search of the radius then stays within three bands, whatever the rounding. */
#define BAND_HEIGHT_IN_RADII 1.01f

#define CELL_GROWTH 1.125f

void flocks_attach(Flocks *flocks, Table *table)
{
    const ColumnSpec members = {"flock.members", sizeof(Member), .is_scratch = true};
    const ColumnSpec rows = {"flock.rows", sizeof(uint32_t), .is_scratch = true};
    const ColumnSpec starts = {"flock.starts", FLOCK_CELLS_PER_ENTITY * sizeof(uint32_t),
                               .is_scratch = true};

    table_add_column(table, &members, &flocks->members);
    table_add_column(table, &rows, &flocks->rows);
    table_add_column(table, &starts, &flocks->starts);
}

/* Finds the bounds and the sides of the living. */
static void survey(Flocks *flocks, const Table *table)
{
    Box bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    Sides sides = 0;

    for (uint32_t row = 0; row < table->count; row++) {
        if (table->flags[row] & ENTITY_DEAD)
            continue;
        bounds = box_around(bounds, table->positions[row]);
        sides |= (Sides)1 << table->sides[row];
    }

    flocks->bounds = bounds;
    flocks->count = 0;
    for (Side side = 0; sides; side++, sides >>= 1) {
        if (sides & 1)
            flocks->sides[flocks->count++] = side;
    }
}

/* Cells grow, first in width and then both ways, until each flock has at most `most`. */
static void choose_cells(Flocks *flocks, float radius, uint32_t most)
{
    MusterVec2 extent = muster_sub(flocks->bounds.high, flocks->bounds.low);
    float height = radius * BAND_HEIGHT_IN_RADII;
    float width = height / COLUMNS_PER_BAND_HEIGHT;

    while ((double)floorf(extent.x / width + 1) * floorf(extent.y / height + 1) > most) {
        width *= CELL_GROWTH;
        height = muster_max(height, width);
    }

    flocks->cells_per_tile = muster_vec2(1 / width, 1 / height);
    flocks->columns = (uint32_t)(extent.x / width + 1);
    flocks->bands = (uint32_t)(extent.y / height + 1);
}

static inline uint32_t cell_at(const Flocks *flocks, MusterVec2 position)
{
    return flocks_band(flocks, position.y) * flocks->columns + flocks_column(flocks, position.x);
}

/* A counting sort, which keeps the order of the rows within a cell. */
static void sort_into_cells(Flocks *sorted, const Table *table)
{
    /* The copy cannot be written through `starts`, so it stays in registers. */
    const Flocks flocks = *sorted;
    uint32_t *starts = flocks.starts;
    uint32_t cells = flocks.bands * flocks.columns;
    uint32_t first_cells[MAX_TEAMS + 1];
    uint32_t total = 0;

    for (uint32_t flock = 0; flock < flocks.count; flock++)
        first_cells[flocks.sides[flock]] = flock * cells;
    memset(starts, 0, (flocks.count * cells + 1) * sizeof *starts);

    for (uint32_t row = 0; row < table->count; row++) {
        if (!(table->flags[row] & ENTITY_DEAD))
            starts[first_cells[table->sides[row]] + cell_at(&flocks, table->positions[row])]++;
    }

    for (uint32_t cell = 0; cell <= flocks.count * cells; cell++) {
        total += starts[cell];
        starts[cell] = total;
    }

    for (uint32_t row = table->count; row-- > 0;) {
        if (table->flags[row] & ENTITY_DEAD)
            continue;

        MusterVec2 position = table->positions[row];
        uint32_t place = --starts[first_cells[table->sides[row]] + cell_at(&flocks, position)];

        flocks.members[place] = (Member){position, table->velocities[row]};
        flocks.rows[place] = row;
    }
    sorted->member_count = total;
}

void flocks_sort(Flocks *flocks, const Table *table, float radius)
{
    flocks->member_count = 0;
    survey(flocks, table);
    if (flocks->count == 0)
        return;

    choose_cells(flocks, radius, (FLOCK_CELLS_PER_ENTITY * table->count - 1) / flocks->count);
    sort_into_cells(flocks, table);
}
