/* Imports a map and its layers. */
#include "images.h"
#include "import.h"

#include <math.h>

/* The members that every layer has, or that Muster uses. */
#define LAYER_KEYS                                                                                 \
    NAMES("id", "type", "name", "visible", "locked", "opacity", "tintcolor", "offsetx", "offsety", \
          "x", "y", "startx", "starty", "width", "height", "data", "chunks", "encoding",           \
          "compression", "layers", "objects", "image", "imagewidth", "imageheight",                \
          "transparentcolor")

#define MAP_KEYS                                                                                   \
    NAMES("type", "version", "tiledversion", "orientation", "width", "height", "tilewidth",        \
          "tileheight", "infinite", "backgroundcolor", "tilesets", "layers", "nextlayerid",        \
          "nextobjectid", "compressionlevel", "editorsettings")

/* Counted in doubles, which no size in a file can overflow. */
typedef struct Extent {
    double left;
    double top;
    double right;
    double bottom;
    double layer_count;
    double block_cells;
} Extent;

/* A layer's cells are in its chunks, or else it is one block itself. A layer without data has none.
 */
static const MusterValue *get_block(const MusterValue *layer, size_t index)
{
    const MusterValue *data = member(layer, "data");
    const char *text = api->get_string(data, "?");

    if (member(layer, "chunks") != NULL)
        return api->get_item(member(layer, "chunks"), index);
    return index == 0 && data != NULL && text[strspn(text, " \t\r\n")] != '\0' ? layer : NULL;
}

static void measure_layers(const MusterValue *parent, Extent *extent)
{
    const MusterValue *layers = member(parent, "layers");

    for (size_t i = 0; i < api->get_count(layers); i++) {
        const MusterValue *layer = api->get_item(layers, i);
        const MusterValue *block;

        measure_layers(layer, extent);
        if (!has_text(layer, "type", "tilelayer"))
            continue;

        extent->layer_count++;
        for (size_t j = 0; (block = get_block(layer, j)) != NULL; j++) {
            double x = floor(number_of(block, "x", 0));
            double y = floor(number_of(block, "y", 0));

            extent->left = fmin(extent->left, x);
            extent->top = fmin(extent->top, y);
            extent->right = fmax(extent->right, x + count_of(block, "width"));
            extent->bottom = fmax(extent->bottom, y + count_of(block, "height"));
            extent->block_cells += (double)count_of(block, "width") * count_of(block, "height");
        }
    }
}

/* Finds the map's extent, and refuses one that is too large before anything is decoded. */
static bool measure_map(Import *import, const MusterValue *map)
{
    Extent header = {0, 0, MAX(count_of(map, "width"), 1), MAX(count_of(map, "height"), 1)};
    Extent extent = flag_of(map, "infinite", false)
                        ? (Extent){INFINITY, INFINITY, -INFINITY, -INFINITY}
                        : header;

    measure_layers(map, &extent);
    if (extent.left > extent.right) {
        header.layer_count = extent.layer_count;
        extent = header;
    }

    double width = fmax(extent.right - extent.left, 1);
    double height = fmax(extent.bottom - extent.top, 1);

    if (fmax(width, height) > MUSTER_MAX_MAP_SIDE ||
        fmax(fabs(extent.left), fabs(extent.top)) > INT32_MAX) {
        return api->fail(
            import->job, NULL,
            MUSTER_TEXT("The map spans %.0f x %.0f cells, past the limit of %u a side."), width,
            height, MUSTER_MAX_MAP_SIDE);
    }
    if (fmax(width * height * extent.layer_count, extent.block_cells) > MUSTER_MAX_MAP_CELLS) {
        return api->fail(import->job, NULL,
                         MUSTER_TEXT("The layers have more cells than the limit of 2^27 (%u)."),
                         MUSTER_MAX_MAP_CELLS);
    }

    import->left = (int64_t)extent.left;
    import->top = (int64_t)extent.top;
    import->width = (uint32_t)width;
    import->height = (uint32_t)height;
    return true;
}

