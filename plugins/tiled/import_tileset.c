/* Imports tilesets, with their tiles. */
#include "collision.h"
#include "images.h"
#include "import.h"
#include "roles.h"
#include "sheet.h"

#define TILESET_KEYS                                                                               \
    NAMES("type", "version", "tiledversion", "firstgid", "source", "name", "tilewidth",            \
          "tileheight", "margin", "spacing", "columns", "tilecount", "image", "imagewidth",        \
          "imageheight", "transparentcolor", "tileoffset", "tiles", "tileproperties",              \
          "tilepropertytypes", "wangsets", "terrains", "editorsettings", "tilerendersize")

#define TILE_KEYS                                                                                  \
    NAMES("id", "image", "imagewidth", "imageheight", "transparentcolor", "x", "y", "width",       \
          "height", "probability", "animation", "terrain")

enum {

    LONGEST_ID = 48
};

bool import_tile_id(Import *import, const ImportedTileset *tileset, uint32_t id, MusterCell *cell)
{
    uint32_t number = sheet_number_of_id(tileset->columns, id);

    if (number == MUSTER_NONE) {
        return api->fail(import->job, NULL,
                         MUSTER_TEXT("Tile %u of the tileset “%s” is past the limit on tiles."), id,
                         text_of(tileset->original, "name", ""));
    }
    *cell = muster_cell_make((uint32_t)(tileset - import->tilesets), number);
    return true;
}

bool import_gid(Import *import, uint32_t gid, MusterCell *cell)
{
    const ImportedTileset *owner = NULL;
    uint32_t plain = gid & GID_MASK;

    *cell = MUSTER_CELL_EMPTY;
    if (plain == 0)
        return true;

    for (uint32_t slot = 0; slot < import->tileset_count; slot++) {
        const ImportedTileset *each = &import->tilesets[slot];

        if (each->first_gid > 0 && each->first_gid <= plain &&
            (owner == NULL || each->first_gid >= owner->first_gid))
            owner = each;
    }

    if (owner == NULL)
        return api->fail(import->job, NULL, MUSTER_TEXT("No tileset has the tile id %u."), plain);
    if (!import_tile_id(import, owner, plain - owner->first_gid, cell))
        return false;

    *cell |= gid & MUSTER_CELL_FLIPS;
    return true;
}

static uint32_t get_number(Import *import, const ImportedTileset *tileset, uint32_t id)
{
    MusterCell cell = MUSTER_CELL_EMPTY;

    import_tile_id(import, tileset, id, &cell);
    return muster_cell_get_number(cell);
}

const char *import_tile_key(Import *import, const ImportedTileset *tileset, uint32_t id)
{
    return api->print(import->job, "%u", get_number(import, tileset, id));
}

/* Before version 1.2, JSON kept tiles, and apart from them their properties, in objects by id. */
static const MusterValue *list_tiles(MusterJob *job, const MusterValue *tileset)
{
    const MusterValue *tiles = member(tileset, "tiles");
    const MusterValue *properties = member(tileset, "tileproperties");
    const char *id;

    if (api->get_type(tiles) == MUSTER_VALUE_LIST)
        return tiles;

    MusterBuilder *merged = api->begin_map(job);

    put_all(merged, tiles);
    for (size_t i = 0; (id = api->get_key(properties, i)) != NULL; i++) {
        api->put(merged, id,
                 api->with(job, member(tiles, id), "properties", member(properties, id)));
    }
    tiles = api->finish(job, merged);

    MusterBuilder *list = api->begin_list(job);

    for (size_t i = 0; (id = api->get_key(tiles, i)) != NULL; i++) {
        api->add(list, api->with(job, member(tiles, id), "id",
                                 api->new_number(job, g_ascii_strtod(id, NULL))));
    }
    return api->finish(job, list);
}

