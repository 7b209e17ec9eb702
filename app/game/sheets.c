#include "game/sheets.h"

#include "game/images.h"

#include <glib/gi18n-lib.h>
#include <muster/tools/source.h>
#include <muster/tools/tiles.h>

#define MAX_REMEMBERED_LAYERS 4096

/* The tiles that a tileset has pictures for. */
typedef struct Sheet {
    const char *id;
    const MusterValue *tiles;
    bool is_known; /* false if it has no pictures, or if its image is reported already */
    bool has_image;
    uint32_t columns;
    uint32_t rows;
} Sheet;

typedef struct MapCheck {
    MusterDiagnostics *problems;
    Sheet sheets[MUSTER_MAX_TILESETS + 1]; /* by slot */
    uint64_t hash;                         /* of all that decides which tiles they have */
} MapCheck;

/* The layers in which nothing was found, by the hashes of their cells and sheets. After a stroke,
 * only the layer that it changed is read again. */
static GHashTable *sound_layers;
G_LOCK_DEFINE_STATIC(sound_layers);

static uint32_t count_tiles(int length, float tile, double margin, double spacing)
{
    double count = (length - margin + spacing) / (MAX((int)MIN(tile, INT16_MAX), 1) + spacing);

    return count > 0 ? (uint32_t)MIN(count, MUSTER_MAX_TILE_NUMBER) : 0;
}

static MusterValue *dup_setting(const MusterSource *source, const char *tileset, const char *key)
{
    g_autofree char *path = muster_path_join(tileset, key);

    return muster_source_dup_effective(source, path, NULL);
}

static Sheet read_sheet(const MusterSource *source, const char *id)
{
    g_autofree char *path = muster_path_join("tilesets", id);
    const MusterValue *tileset = muster_value_get(muster_source_get_merged(source), path);
    const char *image = muster_value_get_string(muster_value_get_member(tileset, "image"), "");
    Sheet sheet = {id, muster_value_get_member(tileset, "tiles"), .has_image = *image};

    if (!sheet.has_image) {
        for (size_t i = 0; !sheet.is_known && i < muster_value_get_count(sheet.tiles); i++)
            sheet.is_known =
                muster_value_get_member(muster_value_get_item(sheet.tiles, i), "image");
        return sheet;
    }

    AssetFacts facts = images_get_facts(source, image, NULL);
    g_autoptr(MusterValue) size = dup_setting(source, path, "tile_size");
    MusterVec2 tile = muster_value_get_point(size, (MusterVec2){1, 1});
    double margin = muster_value_get_number(muster_value_get_member(tileset, "margin"), 0);
    double spacing = muster_value_get_number(muster_value_get_member(tileset, "spacing"), 0);

    sheet.is_known = facts.width > 0;
    sheet.columns = count_tiles(facts.width, tile.x, margin, spacing);
    sheet.rows = count_tiles(facts.height, tile.y, margin, spacing);
    return sheet;
}

static bool has_tile(const Sheet *sheet, uint32_t number)
{
    if (!sheet->is_known || (number % MUSTER_SHEET_STRIDE < sheet->columns &&
                             number / MUSTER_SHEET_STRIDE < sheet->rows))
        return true;

    char key[G_ASCII_DTOSTR_BUF_SIZE];
    const MusterValue *tile =
        muster_value_get_member(sheet->tiles, muster_format_number(key, number));

    return tile && (!sheet->has_image || muster_value_get_member(tile, "image") ||
                    muster_value_get_member(tile, "animation"));
}

static char *describe_absence(const Sheet *sheet, uint32_t number)
{
    if (!sheet->has_image)
        return g_strdup_printf(_("The tileset “%s” has no tile %u."), sheet->id, number);
    return g_strdup_printf(_("Tile %u is outside the sheet of “%s”, which is %u by %u tiles."),
                           number, sheet->id, sheet->columns, sheet->rows);
}

