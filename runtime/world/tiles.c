#include "world/tiles.h"

uint32_t tiles_slot;
ATTACHMENT_SLOT(tiles_slot)

enum {
    PATCH_SIDE = 8,
    PATCH_CELLS = PATCH_SIDE * PATCH_SIDE,
};

/* The changes to a square of one layer's own cells. */
typedef struct Patch {
    uint32_t layer;
    uint16_t column; /* in squares */
    uint16_t row;
    uint64_t changed;              /* a bit for each cell */
    MusterCell cells[PATCH_CELLS]; /* empty where nothing has changed */
} Patch;

typedef enum Showing {
    SHOWING_AS_AUTHORED,
    SHOWING_SHOWN,
    SHOWING_HIDDEN,
} Showing;

typedef struct LayerState {
    uint32_t name;
    uint32_t showing;
} LayerState;

static void free_tiles(void *data)
{
    Tiles *tiles = data;

    for (guint i = 0; i < tiles->layers->len; i++) {
        muster_tiles_draft_free(tiles->live[i].draft);
        g_free(tiles->live[i].patch_numbers);
    }
    tile_book_clear(&tiles->book);
    muster_value_unref(tiles->slot_ids);
    muster_value_unref(tiles->document);
    cell_set_free(tiles->touched);
    cell_set_free(tiles->area);
    cell_set_free(tiles->chosen);
    terrain_painter_free(tiles->painter);
}

void tiles_attach(World *world)
{
    Tiles *tiles = arena_array(world->arena, Tiles, 1);
    const MusterValue *ids = muster_value_get_member(world->map->document, "tilesets");
    GArray *layers = ground_get_layers(world->terrain.ground);

    *tiles = (Tiles){
        .patches = world_add_list(world, &(ColumnSpec){"tiles.patches", sizeof(Patch)}),
        .layer_states = world_add_list(world, &(ColumnSpec){"tiles.layers", sizeof(LayerState)}),
        .slot_names = world_add_list(world, &(ColumnSpec){"tiles.tilesets", sizeof(uint32_t)}),
        .layers = layers,
        .live = arena_array(world->arena, LiveLayer, layers->len),
        .slot_count = (uint32_t)MIN(muster_value_get_count(ids), MUSTER_MAX_TILESETS),
        .slot_ids = ids ? muster_value_ref(ids) : muster_value_new_list(),
        .touched = cell_set_new(),
        .area = cell_set_new(),
        .chosen = cell_set_new(),
        .painter = terrain_painter_new(),
    };
    tile_book_init(&tiles->book, world->content);
    for (uint32_t i = 0; i < layers->len; i++) {
        const MapLayer *layer = tiles_get_layer(tiles, i);

        tiles->live[i] =
            (LiveLayer){name_number(layer->name), MUSTER_NONE, layer->tiles, .is_published = true};
    }
    for (uint32_t i = 0; i < tiles->slot_count; i++)
        tiles->slot_tilesets[i] =
            names_find(&world->content->names[MUSTER_REFERS_TILESET],
                       muster_value_get_string(muster_value_get_item(ids, i), ""));

    world->attached[tiles_slot] = tiles;
    world_add_cleanup(world, free_tiles, tiles);
}

/* From the first change on, the state names the layers and tilesets that it has numbers for. */
static void name_numbers(Tiles *tiles)
{
    for (size_t i = tiles->layer_states->count; i < tiles->layers->len; i++)
        *(LayerState *)store_append(tiles->layer_states) = (LayerState){tiles->live[i].name};
    for (size_t i = tiles->slot_names->count; i < tiles->slot_count; i++)
        *(uint32_t *)store_append(tiles->slot_names) =
            name_number(muster_value_get_string(muster_value_get_item(tiles->slot_ids, i), ""));
}

uint32_t tiles_get_tileset(const Tiles *tiles, MusterCell tile)
{
    uint32_t slot = muster_cell_get_slot(tile);

    return slot < tiles->slot_count ? tiles->slot_tilesets[slot] : MUSTER_NONE;
}

uint32_t tiles_find_slot(const Tiles *tiles, uint32_t tileset)
{
    for (uint32_t slot = 0; slot < tiles->slot_count; slot++) {
        if (tiles->slot_tilesets[slot] == tileset)
            return slot;
    }
    return MUSTER_NONE;
}

