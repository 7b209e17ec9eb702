/* Lays a map's layers and shapes over each other, to find what blocks each cell. */
#include "content/ground.h"
#include "content/defaults.h"
#include "content/tile_traits.h"

enum {
    /* Beside the MusterCellFlags, while a box is being read: a walkable area has the cell. */
    WALKABLE = 1 << 7,
    MOST_REACH = 256
};

/* A layer's tiles or else one shape, and the flags that it gives the cells under it. */
typedef struct Cover {
    uint8_t flags;
    uint32_t layer;       /* or MUSTER_NONE */
    GArray *figures;      /* NULL for a layer's tiles */
    MusterCellBox bounds; /* of the figures */
} Cover;

/* What a layer and the groups round it do to all that is on it. */
typedef struct Bearing {
    uint8_t flags;
    MusterVec2 offset;
    MusterGridCell shift;
} Bearing;

/* A tile as it lies in a cell, with its flips. */
typedef struct Laid {
    const TileTraits *traits;
    GArray *cells; /* the MusterGridCell, from its own, that its collision shapes block; or NULL */
} Laid;

struct MusterGround {
    const MusterValue *tileset_documents;
    const MusterValue *slots;
    MusterCellBox box;
    MusterVec2 cell_size; /* in pixels */
    int32_t reach;        /* how many cells beyond its own a tile may block */
    bool has_walkable_area;

    GArray *layers;       /* MapLayer */
    Bearing *bearings;    /* by layer */
    GArray *covers;       /* bottom first */
    GHashTable *tilesets; /* TilesetTraits by id */
    GHashTable *laid;     /* Laid by MusterCell */
};

/* The cells that are being read. */
typedef struct Window {
    MusterCellBox box;
    uint8_t *flags;
    uint8_t *costs;
    uint8_t marks; /* what mark_cell adds */
} Window;

static const char *get_text(const MusterValue *owner, const char *key)
{
    return muster_value_get_string(muster_value_get_member(owner, key), "");
}

static bool is_on(const MusterValue *owner, const char *key)
{
    return muster_value_get_bool(muster_value_get_member(owner, key), false);
}

static MusterVec2 get_point(const MusterValue *owner, const char *key)
{
    const float far = 2 * MUSTER_MAX_MAP_SIDE;
    MusterVec2 point =
        muster_value_get_point(muster_value_get_member(owner, key), muster_vec2(0, 0));

    return muster_vec2(muster_clamp(point.x, -far, far), muster_clamp(point.y, -far, far));
}

static int32_t get_whole(const MusterValue *owner, const char *key, double most)
{
    double number = muster_value_get_number(muster_value_get_member(owner, key), 0);

    return (int32_t)CLAMP(number, 0, most);
}

static uint8_t get_own_flags(const MusterValue *owner)
{
    return (is_on(owner, "solid") ? MUSTER_CELL_SOLID : 0) |
           (is_on(owner, "opaque") ? MUSTER_CELL_OPAQUE : 0);
}

static const TilesetTraits *get_tileset(MusterGround *ground, const char *id)
{
    TilesetTraits *traits = g_hash_table_lookup(ground->tilesets, id);

    if (!traits) {
        traits = tileset_traits_new(muster_value_get_member(ground->tileset_documents, id));
        g_hash_table_insert(ground->tilesets, (void *)id, traits);
    }
    return traits;
}

static const TilesetTraits *get_slot(MusterGround *ground, uint32_t slot)
{
    return get_tileset(ground,
                       muster_value_get_string(muster_value_get_item(ground->slots, slot), ""));
}

static GArray *figures_new(void)
{
    GArray *figures = g_array_new(false, false, sizeof(Figure));

    g_array_set_clear_func(figures, figure_clear);
    return figures;
}

