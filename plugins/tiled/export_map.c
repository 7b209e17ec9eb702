/* Exports a map and its layers. */
#include "export.h"
#include "roles.h"

MusterBuilder *export_begin(const Export *export, const MusterValue *thing)
{
    MusterBuilder *map = api->begin_map(export->job);

    put_all(map, member(thing, "extras"));
    api->put(map, "properties", properties_from_bag(export->job, member(thing, "properties")));
    return map;
}

void export_put_image(const Export *export, MusterBuilder *owner, Image image)
{
    if (image.name == NULL)
        return;

    put_text(export->job, owner, "image", image.name);
    put_number(export->job, owner, "imagewidth", image.width);
    put_number(export->job, owner, "imageheight", image.height);
}

static ExportedTileset *get_tileset(const Export *export, MusterCell cell)
{
    uint32_t slot = muster_cell_get_slot(cell);

    return slot < api->get_count(member(export->map, "tilesets")) ? export->tilesets->pdata[slot]
                                                                  : NULL;
}

static void reserve_tiles(Export *export, const MusterValue *parent)
{
    const MusterValue *layers = member(parent, "layers");
    MusterCell row[MUSTER_MAX_MAP_SIDE];

    for (size_t i = 0; i < api->get_count(layers); i++) {
        const MusterValue *tiles = member(api->get_item(layers, i), "tiles");
        uint32_t width = api->get_width(tiles);

        for (uint32_t y = 0; y < api->get_height(tiles); y++) {
            api->read_row(tiles, y, row);
            for (uint32_t x = 0; x < width; x++) {
                if (row[x] == MUSTER_CELL_EMPTY || (x > 0 && row[x] == row[x - 1]))
                    continue;
                export_reserve_tile(export, get_tileset(export, row[x]),
                                    muster_cell_get_number(row[x]));
            }
        }
        reserve_tiles(export, api->get_item(layers, i));
    }
}

static const MusterValue *export_cells(const Export *export, const MusterValue *tiles)
{
    g_autofree uint32_t *gids = g_new0(uint32_t, (size_t) export->width * export->height);
    uint32_t width = MIN(api->get_width(tiles), export->width);
    MusterCell row[MUSTER_MAX_MAP_SIDE];

    for (uint32_t y = 0; y < MIN(api->get_height(tiles), export->height); y++) {
        api->read_row(tiles, y, row);
        for (uint32_t x = 0; x < width; x++) {
            if (row[x] == MUSTER_CELL_EMPTY)
                continue;
            gids[(size_t)y * export->width + x] =
                export_gid(get_tileset(export, row[x]), muster_cell_get_number(row[x]),
                           row[x] & MUSTER_CELL_FLIPS);
        }
    }
    return api->new_tiles(export->job, export->width, export->height, gids);
}

static MusterBuilder *begin_layer(Export *export, const MusterValue *layer, const char *name)
{
    MusterJob *job = export->job;
    MusterBuilder *result = export_begin(export, layer);

    put_number(job, result, "id", export->next_layer_id++);
    api->put(result, "name", api->new_string(job, name));
    put_number(job, result, "x", 0);
    put_number(job, result, "y", 0);
    put_number(job, result, "opacity", number_of(layer, "opacity", 1));
    api->put(result, "visible", api->new_bool(job, flag_of(layer, "visible", true)));
    if (flag_of(layer, "locked", false))
        api->put(result, "locked", member(layer, "locked"));
    api->put(result, "tintcolor", colour_to_tiled(job, member(layer, "tint")));
    return result;
}

static void add_layers(Export *export, MusterBuilder *list, const MusterValue *parent, Point outer);

/* `outer` is the offset of the groups around it, in pixels. */
static const MusterValue *export_layer(Export *export, const MusterValue *layer, Point outer)
{
    MusterJob *job = export->job;
    const char *name = text_of(layer, "name", "");
    MusterBuilder *result = begin_layer(export, layer, name);
    Point in_tiles = point_of(layer, "offset", (Point){0, 0});
    Point offset = {in_tiles.x * export->tile_size.x, in_tiles.y * export->tile_size.y};
    Point total = {outer.x + offset.x, outer.y + offset.y};

    put_unusual(job, result, "offsetx", export_round(offset.x), 0);
    put_unusual(job, result, "offsety", export_round(offset.y), 0);

    if (has_text(layer, "kind", "group")) {
        MusterBuilder *layers = api->begin_list(job);

        add_layers(export, layers, layer, total);
        put_text(job, result, "type", "group");
        api->put(result, "layers", api->finish(job, layers));
    } else if (has_text(layer, "kind", "objects")) {
        put_text(job, result, "type", "objectgroup");
        api->put(result, "objects", export_objects(export, name, total));
    } else if (has_text(layer, "kind", "image")) {
        put_text(job, result, "type", "imagelayer");
        export_put_image(
            export, result,
            image_export(job, text_of(layer, "image", ""), export->image_folder, export->images));
    } else {
        put_text(job, result, "type", "tilelayer");
        put_number(job, result, "width", export->width);
        put_number(job, result, "height", export->height);
        api->put(result, "data", export_cells(export, member(layer, "tiles")));
    }
    return api->finish(job, result);
}

