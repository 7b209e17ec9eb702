#include "content/tile_book.h"

#include <stdlib.h>
#include <terrain_sets.h>

uint32_t content_find_tile(const MusterContent *content, const char *name)
{
    uint32_t named = names_find(&content->names[MUSTER_REFERS_TILE], name);
    const char *colon = strrchr(name, ':');

    if (named != MUSTER_NONE || !colon)
        return named == MUSTER_NONE ? MUSTER_NONE : named + 1;

    uint32_t number = tileset_parse_number(colon + 1);
    const Names *ids = &content->names[MUSTER_REFERS_TILESET];

    for (uint32_t i = 0; number != MUSTER_NONE && i < MIN(ids->count, MUSTER_MAX_TILESETS); i++) {
        if (g_str_has_prefix(name, ids->names[i]) && name + strlen(ids->names[i]) == colon)
            return muster_cell_make(i, number);
    }
    return MUSTER_NONE;
}

static const char *get_name(const MusterValue *owner)
{
    return muster_value_get_string(muster_value_get_member(owner, "name"), "");
}

static int compare_numbers(uint32_t a, uint32_t b)
{
    return (a > b) - (a < b);
}

static int compare_tiles(const void *a, const void *b)
{
    const BookTile *first = a;
    const BookTile *second = b;
    int order = compare_numbers(first->tileset, second->tileset);

    return order != 0 ? order : compare_numbers(first->number, second->number);
}

static int compare_named(const void *a, const void *b)
{
    int order = compare_numbers(((const BookTile *)a)->name, ((const BookTile *)b)->name);

    return order != 0 ? order : compare_tiles(a, b);
}

/* Adds the tiles whose numbers are the keys of `owner`'s `tiles`. */
static void add_tiles(TileBook *book, const MusterContent *content, uint32_t index,
                      const MusterValue *tileset, const MusterValue *owner)
{
    const MusterValue *numbered = muster_value_get_member(owner, "tiles");

    for (size_t i = 0; muster_value_get_key(numbered, i); i++) {
        uint32_t number = tileset_parse_number(muster_value_get_key(numbered, i));
        const char *name = get_name(tileset_get_tile(tileset, number));
        uint8_t main = 0;
        const char *set = tileset_find_terrain(tileset, number, &main);
        const MusterValue *terrain =
            set ? muster_value_get_item(tileset_get_terrains(tileset, set), main - 1u) : NULL;
        BookTile tile = {index, number, names_find(&content->names[MUSTER_REFERS_TILE], name) + 1,
                         terrain ? name_number(get_name(terrain)) : 0,
                         tileset_get_weight(tileset, number)};

        if (tile.name != 0 || tile.terrain != 0)
            g_array_append_val(book->tiles, tile);
        if (tile.name != 0 && owner == tileset)
            g_array_append_val(book->named, tile);
    }
}

static void add_terrains(TileBook *book, uint32_t index, const MusterValue *tileset,
                         const char *key)
{
    const MusterValue *terrains = tileset_get_terrains(tileset, key);
    TerrainSet *set = tileset_new_terrain_set(tileset, key);

    g_ptr_array_add(book->sets, set);
    for (size_t i = 0; i < MIN(muster_value_get_count(terrains), UINT8_MAX); i++) {
        BookTerrain terrain = {name_number(get_name(muster_value_get_item(terrains, i))), index,
                               set, (uint8_t)(i + 1)};

        g_array_append_val(book->terrains, terrain);
    }
}

void tile_book_init(TileBook *book, const MusterContent *content)
{
    const Names *ids = &content->names[MUSTER_REFERS_TILESET];
    const MusterValue *tilesets =
        muster_value_get_member(muster_source_get_merged(content->source), "tilesets");

    *book = (TileBook){
        g_array_new(false, false, sizeof(BookTile)),
        g_array_new(false, false, sizeof(BookTile)),
        g_array_new(false, false, sizeof(BookTerrain)),
        g_ptr_array_new_with_free_func((GDestroyNotify)terrain_set_free),
    };
    for (uint32_t index = 0; index < ids->count; index++) {
        const MusterValue *tileset = muster_value_get_member(tilesets, ids->names[index]);
        const MusterValue *sets = muster_value_get_member(tileset, "terrains");

        add_tiles(book, content, index, tileset, tileset);
        for (size_t i = 0; muster_value_get_key(sets, i); i++) {
            add_tiles(book, content, index, tileset, muster_value_get_item(sets, i));
            add_terrains(book, index, tileset, muster_value_get_key(sets, i));
        }
    }
    g_array_sort(book->tiles, compare_tiles);
    g_array_sort(book->named, compare_named);
}

void tile_book_clear(TileBook *book)
{
    g_array_unref(book->tiles);
    g_array_unref(book->named);
    g_array_unref(book->terrains);
    g_ptr_array_unref(book->sets);
}

const BookTile *tile_book_find(const TileBook *book, uint32_t tileset, uint32_t number)
{
    if (book->tiles->len == 0)
        return NULL;
    return bsearch(&(BookTile){tileset, number}, book->tiles->data, book->tiles->len,
                   sizeof(BookTile), compare_tiles);
}

const BookTile *tile_book_list_named(const TileBook *book, uint32_t name, uint32_t *count)
{
    const BookTile *first = NULL;

    *count = 0;
    for (guint i = book->named->len; i-- > 0;) {
        if (g_array_index(book->named, BookTile, i).name == name) {
            first = &g_array_index(book->named, BookTile, i);
            ++*count;
        }
    }
    return first;
}
