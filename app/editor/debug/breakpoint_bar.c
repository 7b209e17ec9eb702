/* One search finds an action, a state or a goal to pause on, and anything else is a formula. */
#include "editor/debug/panels.h"

#include "editor/dialogs/chooser.h"
#include "editor/widgets/widgets.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>
#include <muster/tools/catalog.h>
#include <muster/tools/source.h>

/* An option's id is this, the kind as a digit, "1" if it is the agent's own, and the name. Nobody
 * can type it. */
#define OPTION_PREFIX "\n"

static const struct {
    MusterReferenceKind refers;
    const char *for_anybody;
    const char *for_agent;
} kinds[] = {
    [MUSTER_BREAK_ON_ACTION] = {MUSTER_REFERS_ACTION, N_("When anybody starts this action"),
                                N_("When this agent starts this action")},
    [MUSTER_BREAK_ON_STATE] = {MUSTER_REFERS_STATE, N_("When anybody enters this state"),
                               N_("When this agent enters this state")},
    [MUSTER_BREAK_ON_NO_PLAN] = {MUSTER_REFERS_GOAL, N_("When anybody has no plan for this goal"),
                                 N_("When this agent has no plan for this goal")},
};

static void add_option(EditorChooser *chooser, MusterBreakpointKind kind, const char *name,
                       bool is_own)
{
    g_autofree char *id = g_strdup_printf(OPTION_PREFIX "%d%d%s", kind, is_own, name);

    editor_chooser_add(chooser, id, *name ? name : _("Any failed plan"),
                       !*name ? NULL : _(is_own ? kinds[kind].for_agent : kinds[kind].for_anybody),
                       NULL);
}

typedef struct Listing {
    EditorChooser *chooser;
    const MusterSource *source;
    GHashTable *listed; /* what has been added, since several brains may have one name */
    bool is_own;
} Listing;

static void add_name(const Listing *listing, MusterBreakpointKind kind, const char *name)
{
    if (*name &&
        g_hash_table_add(listing->listed, g_strdup_printf("%d%d%s", kind, listing->is_own, name)))
        add_option(listing->chooser, kind, name, listing->is_own);
}

/* A name is declared by a map's key, or by a text as a tree's node has. */
static bool add_declared(const MusterVisit *visit, void *listing)
{
    const MusterSetting *setting = visit->setting;

    for (MusterBreakpointKind kind = 0; setting && kind < G_N_ELEMENTS(kinds); kind++) {
        if (!(setting->flags & MUSTER_SETTING_DECLARES) || setting->refers != kinds[kind].refers)
            continue;

        add_name(listing, kind, muster_value_get_string(visit->value, ""));
        for (size_t i = 0; muster_value_get_key(visit->value, i); i++)
            add_name(listing, kind, muster_value_get_key(visit->value, i));
    }
    return true;
}

static void add_brains(Listing *listing, const char *path)
{
    muster_setting_walk(muster_source_get_catalog(listing->source),
                        muster_source_find_setting(listing->source, path, NULL),
                        muster_value_get(muster_source_get_merged(listing->source), path), path,
                        add_declared, listing);
}

static void add_own_brains(Listing *listing, const MusterNode *node)
{
    if (node->role == MUSTER_NODE_BRAIN)
        add_brains(listing, node->path);
    for (const MusterNode *child = node->first; child; child = child->next)
        add_own_brains(listing, child);
}

static void list_options(EditorChooser *chooser, gpointer debugger)
{
    const MusterSource *source = editor_state_get_source(editor_debugger_get_state(debugger));
    const MusterExplanation *agent =
        editor_state_get_explanation(editor_debugger_get_state(debugger));
    g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    editor_chooser_allow_text(chooser, _("A name or a formula"),
                              agent ? _("When this becomes true of this agent")
                                    : _("When this formula becomes true"));
    add_option(chooser, MUSTER_BREAK_ON_NO_PLAN, "", false);
    add_brains(&(Listing){chooser, source, listed}, "brains");
    if (agent)
        add_own_brains(&(Listing){chooser, source, listed, true}, agent->now);
}