/* The index of the first cell of a chunk whose tile is missing, or MUSTER_NONE. */
static uint32_t find_missing(const MapCheck *check, const MusterCell *cells)
{
    MusterCell latest = MUSTER_CELL_EMPTY;

    for (uint32_t i = 0; cells && i < MUSTER_CHUNK_SIDE * MUSTER_CHUNK_SIDE; i++) {
        if (cells[i] == latest || cells[i] == MUSTER_CELL_EMPTY)
            continue;

        latest = cells[i];
        if (!has_tile(&check->sheets[MIN(muster_cell_get_slot(latest), MUSTER_MAX_TILESETS)],
                      muster_cell_get_number(latest)))
            return i;
    }
    return MUSTER_NONE;
}

/* Reports the first missing tile, and returns whether there is none. */
static bool check_cells(const MapCheck *check, const MusterTiles *tiles, const char *path)
{
    for (uint32_t y = 0; y < muster_tiles_get_height(tiles); y += MUSTER_CHUNK_SIDE) {
        for (uint32_t x = 0; x < muster_tiles_get_width(tiles); x += MUSTER_CHUNK_SIDE) {
            const MusterCell *cells =
                muster_tiles_get_chunk(tiles, x / MUSTER_CHUNK_SIDE, y / MUSTER_CHUNK_SIDE);
            uint32_t i = find_missing(check, cells);
            if (i == MUSTER_NONE)
                continue;

            g_autofree char *cause = describe_absence(
                &check->sheets[muster_cell_get_slot(cells[i])], muster_cell_get_number(cells[i]));
            muster_diagnostics_warning(check->problems, "missing-tile", path,
                                       _("%s A placeholder shows at %u, %u."), cause,
                                       x + i % MUSTER_CHUNK_SIDE, y + i / MUSTER_CHUNK_SIDE);
            return false;
        }
    }
    return true;
}

static void check_cells_once(const MapCheck *check, const MusterTiles *tiles, const char *path)
{
    uint64_t key = muster_tiles_hash(tiles) ^ check->hash;

    G_LOCK(sound_layers);
    if (!sound_layers)
        sound_layers = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    if (g_hash_table_size(sound_layers) > MAX_REMEMBERED_LAYERS)
        g_hash_table_remove_all(sound_layers);
    if (!g_hash_table_contains(sound_layers, &key) && check_cells(check, tiles, path))
        g_hash_table_add(sound_layers, g_memdup2(&key, sizeof key));
    G_UNLOCK(sound_layers);
}

/* A hidden layer is not drawn, so its tiles need no pictures. */
static void check_layers(const MapCheck *check, const MusterValue *holder, const char *holder_path)
{
    const MusterValue *layers = muster_value_get_member(holder, "layers");
    g_autofree char *list = muster_path_join(holder_path, "layers");

    for (size_t i = 0; i < muster_value_get_count(layers); i++) {
        const MusterValue *layer = muster_value_get_item(layers, i);
        const MusterTiles *tiles = muster_value_get_tiles(muster_value_get_member(layer, "tiles"));
        g_autofree char *path = muster_path_join_index(list, i);

        if (!muster_value_get_bool(muster_value_get_member(layer, "visible"), true))
            continue;
        if (tiles)
            check_cells_once(check, tiles, path);
        check_layers(check, layer, path);
    }
}

static void check_number(const Sheet *sheet, uint32_t number, const char *path,
                         MusterDiagnostics *problems)
{
    if (!has_tile(sheet, number)) {
        g_autofree char *cause = describe_absence(sheet, number);
        muster_diagnostics_warning(problems, "missing-tile", path, "%s", cause);
    }
}

/* `holder` is an animation's frame or a tile object, at `path`. */
static void check_tile_setting(const Sheet *sheet, const MusterValue *holder, const char *path,
                               MusterDiagnostics *problems)
{
    double written = muster_value_get_number(muster_value_get_member(holder, "tile"), 0);

    check_number(sheet, (uint32_t)CLAMP(written, 0, MUSTER_MAX_TILE_NUMBER), path, problems);
}

