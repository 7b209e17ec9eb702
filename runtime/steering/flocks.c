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
    const ColumnSpec cells = {"flock.cells", sizeof(uint32_t), .is_scratch = true};
    const ColumnSpec starts = {"flock.starts", FLOCK_CELLS_PER_ENTITY * sizeof(uint32_t),
                               .is_scratch = true};

    table_add_column(table, &members, &flocks->members);
    table_add_column(table, &rows, &flocks->rows);
    table_add_column(table, &cells, &flocks->cells);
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

/* As if all were one flock. */
static void find_cells(Flocks flocks, const MusterVec2 *positions, size_t count,
                       uint32_t *restrict cells)
{
    for (size_t row = 0; row < count; row++)
        cells[row] = flocks_band(&flocks, positions[row].y) * flocks.columns +
                     flocks_column(&flocks, positions[row].x);
}

/* A counting sort, which keeps the order of the rows within a cell. */
static void sort_into_cells(Flocks *flocks, const Table *table)
{
    uint32_t *starts = flocks->starts;
    uint32_t *cells = flocks->cells;
    uint32_t cells_per_flock = flocks->bands * flocks->columns;
    uint32_t cell_count = flocks->count * cells_per_flock;
    uint32_t row_count = table->count;
    uint32_t first_cells[MAX_TEAMS + 1];
    uint32_t total = 0;

    for (uint32_t flock = 0; flock < flocks->count; flock++)
        first_cells[flocks->sides[flock]] = flock * cells_per_flock;
    find_cells(*flocks, table->positions, row_count, cells);
    memset(starts, 0, (cell_count + 1) * sizeof *starts);

    for (uint32_t row = 0; row < row_count; row++) {
        if (table->flags[row] & ENTITY_DEAD)
            continue;
        cells[row] += first_cells[table->sides[row]];
        starts[cells[row]]++;
    }

    for (uint32_t cell = 0; cell <= cell_count; cell++) {
        total += starts[cell];
        starts[cell] = total;
    }

    for (uint32_t row = row_count; row-- > 0;) {
        if (table->flags[row] & ENTITY_DEAD)
            continue;

        uint32_t place = --starts[cells[row]];

        flocks->members[place] = (Member){table->positions[row], table->velocities[row]};
        flocks->rows[place] = row;
    }
    flocks->member_count = total;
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
