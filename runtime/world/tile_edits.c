#include "world/tile_edits.h"
#include "base/hash.h"
#include "world/changes.h"
#include "world/targets.h"
#include "world/tile_area.h"
#include "world/tiles.h"

static bool is_given(uint32_t reference)
{
    return reference != 0 && reference != MUSTER_NONE;
}

/* The topmost layer of this name, or MUSTER_NONE. */
static uint32_t find_layer(const Tiles *tiles, uint32_t name, bool needs_tiles)
{
    for (uint32_t i = tiles->layers->len; i-- > 0;) {
        if (tiles->live[i].name == name &&
            (!needs_tiles || tiles_get_layer(tiles, i)->is_for_tiles))
            return i;
    }
    return MUSTER_NONE;
}

/* Empty on a layer that takes no part in the match. */
static MusterCell get_present(const World *world, uint32_t layer, Cell cell)
{
    return map_layers_is_present(tiles_of(world)->layers, layer) ? tiles_get(world, layer, cell)
                                                                 : MUSTER_CELL_EMPTY;
}

/* Whether a cell's content is this tile and of this terrain, as far as they are given. */
static bool is_of_kind(const Tiles *tiles, MusterCell content, uint32_t tile, uint32_t terrain)
{
    if (content == MUSTER_CELL_EMPTY)
        return false;

    uint32_t tileset = tiles_get_tileset(tiles, content);
    uint32_t number = muster_cell_get_number(content);
    const BookTile *known = tile_book_find(&tiles->book, tileset, number);

    if (is_given(terrain) && !(known && known->terrain == terrain))
        return false;
    if (is_given(tile) && tile_is_exact(tile))
        return muster_cell_get_slot(tile) == tileset && muster_cell_get_number(tile) == number;
    return !is_given(tile) || (known && known->name == tile);
}

static bool has_kind(const World *world, Cell cell, uint32_t tile, uint32_t terrain)
{
    const Tiles *tiles = tiles_of(world);

    for (uint32_t i = 0; i < tiles->layers->len; i++) {
        if (is_of_kind(tiles, get_present(world, i, cell), tile, terrain))
            return true;
    }
    return false;
}

bool world_has_tile(MusterContext *context, int32_t x, int32_t y, uint32_t tile)
{
    return is_given(tile) && has_kind(context->world, (Cell){x, y}, tile, 0);
}

bool world_has_terrain(MusterContext *context, int32_t x, int32_t y, uint32_t terrain)
{
    return is_given(terrain) && has_kind(context->world, (Cell){x, y}, 0, terrain);
}

/* The topmost layer that shows a tile in the cell, or MUSTER_NONE. */
static uint32_t find_top_layer(const World *world, Cell cell)
{
    const GArray *layers = tiles_of(world)->layers;

    for (uint32_t i = layers->len; i-- > 0;) {
        if (tiles_get(world, i, cell) != MUSTER_CELL_EMPTY && map_layers_is_shown(layers, i))
            return i;
    }
    return MUSTER_NONE;
}

uint32_t world_get_tile(MusterContext *context, int32_t x, int32_t y, uint32_t layer)
{
    const World *world = context->world;
    const Tiles *tiles = tiles_of(world);
    Cell cell = {x, y};
    uint32_t index = is_given(layer) ? find_layer(tiles, layer, true) : find_top_layer(world, cell);
    MusterCell content = index == MUSTER_NONE ? MUSTER_CELL_EMPTY : tiles_get(world, index, cell);
    uint32_t tileset = tiles_get_tileset(tiles, content);

    if (tileset >= MUSTER_MAX_TILESETS)
        return MUSTER_NONE;
    return muster_cell_make(tileset, muster_cell_get_number(content)) |
           (content & MUSTER_CELL_FLIPS);
}

bool world_has_layer(const World *world, uint32_t layer, bool needs_tiles)
{
    return find_layer(tiles_of(world), layer, needs_tiles) != MUSTER_NONE;
}

bool world_shows_layer(MusterContext *context, uint32_t layer)
{
    const Tiles *tiles = tiles_of(context->world);
    uint32_t index = find_layer(tiles, layer, false);

    return index != MUSTER_NONE && map_layers_is_shown(tiles->layers, index);
}

typedef struct Edit Edit;
struct Edit {
    void (*apply)(World *world, const Edit *edit, const CellSet *cells);
    MusterTileArea area;
    uint32_t layer; /* its index, or MUSTER_NONE */
    uint32_t what;  /* a tile or a terrain */
};

static bool is_choosy(const MusterTileArea *area)
{
    return is_given(area->only_tile) || is_given(area->only_terrain);
}