static void add_layers(Export *export, MusterBuilder *list, const MusterValue *parent, Point outer)
{
    const MusterValue *layers = member(parent, "layers");

    for (size_t i = 0; i < api->get_count(layers) && !api->should_stop(export->job); i++)
        api->add(list, export_layer(export, api->get_item(layers, i), outer));
}

static const MusterValue *export_layers(Export *export)
{
    MusterJob *job = export->job;
    MusterBuilder *layers = api->begin_list(job);

    add_layers(export, layers, export->map, (Point){0, 0});

    /* In Tiled every object is on a layer. */
    if (g_hash_table_size(export->objects) > 0) {
        MusterBuilder *rest = begin_layer(export, NULL, "Objects");

        put_text(job, rest, "type", "objectgroup");
        api->put(rest, "objects", export_objects(export, NULL, (Point){0, 0}));
        api->add(layers, api->finish(job, rest));
    }
    return api->finish(job, layers);
}

static const MusterValue *spell_out_layer(const MusterValue *layer, uint32_t suggested, void *job)
{
    return roles_spell_out(job, layer, suggested, UINT32_MAX);
}

static const MusterValue *build_map(Export *export)
{
    MusterJob *job = export->job;
    const MusterValue *ids = member(export->map, "tilesets");

    for (size_t slot = 0; slot < api->get_count(ids); slot++)
        export_add_tileset(export, api->get_string(api->get_item(ids, slot), ""));
    reserve_tiles(export, export->map);
    export_gather_objects(export);
    export_warn_of_losses(job, export->map,
                          NAMES("width", "height", "tile_size", "background", "tilesets", "layers",
                                "shapes", "entities"));

    MusterBuilder *map = export_begin(export, export->map);

    put_text(job, map, "type", "map");
    put_text(job, map, "version", "1.10");
    put_text(job, map, "orientation", "orthogonal");
    put_text(job, map, "renderorder",
             text_of(member(export->map, "extras"), "renderorder", "right-down"));
    put_number(job, map, "width", export->width);
    put_number(job, map, "height", export->height);
    put_number(job, map, "tilewidth", export->tile_size.x);
    put_number(job, map, "tileheight", export->tile_size.y);
    api->put(map, "infinite", api->new_bool(job, false));
    api->put(map, "backgroundcolor", colour_to_tiled(job, member(export->map, "background")));
    api->put(map, "tilesets", export_tilesets(export));
    api->put(map, "layers", export_layers(export));
    put_number(job, map, "nextlayerid", export->next_layer_id);
    put_number(job, map, "nextobjectid", export->next_object_id);
    return api->finish(job, map);
}

void export_warn_of_losses(MusterJob *job, const MusterValue *thing, const char *const *carried)
{
    const char *key;

    for (size_t i = 0; (key = api->get_key(thing, i)) != NULL; i++) {
        if (!g_strv_contains(carried, key) && !g_strv_contains(NAMES("properties", "extras"), key))
            api->warn(job, NULL, MUSTER_TEXT("Tiled has no place for “%s”, which is left out."),
                      key);
    }
}

void export_map(MusterJob *job, const char *id, const char *file,
                GBytes *(*write)(MusterJob *job, const MusterValue *map))
{
    const char *path = api->join(job, "maps", id);
    const MusterValue *map = api->get(job, path);
    const char *dot = strrchr(file, '.');
    g_autoptr(GHashTable) images = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) tilesets = g_ptr_array_new();
    g_autoptr(GHashTable) objects =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    Export export = {
        .job = job,
        .map = roles_visit_layers(job, map, spell_out_layer, job),
        .tile_size = export_tile_size(job, path),
        .width = CLAMP(count_of(map, "width"), 1, MUSTER_MAX_MAP_SIDE),
        .height = CLAMP(count_of(map, "height"), 1, MUSTER_MAX_MAP_SIDE),
        .image_folder = api->print(job, "%.*s-images",
                                   (int)(dot != NULL ? (size_t)(dot - file) : strlen(file)), file),
        .images = images,
        .tilesets = tilesets,
        .objects = objects,
        .next_layer_id = 1,
        .next_object_id = 1,
    };

    if (map == NULL) {
        api->fail(job, path, MUSTER_TEXT("There is no such map."));
        return;
    }

    const MusterValue *tiled = build_map(&export);

    if (api->should_stop(job))
        return;

    g_autoptr(GBytes) bytes = write(job, tiled);

    api->write_file(job, file, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}
