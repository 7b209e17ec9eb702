/* Finds places for nodes. A diagram without a direction goes on a wide, low grid, which fits
 * under a running match. Graphviz ranks the others. A node that comes later takes a free spot. */
#include "editor/graph/diagram.h"

#include <gvc.h>
#include <math.h>

enum {
    FARTHEST_PLACE = 16000,

    /* A cell of the grid holds a node of at least this width, and the room for labels round it. */
    USUAL_WIDTH = 150,
    COLUMN_GAP = 120,
    ROW_PITCH = 106,
    FIRST_ROW = 46,

    /* Between the nodes of a diagram that flows sideways. */
    RANK_GAP = 30,
    NODE_GAP = 10,
};

/* Old releases of Graphviz take `char *` for what they only read. */
static void set_text(void *object, const char *name, const char *text)
{
    agsafeset(object, (char *)name, (char *)text, (char *)"");
}

/* One of Graphviz's points is one of our pixels. */
static void set_inches(void *object, const char *name, float pixels)
{
    /* In whole ten-thousandths, so that no decimal point meets the locale. */
    g_autofree char *text = g_strdup_printf("%de-4", (int)(pixels * 1e4f / POINTS_PER_INCH));
    set_text(object, name, text);
}

/* Graphviz sees only boxes of given sizes, never the user's text. */
static Agnode_t *add_box(Agraph_t *graph, graphene_size_t size)
{
    Agnode_t *box = agnode(graph, NULL, 1);

    set_text(box, "shape", "box");
    set_text(box, "fixedsize", "true");
    set_text(box, "label", "");
    set_inches(box, "width", size.width);
    set_inches(box, "height", size.height);
    return box;
}

static void place_in_ranks(Diagram *diagram)
{
    static GVC_t *context;
    if (!context) {
        agseterr(AGMAX);
        context = gvContext();
    }

    Agraph_t *graph = agopen((char *)"diagram", Agdirected, NULL);
    g_autofree Agnode_t **boxes = g_new(Agnode_t *, diagram->nodes->len);

    set_text(graph, "rankdir", "LR");
    set_text(graph, "splines", "none");
    set_inches(graph, "nodesep", NODE_GAP);
    set_inches(graph, "ranksep", RANK_GAP);
    for (guint i = 0; i < diagram->nodes->len; i++)
        boxes[i] = add_box(graph, diagram_get_node(diagram, i)->size);
    for (guint i = 0; i < diagram->edges->len; i++) {
        const DiagramEdge *edge = diagram_get_edge(diagram, i);
        agedge(graph, boxes[edge->from], boxes[edge->to], NULL, 1);
    }

    /* Graphviz's y axis points up, and ours down. */
    if (gvLayout(context, graph, "dot") == 0) {
        for (guint i = 0; i < diagram->nodes->len; i++)
            diagram_get_node(diagram, i)->centre = GRAPHENE_POINT_INIT(
                DIAGRAM_MARGIN + (float)ND_coord(boxes[i]).x,
                DIAGRAM_MARGIN + (float)(GD_bb(graph).UR.y - ND_coord(boxes[i]).y));
        gvFreeLayout(context, graph);
    }
    agclose(graph);
}

static guint count_columns(const Diagram *diagram)
{
    return diagram->nodes->len <= 3 ? 2 : MAX(3, (guint)sqrtf(0.6f * (float)diagram->nodes->len));
}

static graphene_point_t locate_cell(const Diagram *diagram, guint cell, guint columns)
{
    guint row = cell / columns;
    float width = USUAL_WIDTH;

    for (guint i = 0; i < diagram->nodes->len; i++)
        width = fmaxf(width, diagram_get_node(diagram, i)->size.width);
    return GRAPHENE_POINT_INIT(DIAGRAM_MARGIN + width / 2 +
                                   (float)(cell % columns) * (width + COLUMN_GAP),
                               (float)(FIRST_ROW + row * ROW_PITCH));
}

/* The sum of the edges' squared lengths, in cells. */
static int measure_strain(const Diagram *diagram, const guint *cells, guint columns)
{
    int strain = 0;

    for (guint i = 0; i < diagram->edges->len; i++) {
        const DiagramEdge *edge = diagram_get_edge(diagram, i);
        int across = (int)(cells[edge->from] % columns) - (int)(cells[edge->to] % columns);
        int down = (int)(cells[edge->from] / columns) - (int)(cells[edge->to] / columns);

        strain += across * across + down * down;
    }
    return strain;
}

static void swap_cells(guint *cells, guint a, guint b)
{
    guint kept = cells[a];
    cells[a] = cells[b];
    cells[b] = kept;
}

