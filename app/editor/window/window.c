#include "editor/window/window_private.h"

#include "editor/browser/browser.h"
#include "editor/code/code_file.h"
#include "editor/query/preview.h"
#include "editor/tabs/tabs.h"
#include "editor/widgets/widgets.h"
#include "editor/window/commands.h"

#include <glib/gi18n-lib.h>

G_DEFINE_FINAL_TYPE(EditorWindow, editor_window, ADW_TYPE_APPLICATION_WINDOW)

/* The shares of the middle that a running match and a query take from a workspace's own views. */
static const double MATCH_SHARE = 0.44;
static const double QUERY_SHARE = 0.53;

static const struct {
    const char *title;
    const char *icon;
} workspaces[EDITOR_WORKSPACE_COUNT] = {
    [EDITOR_WORKSPACE_MAP] = {N_("Map"), "muster-map-symbolic"},
    [EDITOR_WORKSPACE_UNITS] = {N_("Units"), "muster-units-symbolic"},
    [EDITOR_WORKSPACE_AI] = {N_("AI"), "muster-ai-symbolic"},
    [EDITOR_WORKSPACE_GAME] = {N_("Game"), "muster-game-symbolic"},
    [EDITOR_WORKSPACE_LAB] = {N_("Lab"), "muster-lab-symbolic"},
};

static void on_sidebar_switched(EditorWindow *self)
{
    if (gtk_widget_in_destruction(GTK_WIDGET(self)))
        return;

    GtkWidget *shown = adw_view_stack_get_visible_child(self->sidebars);
    for (EditorWorkspace workspace = 0; workspace < EDITOR_WORKSPACE_COUNT; workspace++) {
        if (shown && shown == self->workspace_sidebars[workspace])
            editor_state_set_workspace(self->state, workspace);
    }
}

static void arrange(EditorWindow *self)
{
    EditorWorkspace workspace = editor_state_get_workspace(self->state);
    bool is_map = workspace == EDITOR_WORKSPACE_MAP;
    bool is_lab = workspace == EDITOR_WORKSPACE_LAB;
    bool is_running = editor_state_get_play_state(self->state) != EDITOR_STOPPED;
    bool was_split =
        gtk_widget_get_visible(self->canvas_box) && gtk_widget_get_visible(self->views);
    gboolean has_query = FALSE;

    g_object_get(editor_query_preview_of(self->state), "shows-map", &has_query, NULL);
    adw_view_stack_set_visible_child(self->sidebars, self->workspace_sidebars[workspace]);
    gtk_widget_set_visible(GTK_WIDGET(self->tools_slot), is_map);
    gtk_widget_set_visible(GTK_WIDGET(self->status_slot), is_map || is_running || has_query);
    gtk_widget_set_visible(self->canvas_box, is_map || is_running || has_query);
    gtk_widget_set_visible(self->views, !is_map);
    gtk_widget_set_visible(GTK_WIDGET(self->lab_form_slot), is_lab);
    gtk_stack_set_visible_child_name(GTK_STACK(self->views), is_lab ? "lab" : "documents");

    if (!is_map && (is_running || has_query) && !was_split)
        gtk_paned_set_position(self->stage, (int)((has_query ? QUERY_SHARE : MATCH_SHARE) *
                                                  gtk_widget_get_height(GTK_WIDGET(self->stage))));
}

/* With nothing selected on the map, the inspector shows the map's own settings. */
static void show_selection(EditorWindow *self)
{
    const char *const *selection = editor_state_get_selection(self->state);
    const char *map = editor_state_get_map(self->state);

    if (selection[0] || !map || editor_state_get_workspace(self->state) != EDITOR_WORKSPACE_MAP) {
        editor_inspector_show(self->inspector, selection);
        return;
    }

    g_autofree char *path = muster_path_join("maps", map);
    editor_inspector_show(self->inspector, (const char *const[]){path, NULL});
}

static void forget_toast(EditorWindow *self)
{
    g_clear_weak_pointer(&self->toast);
}

/* A message takes over the toast that shows. Dismissing one that is still sliding in makes
 * libadwaita 1.2 use freed memory. */
static void show_message(EditorWindow *self, const char *text)
{
    g_autofree char *markup = g_markup_escape_text(text, -1);

    if (self->toast) {
        adw_toast_set_title(g_object_ref(self->toast), markup);
    } else {
        g_set_weak_pointer(&self->toast, adw_toast_new(markup));
        g_signal_connect_object(self->toast, "dismissed", G_CALLBACK(forget_toast), self,
                                G_CONNECT_SWAPPED);
    }
    adw_toast_overlay_add_toast(self->toasts, self->toast);
}

static void on_workspace(GSimpleAction *action, GVariant *parameter, void *data)
{
    editor_state_set_workspace(EDITOR_WINDOW(data)->state,
                               (EditorWorkspace)g_variant_get_int32(parameter));
}

