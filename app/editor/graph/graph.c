#include "editor/graph/graph.h"

#include "editor/graph/arrows.h"
#include "editor/graph/places.h"
#include "editor/widgets/widgets.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <muster/tools/explain.h>

enum {
    /* Graphviz takes too long over more, and nobody could read them. */
    MOST_NODES = 150,
    MOST_EDGES = 600,
    LONGEST_DETAIL = 16,
    LONGEST_TITLE = 22,
    LONGEST_LABEL = 15, /* on each of its two lines */
    PORT_WIDTH = 28,
};

static const double LINE_WIDTH = 1.5;
static const GdkRGBA LIT_COLOUR = {0.18f, 0.76f, 0.49f, 1};
static const double QUIET_ALPHA = 0.35;

struct _EditorGraph {
    GtkWidget parent_instance;

    EditorState *state;
    char *brain;
    char *id;
    DiagramBuild build;

    Diagram *diagram;
    bool is_laid_out;
    char *shown_parts;
    char *shown_pins;
    GPtrArray *node_buttons;
    GPtrArray *label_buttons; /* by edge, and NULL for one that has no label */

    MusterCensus *census; /* or NULL */
    guint lit_edge;       /* the last transition that was taken, or MUSTER_NONE */
    bool has_arrow;
    graphene_point_t arrow[2];
};

G_DEFINE_FINAL_TYPE(EditorGraph, editor_graph, GTK_TYPE_WIDGET)

static bool is_selected(EditorGraph *self, guint node)
{
    return g_strcmp0(editor_state_get_selection(self->state)[0],
                     diagram_get_node(self->diagram, node)->path) == 0;
}

static void on_clicked(GtkWidget *button, EditorGraph *self)
{
    editor_state_reveal(self->state, g_object_get_data(G_OBJECT(button), "path"));
}

static GtkWidget *add_button(EditorGraph *self, GtkWidget *child, const char *path,
                             const char *name)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", child, NULL);

    editor_set_accessible_name(button, name);
    g_object_set_data_full(G_OBJECT(button), "path", g_strdup(path), g_free);
    g_signal_connect(button, "clicked", G_CALLBACK(on_clicked), self);
    gtk_widget_set_parent(button, GTK_WIDGET(self));
    return button;
}

static GtkWidget *add_node_button(EditorGraph *self, const DiagramNode *node)
{
    GtkWidget *title = editor_label_new(node->title, NULL);
    g_object_set(title, "max-width-chars", LONGEST_TITLE, "xalign", 0.5, NULL);

    GtkWidget *texts = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_widget_set_valign(texts, GTK_ALIGN_CENTER);
    gtk_box_append(GTK_BOX(texts), title);

    if (node->detail) {
        GtkWidget *detail = editor_label_new(node->detail, "detail");
        g_object_set(detail, "max-width-chars", LONGEST_DETAIL, "xalign", 0.5, NULL);
        gtk_box_append(GTK_BOX(texts), detail);
    }

    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, EDITOR_SPACING);
    gtk_box_append(GTK_BOX(box), texts);
    if (node->has_port) {
        GtkWidget *port = gtk_image_new_from_icon_name("go-jump-symbolic");
        gtk_widget_set_tooltip_text(port, _("Drag to another state to add a transition"));
        gtk_box_append(GTK_BOX(box), port);
    }

    GtkWidget *button = add_button(self, box, node->path, node->title);
    gtk_widget_add_css_class(button, node->style);
    gtk_widget_set_tooltip_text(button, node->detail);
    return button;
}

static GtkWidget *add_label_button(EditorGraph *self, const DiagramEdge *edge)
{
    GtkWidget *label = editor_label_new(edge->label, NULL);
    g_object_set(label, "max-width-chars", LONGEST_LABEL, "wrap", TRUE, "wrap-mode",
                 PANGO_WRAP_WORD_CHAR, "lines", 2, "justify", GTK_JUSTIFY_CENTER, "xalign", 0.5,
                 NULL);

    g_autofree char *path = muster_path_join(edge->path, self->diagram->label_key);
    GtkWidget *button = add_button(self, label, path, edge->label);
    gtk_widget_set_tooltip_text(button, edge->label);
    gtk_widget_add_css_class(button, "edge");
    return button;
}

static void remove_children(EditorGraph *self)
{
    GtkWidget *child;
    while ((child = gtk_widget_get_first_child(GTK_WIDGET(self))))
        gtk_widget_unparent(child);

    g_ptr_array_set_size(self->node_buttons, 0);
    g_ptr_array_set_size(self->label_buttons, 0);
}

