/* The galleries of terrains and of entities. */
#include "editor/map/gallery.h"
#include "editor/map/names.h"
#include "editor/map/panels.h"
#include "project/map/document.h"
#include "project/map/objects.h"
#include "project/map/tileset.h"

#include <glib/gi18n-lib.h>

#define CONTEXT_KEY "map-context"

/* Painted at twice the size, to be sharp on dense screens. */
enum {
    PAINTED_SIZE = 2 * MAP_GALLERY_PICTURE_SIZE
};

static MapContext *get_context(MapGallery *gallery)
{
    return g_object_get_data(G_OBJECT(gallery), CONTEXT_KEY);
}

static MapTools *get_tools(MapGallery *gallery)
{
    return map_context_get_tools(get_context(gallery));
}

static GtkWidget *palette_new(MapContext *context, const char *advice, void (*fill)(MapGallery *),
                              void (*choose)(MapGallery *, const char *))
{
    GtkWidget *gallery = map_gallery_new(advice);

    g_object_set_data(G_OBJECT(gallery), CONTEXT_KEY, context);
    g_signal_connect(gallery, "chosen", G_CALLBACK(choose), NULL);

    /* Pictures are painted only while they can be seen. */
    g_signal_connect(gallery, "map", G_CALLBACK(fill), NULL);
    MAP_FOLLOW(context, "pictures-changed", fill, gallery);
    return gallery;
}

/* A terrain's id in the gallery is the path TILESET.SET.NUMBER. */
static char *dup_terrain_id(const char *tileset, const char *set, size_t terrain)
{
    g_autofree char *first = muster_path_join("", tileset);
    g_autofree char *second = muster_path_join(first, set);

    return muster_path_join_index(second, terrain);
}

static void show_terrain(MapGallery *gallery)
{
    const TerrainChoice *choice = map_tools_get_terrain(get_tools(gallery));
    g_autofree char *id =
        choice ? dup_terrain_id(choice->tileset, choice->set, choice->terrain) : NULL;

    map_gallery_show_choice(gallery, id);
}

static void add_terrain_set(MapGallery *gallery, const char *id, const char *set)
{
    MapContext *context = get_context(gallery);
    const MusterValue *tileset = tileset_find(map_context_get_source(context), id);
    const MusterValue *terrains = tileset_get_terrains(tileset, set);
    g_autoptr(TerrainSet) tiles = tileset_new_terrain_set(tileset, set);
    g_autofree char *heading = g_strdup_printf("%s · %s", names_get_label(tileset, id), set);

    for (size_t i = 0; i < MIN(muster_value_get_count(terrains), UINT8_MAX); i++) {
        uint32_t sample = terrain_set_find_sample(tiles, (uint8_t)(i + 1));
        g_autofree char *terrain = dup_terrain_id(id, set, i + 1);

        if (sample == MUSTER_NONE)
            continue;
        map_gallery_add(
            gallery, heading, terrain,
            names_get_label(muster_value_get_item(terrains, i), _("Unnamed")),
            muster_scene_paint_tile(map_context_get_scene(context), id, sample, PAINTED_SIZE));
    }
}

static void fill_terrains(MapGallery *gallery)
{
    const MusterValue *tilesets = muster_value_get_member(
        muster_source_get_tree(map_context_get_source(get_context(gallery))), "tilesets");

    if (!gtk_widget_get_mapped(GTK_WIDGET(gallery)))
        return;

    map_gallery_clear(gallery);
    for (size_t i = 0; i < muster_value_get_count(tilesets); i++) {
        const MusterValue *sets =
            muster_value_get_member(muster_value_get_item(tilesets, i), "terrains");

        for (size_t j = 0; muster_value_get_key(sets, j); j++)
            add_terrain_set(gallery, muster_value_get_key(tilesets, i),
                            muster_value_get_key(sets, j));
    }
    show_terrain(gallery);
}

static void choose_terrain(MapGallery *gallery, const char *id)
{
    g_auto(GStrv) keys = muster_path_split(id);

    map_tools_choose_terrain(get_tools(gallery), keys[0], keys[1],
                             (uint8_t)tileset_parse_number(keys[2]));
}

GtkWidget *map_terrain_palette_new(MapContext *context)
{
    GtkWidget *gallery = palette_new(context,
                                     _("Terrain chooses its own edges and corners. To make some, "
                                       "edit a tileset under Tiles and mark its terrains."),
                                     fill_terrains, choose_terrain);

    MAP_FOLLOW(map_context_get_tools(context), "ink-changed", show_terrain, gallery);
    return gallery;
}

static void show_archetype(MapGallery *gallery)
{
    g_autofree char *archetype = NULL;

    g_object_get(get_tools(gallery), "archetype", &archetype, NULL);
    map_gallery_show_choice(gallery, archetype);
}

typedef enum Section {
    SECTION_RESOURCES,
    SECTION_UNITS,
    SECTION_STRUCTURES,
    SECTION_PROJECTILES,
    SECTION_COUNT,
} Section;

static Section get_section(const MusterValue *archetype)
{
    const MusterValue *body = muster_value_get_member(archetype, "body");

    if (archetype_is_resource(archetype))
        return SECTION_RESOURCES;
    if (g_str_equal(value_get_text(body, "kind", ""), "projectile"))
        return SECTION_PROJECTILES;
    return archetype_is_static(archetype) ? SECTION_STRUCTURES : SECTION_UNITS;
}

static void fill_entities(MapGallery *gallery)
{
    static const char *const headings[SECTION_COUNT] = {N_("Resource nodes"), N_("Units"),
                                                        N_("Structures"), N_("Projectiles")};
    MapContext *context = get_context(gallery);
    const MusterSource *source = map_context_get_source(context);
    const MusterValue *all =
        muster_value_get_member(muster_source_get_merged(source), "archetypes");

    if (!gtk_widget_get_mapped(GTK_WIDGET(gallery)))
        return;

    map_gallery_clear(gallery);
    for (Section section = 0; section < SECTION_COUNT; section++) {
        for (size_t i = 0; i < muster_value_get_count(all); i++) {
            const MusterValue *archetype = muster_value_get_item(all, i);
            const char *id = muster_value_get_key(all, i);
            const char *team = value_get_text(archetype, "team", map_get_first_team(source));

            if (get_section(archetype) != section)
                continue;
            map_gallery_add(
                gallery, _(headings[section]), id, names_get_label(archetype, id),
                muster_scene_paint_sprite(map_context_get_scene(context), id, team, PAINTED_SIZE));
        }
    }
    show_archetype(gallery);
}

static void choose_archetype(MapGallery *gallery, const char *id)
{
    map_tools_choose_archetype(get_tools(gallery), id);
}

GtkWidget *map_entity_palette_new(MapContext *context)
{
    GtkWidget *gallery = palette_new(
        context, _("Add an archetype in the Units workspace, and it appears here to be placed."),
        fill_entities, choose_archetype);

    MAP_FOLLOW(map_context_get_tools(context), "notify::archetype", show_archetype, gallery);
    return gallery;
}
