#include "project/map/paintings.h"

#include "project/map/document.h"

#include <muster/tools/tiles.h>

const MusterValue *painting_find(const MusterValue *map, const char *field)
{
    return muster_value_get_member(muster_value_get_member(map, "fields"), field);
}

static const MusterTiles *get_cells(const MusterValue *painting)
{
    return muster_value_get_tiles(muster_value_get_member(painting, "cells"));
}

static MusterTiles *dup_fitted_cells(const MusterValue *painting, CellRect box, Cell shift)
{
    const MusterTiles *cells = get_cells(painting);

    if (!cells)
        return muster_tiles_new(box.width, box.height);
    if (shift.x == 0 && shift.y == 0 && (int)muster_tiles_get_width(cells) == box.width &&
        (int)muster_tiles_get_height(cells) == box.height)
        return muster_tiles_ref(cells);
    return muster_tiles_resize(cells, box.width, box.height, shift.x, shift.y);
}

/* A painting with no cells left goes, and with the last one the map's list of them. */
static void put_painting(MusterValue **map, const char *field, const MusterValue *values,
                         const MusterTiles *cells)
{
    g_autofree char *path = muster_path_join("fields", field);
    MusterValue *painting = NULL;

    if (muster_tiles_count(cells) > 0) {
        painting = muster_value_new_map();
        value_put(&painting, "values", muster_value_ref(values));
        value_put(&painting, "cells", muster_value_new_tiles(cells));
    }
    value_put(map, path, painting);
    if (muster_value_get_count(muster_value_get_member(*map, "fields")) == 0)
        value_put(map, "fields", NULL);
}

/* The cell that stands for a value, which is added to the list unless it is there. */
static MusterCell list_value(MusterValue **values, double value)
{
    MusterBuilder *longer = muster_builder_new_list();
    size_t count = muster_value_get_count(*values);

    for (size_t i = 0; i < count; i++) {
        const MusterValue *item = muster_value_get_item(*values, i);

        if (muster_value_get_number(item, 0) == value) {
            muster_builder_free(longer);
            return muster_cell_make(0, (uint32_t)i);
        }
        muster_builder_add(longer, muster_value_ref(item));
    }
    muster_builder_add(longer, muster_value_new_number(value));
    muster_value_unref(*values);
    *values = muster_builder_finish(longer);
    return muster_cell_make(0, (uint32_t)count);
}

MusterValue *painting_paint(const MusterValue *map, const char *field, const CellSet *cells,
                            double value)
{
    const MusterValue *painting = painting_find(map, field);
    g_autoptr(MusterValue) values = muster_value_ref(muster_value_get_member(painting, "values"));
    g_autoptr(MusterTiles) before = dup_fitted_cells(painting, map_get_box(map), (Cell){0});
    MusterTilesDraft *draft = muster_tiles_draft_new(before);
    MusterCell painted = value != 0 ? list_value(&values, value) : MUSTER_CELL_EMPTY;
    MusterValue *changed = muster_value_ref(map);
    CellIter iter = {cells};

    for (Cell cell; cell_iter_next(&iter, &cell);)
        muster_tiles_draft_set(draft, cell.x, cell.y, painted);

    g_autoptr(MusterTiles) after = muster_tiles_draft_finish(draft);

    if (!muster_tiles_equal(before, after))
        put_painting(&changed, field, values, after);
    return changed;
}

static double look_up(const MusterValue *values, MusterCell cell)
{
    return cell == MUSTER_CELL_EMPTY
               ? 0
               : muster_value_get_number(
                     muster_value_get_item(values, muster_cell_get_number(cell)), 0);
}

double painting_get_value(const MusterValue *painting, Cell cell)
{
    const MusterTiles *cells = get_cells(painting);

    return cells ? look_up(muster_value_get_member(painting, "values"),
                           muster_tiles_get(cells, cell.x, cell.y))
                 : 0;
}

MusterFieldCopy *painting_dup_values(const MusterValue *painting, CellRect box)
{
    const MusterTiles *cells = get_cells(painting);
    const MusterValue *values = muster_value_get_member(painting, "values");
    MusterFieldCopy *copy =
        muster_field_copy_new((MusterCellBox){box.x, box.y, box.x + box.width, box.y + box.height});

    for (int y = 0; cells && y < box.height; y++) {
        for (int x = 0; x < box.width; x++)
            copy->values[y * box.width + x] =
                (float)look_up(values, muster_tiles_get(cells, box.x + x, box.y + y));
    }
    return copy;
}

void paintings_refit(MusterValue **map, Cell shift)
{
    g_autoptr(MusterValue) paintings = muster_value_ref(muster_value_get_member(*map, "fields"));
    const char *field;

    for (size_t i = 0; (field = muster_value_get_key(paintings, i)); i++) {
        const MusterValue *painting = muster_value_get_item(paintings, i);
        g_autoptr(MusterTiles) cells = dup_fitted_cells(painting, map_get_box(*map), shift);

        /* Rows with a mistake stay as they are, to be mended. */
        if (get_cells(painting))
            put_painting(map, field, muster_value_get_member(painting, "values"), cells);
    }
}
