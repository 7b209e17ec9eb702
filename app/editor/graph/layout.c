/* Graphviz sees only boxes of given sizes, never the user's text. Its y axis points up, and one of
 * its points is one of our pixels. */
#include "editor/graph/diagram.h"

#include <gvc.h>
#include <math.h>

enum {
    MARGIN = 18,
    FARTHEST_PIN = 10000,
};

typedef struct Layout {
    Diagram *diagram;
    Agraph_t *graph;
    Agnode_t **nodes;
    Agedge_t **edges;
} Layout;

/* Old releases of Graphviz take `char *` for what they only read. */
static void set_text(void *object, const char *name, const char *text)
{
    agsafeset(object, (char *)name, (char *)text, (char *)"");
}

static void set_inches(Agnode_t *node, const char *name, float pixels)
{
    /* In whole ten-thousandths, so that no decimal point meets the locale. */
    g_autofree char *text = g_strdup_printf("%de-4", (int)(pixels * 1e4f / POINTS_PER_INCH));
    set_text(node, name, text);
}

static Agnode_t *add_node(Layout *layout, const DiagramNode *node)
{
    Agnode_t *added = agnode(layout->graph, NULL, 1);

    set_text(added, "shape", "box");
    set_text(added, "fixedsize", "true");
    set_text(added, "label", "");
    set_inches(added, "width", node->size.width);
    set_inches(added, "height", node->size.height);

    g_autofree char *place = g_strdup_printf("%d,%d", (int)node->centre.x, -(int)node->centre.y);
    set_text(added, "pos", place);
    return added;
}

static Agedge_t *add_edge(Layout *layout, const DiagramEdge *edge)
{
    Agedge_t *added =
        agedge(layout->graph, layout->nodes[edge->from], layout->nodes[edge->to], NULL, 1);
    if (!edge->label)
        return added;

    g_autofree char *markup = g_strdup_printf(
        "<TABLE FIXEDSIZE=\"TRUE\" WIDTH=\"%d\" HEIGHT=\"%d\"><TR><TD></TD></TR></TABLE>",
        (int)edge->label_size.width, (int)edge->label_size.height);
    char *html = agstrdup_html(layout->graph, markup);
    set_text(added, "label", html);
    return added;
}

static graphene_point_t convert(pointf point, graphene_point_t origin)
{
    return GRAPHENE_POINT_INIT((float)point.x + origin.x, origin.y - (float)point.y);
}

static void cover(Diagram *diagram, graphene_point_t centre, graphene_size_t size)
{
    diagram->size.width = fmaxf(diagram->size.width, centre.x + size.width / 2 + MARGIN);
    diagram->size.height = fmaxf(diagram->size.height, centre.y + size.height / 2 + MARGIN);
}

static void read_edge(Diagram *diagram, DiagramEdge *edge, Agedge_t *routed,
                      graphene_point_t origin)
{
    g_array_set_size(edge->curve, 0);
    if (!ED_spl(routed))
        return;

    const bezier *curve = ED_spl(routed)->list;
    for (size_t i = 0; i < (size_t)curve->size; i++) {
        graphene_point_t point = convert(curve->list[i], origin);
        g_array_append_val(edge->curve, point);
        cover(diagram, point, GRAPHENE_SIZE_INIT_ZERO);
    }

    edge->tip = convert(curve->ep, origin);
    if (ED_label(routed)) {
        edge->label_centre = convert(ED_label(routed)->pos, origin);
        edge->label_centre.x = fmaxf(edge->label_centre.x, edge->label_size.width / 2);
        cover(diagram, edge->label_centre, edge->label_size);
    }
}

