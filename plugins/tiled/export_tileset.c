/* Exports tilesets, embedded in the map. */
#include "collision.h"
#include "export.h"
#include "roles.h"
#include "sheet.h"

/* Tiled's id for the tile that a key of `tiles` names. */
static uint32_t get_id(const ExportedTileset *tileset, const char *key)
{
    guint64 number;

    if (!g_ascii_string_to_unsigned(key, 10, 0, MUSTER_MAX_TILE_NUMBER, &number, NULL))
        return MUSTER_NONE;
    return sheet_id_of_number(tileset->columns, (uint32_t)number);
}

static uint32_t count_along(const ExportedTileset *tileset, uint32_t pixels, double tile)
{
    return sheet_fit(pixels, tile, number_of(tileset->document, "margin", 0),
                     number_of(tileset->document, "spacing", 0));
}

static uint32_t count_sheet_tiles(const ExportedTileset *tileset)
{
    uint32_t rows = count_along(tileset, tileset->sheet.height, tileset->tile_size.y);

    return tileset->columns * rows;
}

ExportedTileset *export_add_tileset(Export *export, const char *id)
{
    MusterJob *job = export->job;
    const char *path = api->join(job, "tilesets", id);
    ExportedTileset *tileset = api->alloc(job, sizeof *tileset);

    tileset->id = id;
    tileset->document = api->get(job, path);
    tileset->tile_size = export_tile_size(job, path);
    g_ptr_array_add(export->tilesets, tileset);
    if (tileset->document == NULL)
        api->fail(job, path, MUSTER_TEXT("The map uses this tileset, which cannot be read."));

    tileset->sheet = image_export(job, text_of(tileset->document, "image", ""),
                                  export->image_folder, export->images);
    if (tileset->sheet.name != NULL)
        tileset->columns = count_along(tileset, tileset->sheet.width, tileset->tile_size.x);
    tileset->id_count = MAX(count_sheet_tiles(tileset), 1);

    const MusterValue *tiles = member(tileset->document, "tiles");

    for (size_t i = 0; api->get_key(tiles, i) != NULL; i++) {
        uint32_t tile_id = get_id(tileset, api->get_key(tiles, i));

        if (tile_id != MUSTER_NONE)
            tileset->id_count = MAX(tileset->id_count, tile_id + 1);
    }
    return tileset;
}

void export_reserve_tile(Export *export, ExportedTileset *tileset, uint32_t number)
{
    uint32_t id = tileset != NULL ? sheet_id_of_number(tileset->columns, number) : MUSTER_NONE;

    if (id != MUSTER_NONE)
        tileset->id_count = MAX(tileset->id_count, id + 1);
    else
        api->warn(export->job, NULL, MUSTER_TEXT("Tiles that no tileset has are left out."));
}

uint32_t export_gid(const ExportedTileset *tileset, uint32_t number, uint32_t flips)
{
    uint32_t id = tileset != NULL ? sheet_id_of_number(tileset->columns, number) : MUSTER_NONE;

    return id != MUSTER_NONE ? (tileset->first_gid + id) | flips : 0;
}

static const MusterValue *export_animation(MusterJob *job, const ExportedTileset *tileset,
                                           const MusterValue *frames)
{
    MusterBuilder *result = api->begin_list(job);

    for (size_t i = 0; i < api->get_count(frames); i++) {
        const MusterValue *frame = api->get_item(frames, i);
        uint32_t id = sheet_id_of_number(tileset->columns, count_of(frame, "tile"));
        MusterBuilder *tiled = api->begin_map(job);

        put_number(job, tiled, "tileid", id != MUSTER_NONE ? id : 0);
        put_number(job, tiled, "duration",
                   round(number_of(frame, "seconds", 0) * MILLISECONDS_PER_SECOND));
        api->add(result, api->finish(job, tiled));
    }
    return api->finish(job, result);
}

static void put_colour_key(MusterJob *job, MusterBuilder *owner, const ExportedTileset *tileset)
{
    MusterColour key = api->get_colour(member(tileset->document, "colour_key"), 0);

    if (key != 0)
        api->put(owner, "transparentcolor", colour_to_tiled(job, api->new_colour(job, key | 0xff)));
}