uint32_t tiles_ensure_slot(World *world, uint32_t tileset)
{
    Tiles *tiles = tiles_of(world);
    uint32_t slot = tiles_find_slot(tiles, tileset);
    const char *name = muster_content_get_name(world->content, MUSTER_REFERS_TILESET, tileset);

    if (slot != MUSTER_NONE || !name || tiles->slot_count == MUSTER_MAX_TILESETS)
        return slot;

    g_autoptr(MusterValue) id = muster_value_new_string(name);
    g_autoptr(MusterValue) before = tiles->slot_ids;
    g_autofree char *place = muster_path_join_index("", tiles->slot_count);

    tiles->slot_ids = muster_value_set(before, place, id, NULL);
    tiles->slot_tilesets[tiles->slot_count++] = tileset;
    ground_set_slots(world->terrain.ground, tiles->slot_ids);
    name_numbers(tiles);
    return tiles->slot_count - 1;
}

static MusterCell read_tile(const MusterTiles *grid, Cell cell)
{
    return grid ? muster_tiles_get(grid, cell.x, cell.y) : MUSTER_CELL_EMPTY;
}

static Cell to_layer(const World *world, uint32_t layer, Cell cell)
{
    MusterGridCell shift = ground_get_shift(world->terrain.ground, layer);

    return cell_offset(cell, -shift.x, -shift.y);
}

MusterCell tiles_get(const World *world, uint32_t layer, Cell cell)
{
    return read_tile(tiles_get_layer(tiles_of(world), layer)->tiles, to_layer(world, layer, cell));
}

static int32_t count_squares(int32_t cells)
{
    return (cells + PATCH_SIDE - 1) / PATCH_SIDE;
}

static void begin_draft(World *world, uint32_t layer)
{
    const Terrain *terrain = &world->terrain;
    Tiles *tiles = tiles_of(world);
    LiveLayer *live = &tiles->live[layer];
    g_autoptr(MusterTiles) blank =
        muster_tiles_new((uint32_t)terrain->width, (uint32_t)terrain->height);

    live->draft = muster_tiles_draft_new(live->authored ? live->authored : blank);
    live->patch_numbers = g_new0(uint32_t, (size_t)count_squares(terrain->width) *
                                               (size_t)count_squares(terrain->height));
    tiles_get_layer(tiles, layer)->tiles = muster_tiles_draft_peek(live->draft);
    name_numbers(tiles);
}

/* NULL for a square that is off the map. */
static Patch *ensure_patch(World *world, uint32_t layer, int32_t column, int32_t row)
{
    Tiles *tiles = tiles_of(world);
    int32_t columns = count_squares(world->terrain.width);

    if (column >= columns || row >= count_squares(world->terrain.height))
        return NULL;
    if (!tiles->live[layer].draft)
        begin_draft(world, layer);

    uint32_t *number = &tiles->live[layer].patch_numbers[row * columns + column];

    if (*number == 0) {
        *(Patch *)store_append(tiles->patches) = (Patch){layer, (uint16_t)column, (uint16_t)row};
        *number = (uint32_t)tiles->patches->count;
    }
    return &store_items(Patch, tiles->patches)[*number - 1];
}

static void set_own_cell(World *world, uint32_t layer, Cell cell, MusterCell tile)
{
    Tiles *tiles = tiles_of(world);
    LiveLayer *live = &tiles->live[layer];

    if (!cell_rect_has((CellRect){0, 0, world->terrain.width, world->terrain.height}, cell) ||
        read_tile(tiles_get_layer(tiles, layer)->tiles, cell) == tile)
        return;

    Patch *patch = ensure_patch(world, layer, cell.x / PATCH_SIDE, cell.y / PATCH_SIDE);
    int place = cell.y % PATCH_SIDE * PATCH_SIDE + cell.x % PATCH_SIDE;
    bool differs = tile != read_tile(live->authored, cell);
    MusterGridCell shift = ground_get_shift(world->terrain.ground, layer);

    patch->changed = (patch->changed & ~((uint64_t)1 << place)) | (uint64_t)differs << place;
    patch->cells[place] = differs ? tile : MUSTER_CELL_EMPTY;
    muster_tiles_draft_set(live->draft, cell.x, cell.y, tile);
    live->is_published = false;
    cell_set_add(tiles->touched, cell_offset(cell, shift.x, shift.y));
    world->serial_work++;
}

void tiles_set(World *world, uint32_t layer, Cell cell, MusterCell tile)
{
    set_own_cell(world, layer, to_layer(world, layer, cell), tile);
}