/* The anchor has the first cell. The others trade theirs while that shortens the edges. */
static void place_on_grid(Diagram *diagram)
{
    guint columns = count_columns(diagram);
    guint count = (diagram->nodes->len + columns - 1) / columns * columns;
    g_autofree guint *cells = g_new0(guint, count); /* by node, and then those left empty */
    guint anchor = 0;

    for (guint i = 0; i < count; i++) {
        cells[i] = i;
        if (i < diagram->nodes->len && diagram_get_node(diagram, i)->is_anchor)
            anchor = i;
    }
    swap_cells(cells, 0, anchor);

    int strain = measure_strain(diagram, cells, columns);
    for (int before = strain + 1; strain < before;) {
        before = strain;
        for (guint pair = 0; pair < count * count; pair++) {
            guint a = pair / count;
            guint b = pair % count;
            if (a >= b || a == anchor || b == anchor)
                continue;

            swap_cells(cells, a, b);
            int traded = measure_strain(diagram, cells, columns);
            if (traded < strain)
                strain = traded;
            else
                swap_cells(cells, a, b);
        }
    }

    for (guint i = 0; i < diagram->nodes->len; i++)
        diagram_get_node(diagram, i)->centre = locate_cell(diagram, cells[i], columns);
}

static bool has_room(const Diagram *diagram, const DiagramNode *node, float gap)
{
    for (guint i = 0; i < diagram->nodes->len; i++) {
        const DiagramNode *other = diagram_get_node(diagram, i);

        if (other->is_placed &&
            fabsf(other->centre.x - node->centre.x) <
                (other->size.width + node->size.width) / 2 + gap &&
            fabsf(other->centre.y - node->centre.y) <
                (other->size.height + node->size.height) / 2 + gap)
            return false;
    }
    return true;
}

/* In the rank after what leads to it, or else before what it leads to, or else in the first. */
static graphene_point_t find_rank(const Diagram *diagram, guint index)
{
    float reach = diagram_get_node(diagram, index)->size.width / 2;
    graphene_point_t place = {0, 0};

    for (guint i = 0; i < diagram->edges->len; i++) {
        const DiagramEdge *edge = diagram_get_edge(diagram, i);
        const DiagramNode *from = diagram_get_node(diagram, edge->from);
        const DiagramNode *to = diagram_get_node(diagram, edge->to);

        if (edge->to == index && from->is_placed)
            return GRAPHENE_POINT_INIT(from->centre.x + from->size.width / 2 + RANK_GAP + reach,
                                       from->centre.y);
        if (edge->from == index && to->is_placed)
            place = GRAPHENE_POINT_INIT(to->centre.x - to->size.width / 2 - RANK_GAP - reach,
                                        to->centre.y);
    }
    return place;
}

static void place_newcomer(Diagram *diagram, guint index)
{
    DiagramNode *node = diagram_get_node(diagram, index);

    if (diagram->flows_sideways) {
        graphene_point_t wanted = find_rank(diagram, index);

        node->centre.x = fmaxf(wanted.x, DIAGRAM_MARGIN + node->size.width / 2);
        node->centre.y = fmaxf(wanted.y, DIAGRAM_MARGIN + node->size.height / 2);
        while (!has_room(diagram, node, NODE_GAP))
            node->centre.y += NODE_GAP;
    } else {
        guint cell = 0;

        do
            node->centre = locate_cell(diagram, cell++, MAX(count_columns(diagram), 3));
        while (!has_room(diagram, node, RANK_GAP));
    }
    node->is_placed = true;
}

static void confine(DiagramNode *node)
{
    node->centre.x = roundf(CLAMP(node->centre.x, node->size.width / 2, FARTHEST_PLACE));
    node->centre.y = roundf(CLAMP(node->centre.y, node->size.height / 2, FARTHEST_PLACE));
}

void diagram_place_nodes(Diagram *diagram)
{
    bool is_begun = diagram->nodes->len == 0;

    for (guint i = 0; i < diagram->nodes->len; i++) {
        confine(diagram_get_node(diagram, i));
        is_begun |= diagram_get_node(diagram, i)->is_placed;
    }

    if (!is_begun && diagram->flows_sideways)
        place_in_ranks(diagram);
    else if (!is_begun)
        place_on_grid(diagram);

    for (guint i = 0; i < diagram->nodes->len; i++) {
        DiagramNode *node = diagram_get_node(diagram, i);

        if (is_begun && !node->is_placed)
            place_newcomer(diagram, i);
        node->is_placed = true;
        confine(node);
    }
}
