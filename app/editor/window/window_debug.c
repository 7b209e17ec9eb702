#include "editor/window/window_debug.h"

#include "editor/debug/panels.h"
#include "editor/debug/spotlight.h"
#include "editor/query/preview.h"
#include "editor/widgets/widgets.h"
#include "editor/window/window_private.h"

#include <glib/gi18n-lib.h>

/* Of the side's height, when it shows both the agent and the settings. */
static const double AGENT_SHARE = 0.56;

static const struct {
    MusterOverlay overlay;
    const char *action;
    const char *label;
    bool is_shown;
} overlays[] = {
    {MUSTER_OVERLAY_STEERING, "show-steering", N_("_Steering Forces and Feelers"), true},
    {MUSTER_OVERLAY_SENSORS, "show-sensors", N_("Sensor _Radii and Rays"), true},
    {MUSTER_OVERLAY_PATH, "show-path", N_("_Path and Target"), true},
    {MUSTER_OVERLAY_ACTIVITY, "show-activity", N_("_Actions and States"), false},
    {MUSTER_OVERLAY_MESSAGES, "show-messages", N_("_Messages"), false},
    {MUSTER_OVERLAY_FLOW, "show-flow", N_("Fl_ow Field"), false},
};

static void follow_overlay(GAction *action, GParamSpec *property, EditorDebugger *debugger)
{
    g_autoptr(GVariant) is_shown = g_action_get_state(action);

    for (size_t i = 0; i < G_N_ELEMENTS(overlays); i++) {
        if (g_str_equal(g_action_get_name(action), overlays[i].action))
            editor_debugger_show_overlay(debugger, overlays[i].overlay,
                                         g_variant_get_boolean(is_shown));
    }
}

static GMenuModel *add_overlay_actions(EditorWindow *self, EditorDebugger *debugger)
{
    GMenu *menu = g_menu_new();
    g_autoptr(GMenu) of_agent = g_menu_new();
    g_autoptr(GMenu) of_all = g_menu_new();

    for (size_t i = 0; i < G_N_ELEMENTS(overlays); i++) {
        g_autofree char *name = g_strconcat("win.", overlays[i].action, NULL);
        g_autoptr(GSimpleAction) action = g_simple_action_new_stateful(
            overlays[i].action, NULL, g_variant_new_boolean(overlays[i].is_shown));

        g_signal_connect_object(action, "notify::state", G_CALLBACK(follow_overlay), debugger, 0);
        follow_overlay(G_ACTION(action), NULL, debugger);
        g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
        g_menu_append(overlays[i].overlay <= MUSTER_OVERLAY_PATH ? of_agent : of_all,
                      _(overlays[i].label), name);
    }

    g_menu_append(of_agent, _("Points of _Queries"), "win.show-queries");
    g_menu_append(of_all, _("Lift the _Fog"), "win.lift-fog");
    g_menu_append_section(menu, _("Inspected Agent"), G_MENU_MODEL(of_agent));
    g_menu_append_section(menu, _("Everything in View"), G_MENU_MODEL(of_all));
    return G_MENU_MODEL(menu);
}

static void show_settings(EditorWindow *self)
{
    gtk_widget_set_visible(gtk_paned_get_end_child(self->side), TRUE);
}

static void follow_selection(EditorWindow *self)
{
    gtk_widget_set_visible(gtk_paned_get_end_child(self->side),
                           editor_state_get_selection(self->state)[0] ||
                               !gtk_widget_get_visible(gtk_paned_get_start_child(self->side)));
}

/* An agent that is picked on the map has the whole side, until some setting is wanted too. */
static void show_agent(EditorWindow *self)
{
    GtkWidget *panel = gtk_paned_get_start_child(self->side);
    bool has_agent = !muster_entity_is_none(editor_state_get_inspected(self->state));
    if (has_agent == gtk_widget_get_visible(panel))
        return;

    gtk_widget_set_visible(panel, has_agent);
    gtk_widget_set_visible(gtk_paned_get_end_child(self->side),
                           !has_agent ||
                               editor_state_get_workspace(self->state) != EDITOR_WORKSPACE_MAP);
}

/* Divides the side pane, unless the user has already dragged its handle. */
static void divide_side(EditorWindow *self)
{
    gboolean is_divided;

    g_object_get(self->side, "position-set", &is_divided, NULL);
    if (!is_divided)
        gtk_paned_set_position(self->side,
                               (int)(AGENT_SHARE * gtk_widget_get_height(GTK_WIDGET(self->side))));
}