static void on_chosen(gpointer debugger, const char *id)
{
    const MusterExplanation *agent =
        editor_state_get_explanation(editor_debugger_get_state(debugger));
    MusterBreakpoint breakpoint = {MUSTER_BREAK_ON_FORMULA, id};
    bool is_own = true;

    if (g_str_has_prefix(id, OPTION_PREFIX)) {
        const char *option = id + strlen(OPTION_PREFIX);

        breakpoint = (MusterBreakpoint){g_ascii_digit_value(option[0]), option + 2};
        is_own = option[1] == '1';
    }
    if (agent && is_own)
        breakpoint.entity = agent->entity;
    editor_debugger_add_breakpoint(debugger, breakpoint);
}

static char *dup_cause(const MusterBreakpoint *breakpoint)
{
    switch (breakpoint->kind) {
    case MUSTER_BREAK_ON_ACTION:
        return g_strdup_printf(_("%s starts"), breakpoint->text);
    case MUSTER_BREAK_ON_STATE:
        return g_strdup_printf(_("%s is entered"), breakpoint->text);
    case MUSTER_BREAK_ON_NO_PLAN:
        return *breakpoint->text ? g_strdup_printf(_("%s has no plan"), breakpoint->text)
                                 : g_strdup(_("a plan fails"));
    default:
        return g_strdup(breakpoint->text);
    }
}

static char *dup_label(const MusterBreakpoint *breakpoint)
{
    g_autofree char *what = dup_cause(breakpoint);

    return muster_entity_is_none(breakpoint->entity) ? g_steal_pointer(&what)
                                                     : g_strdup_printf(_("%s (one agent)"), what);
}

static void on_chip_clicked(GtkWidget *chip, EditorDebugger *debugger)
{
    guint index = 0;

    for (GtkWidget *each = chip; (each = gtk_widget_get_prev_sibling(each));)
        index++;
    editor_debugger_remove_breakpoint(debugger, index);
}

static void show_chips(GtkBox *chips, EditorDebugger *debugger)
{
    const GArray *breakpoints = editor_debugger_get_breakpoints(debugger);

    editor_box_clear(chips);
    for (guint i = 0; i < breakpoints->len; i++) {
        g_autofree char *text = dup_label(&g_array_index(breakpoints, MusterBreakpoint, i));
        g_autofree char *name = g_strdup_printf(_("Remove the Breakpoint “%s”"), text);
        GtkWidget *content = g_object_new(ADW_TYPE_BUTTON_CONTENT, "icon-name",
                                          "window-close-symbolic", "label", text, NULL);
        GtkWidget *chip =
            g_object_new(GTK_TYPE_BUTTON, "child", content, "tooltip-text", name, NULL);

        gtk_widget_add_css_class(chip, "breakpoint");
        editor_set_accessible_name(chip, name);
        g_signal_connect_object(chip, "clicked", G_CALLBACK(on_chip_clicked), debugger, 0);
        gtk_box_append(chips, chip);
    }
}

GtkWidget *breakpoint_bar_new(EditorDebugger *debugger)
{
    GtkWidget *bar = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, EDITOR_SPACING);
    GtkWidget *chips = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, EDITOR_SPACING);
    GtkWidget *button =
        editor_chooser_button_new(_("Add a Breakpoint"), list_options, on_chosen, debugger);

    g_object_set(button, "label", _("Pause When"), "direction", GTK_ARROW_UP, NULL);
    editor_set_accessible_name(button, _("Add a Breakpoint"));
    gtk_box_append(GTK_BOX(bar), button);
    gtk_box_append(GTK_BOX(bar), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", chips, "hexpand",
                                              TRUE, "hscrollbar-policy", GTK_POLICY_EXTERNAL,
                                              "vscrollbar-policy", GTK_POLICY_NEVER, NULL));

    g_signal_connect_object(debugger, "breakpoints-changed", G_CALLBACK(show_chips), chips,
                            G_CONNECT_SWAPPED);
    return bar;
}