void tiles_settle(World *world)
{
    CellSet *touched = tiles_of(world)->touched;
    CellRect patch;

    for (unsigned i = 0; cell_set_get_patch(touched, i, &patch); i++) {
        MusterCellBox box = {patch.x, patch.y, patch.x + patch.width, patch.y + patch.height};

        terrain_refresh(&world->terrain, ground_widen_by_reach(world->terrain.ground, box));
    }
    cell_set_empty(touched);
}

static void refresh_box(void *terrain, MusterCellBox box)
{
    terrain_refresh(terrain, box);
}

void tiles_show_layer(World *world, uint32_t index, bool is_shown)
{
    Tiles *tiles = tiles_of(world);
    MapLayer *layer = tiles_get_layer(tiles, index);
    bool was_away = layer->is_away;

    name_numbers(tiles);
    store_items(LayerState, tiles->layer_states)[index].showing =
        is_shown ? SHOWING_SHOWN : SHOWING_HIDDEN;
    tiles->live[index].is_published &= layer->is_visible == is_shown;
    layer->is_visible = is_shown;
    layer->is_away = !is_shown;
    if (layer->is_away != was_away)
        ground_visit_layer(world->terrain.ground, index, refresh_box, &world->terrain);
}

/* Empties a list, and returns what it had. */
static GArray *take_values(Store *store)
{
    GArray *values = g_array_new(false, false, store->column->spec.size);

    g_array_append_vals(values, store->column->data, (guint)store->count);
    store_set_count(store, 0);
    return values;
}

static bool has_number(const GArray *numbers, uint32_t number)
{
    for (guint i = 0; i < numbers->len; i++) {
        if (g_array_index(numbers, uint32_t, i) == number)
            return true;
    }
    return false;
}

/* Gives each saved layer's index now, or MUSTER_NONE. One whose name has gone has been renamed, if
 * a layer that is new stands in its place. */
static uint32_t *match_layers(Tiles *tiles, const GArray *saved)
{
    uint32_t *indices = g_new(uint32_t, saved->len);

    for (guint old = 0; old < saved->len; old++) {
        indices[old] = MUSTER_NONE;
        for (guint i = 0; i < tiles->layers->len && indices[old] == MUSTER_NONE; i++) {
            if (tiles->live[i].name == g_array_index(saved, LayerState, old).name &&
                tiles->live[i].origin == MUSTER_NONE)
                tiles->live[indices[old] = i].origin = old;
        }
    }
    for (guint i = 0; saved->len == tiles->layers->len && i < saved->len; i++) {
        if (indices[i] == MUSTER_NONE && tiles->live[i].origin == MUSTER_NONE)
            tiles->live[indices[i] = i].origin = i;
    }
    return indices;
}

/* The same for one of the saved slots. */
static uint32_t match_slot(World *world, const GArray *saved, uint32_t old)
{
    const Names *ids = &world->content->names[MUSTER_REFERS_TILESET];
    const char *successor =
        muster_value_get_string(muster_value_get_item(tiles_of(world)->slot_ids, old), NULL);

    if (successor && name_number(successor) == g_array_index(saved, uint32_t, old))
        return old;
    for (uint32_t i = 0; i < ids->count; i++) {
        if (name_number(ids->names[i]) == g_array_index(saved, uint32_t, old))
            return tiles_ensure_slot(world, i);
    }
    return successor && !has_number(saved, name_number(successor)) ? old : MUSTER_NONE;
}

static Cell patch_get_cell(const Patch *patch, int place)
{
    return (Cell){patch->column * PATCH_SIDE + place % PATCH_SIDE,
                  patch->row * PATCH_SIDE + place / PATCH_SIDE};
}

static void restore_patch(World *world, const Patch *saved, uint32_t layer, const GArray *slots)
{
    if (layer == MUSTER_NONE || !tiles_get_layer(tiles_of(world), layer)->is_for_tiles ||
        !ensure_patch(world, layer, saved->column, saved->row))
        return;

    for (uint64_t left = saved->changed; left != 0; left &= left - 1) {
        int place = __builtin_ctzll(left);
        MusterCell tile = saved->cells[place];
        uint32_t old = muster_cell_get_slot(tile);
        uint32_t slot = old < slots->len ? g_array_index(slots, uint32_t, old) : MUSTER_NONE;

        if (slot != MUSTER_NONE)
            tile =
                muster_cell_make(slot, muster_cell_get_number(tile)) | (tile & MUSTER_CELL_FLIPS);
        if (slot != MUSTER_NONE || tile == MUSTER_CELL_EMPTY)
            set_own_cell(world, layer, patch_get_cell(saved, place), tile);
    }
}

