#include "view/ground.h"

#include <muster/vector.h>

#include "base/hash.h"
#include "shell/settings.h"

enum {
    MAX_CELL_PIXELS = 1024,
    USUAL_CELL_PIXELS = 32
};

typedef struct Reading {
    Ground *ground;
    Art *art;
    GPtrArray *tile_shapes; /* NULL where one has been taken */
} Reading;

static void clear_layer(void *data)
{
    Layer *layer = data;

    g_clear_pointer(&layer->tiles, muster_tiles_unref);
    g_clear_pointer(&layer->tileset, tileset_unref);
    muster_picture_free(layer->scaled);
}

uint32_t ground_get_layer_depths(const Ground *ground, const Layer *layer)
{
    uint32_t own = 1u << layer->depth;

    return layer->tiles ? own | (ground->tile_depths & ~(own - 1)) : own;
}

static void add_layer(Ground *ground, Layer layer)
{
    MusterVec2 place[] = {layer.offset, layer.size, layer.turn};
    uint64_t traits[] = {layer.tint,
                         layer.cell,
                         layer.depth,
                         layer.tiles != NULL,
                         layer.image ? layer.image->hash : 0,
                         layer.tileset ? tileset_get_hash(layer.tileset) : 0};

    ground->style = hash_add_bytes(ground->style, place, sizeof place);
    ground->style = hash_add_bytes(ground->style, traits, sizeof traits);
    ground->depths |= ground_get_layer_depths(ground, &layer);
    g_array_append_val(ground->layers, layer);
}

static MusterVec2 read_place(const MusterValue *settings, const char *key)
{
    return settings_point(settings, key, -(float)MUSTER_MAX_MAP_SIDE, MUSTER_MAX_MAP_SIDE);
}

static int compare_feet(const void *a, const void *b)
{
    const MusterValue *first = *(const MusterValue *const *)a;
    const MusterValue *second = *(const MusterValue *const *)b;
    float gap = read_place(first, "at").y + read_place(first, "size").y -
                read_place(second, "at").y - read_place(second, "size").y;

    return (gap > 0) - (gap < 0);
}

/* The shapes that are tiles, from the top of the map down. */
static GPtrArray *list_tile_shapes(const MusterValue *shapes)
{
    GPtrArray *found = g_ptr_array_new();

    for (size_t index = 0; index < muster_value_get_count(shapes); index++) {
        if (settings_is(muster_value_get_item(shapes, index), "kind", "tile"))
            g_ptr_array_add(found, (void *)muster_value_get_item(shapes, index));
    }
    g_ptr_array_sort(found, compare_feet);
    return found;
}

static void add_tile_shape(Reading *reading, const MusterValue *shape, Layer layer)
{
    const char *flips = settings_text(shape, "flips");

    layer.tileset = tileset_ref(art_get_tileset(reading->art, settings_text(shape, "tileset")));
    layer.cell = (uint32_t)settings_number(shape, "tile", 0, MUSTER_MAX_TILE_NUMBER) |
                 (strchr(flips, 'h') ? MUSTER_CELL_FLIP_H : 0) |
                 (strchr(flips, 'v') ? MUSTER_CELL_FLIP_V : 0) |
                 (strchr(flips, 'd') ? MUSTER_CELL_FLIP_D : 0);
    layer.depth = MAX(MAX(layer.depth, depth_read(shape)),
                      tileset_get_depth(layer.tileset, muster_cell_get_number(layer.cell)));
    layer.offset = read_place(shape, "at");
    layer.size = read_place(shape, "size");
    layer.turn = muster_direction(muster_radians(settings_number(shape, "rotation", -720, 720)));
    add_layer(reading->ground, layer);
}

/* Takes those on the layer of this name, or with NULL all that are left. */
static void take_tile_shapes(Reading *reading, const char *name, Layer layer, bool shows)
{
    for (guint index = 0; index < reading->tile_shapes->len; index++) {
        const MusterValue *shape = reading->tile_shapes->pdata[index];

        if (!shape || (name && !settings_is(shape, "layer", name)))
            continue;
        if (shows)
            add_tile_shape(reading, shape, layer);
        reading->tile_shapes->pdata[index] = NULL;
    }
}

static void add_contents(Reading *reading, const MusterValue *settings, Layer layer)
{
    const MusterTiles *tiles = muster_value_get_tiles(muster_value_get(settings, "tiles"));
    MusterVec2 cell_size = reading->ground->cell_size;

    if (settings_is(settings, "kind", "image"))
        layer.image = art_get_image(reading->art, settings_text(settings, "image"));
    else if (tiles)
        layer.tiles = muster_tiles_ref(tiles);

    if (layer.image)
        layer.size = muster_vec2((float)layer.image->width / cell_size.x,
                                 (float)layer.image->height / cell_size.y);
    if (layer.tiles || layer.image)
        add_layer(reading->ground, layer);
}