static const MusterValue *import_animation(Import *import, const ImportedTileset *tileset,
                                           const MusterValue *originals)
{
    MusterJob *job = import->job;
    MusterBuilder *frames = api->begin_list(job);

    for (size_t i = 0; i < api->get_count(originals); i++) {
        const MusterValue *original = api->get_item(originals, i);
        MusterBuilder *frame = api->begin_map(job);

        put_number(job, frame, "tile", get_number(import, tileset, count_of(original, "tileid")));
        put_number(job, frame, "seconds", count_of(original, "duration") / MILLISECONDS_PER_SECOND);
        api->add(frames, api->finish(job, frame));
    }
    return api->finish(job, frames);
}

/* Moves the properties that are settings of a Muster tile out of the bag, and returns the rest. */
static const MusterValue *take_settings(MusterJob *job, MusterBuilder *tile, const MusterValue *bag)
{
    const double dearest = 25;
    double cost = api->get_number(property_unwrap(member(bag, TILE_COST)), 0);

    if (flag_of(bag, TILE_BRIDGE, false)) {
        api->put(tile, TILE_BRIDGE, member(bag, TILE_BRIDGE));
        bag = api->with(job, bag, TILE_BRIDGE, NULL);
    }
    if (cost > 1 && cost <= dearest) {
        put_number(job, tile, TILE_COST, cost);
        bag = api->with(job, bag, TILE_COST, NULL);
    }
    return bag;
}

/* `picture` is the tile's own, if it has one. */
static const MusterValue *settle_tile(Import *import, const ImportedTileset *tileset,
                                      const MusterValue *tile, Image picture)
{
    MusterJob *job = import->job;
    uint32_t guess = MUSTER_ROLE_SOLID & ~roles_denied(job, tile);

    if (collision_is_waiting(tile) &&
        importing->settle_roles(job, MUSTER_PART_TILE_SHAPES,
                                text_of(tileset->original, "name", ""), guess) &
            MUSTER_ROLE_SOLID) {
        tile = collision_take(job, tile);
        if (picture.name != NULL)
            tile = api->with(job, tile, "size",
                             point_to_value(job, (Point){picture.width, picture.height}));
    }
    return import_roles(import, tile, MUSTER_PART_TILES, BLOCKING_ROLES | DEPTH_ROLES);
}

static const MusterValue *import_tiles(Import *import, const ImportedTileset *tileset,
                                       const char *from)
{
    MusterJob *job = import->job;
    const MusterValue *originals = member(tileset->original, "tiles");
    MusterBuilder *tiles = api->begin_map(job);

    for (size_t i = 0; i < api->get_count(originals) && !api->should_stop(job); i++) {
        const MusterValue *original = api->get_item(originals, i);
        MusterBuilder *tile = api->begin_map(job);
        Image picture = image_import(job, original, from);

        put_text(job, tile, "image", picture.name);
        put_unusual(job, tile, "probability", round_off(number_of(original, "probability", 1)), 1);
        put_filled(tile, "animation",
                   import_animation(import, tileset, member(original, "animation")));
        put_filled(tile, "properties", take_settings(job, tile, properties_to_bag(job, original)));
        put_filled(tile, "extras", import_extras(import, original, TILE_KEYS));
        put_filled(tiles, import_tile_key(import, tileset, count_of(original, "id")),
                   settle_tile(import, tileset, api->finish(job, tile), picture));
    }
    return api->finish(job, tiles);
}