static void append_tile_figures(const MusterValue *shape, const TileTraits *tile, GArray *figures)
{
    const char *letters = get_text(shape, "flips");
    uint32_t flips = (strchr(letters, 'h') ? MUSTER_CELL_FLIP_H : 0) |
                     (strchr(letters, 'v') ? MUSTER_CELL_FLIP_V : 0) |
                     (strchr(letters, 'd') ? MUSTER_CELL_FLIP_D : 0);
    double degrees = muster_value_get_number(muster_value_get_member(shape, "rotation"), 0);

    tile_append_figures(tile, flips, get_point(shape, "at"), get_point(shape, "size"),
                        muster_direction(muster_radians((float)fmod(degrees, 360))), figures);
}

/* A shape that is a tile blocks as the tile does: by its collision shapes, or else all over. */
static void add_shape(MusterGround *ground, const MusterValue *shape, uint32_t layer)
{
    uint8_t layer_flags = layer == MUSTER_NONE ? 0 : ground->bearings[layer].flags;
    const TileTraits *tile = NULL;
    Cover cover = {.flags = layer_flags | get_own_flags(shape),
                   .layer = layer,
                   .bounds = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN}};

    if (g_str_equal(get_text(shape, "kind"), "tile")) {
        tile = tileset_traits_get(get_tileset(ground, get_text(shape, "tileset")),
                                  (uint32_t)get_whole(shape, "tile", MUSTER_MAX_TILE_NUMBER));
        cover.flags |= tile->flags;
    }
    if (cover.flags == 0)
        return;

    cover.figures = figures_new();
    if (tile && tile->shapes) {
        append_tile_figures(shape, tile, cover.figures);
    } else {
        Figure figure = figure_of_shape(shape);
        g_array_append_val(cover.figures, figure);
    }

    for (guint i = 0; i < cover.figures->len; i++) {
        MusterCellBox box = figure_get_bounds(&g_array_index(cover.figures, Figure, i));
        MusterCellBox all = cover.bounds;

        cover.bounds = (MusterCellBox){MIN(all.low_x, box.low_x), MIN(all.low_y, box.low_y),
                                       MAX(all.high_x, box.high_x), MAX(all.high_y, box.high_y)};
    }
    g_array_append_val(ground->covers, cover);
}

/* A GPtrArray of shapes for each layer's name. */
static GHashTable *sort_shapes_by_layer(const MusterValue *shapes)
{
    GHashTable *by_layer =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);

    for (size_t i = 0; i < muster_value_get_count(shapes); i++) {
        const MusterValue *shape = muster_value_get_item(shapes, i);
        const char *layer = get_text(shape, "layer");

        if (!g_hash_table_contains(by_layer, layer))
            g_hash_table_insert(by_layer, (void *)layer, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(by_layer, layer), (void *)shape);
    }
    return by_layer;
}

static void add_shapes(MusterGround *ground, const GPtrArray *shapes, uint32_t layer)
{
    for (guint i = 0; shapes && i < shapes->len; i++)
        add_shape(ground, shapes->pdata[i], layer);
}

/* The nearest whole number of cells. Half a cell, as a dual grid is shifted by, is none. */
static int32_t round_shift(float shift)
{
    return (int32_t)copysignf(ceilf(fabsf(shift) - 0.5f), shift);
}

/* The layer takes its own out of `shapes`. */
static void add_layer(MusterGround *ground, uint32_t index, GHashTable *shapes)
{
    const MapLayer *layer = &g_array_index(ground->layers, MapLayer, index);
    Bearing own = layer->parent == MUSTER_NONE ? (Bearing){0} : ground->bearings[layer->parent];

    own.flags |=
        get_own_flags(layer->settings) | (is_on(layer->settings, "walkable_area") ? WALKABLE : 0);
    own.offset = muster_add(own.offset, get_point(layer->settings, "offset"));
    own.shift = (MusterGridCell){round_shift(own.offset.x), round_shift(own.offset.y)};
    ground->bearings[index] = own;
    ground->has_walkable_area |= (own.flags & WALKABLE) != 0;

    if (layer->tiles || layer->is_for_tiles)
        g_array_append_vals(ground->covers, &(Cover){own.flags, index}, 1);
    if (*layer->name && g_str_equal(get_text(layer->settings, "kind"), "objects")) {
        add_shapes(ground, g_hash_table_lookup(shapes, layer->name), index);
        g_hash_table_remove(shapes, layer->name);
    }
}