static void add_agent_panel(EditorWindow *self, EditorDebugger *debugger)
{
    GtkWidget *panel = agent_panel_new(debugger);
    GtkWidget *settings = gtk_paned_get_end_child(self->side);

    gtk_widget_set_visible(panel, FALSE);
    gtk_paned_set_start_child(self->side, panel);
    editor_window_watch_pane(panel);
    editor_window_watch_pane(settings);
    editor_add_property_action(G_ACTION_MAP(self), "show-settings", settings, "visible");

    g_signal_connect_swapped(panel, "show", G_CALLBACK(divide_side), self);
    g_signal_connect_swapped(self->state, "inspected", G_CALLBACK(show_agent), self);
    g_signal_connect_swapped(self->state, "reveal", G_CALLBACK(show_settings), self);
    g_signal_connect_swapped(self->state, "notify::selection", G_CALLBACK(follow_selection), self);
}

static void show_stalls(EditorWindow *self, EditorDebugger *debugger)
{
    editor_window_show_stalls(self, editor_debugger_get_stalls(debugger));
}

static void on_step_back(GSimpleAction *action, GVariant *parameter, void *debugger)
{
    const MusterFrame *frame = editor_state_get_frame(editor_debugger_get_state(debugger));

    if (frame && frame->tick > 0)
        editor_debugger_seek(debugger, frame->tick - 1);
}

static void on_inspect_next(GSimpleAction *action, GVariant *parameter, void *spotlight)
{
    editor_spotlight_inspect_next(spotlight);
}

static void on_save_moment(GSimpleAction *action, GVariant *parameter, void *self)
{
    editor_save_moment(self, editor_window_get_state(self));
}

static void add_actions(EditorWindow *self, EditorDebugger *debugger, MapCanvas *canvas)
{
    static const GActionEntry of_window[] = {
        {"save-moment", on_save_moment},
    };
    static const GActionEntry of_debugger[] = {
        {"step-back", on_step_back},
    };
    static const GActionEntry of_spotlight[] = {
        {"inspect-next", on_inspect_next},
    };
    g_autoptr(EditorSpotlight) spotlight = editor_spotlight_new(self->state, canvas);

    g_action_map_add_action_entries(G_ACTION_MAP(self), of_window, G_N_ELEMENTS(of_window), self);
    g_action_map_add_action_entries(G_ACTION_MAP(self), of_debugger, G_N_ELEMENTS(of_debugger),
                                    debugger);
    g_action_map_add_action_entries(G_ACTION_MAP(self), of_spotlight, G_N_ELEMENTS(of_spotlight),
                                    spotlight);
    editor_add_property_action(G_ACTION_MAP(self), "pointer", self->state, "pointer");
    editor_add_property_action(G_ACTION_MAP(self), "follow-agent", spotlight, "follows");
    editor_add_property_action(G_ACTION_MAP(self), "lift-fog", canvas, "lifts-fog");
    editor_add_property_action(G_ACTION_MAP(self), "show-queries",
                               editor_query_preview_of(self->state), "is-on");
}

GMenu *editor_window_add_debugger(EditorWindow *self, MapCanvas *canvas)
{
    g_autoptr(EditorDebugger) debugger = editor_debugger_new(self->state, canvas);
    g_autoptr(GMenuModel) menu = add_overlay_actions(self, debugger);
    GtkWidget *stage = gtk_widget_get_ancestor(GTK_WIDGET(canvas), GTK_TYPE_OVERLAY);

    editor_query_preview_set_canvas(editor_query_preview_of(self->state), canvas);
    add_actions(self, debugger, canvas);
    editor_window_add_panel(self, "timeline", _("Timeline"), timeline_panel_new(debugger));
    editor_window_add_panel(self, "profile", _("Profile"), profile_panel_new(debugger));
    add_agent_panel(self, debugger);
    gtk_box_append(self->canvas_row, match_bar_new(self->state, canvas, menu));
    gtk_overlay_add_overlay(GTK_OVERLAY(stage), dropper_new(self->state, canvas));

    g_signal_connect_object(debugger, "stalls-changed", G_CALLBACK(show_stalls), self,
                            G_CONNECT_SWAPPED);
    return G_MENU(menu);
}
