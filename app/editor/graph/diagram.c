#include "editor/graph/diagram.h"

#include "editor/state/settings.h"

#include <math.h>
#include <muster/tools/source.h>

static void clear_node(void *data)
{
    DiagramNode *node = data;
    g_free(node->path);
    g_free(node->pin);
    g_free(node->title);
    g_free(node->detail);
}

static void clear_edge(void *data)
{
    DiagramEdge *edge = data;
    g_free(edge->path);
    g_free(edge->label);
}

Diagram *diagram_new(void)
{
    Diagram *diagram = g_new0(Diagram, 1);

    diagram->nodes = g_array_new(FALSE, FALSE, sizeof(DiagramNode));
    diagram->edges = g_array_new(FALSE, FALSE, sizeof(DiagramEdge));
    g_array_set_clear_func(diagram->nodes, clear_node);
    g_array_set_clear_func(diagram->edges, clear_edge);
    return diagram;
}

void diagram_free(Diagram *diagram)
{
    g_array_unref(diagram->nodes);
    g_array_unref(diagram->edges);
    g_free(diagram);
}

DiagramNode *diagram_add_node(Diagram *diagram, const char *path, const char *title,
                              const char *detail, const char *style)
{
    DiagramNode node = {g_strdup(path), g_strdup(title), g_strdup(detail), style};
    g_array_append_val(diagram->nodes, node);
    return diagram_get_node(diagram, diagram->nodes->len - 1);
}

void diagram_add_edge(Diagram *diagram, guint from, guint to, const char *path, const char *label)
{
    DiagramEdge edge = {from, to, g_strdup(path), g_strdup(label)};
    g_array_append_val(diagram->edges, edge);
}

guint diagram_find_node(const Diagram *diagram, const char *path)
{
    for (guint i = 0; i < diagram->nodes->len; i++) {
        if (g_str_equal(diagram_get_node(diagram, i)->path, path))
            return i;
    }
    return MUSTER_NONE;
}

graphene_rect_t diagram_get_box(graphene_point_t centre, graphene_size_t size)
{
    return GRAPHENE_RECT_INIT(roundf(centre.x - size.width / 2), roundf(centre.y - size.height / 2),
                              size.width, size.height);
}

static char *dup_summary(const MusterSource *source, const char *holder, const char *key)
{
    g_autofree char *path = muster_path_join(holder, key);
    const MusterSetting *setting = muster_source_find_setting(source, path, NULL);
    g_autofree char *summary =
        setting ? setting_dup_summary(muster_source_get_catalog(source), setting,
                                      muster_value_get(muster_source_get_merged(source), path))
                : NULL;
    return summary && *summary ? g_steal_pointer(&summary) : NULL;
}

/* Of two that are pinned at one place, the second would hide the first, and is placed afresh. */
static void read_pin(Diagram *diagram, const MusterSource *source, DiagramNode *node)
{
    const MusterValue *pin = muster_value_get(muster_source_get_merged(source), node->pin);
    MusterVec2 centre = muster_value_get_point(pin, (MusterVec2){0});

    node->is_pinned = node->is_placed = pin != NULL;
    node->centre = GRAPHENE_POINT_INIT(centre.x, centre.y);
    for (const DiagramNode *other = diagram_get_node(diagram, 0); other < node; other++) {
        if (other->is_pinned && graphene_point_equal(&other->centre, &node->centre))
            node->is_pinned = node->is_placed = false;
    }
}

void diagram_add_extra(Diagram *diagram, const MusterSource *source, const char *brain,
                       const char *key, const char *path, const char *title)
{
    g_autofree char *places = muster_path_join(brain, "diagram");
    DiagramNode *node = diagram_add_node(diagram, path, title, NULL, "fact");

    node->pin = muster_path_join(places, key);
    read_pin(diagram, source, node);
}

void diagram_add_entries(Diagram *diagram, const MusterSource *source, const char *brain,
                         const char *section, const char *detail_key, const char *style)
{
    g_autofree char *map = muster_path_join(brain, section);
    const MusterValue *entries = muster_value_get(muster_source_get_merged(source), map);

    for (size_t i = 0; muster_value_get_key(entries, i); i++) {
        g_autofree char *path = muster_path_join(map, muster_value_get_key(entries, i));
        g_autofree char *detail = dup_summary(source, path, detail_key);
        DiagramNode *node =
            diagram_add_node(diagram, path, muster_value_get_key(entries, i), detail, style);

        node->pin = muster_path_join(path, "diagram");
        read_pin(diagram, source, node);
    }
}

const MusterValue *diagram_get_setting(const MusterSource *source, const char *path,
                                       const char *key)
{
    return muster_value_get_member(muster_value_get(muster_source_get_merged(source), path), key);
}
