/* Moving the selected nodes by dragging a row. With Ctrl held at the end, copies are put there. */
#include "editor/tree/tree_private.h"
#include "editor/widgets/widgets.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum {
    /* A shorter drag is a click. */
    DRAG_THRESHOLD = 6,

    /* Within this many pixels of an edge, the rows scroll. */
    EDGE = 24,
};

static const char *const landing_styles[] = {
    [WHERE_BEFORE] = "lands-before",
    [WHERE_AFTER] = "lands-after",
    [WHERE_FIRST_WITHIN] = "lands-after",
    [WHERE_LAST_WITHIN] = "lands-within",
};

static void mark(EditorTreeView *self, GtkListBoxRow *row, Where landing)
{
    if (self->marked)
        gtk_widget_remove_css_class(self->marked, landing_styles[self->landing]);
    g_set_weak_pointer(&self->marked, GTK_WIDGET(row));
    self->landing = landing;
    if (row)
        gtk_widget_add_css_class(self->marked, landing_styles[landing]);
}

/* `share` is how far down its row the pointer is. The line below an open node leads to its first
 * child. */
static Where find_landing(EditorTreeView *self, const Line *line, double share)
{
    bool can_hold =
        nodes_find_slot(muster_source_get_catalog(self->source), line->setting, line->value);
    bool is_open = line->below > 0 && !tree_view_is_folded(self, line);

    if (line->role == LINE_HEADING || (can_hold && share > 0.25 && share < 0.75))
        return WHERE_LAST_WITHIN;
    if (share < 0.5)
        return WHERE_BEFORE;
    return is_open ? WHERE_FIRST_WITHIN : WHERE_AFTER;
}

/* The gesture is the scroller's, so its places do not move as the rows do. */
static GtkListBoxRow *find_row(EditorTreeView *self, double y, graphene_rect_t *bounds)
{
    double scrolled = gtk_adjustment_get_value(gtk_scrolled_window_get_vadjustment(self->scroller));
    GtkListBoxRow *row = gtk_list_box_get_row_at_y(self->list, (int)(y + scrolled));

    return row && gtk_widget_compute_bounds(GTK_WIDGET(row), GTK_WIDGET(self->scroller), bounds)
               ? row
               : NULL;
}

static bool is_held(EditorTreeView *self, const Line *line)
{
    for (char **path = self->held; *path; path++) {
        if (muster_path_is_within(line->path, *path))
            return true;
    }
    return false;
}

static void aim(EditorTreeView *self)
{
    graphene_rect_t bounds = {0};
    GtkListBoxRow *row = find_row(self, self->pointer_y, &bounds);
    const Line *line = tree_view_get_line(self, row);

    if (!line || is_held(self, line) ||
        !gtk_widget_contains(GTK_WIDGET(self->scroller), self->pointer_x, self->pointer_y))
        mark(self, NULL, WHERE_BEFORE);
    else
        mark(self, row,
             find_landing(self, line, (self->pointer_y - bounds.origin.y) / bounds.size.height));
}

static gboolean scroll_at_edges(GtkWidget *view, GdkFrameClock *clock, void *data)
{
    EditorTreeView *self = EDITOR_TREE_VIEW(view);
    GtkAdjustment *scrolled = gtk_scrolled_window_get_vadjustment(self->scroller);
    double inner = CLAMP(self->pointer_y, EDGE, gtk_adjustment_get_page_size(scrolled) - EDGE);

    if (!self->held)
        return G_SOURCE_REMOVE;

    gtk_adjustment_set_value(scrolled,
                             gtk_adjustment_get_value(scrolled) + (self->pointer_y - inner) / 3);
    aim(self);
    return G_SOURCE_CONTINUE;
}

static void let_go(EditorTreeView *self)
{
    mark(self, NULL, WHERE_BEFORE);
    g_clear_pointer(&self->pressed, g_free);
    g_clear_pointer(&self->held, g_strfreev);
    gtk_widget_set_cursor(GTK_WIDGET(self->scroller), NULL);
}