/* `tile` has its defaults filled in. */
static const MusterValue *export_tile(Export *export, const ExportedTileset *tileset,
                                      const MusterValue *tile, uint32_t id)
{
    MusterJob *job = export->job;
    uint32_t suggested = roles_of_label(roles_get_class(tile));
    uint32_t possible = BLOCKING_ROLES | DEPTH_ROLES;

    /* To call a tile not solid is to say that its collision shapes do not block. */
    if (!flag_of(tile, "solid", false) && api->get_count(member(tile, "collision")) > 0)
        possible &= ~MUSTER_ROLE_SOLID;
    else if (!flag_of(tile, "solid", false) && collision_is_waiting(tile))
        suggested |= MUSTER_ROLE_SOLID;
    tile = collision_give_back(job, roles_spell_out(job, tile, suggested, possible));

    const MusterValue *bag = member(tile, "properties");

    if (flag_of(tile, TILE_BRIDGE, false))
        bag = api->with(job, bag, TILE_BRIDGE, member(tile, TILE_BRIDGE));
    if (number_of(tile, TILE_COST, 1) != 1)
        bag = api->with(job, bag, TILE_COST, member(tile, TILE_COST));
    if (!has_text(tile, "name", ""))
        api->warn(job, NULL, MUSTER_TEXT("Tiled has no place for the names of tiles."));

    MusterBuilder *result = export_begin(export, api->with(job, tile, "properties", bag));

    put_number(job, result, "id", id);
    put_unusual(job, result, "probability", number_of(tile, "probability", 1), 1);
    put_filled(result, "animation", export_animation(job, tileset, member(tile, "animation")));
    if (tileset->columns == 0) {
        export_put_image(
            export, result,
            image_export(job, text_of(tile, "image", ""), export->image_folder, export->images));
        put_colour_key(job, result, tileset);
    }
    return api->finish(job, result);
}

static int compare_ids(const void *a, const void *b)
{
    const char *first = *(const char *const *)a;
    const char *second = *(const char *const *)b;

    return strlen(first) != strlen(second) ? (int)strlen(first) - (int)strlen(second)
                                           : strcmp(first, second);
}

/* The keys of a map by tile number that name a tile, in the order of the numbers. */
static GPtrArray *list_tile_keys(const ExportedTileset *tileset, const MusterValue *tiles)
{
    GPtrArray *keys = g_ptr_array_new();

    for (size_t i = 0; api->get_key(tiles, i) != NULL; i++) {
        if (get_id(tileset, api->get_key(tiles, i)) != MUSTER_NONE)
            g_ptr_array_add(keys, (void *)api->get_key(tiles, i));
    }
    g_ptr_array_sort(keys, compare_ids);
    return keys;
}

static const MusterValue *export_tiles(Export *export, const ExportedTileset *tileset,
                                       const MusterValue *tiles)
{
    g_autoptr(GPtrArray) keys = list_tile_keys(tileset, tiles);
    MusterBuilder *result = api->begin_list(export->job);

    for (guint i = 0; i < keys->len; i++) {
        api->add(result, export_tile(export, tileset, member(tiles, keys->pdata[i]),
                                     get_id(tileset, keys->pdata[i])));
    }
    return api->finish(export->job, result);
}

static const MusterValue *export_colours(const Export *export, const MusterValue *colours)
{
    MusterJob *job = export->job;
    MusterBuilder *result = api->begin_list(job);

    for (size_t i = 0; i < api->get_count(colours); i++) {
        const MusterValue *colour = api->get_item(colours, i);
        const MusterValue *extras = member(colour, "extras");
        MusterBuilder *tiled = export_begin(export, colour);

        api->put(tiled, "name", member(colour, "name"));
        api->put(tiled, "color", colour_to_tiled(job, member(colour, "colour")));
        put_number(job, tiled, "tile", number_of(extras, "tile", -1));
        put_number(job, tiled, "probability", number_of(extras, "probability", 1));
        api->add(result, api->finish(job, tiled));
    }
    return api->finish(job, result);
}

