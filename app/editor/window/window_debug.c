#include "editor/window/window_debug.h"

#include "editor/debug/debugger.h"
#include "editor/window/window_private.h"

#include <glib/gi18n-lib.h>

static const struct {
    MusterOverlay overlay;
    const char *action;
    const char *label;
    bool is_shown;
} overlays[] = {
    {MUSTER_OVERLAY_STEERING, "show-steering", N_("The Agent's Steering"), true},
    {MUSTER_OVERLAY_SENSORS, "show-sensors", N_("The Agent's Sensors"), true},
    {MUSTER_OVERLAY_PATH, "show-path", N_("The Agent's Path and Target"), true},
    {MUSTER_OVERLAY_ACTIVITY, "show-activity", N_("Everybody's Action or State"), false},
    {MUSTER_OVERLAY_MESSAGES, "show-messages", N_("Messages"), false},
    {MUSTER_OVERLAY_FLOW, "show-flow", N_("Flow Field"), false},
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

    for (size_t i = 0; i < G_N_ELEMENTS(overlays); i++) {
        g_autofree char *name = g_strconcat("win.", overlays[i].action, NULL);
        g_autoptr(GSimpleAction) action = g_simple_action_new_stateful(
            overlays[i].action, NULL, g_variant_new_boolean(overlays[i].is_shown));

        g_signal_connect_object(action, "notify::state", G_CALLBACK(follow_overlay), debugger, 0);
        follow_overlay(G_ACTION(action), NULL, debugger);
        g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
        g_menu_append(menu, _(overlays[i].label), name);
    }
    return G_MENU_MODEL(menu);
}

static void show_settings(GtkStack *side)
{
    gtk_stack_set_visible_child_name(side, "settings");
}

static void show_agent(GtkStack *side, EditorDebugger *debugger)
{
    bool has_agent = !muster_entity_is_none(editor_debugger_get_inspected(debugger));

    gtk_widget_set_visible(gtk_widget_get_prev_sibling(GTK_WIDGET(side)), has_agent);
    gtk_stack_set_visible_child_name(side, has_agent ? "agent" : "settings");
}

void editor_window_add_debugger(EditorWindow *self, MapCanvas *canvas)
{
    g_autoptr(EditorDebugger) debugger = editor_debugger_new(self->state, canvas);
    g_autoptr(GMenuModel) menu = add_overlay_actions(self, debugger);

    editor_window_add_panel(self, "timeline", _("Timeline"), timeline_panel_new(debugger, menu));
    editor_window_add_panel(self, "profile", _("Profile"), profile_panel_new(debugger));
    gtk_stack_add_titled(self->side, agent_panel_new(debugger), "agent", _("Agent"));

    g_signal_connect_object(debugger, "inspected", G_CALLBACK(show_agent), self->side,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->state, "reveal", G_CALLBACK(show_settings), self->side,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->state, "notify::selection", G_CALLBACK(show_settings), self->side,
                            G_CONNECT_SWAPPED);
}
