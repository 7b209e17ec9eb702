#include "view/ground.h"

#include <muster/vector.h>

#include "base/hash.h"
#include "shell/settings.h"

enum { MAX_CELL_PIXELS = 1024, USUAL_CELL_PIXELS = 32 };

static void clear_layer(void *data)
{
    Layer *layer = data;

    g_clear_pointer(&layer->tiles, muster_tiles_unref);
    muster_picture_free(layer->scaled);
}

static void add_layer(Ground *ground, Layer layer)
{
    ground->style = hash_add_bytes(ground->style, &layer.offset, sizeof layer.offset);
    ground->style = hash_add(hash_add(ground->style, layer.tint), layer.tiles != NULL);
    ground->style = hash_add(ground->style, layer.image ? layer.image->hash : 0);
    g_array_append_val(ground->layers, layer);
}

/* A group's offset, tint and visibility apply to all within it. */
static void add_layers(Ground *ground, Art *art, const MusterValue *layers, Layer group,
                       bool is_visible)
{
    for (size_t index = 0; index < muster_value_get_count(layers); index++) {
        const MusterValue *settings = muster_value_get_item(layers, index);
        const MusterTiles *tiles = muster_value_get_tiles(muster_value_get(settings, "tiles"));
        bool shows = is_visible && settings_flag(settings, "visible");
        MusterColour tint = colour_fade(settings_colour(settings, "tint"),
                                        settings_number(settings, "opacity", 0, 1));
        Layer layer = {
            .offset = muster_add(group.offset,
                                 settings_point(settings, "offset", -(float)MUSTER_MAX_MAP_SIDE,
                                                MUSTER_MAX_MAP_SIDE)),
            .tint = colour_multiply(group.tint, tint),
        };

        add_layers(ground, art, muster_value_get(settings, "layers"), layer, shows);
        if (!shows)
            g_ptr_array_add(ground->hidden, g_strdup(settings_text(settings, "name")));
        else if (settings_is(settings, "kind", "image"))
            layer.image = art_get_image(art, settings_text(settings, "image"));
        else if (tiles)
            layer.tiles = muster_tiles_ref(tiles);

        if (layer.tiles || layer.image)
            add_layer(ground, layer);
    }
}

static void add_tilesets(Ground *ground, Art *art, const MusterValue *ids)
{
    size_t count = MIN(muster_value_get_count(ids), MUSTER_MAX_TILESETS);

    /* The last has no id, and gives placeholders for the slots that the map lacks. */
    for (size_t slot = 0; slot <= count; slot++) {
        const MusterValue *id = slot < count ? muster_value_get_item(ids, slot) : NULL;
        Tileset *tileset = art_get_tileset(art, muster_value_get_string(id, ""));

        g_ptr_array_add(ground->tilesets, tileset_ref(tileset));
        ground->reach = MAX(ground->reach, tileset_get_reach(tileset, ground->cell_size));
        ground->is_animated |= tileset_is_animated(tileset);
        ground->style = hash_add(ground->style, tileset_get_hash(tileset));
    }
}

/* Filling in the defaults of its entities and shapes would cost as much as there are of them. */
static MusterValue *read_map(const MusterSource *source, const char *id)
{
    g_autofree char *path = muster_path_join("maps", id);
    const MusterValue *map = muster_value_get(muster_source_get_merged(source), path);
    g_autoptr(MusterValue) unpeopled = muster_value_with_member(map, "entities", NULL);
    g_autoptr(MusterValue) bare = muster_value_with_member(unpeopled, "shapes", NULL);

    return map ? settings_fill(source, path, bare) : NULL;
}

Ground *ground_new(Art *art, const char *map)
{
    Ground *ground = g_rc_box_new0(Ground);
    g_autoptr(MusterValue) settings = art->source ? read_map(art->source, map) : NULL;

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
    add_layers(ground, art, muster_value_get(settings, "layers"), (Layer){.tint = OPAQUE_WHITE},
               true);
    return ground;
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