static void clear_cover(void *cover)
{
    g_clear_pointer(&((Cover *)cover)->figures, g_array_unref);
}

static void free_laid(void *laid)
{
    g_clear_pointer(&((Laid *)laid)->cells, g_array_unref);
    g_free(laid);
}

void ground_set_slots(MusterGround *ground, const MusterValue *slots)
{
    ground->slots = slots;
    g_hash_table_remove_all(ground->laid);
    for (uint32_t slot = 0; slot < muster_value_get_count(ground->slots); slot++) {
        float cells =
            get_slot(ground, slot)->reach / muster_min(ground->cell_size.x, ground->cell_size.y);

        ground->reach = MAX(ground->reach, (int32_t)ceilf(muster_min(cells, MOST_REACH)));
    }
}

MusterGround *muster_ground_new(const MusterSource *source, const MusterValue *map)
{
    g_autoptr(GHashTable) shapes = sort_shapes_by_layer(muster_value_get_member(map, "shapes"));
    MusterGround *ground = g_new(MusterGround, 1);
    GHashTableIter rest;

    *ground = (MusterGround){
        .tileset_documents = muster_value_get_member(muster_source_get_merged(source), "tilesets"),
        .box = {0, 0, get_whole(map, "width", MUSTER_MAX_MAP_SIDE),
                get_whole(map, "height", MUSTER_MAX_MAP_SIDE)},
        .cell_size = settings_get_tile_size(&map_setting, map),
        .layers = map_layers_list(source, map),
        .covers = g_array_new(false, false, sizeof(Cover)),
        .tilesets = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, tileset_traits_free),
        .laid = g_hash_table_new_full(NULL, NULL, NULL, free_laid),
    };
    g_array_set_clear_func(ground->covers, clear_cover);

    ground->bearings = g_new(Bearing, ground->layers->len);
    ground_set_slots(ground, muster_value_get_member(map, "tilesets"));

    /* Shapes on no layer of objects lie on top. They only add flags, so their order is free. */
    for (uint32_t i = 0; i < ground->layers->len; i++)
        add_layer(ground, i, shapes);
    g_hash_table_iter_init(&rest, shapes);
    for (void *on_layer; g_hash_table_iter_next(&rest, NULL, &on_layer);)
        add_shapes(ground, on_layer, MUSTER_NONE);
    return ground;
}

void muster_ground_free(MusterGround *ground)
{
    g_array_unref(ground->covers);
    g_array_unref(ground->layers);
    g_free(ground->bearings);
    g_hash_table_unref(ground->laid);
    g_hash_table_unref(ground->tilesets);
    g_free(ground);
}

MusterCellBox muster_ground_get_box(const MusterGround *ground)
{
    return ground->box;
}

static void collect_cell(int32_t x, int32_t y, void *cells)
{
    MusterGridCell cell = {x, y};

    g_array_append_val((GArray *)cells, cell);
}

/* A tile's picture has its bottom left corner in that of its cell, and a large one extends up and
 * to the right. */
static GArray *list_blocked_cells(const MusterGround *ground, const TilesetTraits *tileset,
                                  const TileTraits *tile, MusterCell cell)
{
    MusterVec2 pixels =
        cell & MUSTER_CELL_FLIP_D ? muster_vec2(tile->size.y, tile->size.x) : tile->size;
    MusterVec2 per_cell = tileset->fills_cells ? pixels : ground->cell_size;
    MusterVec2 size = {pixels.x / per_cell.x, pixels.y / per_cell.y};
    MusterVec2 corner = {tileset->offset.x / per_cell.x,
                         tileset->offset.y / per_cell.y + 1 - size.y};
    MusterCellBox around = {-ground->reach, -ground->reach, ground->reach + 1, ground->reach + 1};
    g_autoptr(GArray) figures = figures_new();
    GArray *cells = g_array_new(false, false, sizeof(MusterGridCell));

    tile_append_figures(tile, cell & MUSTER_CELL_FLIPS, corner, size, muster_vec2(1, 0), figures);
    for (guint i = 0; i < figures->len; i++)
        figure_visit_cells(&g_array_index(figures, Figure, i), around, collect_cell, cells);
    return cells;
}

