/* The keys of a running game. They are taken at the window, before its shortcuts and its focused
 * widget, so that none that is meant for the game edits the project. */
#include "editor/canvas/canvas_private.h"

/* X11 and Wayland both number keys as Linux does, from 8. */
enum {
    FIRST_KEYCODE = 8
};

/* The keys that type characters: each row's first number, and what a US keyboard has along it. */
static const struct {
    guint first;
    const char *names;
} rows[] = {
    {2, "1234567890-="}, {16, "qwertyuiop[]"}, {30, "asdfghjkl;'`"}, {43, "\\zxcvbnm,./"},
    {86, "<"},
};

/* The keys that type no character, with the names that muster-player gives them. */
static const struct {
    guint key;
    const char *name;
} key_names[] = {
    {GDK_KEY_Return, "enter"},       {GDK_KEY_KP_Enter, "enter"},     {GDK_KEY_Shift_L, "shift"},
    {GDK_KEY_Shift_R, "shift"},      {GDK_KEY_Control_L, "ctrl"},     {GDK_KEY_Control_R, "ctrl"},
    {GDK_KEY_Alt_L, "alt"},          {GDK_KEY_Alt_R, "alt"},          {GDK_KEY_Page_Up, "pageup"},
    {GDK_KEY_Page_Down, "pagedown"}, {GDK_KEY_Caps_Lock, "capslock"},
};

static guint translate(GdkDisplay *display, guint keycode, guint layout)
{
    guint key = GDK_KEY_VoidSymbol;

    gdk_display_translate_key(display, keycode, 0, (int)layout, &key, NULL, NULL, NULL);
    return key;
}

/* A key has one name whatever is held with it, so that its release matches its press. */
static char *dup_key_name(GdkEvent *event)
{
    guint keycode = gdk_key_event_get_keycode(event);
    guint key = translate(gdk_event_get_display(event), keycode, gdk_key_event_get_layout(event));

    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        guint place = keycode - FIRST_KEYCODE - rows[i].first;

        if (place < strlen(rows[i].names))
            return g_strndup(&rows[i].names[place], 1);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(key_names); i++) {
        if (key_names[i].key == key)
            return g_strdup(key_names[i].name);
    }
    return g_ascii_strdown(gdk_keyval_name(key) ? gdk_keyval_name(key) : "?", -1);
}

static MusterShell *get_shell(MapCanvas *self)
{
    return muster_player_get_shell(editor_state_get_player(self->state));
}

void canvas_name_keys(MapCanvas *self)
{
    GdkDisplay *display = gtk_widget_get_display(GTK_WIDGET(self));

    for (size_t i = 0; editor_state_get_player(self->state) && i < G_N_ELEMENTS(rows); i++) {
        for (guint place = 0; rows[i].names[place]; place++) {
            const char name[] = {rows[i].names[place], '\0'};
            gunichar character = gdk_keyval_to_unicode(
                translate(display, FIRST_KEYCODE + rows[i].first + place, self->key_layout));
            char legend[8] = "";

            g_unichar_to_utf8(character, legend);
            muster_shell_set_key_legend(get_shell(self), name,
                                        g_unichar_isgraph(character) ? legend : name);
        }
    }
}

static bool is_shortcut(MapCanvas *self, const char *accelerator)
{
    GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self)));
    g_auto(GStrv) actions =
        gtk_application_get_actions_for_accel(gtk_window_get_application(window), accelerator);

    return actions[0] != NULL;
}

/* Tab, function keys and chords are the editor's, unless the game has a use for all of their keys.
 * The function keys that run the editor remain its own even then. */
static bool is_for_game(MapCanvas *self, GdkEvent *event, const char *name)
{
    const MusterShell *shell = get_shell(self);
    GdkModifierType held = gdk_event_get_modifier_state(event);
    guint key = gdk_key_event_get_keyval(event);
    bool is_function = key >= GDK_KEY_F1 && key <= GDK_KEY_F12;
    bool is_chord = held & (GDK_CONTROL_MASK | GDK_ALT_MASK);

    if (is_function && is_shortcut(self, gdk_keyval_name(key)))
        return false;
    if (muster_shell_awaits_key(shell))
        return true;
    if ((held & GDK_CONTROL_MASK && !muster_shell_uses_key(shell, "ctrl")) ||
        (held & GDK_ALT_MASK && !muster_shell_uses_key(shell, "alt")))
        return false;
    if (g_str_equal(name, "tab") && !is_chord &&
        muster_player_get_screen(editor_state_get_player(self->state))->menu)
        return true;
    return !(is_chord || is_function || g_str_equal(name, "tab")) ||
           muster_shell_uses_key(shell, name);
}

/* Somebody who has clicked elsewhere and brought the pointer back to a running game is playing,
 * unless they are typing a text. */
static bool comes_back(MapCanvas *self, const char *name)
{
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(self)));

    return self->is_pointed_since_focus && self->has_pointer && !GTK_IS_EDITABLE(focus) &&
           !GTK_IS_TEXT_VIEW(focus) && editor_state_get_play_state(self->state) == EDITOR_PLAYING &&
           muster_shell_uses_key(get_shell(self), name) && !g_str_equal(name, "tab");
}

static bool press(MapCanvas *self, GdkEvent *event, const char *name)
{
    if (!canvas_game_has_input(self) || !is_for_game(self, event, name))
        return false;
    if (!gtk_widget_is_focus(GTK_WIDGET(self)) &&
        !(comes_back(self, name) && gtk_widget_grab_focus(GTK_WIDGET(self))))
        return false;

    self->key_layout = gdk_key_event_get_layout(event);
    canvas_name_keys(self);
    canvas_give(self, MUSTER_INPUT_PRESS, name, 0);
    return true;
}

/* A key that the game has taken repeats for nobody else, even once the game has stopped. */
static gboolean on_window_event(MapCanvas *self, GdkEvent *event)
{
    GdkEventType type = gdk_event_get_event_type(event);

    if (type != GDK_KEY_PRESS && type != GDK_KEY_RELEASE)
        return GDK_EVENT_PROPAGATE;

    guint keycode = gdk_key_event_get_keycode(event);
    g_autofree char *name = dup_key_name(event);

    if (type == GDK_KEY_RELEASE) {
        self->game_keycode = self->game_keycode == keycode ? 0 : self->game_keycode;
        canvas_give(self, MUSTER_INPUT_RELEASE, name, 0);
        return GDK_EVENT_PROPAGATE;
    }
    if (keycode != self->game_keycode)
        self->game_keycode = press(self, event, name) ? keycode : 0;
    return self->game_keycode != 0;
}

static void on_focus_moved(MapCanvas *self)
{
    self->is_pointed_since_focus = false;
}

/* The release of a key may go to another window. */
static void on_activity_changed(MapCanvas *self)
{
    self->game_keycode = 0;
}

void canvas_take_keys(MapCanvas *self, GtkWidget *window)
{
    GtkEventController *keys = gtk_event_controller_legacy_new();

    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_object(keys, "event", G_CALLBACK(on_window_event), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(window, "notify::focus-widget", G_CALLBACK(on_focus_moved), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(window, "notify::is-active", G_CALLBACK(on_activity_changed), self,
                            G_CONNECT_SWAPPED);
    gtk_widget_add_controller(window, keys);
}
