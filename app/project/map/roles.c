#include "project/map/roles.h"

#include <glib/gi18n-lib.h>

static const struct {
    uint32_t role;
    const char *id;
    const char *words;
} role_names[] = {
    {MUSTER_ROLE_SOLID, "solid", N_("solid")},
    {MUSTER_ROLE_OPAQUE, "opaque", N_("opaque")},
    {MUSTER_ROLE_WALKABLE_AREA, "walkable_area", N_("walkable area")},
    {MUSTER_ROLE_SORTED, "sorted", N_("among entities")},
    {MUSTER_ROLE_ABOVE, "above", N_("above entities")},
};

static const struct {
    const char *id;
    const char *label;
} kind_names[] = {
    [MUSTER_PART_LAYER] = {"layer", N_("Layer")},
    [MUSTER_PART_OBJECTS] = {"objects", N_("Objects of the name or class")},
    [MUSTER_PART_TILES] = {"tiles", N_("Tiles with the property or class")},
    [MUSTER_PART_TILE_SHAPES] = {"tile_shapes", N_("Collision shapes of the tileset")},
};

uint32_t roles_of_layer(const MusterValue *layer)
{
    const char *depth = muster_value_get_string(muster_value_get_member(layer, "depth"), "");
    uint32_t roles = 0;

    for (size_t i = 0; i < G_N_ELEMENTS(role_names); i++) {
        if (g_str_equal(depth, role_names[i].id) ||
            muster_value_get_bool(muster_value_get_member(layer, role_names[i].id), false))
            roles |= role_names[i].role;
    }
    return roles;
}

char *roles_describe(uint32_t roles)
{
    GString *text = g_string_new(NULL);

    for (size_t i = 0; i < G_N_ELEMENTS(role_names); i++) {
        if (roles & role_names[i].role)
            g_string_append_printf(text, "%s%s", text->len > 0 ? ", " : "", _(role_names[i].words));
    }
    return g_string_free(text, false);
}

GStrv roles_report(const GPtrArray *parts)
{
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    uint32_t all = 0;

    for (guint i = 0; i < parts->len; i++) {
        const MusterMapPart *part = parts->pdata[i];
        g_autofree char *roles = roles_describe(part->roles);
        g_autofree char *line =
            g_strdup_printf(_("%s “%s”: %s."), _(kind_names[part->kind].label), part->name, roles);

        all |= part->roles;
        if (part->roles != 0)
            g_strv_builder_add(lines, line);
    }
    if (parts->len > 0 && !(all & (MUSTER_ROLE_SOLID | MUSTER_ROLE_WALKABLE_AREA)))
        g_strv_builder_add(lines, _("Nothing in the map was taken as solid."));
    return g_strv_builder_end(lines);
}

static MusterValue *part_to_value(const MusterMapPart *part)
{
    MusterBuilder *roles = muster_builder_new_list();
    MusterBuilder *value = muster_builder_new_map();

    for (size_t i = 0; i < G_N_ELEMENTS(role_names); i++) {
        if (part->roles & role_names[i].role)
            muster_builder_add(roles, muster_value_new_string(role_names[i].id));
    }
    muster_builder_put(value, "kind", muster_value_new_string(kind_names[part->kind].id));
    muster_builder_put(value, "name", muster_value_new_string(part->name));
    muster_builder_put(value, "roles", muster_builder_finish(roles));
    return muster_builder_finish(value);
}

MusterValue *roles_to_value(const GPtrArray *parts)
{
    MusterBuilder *list = muster_builder_new_list();

    for (guint i = 0; i < parts->len; i++) {
        if (((const MusterMapPart *)parts->pdata[i])->roles != 0)
            muster_builder_add(list, part_to_value(parts->pdata[i]));
    }
    return muster_builder_finish(list);
}