static bool import_block(Import *import, const MusterValue *layer, const MusterValue *block,
                         MusterCell *cells)
{
    size_t left = (size_t)((int64_t)floor(number_of(block, "x", 0)) - import->left);
    size_t top = (size_t)((int64_t)floor(number_of(block, "y", 0)) - import->top);
    size_t width = count_of(block, "width");
    size_t height = count_of(block, "height");
    g_autofree uint32_t *gids = g_new(uint32_t, width * height + 1);

    if (!read_cells(import->job, layer, block, gids, width * height))
        return false;

    for (size_t y = 0; y < height; y++) {
        MusterCell *row = cells + (top + y) * import->width + left;

        for (size_t x = 0; x < width; x++) {
            if (gids[y * width + x] != 0 && !import_gid(import, gids[y * width + x], &row[x]))
                return false;
        }
    }
    return true;
}

static const MusterValue *import_tiles(Import *import, const MusterValue *layer)
{
    g_autofree MusterCell *cells = g_new0(MusterCell, (size_t)import->width * import->height);
    const MusterValue *block;

    for (size_t i = 0; (block = get_block(layer, i)) != NULL; i++) {
        if (!import_block(import, layer, block, cells))
            return NULL;
    }
    return api->new_tiles(import->job, import->width, import->height, cells);
}

/* Shapes and entities name their layer, so no two object layers may share a name. */
static const char *name_object_layer(Import *import, const char *wanted)
{
    const char *stem = wanted[0] != '\0' ? wanted : "Objects";
    const char *name = stem;

    for (guint number = 2; g_hash_table_contains(import->layer_names, name);
         number = MAX(number + 1, g_hash_table_size(import->layer_names)))
        name = api->print(import->job, "%s %u", stem, number);
    if (name != stem) {
        api->warn(import->job, NULL, MUSTER_TEXT("A second object layer “%s” is now called “%s”."),
                  stem, name);
    }
    g_hash_table_insert(import->layer_names, (void *)name, (void *)stem);
    return name;
}

static const MusterValue *import_layers(Import *import, const MusterValue *parent, Point offset);

/* `outer` is the offset of the groups around it, in pixels. */
static const MusterValue *import_layer(Import *import, const MusterValue *original, Point outer)
{
    MusterJob *job = import->job;
    MusterBuilder *layer = api->begin_map(job);
    const char *name = text_of(original, "name", "");
    Point offset = {number_of(original, "offsetx", 0), number_of(original, "offsety", 0)};
    Point total = {outer.x + offset.x, outer.y + offset.y};

    if (has_text(original, "type", "tilelayer")) {
        api->put(layer, "tiles", import_tiles(import, original));
    } else if (has_text(original, "type", "group")) {
        put_text(job, layer, "kind", "group");
        put_filled(layer, "layers", import_layers(import, original, total));
    } else if (has_text(original, "type", "imagelayer")) {
        put_text(job, layer, "kind", "image");
        put_text(job, layer, "image", image_import(job, original, import->file).name);
        offset.x += number_of(original, "x", 0) - (double)import->left * import->tile_size.x;
        offset.y += number_of(original, "y", 0) - (double)import->top * import->tile_size.y;
    } else if (has_text(original, "type", "objectgroup")) {
        /* A shape's place is where it really is, so the offset goes into each. */
        name = name_object_layer(import, name);
        put_text(job, layer, "kind", "objects");
        import_objects(import, original, name, total);
        offset = (Point){0, 0};
    } else {
        api->warn(job, NULL, MUSTER_TEXT("Layer “%s” is of an unknown type, and is left out."),
                  name);
        return NULL;
    }

    put_text(job, layer, "name", name);
    api->put(layer, "visible", api->new_bool(job, flag_of(original, "visible", true)));
    api->put(layer, "locked", api->new_bool(job, flag_of(original, "locked", false)));
    put_number(job, layer, "opacity", round_off(CLAMP(number_of(original, "opacity", 1), 0, 1)));
    api->put(layer, "tint", colour_from_tiled(job, text_of(original, "tintcolor", "")));
    api->put(layer, "offset",
             point_to_value(
                 job, (Point){offset.x / import->tile_size.x, offset.y / import->tile_size.y}));
    import_leftovers(import, layer, original, LAYER_KEYS);
    return api->finish(job, layer);
}

