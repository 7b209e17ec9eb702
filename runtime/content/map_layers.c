#include "content/map_layers.h"

#include <muster/tools/source.h>

static MapLayer *get_layer(const GArray *layers, uint32_t index)
{
    return &g_array_index(layers, MapLayer, index);
}

static void clear_layer(void *layer)
{
    g_free(((MapLayer *)layer)->path);
}

static void add_layers(GArray *layers, const MusterValue *group, uint32_t parent)
{
    const MusterValue *list = muster_value_get_member(group, "layers");
    g_autofree char *list_path =
        muster_path_join(parent == MUSTER_NONE ? "" : get_layer(layers, parent)->path, "layers");

    for (size_t i = 0; i < muster_value_get_count(list); i++) {
        const MusterValue *settings = muster_value_get_item(list, i);
        const MusterValue *kind = muster_value_get_member(settings, "kind");
        uint32_t index = layers->len;
        MapLayer layer = {
            .settings = settings,
            .name = muster_value_get_string(muster_value_get_member(settings, "name"), ""),
            .path = muster_path_join_index(list_path, i),
            .parent = parent,
            .is_for_tiles = g_str_equal(muster_value_get_string(kind, "tiles"), "tiles"),
            .tiles = muster_value_get_tiles(muster_value_get_member(settings, "tiles")),
            .is_visible = muster_value_get_bool(muster_value_get_member(settings, "visible"), true),
        };

        g_array_append_val(layers, layer);
        add_layers(layers, settings, index);
        get_layer(layers, index)->end = layers->len;
    }
}

static bool may_show(const MusterVisit *visit)
{
    g_autofree char *shown =
        muster_value_to_text(muster_value_get_member(visit->parent->merged, "shown"));

    return g_strcmp0(shown, "false") != 0 && g_strcmp0(shown, "0") != 0;
}

/* The bulk of a project is in its maps' hidden settings and its tilesets, which have no steps. */
static bool send_awaited_away(const MusterVisit *visit, void *layers)
{
    const MusterSetting *setting = visit->setting;

    if (!setting || muster_path_is_within(visit->path, "tilesets") ||
        (setting->flags & MUSTER_SETTING_HIDDEN && muster_path_is_within(visit->path, "maps")))
        return false;
    if (!(setting->flags & MUSTER_SETTING_SHOWS_LAYER) || !may_show(visit))
        return true;

    for (guint i = 0; i < ((GArray *)layers)->len; i++) {
        MapLayer *layer = get_layer(layers, i);

        if (g_strcmp0(layer->name, muster_value_get_string(visit->value, NULL)) == 0)
            layer->is_away = !layer->is_visible;
    }
    return true;
}

GArray *map_layers_list(const MusterSource *source, const MusterValue *map)
{
    GArray *layers = g_array_new(false, false, sizeof(MapLayer));
    bool hides_any = false;

    g_array_set_clear_func(layers, clear_layer);
    add_layers(layers, map, MUSTER_NONE);
    for (guint i = 0; i < layers->len; i++)
        hides_any |= !get_layer(layers, i)->is_visible;
    if (hides_any)
        muster_source_walk(source, "", send_awaited_away, layers);
    return layers;
}

bool map_layers_is_present(const GArray *layers, uint32_t index)
{
    while (index != MUSTER_NONE && !get_layer(layers, index)->is_away)
        index = get_layer(layers, index)->parent;
    return index == MUSTER_NONE;
}

bool map_layers_is_shown(const GArray *layers, uint32_t index)
{
    while (index != MUSTER_NONE && get_layer(layers, index)->is_visible)
        index = get_layer(layers, index)->parent;
    return index == MUSTER_NONE;
}