static const Laid *get_laid(MusterGround *ground, MusterCell cell)
{
    Laid *laid = g_hash_table_lookup(ground->laid, GUINT_TO_POINTER(cell));

    if (!laid) {
        const TilesetTraits *tileset = get_slot(ground, muster_cell_get_slot(cell));

        laid = g_new0(Laid, 1);
        laid->traits = tileset_traits_get(tileset, muster_cell_get_number(cell));
        if (laid->traits->shapes)
            laid->cells = list_blocked_cells(ground, tileset, laid->traits, cell);
        g_hash_table_insert(ground->laid, GUINT_TO_POINTER(cell), laid);
    }
    return laid;
}

/* The cell's place in the window's arrays, or -1 if it is outside. */
static ptrdiff_t locate(const Window *window, int32_t x, int32_t y)
{
    MusterCellBox box = window->box;

    if (x < box.low_x || x >= box.high_x || y < box.low_y || y >= box.high_y)
        return -1;
    return (ptrdiff_t)(y - box.low_y) * (box.high_x - box.low_x) + (x - box.low_x);
}

static void mark_cell(int32_t x, int32_t y, void *data)
{
    Window *window = data;
    ptrdiff_t index = locate(window, x, y);

    if (index >= 0)
        window->flags[index] |= window->marks;
}

static void lay_tile(Window *window, const Laid *laid, uint8_t layer_flags, int32_t x, int32_t y)
{
    const TileTraits *tile = laid->traits;
    ptrdiff_t index = locate(window, x, y);
    uint8_t flags = layer_flags | tile->flags;

    if (index >= 0) {
        if (tile->is_bridge)
            window->flags[index] &= WALKABLE;
        window->flags[index] |= laid->cells ? flags & WALKABLE : flags;
    }
    if (index >= 0 && window->costs)
        window->costs[index] = tile->is_bridge ? tile->cost : MAX(window->costs[index], tile->cost);

    window->marks = flags & (uint8_t)~WALKABLE;
    for (guint i = 0; laid->cells && i < laid->cells->len; i++) {
        MusterGridCell step = g_array_index(laid->cells, MusterGridCell, i);

        mark_cell(x + step.x, y + step.y, window);
    }
}

static void lay_tiles(MusterGround *ground, const Cover *cover, Window *window)
{
    const int32_t side = MUSTER_CHUNK_SIDE;
    const MusterTiles *tiles = g_array_index(ground->layers, MapLayer, cover->layer).tiles;
    MusterGridCell shift = ground_get_shift(ground, cover->layer);
    MusterCellBox cells = {
        MAX(window->box.low_x - shift.x - ground->reach, 0),
        MAX(window->box.low_y - shift.y - ground->reach, 0),
        MIN(window->box.high_x - shift.x + ground->reach, ground->box.high_x),
        MIN(window->box.high_y - shift.y + ground->reach, ground->box.high_y),
    };
    MusterCell last = MUSTER_CELL_EMPTY;
    const Laid *laid = NULL;

    for (int32_t y = cells.low_y; tiles && y < cells.high_y; y++) {
        for (int32_t start = cells.low_x, end = 0; start < cells.high_x; start = end) {
            const MusterCell *chunk = muster_tiles_get_chunk(tiles, start / side, y / side);

            end = MIN((start / side + 1) * side, cells.high_x);
            for (int32_t x = start; chunk && x < end; x++) {
                MusterCell cell = chunk[y % side * side + x % side];

                if (cell == MUSTER_CELL_EMPTY)
                    continue;
                if (cell != last)
                    laid = get_laid(ground, cell);
                last = cell;
                lay_tile(window, laid, cover->flags, x + shift.x, y + shift.y);
            }
        }
    }
}