static void show_selection(EditorGraph *self)
{
    for (guint i = 0; i < self->node_buttons->len; i++)
        editor_set_style(self->node_buttons->pdata[i], "selected", is_selected(self, i));
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static guint count_agents(EditorGraph *self, const DiagramNode *node)
{
    const MusterNode *count =
        self->census ? muster_node_find(self->census->counts, node->path, MUSTER_STATUS_NONE)
                     : NULL;

    return count ? (guint)count->number : 0;
}

/* Plans are the inspected agent's. So is the transition, unless that agent is not in this brain. */
static void show_match(EditorGraph *self)
{
    const MusterNode *own =
        muster_node_find(editor_state_get_standing(self->state), self->brain, MUSTER_STATUS_NONE);
    const MusterNode *moved = own ? own : self->census ? self->census->latest : NULL;

    for (guint i = 0; i < self->node_buttons->len; i++) {
        const DiagramNode *node = diagram_get_node(self->diagram, i);
        GtkWidget *button = self->node_buttons->pdata[i];
        bool is_present = muster_node_find(own, node->path, MUSTER_STATUS_RUNNING);

        editor_set_style(button, "running", count_agents(self, node) > 0);
        editor_set_style(button, "present", is_present);
        editor_set_style(button, "to-come",
                         !is_present && muster_node_find(own, node->path, MUSTER_STATUS_TO_COME));
    }

    self->lit_edge = MUSTER_NONE;
    for (guint i = 0; i < self->label_buttons->len; i++) {
        const char *path = diagram_get_edge(self->diagram, i)->path;

        if (path && muster_node_find(moved, path, MUSTER_STATUS_FIRED))
            self->lit_edge = i;
        if (path)
            editor_set_style(self->label_buttons->pdata[i], "running", i == self->lit_edge);
    }
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_explained(EditorGraph *self)
{
    MusterLive *live = editor_state_get_live(self->state);
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;

    MusterCensus *census = live ? muster_live_take_census(live) : NULL;
    if (census || !live) {
        g_clear_pointer(&self->census, muster_census_free);
        self->census = census;
    }
    show_match(self);
}

/* Agents are counted only while the diagram is on the screen. */
static void ask_for_census(EditorGraph *self)
{
    MusterLive *live = editor_state_get_live(self->state);

    g_clear_pointer(&self->census, muster_census_free);
    if (live)
        muster_live_want_census(live, gtk_widget_get_mapped(GTK_WIDGET(self)) ? self->id : NULL);
    show_match(self);
}

static void on_frame(EditorGraph *self)
{
    if (!editor_state_get_live(self->state) ||
        muster_player_get_screen(editor_state_get_player(self->state))->has_new_match)
        ask_for_census(self);
}

static char *dup_parts(const Diagram *diagram)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < diagram->nodes->len; i++) {
        const DiagramNode *node = diagram_get_node(diagram, i);
        g_string_append_printf(text, "%s %s %s %s\n", node->path, node->title, node->style,
                               node->detail ? node->detail : "");
    }
    for (guint i = 0; i < diagram->edges->len; i++) {
        const DiagramEdge *edge = diagram_get_edge(diagram, i);
        g_string_append_printf(text, "%u %u %s %s\n", edge->from, edge->to,
                               edge->path ? edge->path : "", edge->label ? edge->label : "");
    }
    return g_string_free(text, FALSE);
}

static char *dup_pins(const Diagram *diagram)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < diagram->nodes->len; i++) {
        const DiagramNode *node = diagram_get_node(diagram, i);
        g_string_append_printf(text, "%d %g %g\n", node->is_pinned, node->centre.x, node->centre.y);
    }
    return g_string_free(text, FALSE);
}

static Diagram *build_readable(EditorGraph *self)
{
    g_autoptr(Diagram) diagram = self->build(self->state, self->brain);
    if (diagram->nodes->len <= MOST_NODES && diagram->edges->len <= MOST_EDGES)
        return g_steal_pointer(&diagram);

    Diagram *notice = diagram_new();
    diagram_add_node(notice, self->brain, _("This brain is too large to draw"), NULL, "fact");
    return notice;
}