/* Tab alone would have to pass every control of a table on the way. */
static void on_next_pane(GSimpleAction *action, GVariant *parameter, void *data)
{
    EditorWindow *self = data;
    GtkWidget *const panes[] = {GTK_WIDGET(self->sidebars),
                                GTK_WIDGET(self->canvas_slot),
                                self->views,
                                GTK_WIDGET(self->panels),
                                gtk_paned_get_start_child(self->side),
                                gtk_paned_get_end_child(self->side)};
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
    size_t next = 0;

    for (size_t i = 0; focus && i < G_N_ELEMENTS(panes); i++) {
        if (gtk_widget_is_ancestor(focus, panes[i]))
            next = i + 1;
    }

    gtk_window_set_focus(GTK_WINDOW(self), NULL);
    gtk_window_set_focus_visible(GTK_WINDOW(self), TRUE);
    for (size_t i = 0; i < G_N_ELEMENTS(panes); i++) {
        GtkWidget *pane = panes[(next + i) % G_N_ELEMENTS(panes)];
        if (gtk_widget_get_mapped(pane) && gtk_widget_child_focus(pane, GTK_DIR_TAB_FORWARD))
            return;
    }
}

static void on_palette(GSimpleAction *action, GVariant *parameter, void *data)
{
    editor_show_palette(data, EDITOR_WINDOW(data)->commands);
}

static void on_shortcuts(GSimpleAction *action, GVariant *parameter, void *data)
{
    editor_show_shortcuts(data, EDITOR_WINDOW(data)->commands);
}

static void editor_window_dispose(GObject *object)
{
    EditorWindow *self = EDITOR_WINDOW(object);

    g_clear_weak_pointer(&self->toast);
    if (self->state) {
        editor_state_stop(self->state);
        g_signal_handlers_disconnect_by_data(self->state, self);
        g_signal_handlers_disconnect_by_data(editor_query_preview_of(self->state), self);
        g_signal_handlers_disconnect_by_data(editor_window_get_project(self), self);
    }

    G_OBJECT_CLASS(editor_window_parent_class)->dispose(object);

    /* A dialog that is still up may keep the state, but not the project's drafts and workspace. */
    if (self->state) {
        code_files_close(self->state);
        muster_project_close(editor_window_get_project(self));
    }
    g_clear_object(&self->state);
    g_clear_pointer(&self->commands, g_ptr_array_unref);
}

static void editor_window_class_init(EditorWindowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = editor_window_dispose;
    GTK_WINDOW_CLASS(class)->close_request = editor_window_confirm_close;

    gtk_widget_class_set_template_from_resource(widget_class, EDITOR_RESOURCE("window/window.ui"));
    gtk_widget_class_bind_template_child(widget_class, EditorWindow, project_button);
    gtk_widget_class_bind_template_child(widget_class, EditorWindow, project_name);
    gtk_widget_class_bind_template_child(widget_class, EditorWindow, undo_button);
    gtk_widget_class_bind_template_child(widget_class, EditorWindow, redo_button);
    gtk_widget_class_bind_template_child(widget_class, EditorWindow, speed_button);
    gtk_widget_class_bind_template_child(widget_class, EditorWindow, speed_menu);
    gtk_widget_class_bind_template_child(widget_class, EditorWindow, main_button);
    gtk_widget_class_bind_template_child(widget_class, EditorWindow, conflict_bar);
    gtk_widget_class_bind_template_child(widget_class, EditorWindow, conflict_label);
    gtk_widget_class_bind_template_child(widget_class, EditorWindow, plugin_bar);
    gtk_widget_class_bind_template_child(widget_class, EditorWindow, plugin_label);
    gtk_widget_class_bind_template_child(widget_class, EditorWindow, plugin_button);
    gtk_widget_class_bind_template_child(widget_class, EditorWindow, formats_menu);
    gtk_widget_class_bind_template_child(widget_class, EditorWindow, toasts);
    gtk_widget_class_bind_template_child(widget_class, EditorWindow, sidebars);
    gtk_widget_class_bind_template_child(widget_class, EditorWindow, stage);
    gtk_widget_class_bind_template_child(widget_class, EditorWindow, canvas_box);
    gtk_widget_class_bind_template_child(widget_class, EditorWindow, tools_slot);
    gtk_widget_class_bind_template_child(widget_class, EditorWindow, canvas_row);
    gtk_widget_class_bind_template_child(widget_class, EditorWindow, canvas_slot);
    gtk_widget_class_bind_template_child(widget_class, EditorWindow, side);
    gtk_widget_class_bind_template_child(widget_class, EditorWindow, panels);
    gtk_widget_class_bind_template_child(widget_class, EditorWindow, problems_button);
    gtk_widget_class_bind_template_child(widget_class, EditorWindow, problems_icon);
    gtk_widget_class_bind_template_child(widget_class, EditorWindow, problems_label);
    gtk_widget_class_bind_template_child(widget_class, EditorWindow, panel_buttons);
    gtk_widget_class_bind_template_child(widget_class, EditorWindow, match_status);
    gtk_widget_class_bind_template_child(widget_class, EditorWindow, status_slot);
    gtk_widget_class_bind_template_callback(widget_class, on_sidebar_switched);
}