static void lay_figures(const Cover *cover, Window *window)
{
    if (cover->bounds.low_x >= window->box.high_x || cover->bounds.high_x <= window->box.low_x ||
        cover->bounds.low_y >= window->box.high_y || cover->bounds.high_y <= window->box.low_y)
        return;

    window->marks = cover->flags;
    for (guint i = 0; i < cover->figures->len; i++)
        figure_visit_cells(&g_array_index(cover->figures, Figure, i), window->box, mark_cell,
                           window);
}

void muster_ground_read(MusterGround *ground, MusterCellBox box, uint8_t *flags, uint8_t *costs)
{
    size_t count = (size_t)(box.high_x - box.low_x) * (size_t)(box.high_y - box.low_y);
    Window window = {box, flags, costs};

    memset(flags, 0, count);
    if (costs)
        memset(costs, MUSTER_PLAIN_COST, count);

    for (guint i = 0; i < ground->covers->len; i++) {
        const Cover *cover = &g_array_index(ground->covers, Cover, i);

        if (!map_layers_is_present(ground->layers, cover->layer))
            continue;
        if (cover->figures)
            lay_figures(cover, &window);
        else
            lay_tiles(ground, cover, &window);
    }

    for (size_t i = 0; ground->has_walkable_area && i < count; i++)
        flags[i] =
            flags[i] & WALKABLE ? flags[i] & (uint8_t)~WALKABLE : flags[i] | MUSTER_CELL_SOLID;
}

GArray *ground_get_layers(const MusterGround *ground)
{
    return ground->layers;
}

MusterGridCell ground_get_shift(const MusterGround *ground, uint32_t layer)
{
    return ground->bearings[layer].shift;
}

MusterCellBox ground_widen_by_reach(const MusterGround *ground, MusterCellBox box)
{
    return (MusterCellBox){box.low_x - ground->reach, box.low_y - ground->reach,
                           box.high_x + ground->reach, box.high_y + ground->reach};
}

bool ground_tile_blocks(MusterGround *ground, uint32_t layer, MusterCell tile)
{
    return tile != MUSTER_CELL_EMPTY &&
           (ground->bearings[layer].flags | get_laid(ground, tile)->traits->flags) & ~WALKABLE;
}

static void visit_chunks(const MusterGround *ground, uint32_t layer,
                         void (*visit)(void *data, MusterCellBox box), void *data)
{
    const int32_t side = MUSTER_CHUNK_SIDE;
    const MusterTiles *tiles = g_array_index(ground->layers, MapLayer, layer).tiles;
    MusterGridCell shift = ground_get_shift(ground, layer);

    for (int32_t y = 0; tiles && y < ground->box.high_y; y += side) {
        for (int32_t x = 0; x < ground->box.high_x; x += side) {
            MusterCellBox box = {x + shift.x, y + shift.y, x + shift.x + side, y + shift.y + side};

            if (muster_tiles_get_chunk(tiles, x / side, y / side))
                visit(data, ground_widen_by_reach(ground, box));
        }
    }
}

void ground_visit_layer(const MusterGround *ground, uint32_t layer,
                        void (*visit)(void *data, MusterCellBox box), void *data)
{
    for (guint i = 0; i < ground->covers->len; i++) {
        const Cover *cover = &g_array_index(ground->covers, Cover, i);

        if (cover->layer < layer ||
            cover->layer >= g_array_index(ground->layers, MapLayer, layer).end)
            continue;
        if (cover->figures)
            visit(data, cover->bounds);
        else
            visit_chunks(ground, cover->layer, visit, data);
    }
}