/* A group's offset, tint, depth and visibility apply to all within it. A shape is not shifted: it
 * is drawn where it blocks and where formulas find it. */
static void add_layers(Reading *reading, const MusterValue *layers, Layer group, bool is_visible)
{
    for (size_t index = 0; index < muster_value_get_count(layers); index++) {
        const MusterValue *settings = muster_value_get_item(layers, index);
        const char *name = settings_text(settings, "name");
        bool shows = is_visible && settings_flag(settings, "visible");
        MusterColour tint = colour_fade(settings_colour(settings, "tint"),
                                        settings_number(settings, "opacity", 0, 1));
        Layer layer = {
            .offset = muster_add(group.offset, read_place(settings, "offset")),
            .turn = group.turn,
            .tint = colour_multiply(group.tint, tint),
            .depth = MAX(group.depth, depth_read(settings)),
        };

        if (shows)
            add_contents(reading, settings, layer);
        else
            g_ptr_array_add(reading->ground->hidden, g_strdup(name));

        if (settings_is(settings, "kind", "objects"))
            take_tile_shapes(reading, name, layer, shows);
        add_layers(reading, muster_value_get(settings, "layers"), layer, shows);
    }
}

static void read_layers(Ground *ground, Art *art, const MusterValue *layers,
                        const MusterValue *shapes)
{
    g_autoptr(GPtrArray) tile_shapes = list_tile_shapes(shapes);
    Reading reading = {ground, art, tile_shapes};
    Layer whole = {.turn = {1, 0}, .tint = OPAQUE_WHITE};

    add_layers(&reading, layers, whole, true);
    take_tile_shapes(&reading, NULL, whole, true);
}

static void add_tilesets(Ground *ground, Art *art, const MusterValue *ids)
{
    size_t count = MIN(muster_value_get_count(ids), MUSTER_MAX_TILESETS);

    /* One more tileset than the map lists is added. It has no id, and gives placeholders for the
     * slots that the map lacks. */
    for (size_t slot = 0; slot <= count; slot++) {
        const MusterValue *id = slot < count ? muster_value_get_item(ids, slot) : NULL;
        Tileset *tileset = art_get_tileset(art, muster_value_get_string(id, ""));

        g_ptr_array_add(ground->tilesets, tileset_ref(tileset));
        ground->reach = MAX(ground->reach, tileset_get_reach(tileset, ground->cell_size));
        ground->tile_depths |= tileset_get_depths(tileset);
        ground->is_animated |= tileset_is_animated(tileset);
        ground->style = hash_add(ground->style, tileset_get_hash(tileset));
    }
}

/* Filling in the defaults of its entities and shapes would cost as much as there are of them. */
static MusterValue *read_map(const MusterSource *source, const char *path, const MusterValue *map)
{
    g_autoptr(MusterValue) unpeopled = muster_value_with_member(map, "entities", NULL);
    g_autoptr(MusterValue) bare = muster_value_with_member(unpeopled, "shapes", NULL);

    return settings_fill(source, path, bare);
}

Ground *ground_new(Art *art, const char *id, const MusterValue *changed)
{
    Ground *ground = g_rc_box_new0(Ground);
    g_autofree char *path = muster_path_join("maps", id);
    const MusterValue *map = art->source && !changed
                                 ? muster_value_get(muster_source_get_merged(art->source), path)
                                 : changed;
    g_autoptr(MusterValue) settings = map ? read_map(art->source, path, map) : NULL;

    ground->tilesets = g_ptr_array_new_with_free_func((GDestroyNotify)tileset_unref);
    ground->hidden = g_ptr_array_new_with_free_func(g_free);
    ground->layers = g_array_new(FALSE, FALSE, sizeof(Layer));
    g_array_set_clear_func(ground->layers, clear_layer);
    ground->tile_side = USUAL_CELL_PIXELS;
    if (!settings)
        return ground;

    ground->size.x = settings_number(settings, "width", 0, MUSTER_MAX_MAP_SIDE);
    ground->size.y = settings_number(settings, "height", 0, MUSTER_MAX_MAP_SIDE);
    ground->cell_size = settings_point(settings, "tile_size", 1, MAX_CELL_PIXELS);
    ground->tile_side = (int)muster_max(ground->cell_size.x, ground->cell_size.y);
    ground->background = settings_colour(settings, "background");
    ground->style =
        hash_add_bytes(ground->background, &ground->cell_size, sizeof ground->cell_size);

    add_tilesets(ground, art, muster_value_get(settings, "tilesets"));
    read_layers(ground, art, muster_value_get(settings, "layers"), muster_value_get(map, "shapes"));
    return ground;
}

/* Lists the old and then the new grid of each layer that shows and has one. False if the two groups
 * differ in which those layers are. */