static const MusterValue *build_document(Import *import, ImportedTileset *tileset, const char *from)
{
    MusterJob *job = import->job;
    const MusterValue *original = tileset->original;
    const MusterValue *offset = member(original, "tileoffset");
    Point size = {MAX(count_of(original, "tilewidth"), 1),
                  MAX(count_of(original, "tileheight"), 1)};
    Image sheet = image_import(job, api->with(job, original, "transparentcolor", NULL), from);
    MusterBuilder *document = api->begin_map(job);

    if (sheet.name != NULL) {
        tileset->columns = sheet_fit(sheet.width, size.x, count_of(original, "margin"),
                                     count_of(original, "spacing"));
    }
    if (tileset->columns > MUSTER_SHEET_STRIDE) {
        api->fail(job, NULL, MUSTER_TEXT("The tileset “%s” is past the limit of %u columns."),
                  text_of(original, "name", ""), MUSTER_SHEET_STRIDE);
    }

    put_text(job, document, "name", text_of(original, "name", ""));
    put_text(job, document, "image", sheet.name);
    api->put(document, "tile_size", point_to_value(job, size));
    put_number(job, document, "margin", count_of(original, "margin"));
    put_number(job, document, "spacing", count_of(original, "spacing"));
    api->put(document, "offset",
             point_to_value(job, (Point){number_of(offset, "x", 0), number_of(offset, "y", 0)}));
    api->put(document, "colour_key",
             colour_from_tiled(job, text_of(original, "transparentcolor", "")));
    api->put(document, "fill_cells",
             api->new_bool(job, has_text(original, "tilerendersize", "grid")));
    put_filled(document, "tiles", import_tiles(import, tileset, from));
    put_filled(document, "terrains", import_terrains(import, tileset));
    import_leftovers(import, document, original, TILESET_KEYS);
    return api->finish(job, document);
}

/* "Cave Walls (2x)" gives "cave_walls_2x". */
static const char *make_id(MusterJob *job, const char *name)
{
    g_autofree char *plain = g_str_to_ascii(name, "C");
    g_autoptr(GString) id = g_string_new(NULL);

    for (const char *next = plain; *next != '\0' && id->len < LONGEST_ID; next++) {
        if (!g_ascii_isalnum(*next))
            continue;
        if (id->len > 0 && !g_ascii_isalnum(next[-1]))
            g_string_append_c(id, '_');
        g_string_append_c(id, g_ascii_tolower(*next));
    }
    return api->print(job, "%s", id->len > 0 ? id->str : "tiles");
}

/* Maps that shared a tileset in Tiled share it here. One that differs gets a numbered id. */
static const char *store_document(MusterJob *job, const MusterValue *document)
{
    const char *stem = make_id(job, text_of(document, "name", ""));
    const char *id = stem;

    for (unsigned number = 2; !api->should_stop(job); number++) {
        const char *path = api->join(job, "tilesets", id);
        const MusterValue *present = api->get(job, path);
        const MusterValue *present_filled = api->get_filled(job, path);

        if (api->set(job, path, document) && present == NULL)
            return id;

        bool is_same = api->equal(present_filled, api->get_filled(job, path));

        if (present != NULL && api->set(job, path, present) && is_same)
            return id;
        id = api->print(job, "%s_%u", stem, number);
    }
    return NULL;
}

ImportedTileset *import_tileset(Import *import, const MusterValue *entry, const char *from)
{
    MusterJob *job = import->job;
    const char *source = text_of(entry, "source", NULL);
    const char *file = source != NULL ? resolve_path(job, from, source) : NULL;
    bool is_for_template = !g_str_equal(from, import->file);

    for (uint32_t slot = 0; is_for_template && slot < import->tileset_count; slot++) {
        if (file != NULL && g_strcmp0(import->tilesets[slot].file, file) == 0)
            return &import->tilesets[slot];
    }
    if (import->tileset_count == MUSTER_MAX_TILESETS) {
        api->fail(job, NULL, MUSTER_TEXT("The map has more tilesets than the limit of %u."),
                  MUSTER_MAX_TILESETS);
        return NULL;
    }

    const MusterValue *original = file != NULL ? read_tiled_file(job, file, source) : entry;

    if (original == NULL)
        return NULL;
    if (!g_str_equal(text_of(original, "type", "tileset"), "tileset")) {
        api->fail(job, NULL, MUSTER_TEXT("%s is not a Tiled tileset."),
                  file != NULL ? source : from);
        return NULL;
    }

    ImportedTileset *tileset = &import->tilesets[import->tileset_count++];

    tileset->file = file;
    tileset->original = api->with(job, original, "tiles", list_tiles(job, original));
    tileset->id = store_document(job, build_document(import, tileset, file != NULL ? file : from));
    return tileset->id != NULL ? tileset : NULL;
}