/* The buttons outlast a change that only moves them, since one of them is being dragged. */
static void refresh(EditorGraph *self)
{
    g_autoptr(Diagram) diagram = build_readable(self);
    g_autofree char *parts = dup_parts(diagram);
    g_autofree char *pins = dup_pins(diagram);
    bool has_other_parts = editor_replace_text(&self->shown_parts, parts);

    if (!editor_replace_text(&self->shown_pins, pins) && !has_other_parts)
        return;

    g_clear_pointer(&self->diagram, diagram_free);
    self->diagram = g_steal_pointer(&diagram);
    self->is_laid_out = false;
    places_recall(editor_state_get_project(self->state), self->brain, self->diagram);
    gtk_widget_queue_resize(GTK_WIDGET(self));
    if (!has_other_parts)
        return;

    remove_children(self);
    for (guint i = 0; i < self->diagram->nodes->len; i++)
        g_ptr_array_add(self->node_buttons,
                        add_node_button(self, diagram_get_node(self->diagram, i)));
    for (guint i = 0; i < self->diagram->edges->len; i++) {
        const DiagramEdge *edge = diagram_get_edge(self->diagram, i);
        g_ptr_array_add(self->label_buttons, edge->label ? add_label_button(self, edge) : NULL);
    }
    show_match(self);
    show_selection(self);
}

static graphene_size_t measure_child(GtkWidget *child)
{
    GtkRequisition size = {0};
    if (child)
        gtk_widget_get_preferred_size(child, NULL, &size);
    return GRAPHENE_SIZE_INIT((float)size.width, (float)size.height);
}

static void editor_graph_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                 int *minimum, int *natural, int *baseline, int *natural_baseline)
{
    EditorGraph *self = EDITOR_GRAPH(widget);
    Diagram *diagram = self->diagram;

    for (guint i = 0; i < diagram->nodes->len; i++)
        diagram_get_node(diagram, i)->size = measure_child(self->node_buttons->pdata[i]);
    for (guint i = 0; i < diagram->edges->len; i++)
        diagram_get_edge(diagram, i)->label_size = measure_child(self->label_buttons->pdata[i]);

    if (!self->is_laid_out) {
        diagram_place_nodes(diagram);
        diagram_route_edges(diagram);
        places_keep(editor_state_get_project(self->state), self->brain, diagram);
    }
    self->is_laid_out = true;

    *minimum = *natural = (int)ceilf(
        orientation == GTK_ORIENTATION_HORIZONTAL ? diagram->size.width : diagram->size.height);
}

static void place_child(GtkWidget *child, graphene_rect_t box)
{
    if (child)
        gtk_widget_allocate(child, (int)box.size.width, (int)box.size.height, -1,
                            gsk_transform_translate(NULL, &box.origin));
}

static void editor_graph_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    EditorGraph *self = EDITOR_GRAPH(widget);

    for (guint i = 0; i < self->diagram->nodes->len; i++) {
        const DiagramNode *node = diagram_get_node(self->diagram, i);
        place_child(self->node_buttons->pdata[i], diagram_get_box(node->centre, node->size));
    }
    for (guint i = 0; i < self->diagram->edges->len; i++) {
        const DiagramEdge *edge = diagram_get_edge(self->diagram, i);
        place_child(self->label_buttons->pdata[i],
                    diagram_get_box(edge->label_centre, edge->label_size));
    }
}

static void draw_edges(EditorGraph *self, cairo_t *cairo, const GdkRGBA *ink)
{
    for (guint i = 0; i < self->diagram->edges->len; i++) {
        const DiagramEdge *edge = diagram_get_edge(self->diagram, i);
        bool stands_out = is_selected(self, edge->from) || is_selected(self, edge->to);

        cairo_set_source_rgba(cairo, ink->red, ink->green, ink->blue, stands_out ? 1 : QUIET_ALPHA);
        if (i == self->lit_edge)
            gdk_cairo_set_source_rgba(cairo, &LIT_COLOUR);
        cairo_set_line_width(cairo, i == self->lit_edge ? 2 * LINE_WIDTH : LINE_WIDTH);
        arrow_draw_edge(cairo, edge);
    }

    if (self->has_arrow) {
        cairo_set_line_width(cairo, LINE_WIDTH);
        gdk_cairo_set_source_rgba(cairo, ink);
        cairo_move_to(cairo, self->arrow[0].x, self->arrow[0].y);
        cairo_line_to(cairo, self->arrow[1].x, self->arrow[1].y);
        cairo_stroke(cairo);
        arrow_draw_head(cairo, self->arrow[0], self->arrow[1]);
    }
}

/* Beside the node's top right corner, where it needs no room of its own. */
static void draw_count(EditorGraph *self, cairo_t *cairo, guint index)
{
    const DiagramNode *node = diagram_get_node(self->diagram, index);
    guint count = count_agents(self, node);
    if (count == 0)
        return;

    g_autofree char *text = g_strdup_printf("%u", count);
    editor_draw_text(GTK_WIDGET(self), cairo, text, node->centre.x + node->size.width / 2 + 5,
                     node->centre.y - node->size.height / 2, 0, 0.25);
}