static bool list_grids(const MusterValue *before, const MusterValue *group, GPtrArray *grids)
{
    const MusterValue *layers = muster_value_get_member(group, "layers");

    for (size_t index = 0; index < muster_value_get_count(layers); index++) {
        const MusterValue *old =
            muster_value_get_item(muster_value_get_member(before, "layers"), index);
        const MusterValue *new = muster_value_get_item(layers, index);
        const MusterTiles *old_tiles =
            muster_value_get_tiles(muster_value_get_member(old, "tiles"));
        const MusterTiles *tiles = muster_value_get_tiles(muster_value_get_member(new, "tiles"));
        bool shows = muster_value_get_bool(muster_value_get_member(new, "visible"), true);

        if (shows != muster_value_get_bool(muster_value_get_member(old, "visible"), true) ||
            !tiles != !old_tiles)
            return false;
        if (shows && tiles && !settings_is(new, "kind", "image")) {
            g_ptr_array_add(grids, (void *)old_tiles);
            g_ptr_array_add(grids, (void *)tiles);
        }
        if (shows && !list_grids(old, new, grids))
            return false;
    }
    return true;
}

Ground *ground_new_with_cells(Ground *ground, const MusterValue *before, const MusterValue *map)
{
    g_autoptr(GPtrArray) grids = g_ptr_array_new();

    if (!muster_value_equal(muster_value_get_member(before, "tilesets"),
                            muster_value_get_member(map, "tilesets")) ||
        !list_grids(before, map, grids))
        return NULL;

    Ground *next = g_rc_box_dup(sizeof *ground, ground);
    guint taken = 0;

    g_ptr_array_ref(next->tilesets);
    g_ptr_array_ref(next->hidden);
    next->layers = g_array_copy(ground->layers);
    g_array_set_clear_func(next->layers, clear_layer);
    for (guint index = 0; index < next->layers->len; index++) {
        Layer *layer = &g_array_index(next->layers, Layer, index);

        g_array_index(ground->layers, Layer, index).scaled = NULL;
        if (taken < grids->len && layer->tiles == grids->pdata[taken]) {
            layer->tiles = grids->pdata[taken + 1];
            taken += 2;
        }
        if (layer->tiles)
            muster_tiles_ref(layer->tiles);
        if (layer->tileset)
            tileset_ref(layer->tileset);
    }
    return next;
}

Ground *ground_ref(Ground *ground)
{
    return g_rc_box_acquire(ground);
}

static void clear_ground(void *data)
{
    Ground *ground = data;

    g_ptr_array_unref(ground->tilesets);
    g_ptr_array_unref(ground->hidden);
    g_array_unref(ground->layers);
}

void ground_unref(Ground *ground)
{
    g_rc_box_release_full(ground, clear_ground);
}

bool ground_is_alike(const Ground *a, const Ground *b)
{
    return a->style == b->style && a->layers->len == b->layers->len;
}

Area ground_get_cells(const Ground *ground, const Layer *layer, Resolution resolution, Area area)
{
    double cells = (double)resolution.cells / resolution.pixels;
    double shift_x = round(layer->offset.x * (double)resolution.pixels) / resolution.pixels;
    double shift_y = round(layer->offset.y * (double)resolution.pixels) / resolution.pixels;
    int left = (int)floor(area.x * cells - shift_x) - ground->reach;
    int top = (int)floor(area.y * cells - shift_y) - ground->reach;
    int right = (int)ceil((area.x + area.width) * cells - shift_x) + ground->reach;
    int bottom = (int)ceil((area.y + area.height) * cells - shift_y) + ground->reach;

    return area_intersect((Area){left, top, right - left, bottom - top},
                          (Area){0, 0, MUSTER_MAX_MAP_SIDE, MUSTER_MAX_MAP_SIDE});
}

static bool share_chunks(const MusterTiles *a, const MusterTiles *b, Area cells)
{
    for (uint32_t y = cells.y / MUSTER_CHUNK_SIDE;
         y * MUSTER_CHUNK_SIDE < (uint32_t)(cells.y + cells.height); y++) {
        for (uint32_t x = cells.x / MUSTER_CHUNK_SIDE;
             x * MUSTER_CHUNK_SIDE < (uint32_t)(cells.x + cells.width); x++) {
            if (muster_tiles_get_chunk(a, x, y) != muster_tiles_get_chunk(b, x, y))
                return false;
        }
    }
    return true;
}

bool ground_has_same_tiles(const Ground *a, const Ground *b, Resolution resolution, Area area)
{
    for (guint index = 0; index < a->layers->len; index++) {
        const Layer *layer = &g_array_index(a->layers, Layer, index);
        const MusterTiles *other = g_array_index(b->layers, Layer, index).tiles;

        if (layer->tiles != other &&
            !share_chunks(layer->tiles, other, ground_get_cells(a, layer, resolution, area)))
            return false;
    }
    return true;
}