void tiles_restore(World *world)
{
    Tiles *tiles = tiles_of(world);
    g_autoptr(GArray) patches = take_values(tiles->patches);
    g_autoptr(GArray) states = take_values(tiles->layer_states);
    g_autoptr(GArray) slot_names = take_values(tiles->slot_names);
    g_autoptr(GArray) slots = g_array_new(false, false, sizeof(uint32_t));
    g_autofree uint32_t *layers = match_layers(tiles, states);

    for (uint32_t old = 0; old < MIN(slot_names->len, MUSTER_MAX_TILESETS); old++)
        g_array_append_vals(slots, &(uint32_t){match_slot(world, slot_names, old)}, 1);
    if (states->len > 0)
        name_numbers(tiles);

    for (guint i = 0; i < patches->len; i++) {
        const Patch *patch = &g_array_index(patches, Patch, i);

        restore_patch(world, patch, patch->layer < states->len ? layers[patch->layer] : MUSTER_NONE,
                      slots);
    }
    for (guint old = 0; old < states->len; old++) {
        uint32_t showing = g_array_index(states, LayerState, old).showing;

        if (layers[old] != MUSTER_NONE && showing != SHOWING_AS_AUTHORED)
            tiles_show_layer(world, layers[old], showing == SHOWING_SHOWN);
    }
    tiles_settle(world);
}

static void carry_patch(World *world, const Patch *patch, const MusterTiles *before)
{
    const MusterTiles *after = tiles_of(world)->live[patch->layer].authored;

    for (uint64_t left = before == after ? 0 : patch->changed; left != 0; left &= left - 1) {
        Cell cell = patch_get_cell(patch, __builtin_ctzll(left));

        if (read_tile(before, cell) != read_tile(after, cell))
            set_own_cell(world, patch->layer, cell, read_tile(after, cell));
    }
}

static bool is_authored_visible(const MapLayer *layer)
{
    return muster_value_get_bool(muster_value_get_member(layer->settings, "visible"), true);
}

void tiles_carry(World *world, const World *old)
{
    Tiles *tiles = tiles_of(world);
    const Tiles *before = tiles_of(old);

    for (size_t i = 0; i < tiles->patches->count; i++) {
        const Patch *patch = &store_items(Patch, tiles->patches)[i];

        carry_patch(world, patch, before->live[tiles->live[patch->layer].origin].authored);
    }
    tiles_settle(world);

    for (uint32_t i = 0; i < tiles->layer_states->count; i++) {
        bool is_visible = is_authored_visible(tiles_get_layer(tiles, i));

        if (store_items(LayerState, tiles->layer_states)[i].showing != SHOWING_AS_AUTHORED &&
            is_visible != is_authored_visible(tiles_get_layer(before, tiles->live[i].origin)))
            tiles_show_layer(world, i, is_visible);
    }
}

static void publish(Tiles *tiles, const char *owner, const char *key, MusterValue *value)
{
    g_autoptr(MusterValue) before = tiles->document;
    g_autofree char *path = muster_path_join(owner, key);

    tiles->document = muster_value_set(before, path, value, NULL);
    muster_value_unref(value);
}

static void publish_layer(Tiles *tiles, const MapLayer *layer, const LiveLayer *live)
{
    publish(tiles, layer->path, "visible", muster_value_new_bool(layer->is_visible));
    publish(tiles, "", "tilesets", muster_value_ref(tiles->slot_ids));
    if (live->draft) {
        g_autoptr(MusterTiles) copy =
            muster_tiles_draft_finish(muster_tiles_draft_new(layer->tiles));

        publish(tiles, layer->path, "tiles", muster_value_new_tiles(copy));
    }
}

MusterValue *tiles_dup_map(const World *world)
{
    Tiles *tiles = tiles_of(world);

    for (uint32_t i = 0; i < tiles->layers->len; i++) {
        if (tiles->live[i].is_published)
            continue;
        if (!tiles->document)
            tiles->document = muster_value_ref(world->map->document);
        publish_layer(tiles, tiles_get_layer(tiles, i), &tiles->live[i]);
        tiles->live[i].is_published = true;
    }
    return muster_value_ref(tiles->document);
}