static const MusterValue *export_wang_set(const Export *export, const ExportedTileset *tileset,
                                          const char *name, const MusterValue *set)
{
    MusterJob *job = export->job;
    const MusterValue *tiles = member(set, "tiles");
    g_autoptr(GPtrArray) keys = list_tile_keys(tileset, tiles);
    MusterBuilder *wang_tiles = api->begin_list(job);
    MusterBuilder *result = export_begin(export, set);

    for (guint i = 0; i < keys->len; i++) {
        MusterBuilder *tile = api->begin_map(job);

        put_number(job, tile, "tileid", get_id(tileset, keys->pdata[i]));
        api->put(tile, "wangid", member(tiles, keys->pdata[i]));
        api->add(wang_tiles, api->finish(job, tile));
    }

    put_text(job, result, "name", name);
    api->put(result, "type", member(set, "kind"));
    put_number(job, result, "tile", number_of(member(set, "extras"), "tile", -1));
    api->put(result, "colors", export_colours(export, member(set, "colours")));
    api->put(result, "wangtiles", api->finish(job, wang_tiles));
    return api->finish(job, result);
}

static const MusterValue *export_tileset(Export *export, const ExportedTileset *tileset)
{
    MusterJob *job = export->job;
    const MusterValue *filled = api->get_filled(job, api->join(job, "tilesets", tileset->id));
    const MusterValue *sets = member(filled, "terrains");
    const MusterValue *tiles = export_tiles(export, tileset, member(filled, "tiles"));
    Point offset = point_of(filled, "offset", (Point){0, 0});
    MusterBuilder *result = export_begin(export, filled);
    MusterBuilder *wang_sets = api->begin_list(job);

    put_number(job, result, "firstgid", tileset->first_gid);
    put_text(job, result, "name",
             has_text(filled, "name", "") ? tileset->id : text_of(filled, "name", ""));
    put_number(job, result, "tilewidth", tileset->tile_size.x);
    put_number(job, result, "tileheight", tileset->tile_size.y);
    api->put(result, "margin", member(filled, "margin"));
    api->put(result, "spacing", member(filled, "spacing"));
    put_number(job, result, "columns", tileset->columns);
    put_number(job, result, "tilecount",
               tileset->columns > 0 ? count_sheet_tiles(tileset) : (double)api->get_count(tiles));
    export_put_image(export, result, tileset->sheet);
    put_filled(result, "tiles", tiles);
    if (tileset->columns > 0)
        put_colour_key(job, result, tileset);
    if (flag_of(filled, "fill_cells", false))
        put_text(job, result, "tilerendersize", "grid");

    if (offset.x != 0 || offset.y != 0) {
        MusterBuilder *shift = api->begin_map(job);

        put_number(job, shift, "x", round(offset.x));
        put_number(job, shift, "y", round(offset.y));
        api->put(result, "tileoffset", api->finish(job, shift));
    }

    for (size_t i = 0; api->get_key(sets, i) != NULL; i++) {
        api->add(wang_sets,
                 export_wang_set(export, tileset, api->get_key(sets, i), api->get_item(sets, i)));
    }
    put_filled(result, "wangsets", api->finish(job, wang_sets));
    return api->finish(job, result);
}

const MusterValue *export_tilesets(Export *export)
{
    MusterBuilder *list = api->begin_list(export->job);
    uint64_t next_gid = 1;

    for (guint i = 0; i < export->tilesets->len && !api->should_stop(export->job); i++) {
        ExportedTileset *tileset = export->tilesets->pdata[i];

        tileset->first_gid = (uint32_t)next_gid;
        next_gid += tileset->id_count;
        if (next_gid > GID_MASK)
            api->fail(export->job, NULL,
                      MUSTER_TEXT("The map has more tiles than Tiled can count."));
        api->add(list, export_tileset(export, tileset));
    }
    return api->finish(export->job, list);
}