static const MusterValue *import_layers(Import *import, const MusterValue *parent, Point offset)
{
    const MusterValue *originals = member(parent, "layers");
    MusterBuilder *layers = api->begin_list(import->job);

    for (size_t i = 0; i < api->get_count(originals) && !api->should_stop(import->job); i++)
        api->add(layers, import_layer(import, api->get_item(originals, i), offset));
    return api->finish(import->job, layers);
}

static bool check_header(MusterJob *job, const MusterValue *map)
{
    const char *type = text_of(map, "type", "map");
    const char *orientation = text_of(map, "orientation", "orthogonal");

    if (g_str_equal(type, "tileset") || g_str_equal(type, "template")) {
        return api->fail(job, NULL,
                         MUSTER_TEXT("This is a Tiled %s, not a map. Import a map that uses it."),
                         type);
    }
    if (!g_str_equal(type, "map") || member(map, "tilewidth") == NULL)
        return api->fail(job, NULL, MUSTER_TEXT("This is not a Tiled map."));
    if (!g_str_equal(orientation, "orthogonal")) {
        return api->fail(job, NULL,
                         MUSTER_TEXT("The map is %s, and Muster has only orthogonal maps."),
                         orientation);
    }
    if (count_of(map, "tilewidth") == 0 || count_of(map, "tileheight") == 0)
        return api->fail(job, NULL,
                         MUSTER_TEXT("The map's tile width and height must be numbers above 0."));
    return true;
}

static bool import_tilesets(Import *import, const MusterValue *map)
{
    const MusterValue *entries = member(map, "tilesets");

    for (size_t i = 0; i < api->get_count(entries); i++) {
        const MusterValue *entry = api->get_item(entries, i);
        ImportedTileset *tileset = import_tileset(import, entry, import->file);

        if (tileset == NULL)
            return false;
        tileset->first_gid = MAX(count_of(entry, "firstgid"), 1);
    }
    return true;
}

static const MusterValue *list_tileset_ids(const Import *import)
{
    MusterBuilder *ids = api->begin_list(import->job);

    for (uint32_t slot = 0; slot < import->tileset_count; slot++)
        api->add(ids, api->new_string(import->job, import->tilesets[slot].id));
    return api->finish(import->job, ids);
}

void import_map(MusterJob *job, const char *file, const char *id)
{
    const MusterValue *original = read_tiled_file(job, file, NULL);
    g_autoptr(GHashTable) templates = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) layer_names = g_hash_table_new(g_str_hash, g_str_equal);
    Import import = {
        .job = job,
        .file = file,
        .tile_size = {count_of(original, "tilewidth"), count_of(original, "tileheight")},
        .templates = templates,
        .layer_names = layer_names,
        .shapes = api->begin_map(job),
        .entities = api->begin_map(job),
    };

    if (original == NULL || !check_header(job, original) || !measure_map(&import, original) ||
        !import_tilesets(&import, original))
        return;

    if (import.left != 0 || import.top != 0) {
        api->warn(job, NULL, MUSTER_TEXT("Tiled's cell %lld, %lld is now the map's top left cell."),
                  (long long)import.left, (long long)import.top);
    }
    if (member(original, "editorsettings") != NULL)
        api->warn(job, NULL, MUSTER_TEXT("The element <%s> is left out."), "editorsettings");

    MusterBuilder *map = api->begin_map(job);

    put_number(job, map, "width", import.width);
    put_number(job, map, "height", import.height);
    api->put(map, "tile_size", point_to_value(job, import.tile_size));
    api->put(map, "background", colour_from_tiled(job, text_of(original, "backgroundcolor", "")));
    api->put(map, "layers", import_layers(&import, original, (Point){0, 0}));
    api->put(map, "tilesets", list_tileset_ids(&import));
    api->put(map, "shapes", api->finish(job, import.shapes));
    api->put(map, "entities", api->finish(job, import.entities));
    import_leftovers(&import, map, original, MAP_KEYS);
    if (!api->should_stop(job))
        api->set(job, api->join(job, "maps", id),
                 import_layer_roles(&import, api->finish(job, map)));
}
