#include "editor/graph/view.h"

#include "editor/graph/fitter.h"
#include "editor/widgets/bar.h"
#include "project/edit/edit.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum {
    /* A shorter drag is a click. */
    DRAG_THRESHOLD = 6,
    SNAP = 4,
};

typedef struct DiagramView {
    EditorState *state;
    GtkWidget *widget;
    EditorFitter *fitter;
    EditorGraph *graph;
    DiagramLink link;
    char *extras; /* the brain's setting for the places of nodes that have no entry */

    /* The drag in progress. */
    guint held; /* a node, or MUSTER_NONE */
    bool is_linking;
    bool has_moved;
    graphene_point_t press;
    graphene_point_t centre;
} DiagramView;

static void view_free(void *data)
{
    DiagramView *self = data;
    g_object_unref(self->state);
    g_free(self->extras);
    g_free(self);
}

static void pin(DiagramView *self, const DiagramNode *node, graphene_point_t centre)
{
    g_autoptr(MusterValue) point =
        muster_value_new_point((MusterVec2){roundf(centre.x), roundf(centre.y)});

    muster_project_set(editor_state_get_project(self->state), node->pin, point);
}

/* The others are pinned where they are, so that whoever gets the document sees the same picture. */
static void move_node(DiagramView *self, double dx, double dy)
{
    MusterProject *project = editor_state_get_project(self->state);
    const Diagram *diagram = editor_graph_get_diagram(self->graph);
    const DiagramNode *held = diagram_get_node(diagram, self->held);
    graphene_point_t centre = {fmaxf(0, self->centre.x + SNAP * roundf((float)dx / SNAP)),
                               fmaxf(0, self->centre.y + SNAP * roundf((float)dy / SNAP))};

    if (!held->pin)
        return;

    muster_project_continue_gesture(project, _("Move in the Diagram"), held->pin);
    for (guint i = 0; i < diagram->nodes->len; i++) {
        const DiagramNode *node = diagram_get_node(diagram, i);
        if (!node->is_pinned)
            pin(self, node, node->centre);
    }
    pin(self, held, centre);
    muster_project_end_gesture(project);
}

/* The diagram can lose nodes during a drag, as when another program writes its file. */
static bool is_holding(DiagramView *self)
{
    return self->held < editor_graph_get_diagram(self->graph)->nodes->len;
}

static void on_drag_begin(GtkGesture *drag, double x, double y, DiagramView *self)
{
    self->press = GRAPHENE_POINT_INIT((float)x, (float)y);
    self->has_moved = false;
    self->held = editor_graph_pick(self->graph, self->press, &self->is_linking);
    if (!is_holding(self))
        return;

    self->centre = diagram_get_node(editor_graph_get_diagram(self->graph), self->held)->centre;
    muster_project_seal_step(editor_state_get_project(self->state));
}

static graphene_point_t get_pointer(const DiagramView *self, double dx, double dy)
{
    return GRAPHENE_POINT_INIT(self->press.x + (float)dx, self->press.y + (float)dy);
}

static void on_drag_update(GtkGesture *drag, double dx, double dy, DiagramView *self)
{
    self->has_moved |= hypot(dx, dy) > DRAG_THRESHOLD;
    if (!is_holding(self) || !self->has_moved)
        return;

    graphene_point_t pointer = get_pointer(self, dx, dy);
    gtk_gesture_set_state(drag, GTK_EVENT_SEQUENCE_CLAIMED);
    if (self->is_linking)
        editor_graph_show_arrow(self->graph, &self->press, &pointer);
    else
        move_node(self, dx, dy);
}

static void on_drag_end(GtkGesture *drag, double dx, double dy, DiagramView *self)
{
    bool is_on_port;
    guint index = editor_graph_pick(self->graph, get_pointer(self, dx, dy), &is_on_port);

    editor_graph_show_arrow(self->graph, NULL, NULL);
    if (!is_holding(self) || !self->has_moved || !self->is_linking || index == MUSTER_NONE)
        return;

    const Diagram *diagram = editor_graph_get_diagram(self->graph);
    if (index != self->held && diagram_get_node(diagram, index)->has_port)
        self->link(self->widget, self->state, diagram_get_node(diagram, self->held),
                   diagram_get_node(diagram, index));
}

static void on_arrange(DiagramView *self)
{
    MusterProject *project = editor_state_get_project(self->state);
    const Diagram *diagram = editor_graph_get_diagram(self->graph);

    muster_project_begin_gesture(project, _("Arrange the Diagram"));
    for (guint i = 0; i < diagram->nodes->len; i++) {
        const DiagramNode *node = diagram_get_node(diagram, i);

        if (node->pin && !muster_path_is_within(node->pin, self->extras) &&
            muster_project_get_value(project, node->pin))
            editor_state_remove(self->state, node->pin);
    }
    if (muster_project_get_value(project, self->extras))
        editor_state_remove(self->state, self->extras);
    muster_project_end_gesture(project);
    editor_graph_forget_places(self->graph);
    editor_fitter_fit(self->fitter);
}

GtkWidget *diagram_view_new(EditorState *state, const char *brain, DiagramBuild build,
                            DiagramLink link)
{
    DiagramView *self = g_new0(DiagramView, 1);
    self->state = g_object_ref(state);
    self->graph = editor_graph_new(state, brain, build);
    self->fitter = editor_fitter_new(state, self->graph);
    self->widget = editor_view_with_bar_new(GTK_WIDGET(self->fitter));
    self->link = link;
    self->extras = muster_path_join(brain, "diagram");

    GtkEventController *drag = GTK_EVENT_CONTROLLER(gtk_gesture_drag_new());
    gtk_event_controller_set_propagation_phase(drag, GTK_PHASE_CAPTURE);
    g_signal_connect(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect(drag, "drag-end", G_CALLBACK(on_drag_end), self);
    gtk_widget_add_controller(GTK_WIDGET(self->graph), drag);
    g_object_set_data_full(G_OBJECT(self->graph), "view", self, view_free);

    editor_view_add_button(self->widget, _("Arrange"), G_CALLBACK(on_arrange), self);
    return self->widget;
}
