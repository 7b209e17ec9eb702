#include "content/check_terrain.h"
#include "content/step_lookup.h"

#include <glib/gi18n-lib.h>

static bool step_changes_tiles(const Step *step)
{
    return ((const MusterExecutorInfo *)step->executor.kind)->flags & MUSTER_EXECUTOR_CHANGES_TILES;
}

static bool has_layer(const MusterValue *group, const char *name, bool needs_tiles)
{
    const MusterValue *layers = muster_value_get_member(group, "layers");

    for (size_t i = 0; i < muster_value_get_count(layers); i++) {
        const MusterValue *layer = muster_value_get_item(layers, i);
        const char *own = muster_value_get_string(muster_value_get_member(layer, "name"), "");
        const char *kind = muster_value_get_string(muster_value_get_member(layer, "kind"), "tiles");

        if ((g_str_equal(own, name) && (!needs_tiles || g_str_equal(kind, "tiles"))) ||
            has_layer(layer, name, needs_tiles))
            return true;
    }
    return false;
}

void check_step_layer(const Compiler *compiler, const Step *step, const Map *map)
{
    const MusterContent *content = compiler->content;
    const uint32_t *layer = step_find_setting(step, MUSTER_SETTING_REFERENCE, MUSTER_REFERS_LAYER);
    const char *name = layer ? muster_content_get_name(content, MUSTER_REFERS_LAYER, *layer) : NULL;

    if (!name)
        return;
    if (map && !has_layer(map->document, name, false)) {
        compiler_warning(compiler, "wrong-layer", step->path,
                         _("The map “%s” has no layer “%s”, so this step fails."), map->id, name);
        return;
    }

    for (uint32_t i = 0; i < content->names[MUSTER_REFERS_MAP].count; i++) {
        if ((!map || map == &content->maps[i]) &&
            has_layer(content->maps[i].document, name, step_changes_tiles(step)))
            return;
    }
    compiler_warning(compiler, "wrong-layer", step->path,
                     _("“%s” is not a layer of tiles, so this step fails."), name);
}
