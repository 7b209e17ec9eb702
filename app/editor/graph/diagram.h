/* A graph as data: what its nodes and edges stand for, and once it is laid out, where they are. */
#pragma once

#include <muster/source.h>

#include <graphene.h>

/* Pixels between a diagram and its border. */
#define DIAGRAM_MARGIN 18

typedef struct DiagramNode {
    char *path; /* the setting that a click reveals */
    char *title;
    char *detail;      /* may be NULL */
    const char *style; /* a CSS class */
    bool has_port;     /* a handle from which an edge can be dragged */
    bool is_anchor;    /* it is brought into view first, as the initial state and the goals are */
    bool is_pinned;    /* the document gives its centre */
    bool is_placed;    /* it has a centre, which the layout keeps */
    char *pin;         /* the setting that holds its place, or NULL */
    graphene_point_t centre;
    graphene_size_t size;
} DiagramNode;

typedef struct DiagramEdge {
    guint from;
    guint to;
    char *path;  /* of the setting that it stands for, whose `label_key` a click reveals */
    char *label; /* these two may both be NULL */
    graphene_size_t label_size;
    graphene_point_t label_centre;
    graphene_point_t curve[4]; /* a cubic Bézier curve, up to the arrow's head */
    graphene_point_t tip;
} DiagramEdge;

typedef struct Diagram {
    GArray *nodes;
    GArray *edges;
    bool flows_sideways;
    const char *label_key;
    graphene_size_t size;
} Diagram;

Diagram *diagram_new(void);
void diagram_free(Diagram *diagram);

/* Both copy their strings. The node lasts until another is added. */
DiagramNode *diagram_add_node(Diagram *diagram, const char *path, const char *title,
                              const char *detail, const char *style);
void diagram_add_edge(Diagram *diagram, guint from, guint to, const char *path, const char *label);

static inline DiagramNode *diagram_get_node(const Diagram *diagram, guint index)
{
    return &g_array_index(diagram->nodes, DiagramNode, index);
}

static inline DiagramEdge *diagram_get_edge(const Diagram *diagram, guint index)
{
    return &g_array_index(diagram->edges, DiagramEdge, index);
}

/* The index of the node with this path, or MUSTER_NONE. */
guint diagram_find_node(const Diagram *diagram, const char *path);

/* The rectangle of that size round a centre, on whole pixels. */
graphene_rect_t diagram_get_box(graphene_point_t centre, graphene_size_t size);

/* Gives a centre to each node that is not placed, given the nodes' sizes. */
void diagram_place_nodes(Diagram *diagram);

/* Leads the edges round the nodes, finds room for the labels, and sets the diagram's size. */
void diagram_route_edges(Diagram *diagram);

/* Adds a node that has no entry of its own, whose place the brain's `diagram` holds under `key`. */
void diagram_add_extra(Diagram *diagram, const MusterSource *source, const char *brain,
                       const char *key, const char *path, const char *title);

/* Adds a node for each entry of one of the brain's maps, with one field summarised under it. An
 * entry that has a `diagram` setting is pinned there. */
void diagram_add_entries(Diagram *diagram, const MusterSource *source, const char *brain,
                         const char *section, const char *detail_key, const char *style);

/* A member of what is at `path`, inherited or not. */
const MusterValue *diagram_get_setting(const MusterSource *source, const char *path,
                                       const char *key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Diagram, diagram_free)