/* A press on a scroll bar or beside the rows takes hold of nothing. */
static void on_begin(GtkGesture *drag, double x, double y, EditorTreeView *self)
{
    GtkWidget *picked = gtk_widget_pick(GTK_WIDGET(self->scroller), x, y, GTK_PICK_DEFAULT);
    GtkWidget *row = picked ? gtk_widget_get_ancestor(picked, GTK_TYPE_LIST_BOX_ROW) : NULL;
    const Line *line = tree_view_get_line(self, GTK_LIST_BOX_ROW(row));

    let_go(self);
    if (line && line->role == LINE_NODE)
        self->pressed = g_strdup(line->path);
}

static void on_update(GtkGesture *drag, double dx, double dy, EditorTreeView *self)
{
    if (!self->pressed || (!self->held && hypot(dx, dy) <= DRAG_THRESHOLD))
        return;

    gtk_gesture_drag_get_start_point(GTK_GESTURE_DRAG(drag), &self->pointer_x, &self->pointer_y);
    self->pointer_x += dx;
    self->pointer_y += dy;
    if (!self->held) {
        gtk_gesture_set_state(drag, GTK_EVENT_SEQUENCE_CLAIMED);
        if (!g_strv_contains(editor_state_get_selection(self->state), self->pressed))
            editor_state_select(self->state, self->pressed);
        self->held = tree_view_dup_picked(self);
        tree_view_focus(self);
        gtk_widget_set_cursor_from_name(GTK_WIDGET(self->scroller), "grabbing");
        gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll_at_edges, NULL, NULL);
    }
    aim(self);
}

static void on_end(GtkGesture *drag, double dx, double dy, EditorTreeView *self)
{
    const Line *anchor = tree_view_get_line(self, GTK_LIST_BOX_ROW(self->marked));
    bool copies =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(drag)) & GDK_CONTROL_MASK;
    g_auto(Draft) draft = draft_begin(self->state, self->brain);
    g_auto(GStrv) held = g_steal_pointer(&self->held);
    g_auto(GStrv) picked = tree_view_dup_picked(self);
    Where landing = self->landing;

    /* Another program may have changed the tree meanwhile. */
    let_go(self);
    if (!anchor || !held || !g_strv_equal((const char *const *)held, (const char *const *)picked))
        return;

    g_autoptr(MusterValue) nodes = draft_dup_nodes(&draft, (const char *const *)held);
    g_auto(GStrv) paths =
        copies ? draft_put_all(&draft, anchor->path, landing, nodes)
               : draft_move(&draft, (const char *const *)held, anchor->path, landing);

    tree_view_commit_all(self, &draft, copies ? _("Duplicate Nodes") : _("Move Nodes"),
                         (const char *const *)paths);
}

static gboolean on_escape(GtkWidget *view, GVariant *arguments, void *data)
{
    bool was_dragging = EDITOR_TREE_VIEW(view)->pressed;

    let_go(EDITOR_TREE_VIEW(view));
    return was_dragging;
}

void tree_allow_dragging(EditorTreeView *self)
{
    GtkEventController *drag = GTK_EVENT_CONTROLLER(gtk_gesture_drag_new());
    GtkEventController *keys = gtk_shortcut_controller_new();

    gtk_event_controller_set_propagation_phase(drag, GTK_PHASE_CAPTURE);
    g_signal_connect(drag, "drag-begin", G_CALLBACK(on_begin), self);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_update), self);
    g_signal_connect(drag, "drag-end", G_CALLBACK(on_end), self);
    g_signal_connect_swapped(drag, "cancel", G_CALLBACK(let_go), self);
    gtk_widget_add_controller(GTK_WIDGET(self->scroller), drag);

    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0),
                         gtk_callback_action_new(on_escape, NULL, NULL)));
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
}