static void editor_window_init(EditorWindow *self)
{
    static const GActionEntry actions[] = {
        {"workspace", on_workspace, "i"},
        {"next-pane", on_next_pane},
        {"palette", on_palette},
        {"shortcuts", on_shortcuts},
    };

    gtk_widget_init_template(GTK_WIDGET(self));
    editor_set_accessible_name(self->project_button, _("Project Menu"));
    editor_set_accessible_name(self->main_button, _("Main Menu"));
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);

    self->commands = g_ptr_array_new();
    editor_window_add_commands(self, editor_window_commands);
}

static void add_workspaces(EditorWindow *self)
{
    for (EditorWorkspace workspace = 0; workspace < EDITOR_WORKSPACE_COUNT; workspace++) {
        GtkWidget *sidebar = workspace == EDITOR_WORKSPACE_MAP || workspace == EDITOR_WORKSPACE_LAB
                                 ? adw_bin_new()
                                 : editor_browser_new(self->state, workspace);

        self->workspace_sidebars[workspace] = sidebar;
        adw_view_stack_add_titled_with_icon(self->sidebars, sidebar, NULL,
                                            _(workspaces[workspace].title),
                                            workspaces[workspace].icon);
    }

    self->lab_view_slot = ADW_BIN(adw_bin_new());
    self->views = g_object_new(GTK_TYPE_STACK, "hhomogeneous", FALSE, "vhomogeneous", FALSE, NULL);
    gtk_stack_add_named(GTK_STACK(self->views), editor_tabs_new(self->state), "documents");
    gtk_stack_add_named(GTK_STACK(self->views), GTK_WIDGET(self->lab_view_slot), "lab");
    gtk_paned_set_end_child(self->stage, self->views);

    self->inspector = EDITOR_INSPECTOR(editor_inspector_new(self->state));
    self->lab_form_slot = ADW_BIN(adw_bin_new());

    GtkWidget *settings = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_widget_set_vexpand(GTK_WIDGET(self->inspector), TRUE);
    gtk_box_append(GTK_BOX(settings), GTK_WIDGET(self->lab_form_slot));
    gtk_box_append(GTK_BOX(settings), GTK_WIDGET(self->inspector));
    gtk_paned_set_end_child(self->side, settings);
}

EditorWindow *editor_window_new(GtkApplication *application, MusterProject *project)
{
    EditorWindow *self = g_object_new(EDITOR_TYPE_WINDOW, "application", application, NULL);
    EditorState *state = self->state = editor_state_new(project);

    add_workspaces(self);
    editor_window_init_files(self);
    editor_window_init_exchange(self);
    editor_window_init_plugins(self);
    editor_window_init_play(self);
    editor_window_init_panels(self);

    g_signal_connect_swapped(state, "notify::workspace", G_CALLBACK(arrange), self);
    g_signal_connect_swapped(state, "notify::play-state", G_CALLBACK(arrange), self);
    g_signal_connect_swapped(editor_query_preview_of(state), "notify::shows-map",
                             G_CALLBACK(arrange), self);
    g_signal_connect_swapped(state, "notify::selection", G_CALLBACK(show_selection), self);
    g_signal_connect_swapped(state, "notify::map", G_CALLBACK(show_selection), self);
    g_signal_connect_swapped(state, "message", G_CALLBACK(show_message), self);
    arrange(self);
    show_selection(self);

    if (muster_project_get_notice(project))
        editor_state_tell(state, "%s", muster_project_get_notice(project));
    else if (muster_project_is_modified(project) || code_files_are_modified(state))
        editor_state_tell(state, _("Your unsaved edits have been restored"));
    return self;
}

EditorState *editor_window_get_state(EditorWindow *self)
{
    return self->state;
}

MusterProject *editor_window_get_project(EditorWindow *self)
{
    return editor_state_get_project(self->state);
}

void editor_window_enable(EditorWindow *self, const char *action, bool is_enabled)
{
    GAction *found = g_action_map_lookup_action(G_ACTION_MAP(self), action);
    g_simple_action_set_enabled(G_SIMPLE_ACTION(found), is_enabled);
}

void editor_window_fill_slot(EditorWindow *self, EditorSlot slot, GtkWidget *widget)
{
    AdwBin *const bins[EDITOR_SLOT_COUNT] = {
        [EDITOR_SLOT_CANVAS] = self->canvas_slot,
        [EDITOR_SLOT_MAP_SIDEBAR] = ADW_BIN(self->workspace_sidebars[EDITOR_WORKSPACE_MAP]),
        [EDITOR_SLOT_MAP_TOOLS] = self->tools_slot,
        [EDITOR_SLOT_STATUS] = self->status_slot,
        [EDITOR_SLOT_LAB_SIDEBAR] = ADW_BIN(self->workspace_sidebars[EDITOR_WORKSPACE_LAB]),
        [EDITOR_SLOT_LAB_VIEW] = self->lab_view_slot,
        [EDITOR_SLOT_LAB_FORM] = self->lab_form_slot,
    };
    adw_bin_set_child(bins[slot], widget);
}

void editor_window_add_commands(EditorWindow *self, const EditorCommand *commands)
{
    for (const EditorCommand *command = commands; command->title; command++)
        g_ptr_array_add(self->commands, (void *)command);
}
