#include "view/atlas.h"

/* Rectangles of nearly one height share a shelf. */
enum {
    SHELF_STEP = 8
};

typedef struct Entry {
    uint64_t key;
    Area area;
} Entry;

struct Atlas {
    int side;
    int used_height;
    GArray *shelves; /* the Area that is still free on each */
    GHashTable *entries;
};

Atlas *atlas_new(int side)
{
    Atlas *atlas = g_new0(Atlas, 1);

    atlas->side = side;
    atlas->shelves = g_array_new(FALSE, FALSE, sizeof(Area));
    atlas->entries = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    return atlas;
}

void atlas_free(Atlas *atlas)
{
    g_array_unref(atlas->shelves);
    g_hash_table_unref(atlas->entries);
    g_free(atlas);
}

const Area *atlas_find(const Atlas *atlas, uint64_t key)
{
    const Entry *entry = g_hash_table_lookup(atlas->entries, &key);

    return entry ? &entry->area : NULL;
}

static Area *find_shelf(Atlas *atlas, int width, int height)
{
    Area added = {0, atlas->used_height, atlas->side, height};

    for (guint index = 0; index < atlas->shelves->len; index++) {
        Area *shelf = &g_array_index(atlas->shelves, Area, index);

        if (shelf->height == height && shelf->width >= width)
            return shelf;
    }
    if (atlas->used_height + height > atlas->side)
        return NULL;

    atlas->used_height += height;
    g_array_append_val(atlas->shelves, added);
    return &g_array_index(atlas->shelves, Area, atlas->shelves->len - 1);
}

const Area *atlas_add(Atlas *atlas, uint64_t key, int width, int height)
{
    Area *shelf = find_shelf(atlas, width, (height + SHELF_STEP - 1) / SHELF_STEP * SHELF_STEP);
    Entry *entry = NULL;

    if (!shelf)
        return NULL;

    entry = g_new(Entry, 1);
    *entry = (Entry){key, {shelf->x, shelf->y, width, height}};
    shelf->x += width;
    shelf->width -= width;
    g_hash_table_add(atlas->entries, entry);
    return &entry->area;
}
