/* Imports a tileset's Wang sets, and the terrains that came before them. */
#include "import.h"

#define USUAL_NAME "Terrains"

enum {
    CORNERS = 4
};

static const MusterValue *import_colours(Import *import, const MusterValue *originals)
{
    MusterJob *job = import->job;
    MusterBuilder *colours = api->begin_list(job);

    for (size_t i = 0; i < api->get_count(originals); i++) {
        const MusterValue *original = api->get_item(originals, i);
        MusterBuilder *colour = api->begin_map(job);

        put_text(job, colour, "name", text_of(original, "name", ""));
        api->put(colour, "colour", colour_from_tiled(job, text_of(original, "color", "")));
        import_leftovers(import, colour, original, NAMES("name", "color"));
        api->add(colours, api->finish(job, colour));
    }
    return api->finish(job, colours);
}

static const MusterValue *import_wang_set(Import *import, const ImportedTileset *tileset,
                                          const MusterValue *original)
{
    MusterJob *job = import->job;
    const MusterValue *originals = member(original, "wangtiles");
    const char *kind = text_of(original, "type", "");
    MusterBuilder *tiles = api->begin_map(job);
    MusterBuilder *set = api->begin_map(job);

    for (size_t i = 0; i < api->get_count(originals); i++) {
        const MusterValue *tile = api->get_item(originals, i);

        api->put(tiles, import_tile_key(import, tileset, count_of(tile, "tileid")),
                 member(tile, "wangid"));
    }

    put_text(job, set, "kind", g_strv_contains(NAMES("corner", "edge"), kind) ? kind : "mixed");
    api->put(set, "colours", import_colours(import, member(original, "colors")));
    api->put(set, "tiles", api->finish(job, tiles));
    import_leftovers(import, set, original, NAMES("name", "type", "colors", "wangtiles"));
    return api->finish(job, set);
}

/* Before version 1.5 a tile named the terrains of its corners: top left, top right, bottom left
 * and bottom right, counting from zero. */
static const MusterValue *import_old_terrains(Import *import, const ImportedTileset *tileset)
{
    static const size_t clockwise_from_top_right[CORNERS] = {1, 3, 2, 0};
    MusterJob *job = import->job;
    const MusterValue *originals = member(tileset->original, "tiles");
    MusterBuilder *tiles = api->begin_map(job);
    MusterBuilder *set = api->begin_map(job);

    for (size_t i = 0; i < api->get_count(originals); i++) {
        const MusterValue *tile = api->get_item(originals, i);
        const MusterValue *corners = member(tile, "terrain");

        if (corners == NULL)
            continue;

        MusterBuilder *sides = api->begin_list(job);

        for (size_t corner = 0; corner < CORNERS; corner++) {
            const MusterValue *terrain = api->get_item(corners, clockwise_from_top_right[corner]);

            api->add(sides, api->new_number(job, 0));
            api->add(sides, api->new_number(job, api->get_number(terrain, -1) + 1));
        }
        api->put(tiles, import_tile_key(import, tileset, count_of(tile, "id")),
                 api->finish(job, sides));
    }

    api->put(set, "colours", import_colours(import, member(tileset->original, "terrains")));
    api->put(set, "tiles", api->finish(job, tiles));
    return api->finish(job, set);
}

const MusterValue *import_terrains(Import *import, const ImportedTileset *tileset)
{
    MusterJob *job = import->job;
    const MusterValue *originals = member(tileset->original, "wangsets");
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    MusterBuilder *sets = api->begin_map(job);

    if (api->get_count(member(tileset->original, "terrains")) > 0) {
        api->put(sets, USUAL_NAME, import_old_terrains(import, tileset));
        g_hash_table_add(names, (void *)USUAL_NAME);
    }

    for (size_t i = 0; i < api->get_count(originals); i++) {
        const MusterValue *original = api->get_item(originals, i);
        const char *name = text_of(original, "name", "");

        if (member(original, "colors") == NULL && member(original, "wangtiles") != NULL) {
            api->warn(job, NULL,
                      MUSTER_TEXT("The Wang set “%s” is from before Tiled 1.5, and is left out. "
                                  "Save it with a later Tiled to keep it."),
                      name);
            continue;
        }

        while (name[0] == '\0' || !g_hash_table_add(names, (void *)name))
            name = api->print(job, "%s %zu", name[0] != '\0' ? name : USUAL_NAME, i + 1);
        api->put(sets, name, import_wang_set(import, tileset, original));
    }
    return api->finish(job, sets);
}