static const CellSet *list_cells(const World *world, const MusterTileArea *area)
{
    Tiles *tiles = tiles_of(world);
    CellIter iter = {tiles->area};

    cell_set_empty(tiles->area);
    tile_area_add(world, area->target, area->radius, tiles->area);
    if (!is_choosy(area))
        return tiles->area;

    cell_set_empty(tiles->chosen);
    for (Cell cell; cell_iter_next(&iter, &cell);) {
        if (has_kind(world, cell, area->only_tile, area->only_terrain))
            cell_set_add(tiles->chosen, cell);
    }
    return tiles->chosen;
}

static void apply_edit(MusterContext *context, const void *payload)
{
    const Edit *edit = payload;

    edit->apply(context->world, edit, list_cells(context->world, &edit->area));
    tiles_settle(context->world);
}

static bool submit(MusterContext *context, Edit edit, bool needs_layer)
{
    MusterVec2 point;

    edit.layer = find_layer(tiles_of(context->world), edit.area.layer, true);
    if ((edit.layer == MUSTER_NONE && (needs_layer || is_given(edit.area.layer))) ||
        !target_locate(context->world, edit.area.target, muster_vec2(0, 0), &point))
        return false;

    change_submit(context, apply_edit, &edit, sizeof edit);
    return true;
}

/* A cell gets the same variant each time, so painting it again changes nothing. */
static uint32_t get_seed(const World *world)
{
    return (uint32_t)hash_scramble(world->clock->seed);
}

/* The tiles of a name that one tileset has: the first of the map's that has any, or else the first
 * of the project's. */
static const BookTile *list_variants(const Tiles *tiles, uint32_t name, uint32_t *count)
{
    uint32_t named_count = 0;
    const BookTile *named = tile_book_list_named(&tiles->book, name, &named_count);
    uint32_t first = 0;

    for (uint32_t i = 1; i < named_count; i++) {
        if (tiles_find_slot(tiles, named[i].tileset) < tiles_find_slot(tiles, named[first].tileset))
            first = i;
    }
    for (*count = 0;
         first + *count < named_count && named[first + *count].tileset == named[first].tileset;)
        ++*count;
    return named ? &named[first] : NULL;
}

static uint32_t choose_variant(const BookTile *variants, uint32_t count, double chance)
{
    double total = 0;

    for (uint32_t i = 0; i < count; i++)
        total += variants[i].weight;

    double rest = chance * total;
    for (uint32_t i = 0; i < count; i++) {
        rest -= variants[i].weight;
        if (rest < 0)
            return variants[i].number;
    }
    return variants[0].number;
}

static void apply_set(World *world, const Edit *edit, const CellSet *cells)
{
    BookTile exact = {muster_cell_get_slot(edit->what), muster_cell_get_number(edit->what)};
    uint32_t count = 1;
    const BookTile *variants =
        tile_is_exact(edit->what) ? &exact : list_variants(tiles_of(world), edit->what, &count);
    uint32_t slot = variants ? tiles_ensure_slot(world, variants->tileset) : MUSTER_NONE;
    CellIter iter = {cells};

    for (Cell cell; slot != MUSTER_NONE && cell_iter_next(&iter, &cell);) {
        uint32_t number = choose_variant(variants, count, cell_random(cell, get_seed(world)));

        tiles_set(world, edit->layer, cell,
                  muster_cell_make(slot, number) | (edit->what & MUSTER_CELL_FLIPS));
    }
}

bool change_set_tile(MusterContext *context, const MusterTileArea *area, uint32_t tile)
{
    return is_given(tile) && submit(context, (Edit){apply_set, *area, .what = tile}, true);
}

/* The lowest layer that can hold tiles, or MUSTER_NONE. */
static uint32_t find_floor(const Tiles *tiles)
{
    for (uint32_t i = 0; i < tiles->layers->len; i++) {
        if (tiles_get_layer(tiles, i)->is_for_tiles)
            return i;
    }
    return MUSTER_NONE;
}

/* A tile that blocks from a hidden layer stands for the picture that is seen there, so that goes
 * too, unless it is the floor. */
static void clear_obstacles(World *world, Cell cell)
{
    const Tiles *tiles = tiles_of(world);
    uint32_t top = find_top_layer(world, cell);

    for (uint32_t i = 0; i < tiles->layers->len; i++) {
        if (!ground_tile_blocks(world->terrain.ground, i, get_present(world, i, cell)))
            continue;

        tiles_set(world, i, cell, MUSTER_CELL_EMPTY);
        if (!map_layers_is_shown(tiles->layers, i) && top != MUSTER_NONE &&
            top != find_floor(tiles))
            tiles_set(world, top, cell, MUSTER_CELL_EMPTY);
    }
}