static void editor_graph_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    EditorGraph *self = EDITOR_GRAPH(widget);
    GdkRGBA ink = editor_get_ink(widget);
    cairo_t *cairo = gtk_snapshot_append_cairo(
        snapshot, &GRAPHENE_RECT_INIT(0, 0, (float)gtk_widget_get_width(widget),
                                      (float)gtk_widget_get_height(widget)));

    draw_edges(self, cairo, &ink);
    gdk_cairo_set_source_rgba(cairo, &ink);
    for (guint i = 0; i < self->node_buttons->len; i++)
        draw_count(self, cairo, i);
    cairo_destroy(cairo);

    GTK_WIDGET_CLASS(editor_graph_parent_class)->snapshot(widget, snapshot);
}

static void editor_graph_dispose(GObject *object)
{
    remove_children(EDITOR_GRAPH(object));
    G_OBJECT_CLASS(editor_graph_parent_class)->dispose(object);
}

static void editor_graph_finalize(GObject *object)
{
    EditorGraph *self = EDITOR_GRAPH(object);

    g_object_unref(self->state);
    g_free(self->brain);
    g_free(self->id);
    diagram_free(self->diagram);
    g_clear_pointer(&self->census, muster_census_free);
    g_free(self->shown_parts);
    g_free(self->shown_pins);
    g_ptr_array_unref(self->node_buttons);
    g_ptr_array_unref(self->label_buttons);

    G_OBJECT_CLASS(editor_graph_parent_class)->finalize(object);
}

static void editor_graph_class_init(EditorGraphClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = editor_graph_dispose;
    G_OBJECT_CLASS(class)->finalize = editor_graph_finalize;
    widget_class->measure = editor_graph_measure;
    widget_class->size_allocate = editor_graph_size_allocate;
    widget_class->snapshot = editor_graph_snapshot;
    gtk_widget_class_set_css_name(widget_class, "graph");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void editor_graph_init(EditorGraph *self)
{
    self->node_buttons = g_ptr_array_new();
    self->label_buttons = g_ptr_array_new();
    editor_set_accessible_name(GTK_WIDGET(self), _("Diagram of the Brain"));
}

EditorGraph *editor_graph_new(EditorState *state, const char *brain, DiagramBuild build)
{
    EditorGraph *self = g_object_new(EDITOR_TYPE_GRAPH, NULL);
    self->state = g_object_ref(state);
    self->brain = g_strdup(brain);
    self->id = muster_path_dup_key(brain);
    self->build = build;

    g_signal_connect_object(state, "edited", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(editor_state_get_project(state), "checked", G_CALLBACK(refresh), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(state, "frame", G_CALLBACK(on_frame), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(state, "explained", G_CALLBACK(on_explained), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(state, "notify::selection", G_CALLBACK(show_selection), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_after(self, "map", G_CALLBACK(ask_for_census), NULL);
    g_signal_connect_after(self, "unmap", G_CALLBACK(ask_for_census), NULL);
    refresh(self);
    return self;
}

const Diagram *editor_graph_get_diagram(EditorGraph *self)
{
    gtk_widget_get_preferred_size(GTK_WIDGET(self), NULL, &(GtkRequisition){0});
    return self->diagram;
}

void editor_graph_forget_places(EditorGraph *self)
{
    places_forget(editor_state_get_project(self->state), self->brain);
    g_clear_pointer(&self->shown_pins, g_free);
    refresh(self);
}

guint editor_graph_pick(EditorGraph *self, graphene_point_t place, bool *is_on_port)
{
    const Diagram *diagram = editor_graph_get_diagram(self);

    for (guint i = diagram->nodes->len; i-- > 0;) {
        const DiagramNode *node = diagram_get_node(diagram, i);
        graphene_rect_t box = diagram_get_box(node->centre, node->size);

        if (graphene_rect_contains_point(&box, &place)) {
            *is_on_port = node->has_port && place.x > box.origin.x + box.size.width - PORT_WIDTH;
            return i;
        }
    }
    return MUSTER_NONE;
}

void editor_graph_show_arrow(EditorGraph *self, const graphene_point_t *from,
                             const graphene_point_t *to)
{
    self->has_arrow = from && to;
    if (self->has_arrow) {
        self->arrow[0] = *from;
        self->arrow[1] = *to;
    }
    gtk_widget_queue_draw(GTK_WIDGET(self));
}