/* `sheets` gives a tileset's Sheet by its id. */
static void check_map(GHashTable *sheets, const MusterValue *map, const char *path,
                      MusterDiagnostics *problems)
{
    const MusterValue *slots = muster_value_get_member(map, "tilesets");
    const MusterValue *shapes = muster_value_get_member(map, "shapes");
    g_autofree char *shapes_path = muster_path_join(path, "shapes");
    g_autofree MapCheck *check = g_new0(MapCheck, 1);

    check->problems = problems;
    for (size_t i = 0; i < MIN(muster_value_get_count(slots), MUSTER_MAX_TILESETS); i++) {
        const Sheet *found = g_hash_table_lookup(
            sheets, muster_value_get_string(muster_value_get_item(slots, i), ""));
        Sheet sheet = check->sheets[i] = found ? *found : (Sheet){0};
        uint64_t parts[] = {sheet.is_known, sheet.has_image, sheet.columns, sheet.rows,
                            sheet.tiles ? muster_value_hash(sheet.tiles) : 0};

        for (size_t part = 0; part < G_N_ELEMENTS(parts); part++)
            check->hash = (check->hash + parts[part] + 1) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
    }
    check_layers(check, map, path);

    for (size_t i = 0; muster_value_get_key(shapes, i); i++) {
        const MusterValue *shape = muster_value_get_item(shapes, i);
        const Sheet *sheet = g_hash_table_lookup(
            sheets, muster_value_get_string(muster_value_get_member(shape, "tileset"), ""));
        const char *kind = muster_value_get_string(muster_value_get_member(shape, "kind"), "");

        if (sheet && g_str_equal(kind, "tile")) {
            g_autofree char *place = muster_path_join(shapes_path, muster_value_get_key(shapes, i));
            check_tile_setting(sheet, shape, place, problems);
        }
    }
}

static void check_animations(const Sheet *sheet, MusterDiagnostics *problems)
{
    g_autofree char *tileset = muster_path_join("tilesets", sheet->id);

    for (size_t i = 0; muster_value_get_key(sheet->tiles, i); i++) {
        const MusterValue *frames =
            muster_value_get_member(muster_value_get_item(sheet->tiles, i), "animation");

        for (size_t frame = 0; frame < muster_value_get_count(frames); frame++) {
            g_autofree char *path = g_strdup_printf("%s.tiles.%s.animation.%zu", tileset,
                                                    muster_value_get_key(sheet->tiles, i), frame);
            check_tile_setting(sheet, muster_value_get_item(frames, frame), path, problems);
        }
    }
}

typedef struct StepCheck {
    GHashTable *sheets;
    MusterDiagnostics *problems;
} StepCheck;

/* Finds the settings that name a tile as TILESET:NUMBER. */
static bool visit_setting(const MusterVisit *visit, void *data)
{
    const StepCheck *check = data;
    const char *text = muster_value_get_string(visit->value, "");
    const char *colon = strrchr(text, ':');
    guint64 number;

    if (!visit->setting || visit->setting->refers != MUSTER_REFERS_TILE || !colon ||
        !g_ascii_string_to_unsigned(colon + 1, 10, 0, MUSTER_MAX_TILE_NUMBER, &number, NULL))
        return true;

    g_autofree char *id = g_strndup(text, (size_t)(colon - text));
    const Sheet *sheet = g_hash_table_lookup(check->sheets, id);

    if (sheet)
        check_number(sheet, (uint32_t)number, visit->path, check->problems);
    return true;
}

void sheets_check(const MusterSource *source, MusterDiagnostics *problems)
{
    const MusterValue *tree = muster_source_get_merged(source);
    const MusterValue *tilesets = muster_value_get_member(tree, "tilesets");
    const MusterValue *maps = muster_value_get_member(tree, "maps");
    g_autoptr(GHashTable) sheets = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    StepCheck steps = {sheets, problems};

    for (size_t i = 0; muster_value_get_key(tilesets, i); i++) {
        Sheet sheet = read_sheet(source, muster_value_get_key(tilesets, i));

        check_animations(&sheet, problems);
        g_hash_table_insert(sheets, (char *)sheet.id, g_memdup2(&sheet, sizeof sheet));
    }
    for (size_t i = 0; muster_value_get_key(maps, i); i++) {
        g_autofree char *path = muster_path_join("maps", muster_value_get_key(maps, i));
        g_autofree char *triggers = muster_path_join(path, "triggers");

        check_map(sheets, muster_value_get_item(maps, i), path, problems);
        muster_source_walk(source, triggers, visit_setting, &steps);
    }
    muster_source_walk(source, "project", visit_setting, &steps);
    muster_source_walk(source, "archetypes", visit_setting, &steps);
    muster_source_walk(source, "brains", visit_setting, &steps);
}
