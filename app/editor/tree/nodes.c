#include "editor/tree/nodes.h"

#include <muster/plugin.h>
#include <muster/tools/source.h>

bool setting_is_node(const MusterSetting *setting)
{
    return setting && setting->type == MUSTER_SETTING_VARIANT &&
           g_strcmp0(setting->family, MUSTER_TREE_FAMILY) == 0;
}

bool setting_holds_nodes(const MusterSetting *setting)
{
    return setting_is_node(setting && setting->type == MUSTER_SETTING_LIST ? setting->element
                                                                           : setting);
}

bool node_is_enabled(const MusterValue *node)
{
    return muster_value_get_bool(muster_value_get_member(node, ENABLED_KEY), true);
}

static bool is_map(const MusterValue *value)
{
    return muster_value_get_type(value) == MUSTER_VALUE_MAP;
}

typedef void (*ChildVisitor)(const MusterSetting *setting, const MusterValue *child,
                             const char *path, void *data);

static void visit_children(const MusterCatalog *catalog, const MusterSetting *setting,
                           const MusterValue *value, const char *path, ChildVisitor visit,
                           void *data)
{
    g_autoptr(GPtrArray) fields = muster_setting_list_fields(catalog, setting, value);

    for (guint i = 0; i < fields->len; i++) {
        const MusterSetting *field = fields->pdata[i];
        const MusterValue *member = muster_value_get_member(value, field->name);
        if (!setting_holds_nodes(field))
            continue;

        g_autofree char *slot = muster_path_join(path, field->name);
        bool is_list = field->type == MUSTER_SETTING_LIST &&
                       muster_value_get_type(member) == MUSTER_VALUE_LIST;

        if (setting_is_node(field) && is_map(member))
            visit(field, member, slot, data);
        for (size_t index = 0; is_list && index < muster_value_get_count(member); index++) {
            g_autofree char *item = muster_path_join_index(slot, index);
            visit(field->element, muster_value_get_item(member, index), item, data);
        }
    }
}

typedef struct Listing {
    const MusterCatalog *catalog;
    GArray *lines;
    guint depth;
    guint latest; /* the last line that was added at this depth */
    bool is_off;  /* what they are within is switched off */
    bool has_any_on;
} Listing;

static void add_line(const MusterSetting *setting, const MusterValue *value, const char *path,
                     void *data)
{
    Listing *listing = data;
    Listing inner = {listing->catalog, listing->lines, listing->depth + 1,
                     .is_off = listing->is_off || !node_is_enabled(value)};
    Line line = {listing->depth == 0 ? LINE_HEADING : LINE_NODE, g_strdup(path), setting, value,
                 listing->depth};

    listing->latest = listing->lines->len;
    g_array_append_val(listing->lines, line);
    visit_children(listing->catalog, setting, value, path, add_line, &inner);

    Line *added = &g_array_index(listing->lines, Line, listing->latest);

    added->below = listing->lines->len - listing->latest - 1;
    added->is_off =
        added->role == LINE_NODE && (inner.is_off || (added->below > 0 && !inner.has_any_on));
    listing->has_any_on |= !added->is_off;
    if (inner.latest > 0)
        g_array_index(listing->lines, Line, inner.latest).is_last = true;
}

static void clear_line(void *line)
{
    g_free(((Line *)line)->path);
}

GArray *nodes_list_lines(const MusterSource *source, const char *brain)
{
    const MusterValue *document = muster_value_get(muster_source_get_merged(source), brain);
    const MusterValue *subtrees = muster_value_get_member(document, "subtrees");
    g_autofree char *subtrees_path = muster_path_join(brain, "subtrees");
    const MusterSetting *map = muster_source_find_setting(source, subtrees_path, NULL);
    Listing listing = {muster_source_get_catalog(source), g_array_new(FALSE, FALSE, sizeof(Line))};

    g_array_set_clear_func(listing.lines, clear_line);
    if (!document || !map)
        return listing.lines;

    add_line(muster_source_find_setting(source, brain, NULL), document, brain, &listing);
    for (size_t i = 0; muster_value_get_key(subtrees, i); i++) {
        g_autofree char *path = muster_path_join(subtrees_path, muster_value_get_key(subtrees, i));
        add_line(map->element, muster_value_get_item(subtrees, i), path, &listing);
    }
    return listing.lines;
}

const MusterSetting *nodes_find_slot(const MusterCatalog *catalog, const MusterSetting *setting,
                                     const MusterValue *value)
{
    g_autoptr(GPtrArray) fields = muster_setting_list_fields(catalog, setting, value);
    const MusterSetting *first = NULL;

    for (guint i = 0; i < fields->len; i++) {
        const MusterSetting *field = fields->pdata[i];

        if (setting_is_node(field) && !is_map(muster_value_get_member(value, field->name)))
            return field;
        if (!first && setting_holds_nodes(field))
            first = field;
    }
    return first;
}

const MusterSetting *kind_find_slot(const MusterKind *kind)
{
    for (const MusterSetting *field = kind ? kind->fields : NULL; field && field->name; field++) {
        if (setting_holds_nodes(field))
            return field;
    }
    return NULL;
}

static void add_child(const MusterSetting *setting, const MusterValue *child, const char *path,
                      void *children)
{
    g_ptr_array_add(children, (void *)child);
}

GPtrArray *nodes_list_children(const MusterCatalog *catalog, const MusterSetting *setting,
                               const MusterValue *value)
{
    GPtrArray *children = g_ptr_array_new();

    visit_children(catalog, setting, value, "", add_child, children);
    return children;
}
