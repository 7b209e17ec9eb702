#include "editor/application.h"

#include "editor/dialogs/files.h"
#include "editor/lab/workspace.h"
#include "editor/map/workspace.h"
#include "editor/welcome/welcome.h"
#include "editor/widgets/icon_guard.h"
#include "editor/widgets/list_frame.h"
#include "editor/window/commands.h"
#include "editor/window/window_debug.h"
#include "project/store/recent.h"

#include <glib/gi18n-lib.h>
#include <gtksourceview/gtksource.h>

static EditorWelcome *find_welcome(GtkApplication *application)
{
    for (GList *each = gtk_application_get_windows(application); each; each = each->next) {
        if (EDITOR_IS_WELCOME(each->data))
            return each->data;
    }
    return NULL;
}

static EditorWelcome *show_welcome(GtkApplication *application)
{
    EditorWelcome *welcome = find_welcome(application);
    if (!welcome)
        welcome = editor_welcome_new(application);

    gtk_window_present(GTK_WINDOW(welcome));
    return welcome;
}

static GtkWindow *find_project_window(GtkApplication *application, const char *folder)
{
    g_autofree char *wanted = g_canonicalize_filename(folder, NULL);

    for (GList *each = gtk_application_get_windows(application); each; each = each->next) {
        if (!EDITOR_IS_WINDOW(each->data))
            continue;

        MusterProject *project = editor_state_get_project(editor_window_get_state(each->data));
        if (g_str_equal(muster_project_get_folder(project), wanted))
            return each->data;
    }
    return NULL;
}

EditorWindow *editor_application_show(GtkApplication *application, MusterProject *project)
{
    EditorWindow *window = editor_window_new(application, project);
    MapCanvas *canvas = map_workspace_install(window);
    GMenu *overlays = editor_window_add_debugger(window, canvas);

    map_append_field_overlays(overlays, map_workspace_get_context(window));
    lab_workspace_install(window, canvas);
    gtk_window_set_focus(GTK_WINDOW(window), GTK_WIDGET(canvas));
    gtk_window_present(GTK_WINDOW(window));

    EditorWelcome *welcome = find_welcome(application);
    if (welcome)
        gtk_window_destroy(GTK_WINDOW(welcome));

    g_autoptr(GError) error = NULL;
    if (!recent_add(muster_project_get_folder(project), &error))
        editor_state_tell(editor_window_get_state(window), "%s", error->message);
    return window;
}

static void on_opened(GObject *source, GAsyncResult *result, void *application)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MusterProject) project = muster_project_open_finish(result, &error);

    if (project)
        editor_application_show(application, project);
    else if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        editor_welcome_show_failure(show_welcome(application), error);
    g_application_release(application);
}

/* The project is read on another thread. If it cannot be, the welcome window says why. */
static void open_project(GtkApplication *application, const char *folder)
{
    GtkWindow *window = find_project_window(application, folder);
    if (window) {
        gtk_window_present(window);
        return;
    }

    EditorWelcome *welcome = find_welcome(application);
    GCancellable *cancellable = welcome ? editor_welcome_show_progress(welcome) : NULL;

    g_application_hold(G_APPLICATION(application));
    muster_project_open_async(folder, cancellable, on_opened, application);
}

static void open_chosen(gpointer application, const char *folder)
{
    open_project(application, folder);
}

static void on_new(GSimpleAction *action, GVariant *parameter, void *application)
{
    show_welcome(application);
}

static void on_open(GSimpleAction *action, GVariant *parameter, void *application)
{
    editor_choose_folder(GTK_WIDGET(gtk_application_get_active_window(application)),
                         _("Open a Project Folder"), open_chosen, application);
}

static void on_about(GSimpleAction *action, GVariant *parameter, void *application)
{
    adw_show_about_window(gtk_application_get_active_window(application), "application-name",
                          "Muster", "application-icon", EDITOR_APPLICATION_ID, "version",
                          MUSTER_VERSION, "comments", _("A level and AI editor for top-down games"),
                          "license-type", GTK_LICENSE_MIT_X11, NULL);
}

/* Each window may ask about its unsaved edits. */
static void on_quit(GSimpleAction *action, GVariant *parameter, void *application)
{
    g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(application));
    for (GList *each = windows; each; each = each->next)
        gtk_window_close(each->data);
}

static gboolean tell_windows(void *text)
{
    GApplication *application = g_application_get_default();
    GList *windows = application ? gtk_application_get_windows(GTK_APPLICATION(application)) : NULL;

    for (GList *each = windows; each; each = each->next) {
        if (EDITOR_IS_WINDOW(each->data))
            editor_state_tell(editor_window_get_state(each->data), "%s", (const char *)text);
    }
    return G_SOURCE_REMOVE;
}

/* The runtime logs, from any thread, what it has no caller to tell: which plugin never returned. */
static void on_message(const char *domain, GLogLevelFlags level, const char *text, void *unused)
{
    g_log_default_handler(domain, level, text, NULL);
    g_idle_add_full(G_PRIORITY_DEFAULT, tell_windows, g_strdup(text), g_free);
}

static void on_startup(GtkApplication *application)
{
    static const GActionEntry actions[] = {
        {"new", on_new},
        {"open", on_open},
        {"about", on_about},
        {"quit", on_quit},
    };

    g_log_set_handler(G_LOG_DOMAIN, G_LOG_LEVEL_MESSAGE, on_message, NULL);
    editor_guard_icons();
    gtk_source_init();
    g_type_ensure(EDITOR_TYPE_LIST_FRAME);
    gtk_window_set_default_icon_name(EDITOR_APPLICATION_ID);
    g_action_map_add_action_entries(G_ACTION_MAP(application), actions, G_N_ELEMENTS(actions),
                                    application);
    editor_bind_command_keys(application);
}

static void on_open_files(GtkApplication *application, GFile **files, int count)
{
    for (int i = 0; i < count; i++) {
        g_autofree char *name = g_file_get_parse_name(files[i]);
        const char *path = g_file_peek_path(files[i]);
        open_project(application, path ? path : name);
    }
}

/* Each start is a process of its own, so a plugin that crashes takes only its own project down. */
GtkApplication *editor_application_new(void)
{
    GApplication *application = G_APPLICATION(adw_application_new(
        EDITOR_APPLICATION_ID, G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE));

    g_set_application_name("Muster");
    g_application_set_option_context_parameter_string(application, _("[PROJECT]"));
    g_application_set_option_context_summary(
        application, _("Edits a project's maps, units and brains, and plays it."));

    g_signal_connect(application, "startup", G_CALLBACK(on_startup), NULL);
    g_signal_connect(application, "activate", G_CALLBACK(show_welcome), NULL);
    g_signal_connect(application, "open", G_CALLBACK(on_open_files), NULL);
    return GTK_APPLICATION(application);
}
