#include "content/check_terrain.h"
#include "content/step_lookup.h"

#include <glib/gi18n-lib.h>

bool step_changes_tiles(const Step *step)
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

static bool is_placed_on(const MusterContent *content, const Archetype *archetype, const Map *map)
{
    for (uint32_t i = 0; i < map->placements.count; i++) {
        uint32_t placed = list_items(Placement, map->placements)[i].archetype;

        if (placed < content->archetype_count && &content->archetypes[placed] == archetype)
            return true;
    }
    return false;
}

void check_step_layer(const Compiler *compiler, const Step *step, const Archetype *archetype,
                      const Map *map)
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

    const Map *lacking = NULL;
    bool may_work = false;

    for (uint32_t i = 0; i < content->names[MUSTER_REFERS_MAP].count; i++) {
        const Map *each = &content->maps[i];

        if (has_layer(each->document, name, step_changes_tiles(step)))
            may_work |= !map || map == each;
        else if (!lacking && is_placed_on(content, archetype, each))
            lacking = each;
    }
    if (!may_work)
        compiler_warning(compiler, "wrong-layer", step->path,
                         _("“%s” is not a layer of tiles, so this step fails."), name);
    else if (lacking)
        compiler_warning(compiler, "wrong-layer", step->path,
                         _("“%s” is placed on the map “%s”, which has no layer “%s” that this step "
                           "can change, so it fails there."),
                         archetype->id, lacking->id, name);
}

void check_body_step(const Compiler *compiler, const Step *step)
{
    const MusterExecutorInfo *executor = step->executor.kind;
    const char *compiled = step->executor.settings;
    bool has_switches = false;

    for (const MusterSetting *setting = compiled ? executor->settings : NULL;
         setting && setting->name; setting++) {
        if (setting->type != MUSTER_SETTING_FORMULA ||
            !(setting->flags & MUSTER_SETTING_YES_OR_NO) || setting->size == 0)
            continue;
        if (*(const MusterFormula *const *)(const void *)(compiled + setting->offset))
            return;
        has_switches = true;
    }
    if (has_switches)
        compiler_warning(compiler, "step-changes-nothing", step->path,
                         _("“%s” changes nothing, as its yes-or-no settings are all empty. Set one "
                           "of them."),
                         executor->id);
}