static void read_results(Layout *layout, bool places_nodes)
{
    Diagram *diagram = layout->diagram;
    graphene_point_t origin =
        GRAPHENE_POINT_INIT(MARGIN, MARGIN + (float)GD_bb(layout->graph).UR.y);

    /* Even when it keeps the nodes as they are, Graphviz may shift the whole. */
    if (!places_nodes) {
        origin.x = diagram_get_node(diagram, 0)->centre.x - (float)ND_coord(layout->nodes[0]).x;
        origin.y = diagram_get_node(diagram, 0)->centre.y + (float)ND_coord(layout->nodes[0]).y;
    }

    diagram->size = GRAPHENE_SIZE_INIT_ZERO;
    for (guint i = 0; i < diagram->nodes->len; i++) {
        DiagramNode *node = diagram_get_node(diagram, i);
        if (places_nodes && !node->is_pinned)
            node->centre = convert(ND_coord(layout->nodes[i]), origin);

        node->centre.x = CLAMP(node->centre.x, node->size.width / 2, FARTHEST_PIN);
        node->centre.y = CLAMP(node->centre.y, node->size.height / 2, FARTHEST_PIN);
        cover(diagram, node->centre, node->size);
    }

    for (guint i = 0; i < diagram->edges->len; i++)
        read_edge(diagram, diagram_get_edge(diagram, i), layout->edges[i], origin);
}

/* The engine "dot" places nodes in ranks. The engine "nop" leaves them be, and only routes. */
static void run(Diagram *diagram, bool places_nodes)
{
    static GVC_t *context;
    if (!context) {
        agseterr(AGMAX);
        context = gvContext();
    }

    g_autofree Agnode_t **nodes = g_new(Agnode_t *, diagram->nodes->len);
    g_autofree Agedge_t **edges = g_new0(Agedge_t *, diagram->edges->len);
    Layout layout = {diagram, agopen((char *)"diagram", Agdirected, NULL), nodes, edges};

    set_text(layout.graph, "rankdir", diagram->flows_sideways ? "LR" : "TB");
    set_text(layout.graph, "nodesep", diagram->flows_sideways ? "12e-2" : "4e-1");
    set_text(layout.graph, "ranksep", diagram->flows_sideways ? "4e-1" : "6e-1");
    set_text(layout.graph, "splines", "true");

    for (guint i = 0; i < diagram->nodes->len; i++)
        nodes[i] = add_node(&layout, diagram_get_node(diagram, i));
    for (guint i = 0; i < diagram->edges->len; i++)
        edges[i] = add_edge(&layout, diagram_get_edge(diagram, i));

    if (gvLayout(context, layout.graph, places_nodes ? "dot" : "nop") == 0) {
        read_results(&layout, places_nodes);
        gvFreeLayout(context, layout.graph);
    }
    agclose(layout.graph);
}

/* A state that is added to an arranged diagram goes under it. */
static void place_newcomers(Diagram *diagram)
{
    float bottom = 0;
    for (guint i = 0; i < diagram->nodes->len; i++) {
        DiagramNode *node = diagram_get_node(diagram, i);
        node->centre.x = CLAMP(node->centre.x, node->size.width / 2, FARTHEST_PIN);
        node->centre.y = CLAMP(node->centre.y, node->size.height / 2, FARTHEST_PIN);
        if (node->is_pinned)
            bottom = fmaxf(bottom, node->centre.y + node->size.height / 2);
    }

    float left = MARGIN;
    for (guint i = 0; i < diagram->nodes->len; i++) {
        DiagramNode *node = diagram_get_node(diagram, i);
        if (node->is_pinned)
            continue;

        node->centre = GRAPHENE_POINT_INIT(left + node->size.width / 2, bottom + 4 * MARGIN);
        left += node->size.width + 2 * MARGIN;
    }
}

void diagram_lay_out(Diagram *diagram)
{
    bool has_pins = false;
    for (guint i = 0; i < diagram->nodes->len; i++)
        has_pins |= diagram_get_node(diagram, i)->is_pinned;

    if (has_pins)
        place_newcomers(diagram);
    if (diagram->nodes->len > 0)
        run(diagram, !has_pins);
}
