#include "project/map/paint.h"

#include "project/map/document.h"
#include "project/map/layers.h"

/* Keeps the choice of a tile apart from the choice of whether there is one. */
#define CHOICE_SALT 0x5bd1e995u

/* The running total of the weights of a stamp's cells. */
static double *sum_weights(const Ink *ink)
{
    int count = ink->stamp->width * ink->stamp->height;
    double *totals = g_new0(double, (size_t)count);
    double total = 0;

    for (int i = 0; i < count; i++) {
        if (ink->stamp->tiles[i] != MUSTER_CELL_EMPTY)
            total += ink->weights ? ink->weights[i] : 1;
        totals[i] = total;
    }
    return totals;
}

static MusterCell scatter_tile(const Ink *ink, const double *totals, Cell cell)
{
    if (cell_random(cell, ink->seed) >= ink->density)
        return MUSTER_CELL_EMPTY;

    int low = 0;
    int high = ink->stamp->width * ink->stamp->height - 1;
    double chosen = cell_random(cell, ink->seed ^ CHOICE_SALT) * totals[high];

    while (low < high) {
        int middle = (low + high) / 2;

        if (totals[middle] > chosen)
            high = middle;
        else
            low = middle + 1;
    }
    return ink->stamp->tiles[low];
}

static void lay_tiles(const Ink *ink, const CellSet *cells, CellRect map, MusterTilesDraft *layer)
{
    g_autofree double *totals = ink->kind == INK_SCATTER ? sum_weights(ink) : NULL;
    Turns turns = symmetry_get_turns(ink->symmetry);

    /* The stroke itself is painted last, so that it wins where one of its mirrored copies overlaps
     * it. */
    for (int copy = turns.count - 1; copy >= 0; copy--) {
        CellIter iter = {cells};

        for (Cell cell; cell_iter_next(&iter, &cell);) {
            MusterCell tile = MUSTER_CELL_EMPTY;

            if (totals)
                tile = scatter_tile(ink, totals, cell);
            else if (ink->kind == INK_PATTERN)
                tile = stamp_get(ink->stamp, cell.x - ink->anchor.x, cell.y - ink->anchor.y);
            if (tile == MUSTER_CELL_EMPTY && ink->kind != INK_ERASE)
                continue;

            Cell to = turn_cell(turns.turn[copy], cell, map);
            muster_tiles_draft_set(layer, to.x, to.y, turn_tile(turns.turn[copy], tile));
        }
    }
}

static MusterCell get_cell(void *layer, Cell cell)
{
    return muster_tiles_draft_get(layer, cell.x, cell.y);
}

static void set_cell(void *layer, Cell cell, MusterCell tile)
{
    muster_tiles_draft_set(layer, cell.x, cell.y, tile);
}

static void lay_terrain(const Ink *ink, const CellSet *cells, CellRect map, MusterTilesDraft *layer)
{
    g_autoptr(CellSet) spread = symmetry_spread(ink->symmetry, cells, map);
    g_autoptr(TerrainPainter) painter = terrain_painter_new();
    TerrainBrush brush = {
        .set = ink->terrain_set,
        .slot = muster_cell_get_slot(ink->stamp->tiles[0]),
        .terrain = ink->terrain,
        .seed = ink->seed,
    };

    terrain_paint(painter, &brush, spread, &(TerrainCanvas){map, get_cell, set_cell, layer});
}

MusterValue *paint_cells(const MusterValue *map, const char *layer, const Ink *ink,
                         const CellSet *cells)
{
    g_autoptr(Stamp) fitted = NULL;
    Ink fitted_ink = *ink;

    if (ink->kind != INK_ERASE) {
        fitted = stamp_fitted(ink->stamp, map_get_tilesets(map));
        if (!fitted)
            return NULL;
        fitted_ink.stamp = fitted;
    }

    g_autoptr(MusterTiles) before = layer_dup_tiles(map, layer);
    MusterTilesDraft *draft = muster_tiles_draft_new(before);

    if (ink->kind == INK_TERRAIN)
        lay_terrain(&fitted_ink, cells, map_get_box(map), draft);
    else
        lay_tiles(&fitted_ink, cells, map_get_box(map), draft);

    g_autoptr(MusterTiles) after = muster_tiles_draft_finish(draft);
    if (muster_tiles_equal(before, after))
        return muster_value_ref(map);

    g_autoptr(MusterValue) painted = layer_with_tiles(map, layer, after);
    return fitted ? muster_value_with_member(painted, "tilesets", fitted->tilesets)
                  : g_steal_pointer(&painted);
}