static void clear_chosen(World *world, const MusterTileArea *area, Cell cell)
{
    const Tiles *tiles = tiles_of(world);

    for (uint32_t i = 0; i < tiles->layers->len; i++) {
        if (is_of_kind(tiles, get_present(world, i, cell), area->only_tile, area->only_terrain))
            tiles_set(world, i, cell, MUSTER_CELL_EMPTY);
    }
}

static void apply_clear(World *world, const Edit *edit, const CellSet *cells)
{
    CellIter iter = {cells};

    for (Cell cell; cell_iter_next(&iter, &cell);) {
        if (edit->layer != MUSTER_NONE)
            tiles_set(world, edit->layer, cell, MUSTER_CELL_EMPTY);
        else if (is_choosy(&edit->area))
            clear_chosen(world, &edit->area, cell);
        else
            clear_obstacles(world, cell);
    }
}

bool change_clear_tile(MusterContext *context, const MusterTileArea *area)
{
    return submit(context, (Edit){apply_clear, *area}, false);
}

/* A terrain of one set, on the layer where it is painted. */
typedef struct Brushwork {
    World *world;
    uint32_t layer;
    const BookTerrain *terrain;
} Brushwork;

static MusterCell get_painted(void *data, Cell cell)
{
    const Brushwork *work = data;

    return tiles_get(work->world, work->layer, cell);
}

static void set_painted(void *data, Cell cell, MusterCell tile)
{
    const Brushwork *work = data;

    tiles_set(work->world, work->layer, cell, tile);
}

static bool has_set(const Brushwork *work, const CellSet *cells)
{
    CellIter iter = {cells};

    for (Cell cell; cell_iter_next(&iter, &cell);) {
        MusterCell content = get_present(work->world, work->layer, cell);

        if (tiles_get_tileset(tiles_of(work->world), content) == work->terrain->tileset &&
            terrain_set_find_tile(work->terrain->set, muster_cell_get_number(content)))
            return true;
    }
    return false;
}

/* Of the sets that have a terrain of the name, it prefers one that lies in the cells, and then one
 * of the map's tilesets. With no layer, it takes the topmost that has that set, or else the floor.
 */
static Brushwork choose_brushwork(World *world, const Edit *edit, const CellSet *cells)
{
    const Tiles *tiles = tiles_of(world);
    Brushwork best = {world, edit->layer == MUSTER_NONE ? find_floor(tiles) : edit->layer};

    for (guint i = 0; i < tiles->book.terrains->len; i++) {
        const BookTerrain *terrain = &g_array_index(tiles->book.terrains, BookTerrain, i);

        if (terrain->name != edit->what)
            continue;
        for (uint32_t layer = tiles->layers->len; layer-- > 0;) {
            Brushwork work = {world, layer, terrain};

            if ((edit->layer == MUSTER_NONE || edit->layer == layer) && has_set(&work, cells))
                return work;
        }
        if (!best.terrain || tiles_find_slot(tiles, terrain->tileset) <
                                 tiles_find_slot(tiles, best.terrain->tileset))
            best.terrain = terrain;
    }
    return best;
}

static void apply_paint(World *world, const Edit *edit, const CellSet *cells)
{
    Brushwork work = choose_brushwork(world, edit, cells);

    if (!work.terrain || work.layer == MUSTER_NONE)
        return;

    TerrainBrush brush = {work.terrain->set, tiles_ensure_slot(world, work.terrain->tileset),
                          work.terrain->index, get_seed(world)};
    TerrainCanvas canvas = {
        {0, 0, world->terrain.width, world->terrain.height}, get_painted, set_painted, &work};

    if (brush.slot != MUSTER_NONE)
        terrain_paint(tiles_of(world)->painter, &brush, cells, &canvas);
}

bool change_paint_terrain(MusterContext *context, const MusterTileArea *area, uint32_t terrain)
{
    return is_given(terrain) && find_floor(tiles_of(context->world)) != MUSTER_NONE &&
           submit(context, (Edit){apply_paint, *area, .what = terrain}, false);
}

typedef struct Showing {
    uint32_t layer;
    bool is_shown;
} Showing;

static void apply_showing(MusterContext *context, const void *payload)
{
    const Showing *showing = payload;
    const Tiles *tiles = tiles_of(context->world);

    for (uint32_t i = 0; i < tiles->layers->len; i++) {
        if (tiles->live[i].name == showing->layer)
            tiles_show_layer(context->world, i, showing->is_shown);
    }
}

bool change_show_layer(MusterContext *context, uint32_t layer, bool is_shown)
{
    if (!world_has_layer(context->world, layer, false))
        return false;

    change_submit(context, apply_showing, &(Showing){layer, is_shown}, sizeof(Showing));
    return true;
}
