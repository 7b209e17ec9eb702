/* The tree view's actions and their keys. Each is one undo step. */
#include "editor/dialogs/entries.h"
#include "editor/dialogs/name_dialog.h"
#include "editor/state/settings.h"
#include "editor/tree/tree_private.h"

#include <glib/gi18n-lib.h>

static const MusterSetting *find_slot(EditorTreeView *self, const Line *line)
{
    return nodes_find_slot(muster_source_get_catalog(self->source), line->setting, line->value);
}

Where tree_find_usual_place(EditorTreeView *self, const Line *line)
{
    const MusterSetting *slot = find_slot(self, line);
    bool has_room = slot && (slot->type == MUSTER_SETTING_LIST ||
                             !muster_value_get_member(line->value, slot->name));

    return has_room || line->role == LINE_HEADING ? WHERE_LAST_WITHIN : WHERE_AFTER;
}

static const Line *find_next_sibling(const Line *line)
{
    return line->role == LINE_NODE && !line->is_last ? line + line->below + 1 : NULL;
}

static const Line *find_previous_sibling(const Line *line)
{
    const Line *before = line->role == LINE_NODE ? line - 1 : NULL;

    while (before && before->depth > line->depth)
        before--;
    return before && before->depth == line->depth ? before : NULL;
}

/* The last of the selected nodes, or else the selected line. */
static const Line *get_last_picked(EditorTreeView *self)
{
    g_autoptr(GPtrArray) picked = tree_view_list_picked(self);

    return picked->len > 0 ? picked->pdata[picked->len - 1] : tree_view_get_selected(self);
}

static void add(EditorTreeView *self, const Line *line)
{
    gtk_menu_button_popup(self->add_button);
}

static void add_after(EditorTreeView *self, const Line *line)
{
    self->is_asked_to_add_after = true;
    gtk_menu_button_popup(self->add_button);
}

static void wrap(EditorTreeView *self, const Line *line)
{
    gtk_menu_button_popup(self->wrap_button);
}

static void unwrap(EditorTreeView *self, const Line *line)
{
    g_auto(Draft) draft = draft_begin(self->state, self->brain);

    draft_unwrap(&draft, line->path);
    tree_view_commit(self, &draft, _("Unwrap a Node"), line->path);
}

static void move(EditorTreeView *self, const Line *anchor, Where where)
{
    g_auto(Draft) draft = draft_begin(self->state, self->brain);
    g_auto(GStrv) picked = tree_view_dup_picked(self);
    g_auto(GStrv) paths = draft_move(&draft, (const char *const *)picked, anchor->path, where);

    tree_view_commit_all(self, &draft, _("Move Nodes"), (const char *const *)paths);
}

static void move_up(EditorTreeView *self, const Line *line)
{
    move(self, find_previous_sibling(line), WHERE_BEFORE);
}

static void move_down(EditorTreeView *self, const Line *line)
{
    move(self, find_next_sibling(get_last_picked(self)), WHERE_AFTER);
}

static void move_in(EditorTreeView *self, const Line *line)
{
    move(self, find_previous_sibling(line), WHERE_LAST_WITHIN);
}

/* It goes on past decorators, to where there is a list for it. */
static void move_out(EditorTreeView *self, const Line *line)
{
    const Line *anchor = tree_view_get_parent(self, line);

    for (const Line *outer = anchor; outer->depth > 1; outer = tree_view_get_parent(self, outer)) {
        if (g_ascii_isdigit(strrchr(outer->path, '.')[1])) {
            anchor = outer;
            break;
        }
    }
    move(self, anchor, WHERE_AFTER);
}

static MusterValue *dup_picked_nodes(EditorTreeView *self)
{
    g_auto(Draft) draft = draft_begin(self->state, self->brain);
    g_auto(GStrv) picked = tree_view_dup_picked(self);

    return draft_dup_nodes(&draft, (const char *const *)picked);
}

static void duplicate(EditorTreeView *self, const Line *line)
{
    if (line->role == LINE_HEADING) {
        editor_entry_duplicate(self->state, line->path);
        return;
    }

    g_auto(Draft) draft = draft_begin(self->state, self->brain);
    g_autoptr(MusterValue) nodes = dup_picked_nodes(self);
    g_auto(GStrv) paths = draft_put_all(&draft, get_last_picked(self)->path, WHERE_AFTER, nodes);

    tree_view_commit_all(self, &draft, _("Duplicate Nodes"), (const char *const *)paths);
}

/* They all follow the first. */
static void switch_over(EditorTreeView *self, const Line *line)
{
    g_auto(Draft) draft = draft_begin(self->state, self->brain);
    g_auto(GStrv) picked = tree_view_dup_picked(self);
    bool was_on = node_is_enabled(line->value);

    for (char **path = picked; *path; path++)
        draft_switch(&draft, *path, !was_on);
    tree_view_commit_all(self, &draft, was_on ? _("Switch Nodes Off") : _("Switch Nodes On"),
                         (const char *const *)picked);
}

/* What takes the place of the first is selected, or else what was before it. */
static void remove_picked(EditorTreeView *self, const Line *first, const char *label)
{
    const Line *before = find_previous_sibling(first);
    g_auto(Draft) draft = draft_begin(self->state, self->brain);
    g_auto(GStrv) picked = tree_view_dup_picked(self);

    draft_remove(&draft, (const char *const *)picked);

    const Line *next = muster_value_get(draft.tree, first->path) ? first
                       : before                                  ? before
                                : tree_view_get_parent(self, first);

    tree_view_commit(self, &draft, label, next->path);
}

static void remove_selected(gpointer view)
{
    const Line *line = tree_view_get_selected(view);

    if (line && line->role == LINE_NODE)
        remove_picked(view, line, _("Delete Nodes"));
}

/* Scenarios may name the nodes that go. */
static void delete_line(EditorTreeView *self, const Line *line)
{
    g_autoptr(GPtrArray) picked = tree_view_list_picked(self);
    g_autoptr(GPtrArray) named = g_ptr_array_new();

    for (guint i = 0; i < picked->len; i++) {
        const Line *top = picked->pdata[i];

        for (const Line *each = top; each <= top + top->below; each++) {
            if (muster_value_get_member(each->value, "name"))
                g_ptr_array_add(named, each->path);
        }
    }
    g_ptr_array_add(named, NULL);

    if (line->role == LINE_HEADING)
        editor_entry_delete(GTK_WIDGET(self), self->state, line->path);
    else if (named->len == 1)
        remove_selected(self);
    else
        editor_entries_delete(GTK_WIDGET(self), self->state, (const char *const *)named->pdata,
                              remove_selected, self);
}

/* The clipboard has the node as JSON, or a list of several. Beside it is kept the brain that they
 * came from. */
static void copy(EditorTreeView *self, const Line *line)
{
    GdkClipboard *clipboard = gtk_widget_get_clipboard(GTK_WIDGET(self));
    g_autoptr(MusterValue) nodes = dup_picked_nodes(self);
    char *json =
        muster_value_to_pretty_json(muster_value_get_count(nodes) > 1 ? nodes : line->value);

    gdk_clipboard_set_text(clipboard, json);
    g_object_set_data_full(G_OBJECT(clipboard), "tree-node", json, g_free);
    g_object_set_data_full(G_OBJECT(clipboard), "tree-origin",
                           muster_value_ref(g_array_index(self->lines, Line, 0).value),
                           (GDestroyNotify)muster_value_unref);
}

static void cut(EditorTreeView *self, const Line *line)
{
    copy(self, line);
    remove_picked(self, line, _("Cut Nodes"));
}

/* A list of what the text holds, or NULL unless that is all nodes. */
static MusterValue *parse_nodes(const char *json)
{
    g_autoptr(MusterValue) value = json ? muster_value_from_json(json, -1, NULL) : NULL;
    bool is_list = muster_value_get_type(value) == MUSTER_VALUE_LIST;
    size_t count = is_list ? muster_value_get_count(value) : 1;
    MusterBuilder *builder = muster_builder_new_list();

    for (size_t i = 0; i < count; i++) {
        const MusterValue *node = is_list ? muster_value_get_item(value, i) : value;

        if (muster_value_get_string(muster_value_get_member(node, NODE_KEY), NULL))
            muster_builder_add(builder, muster_value_ref(node));
    }

    g_autoptr(MusterValue) nodes = muster_builder_finish(builder);

    return count > 0 && muster_value_get_count(nodes) == count ? g_steal_pointer(&nodes) : NULL;
}

static void on_pasted(GObject *clipboard, GAsyncResult *result, void *view)
{
    g_autoptr(EditorTreeView) self = view;
    g_autofree char *json = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    g_autoptr(MusterValue) nodes = parse_nodes(json);
    const Line *line = gtk_widget_get_root(view) ? get_last_picked(self) : NULL;

    if (!line)
        return;
    if (!nodes) {
        editor_state_tell(self->state, _("The clipboard holds no node of a tree."));
        return;
    }

    g_auto(Draft) draft = draft_begin(self->state, self->brain);
    Where where =
        line == tree_view_get_selected(self) ? tree_find_usual_place(self, line) : WHERE_AFTER;
    g_auto(GStrv) paths = draft_put_all(&draft, line->path, where, nodes);

    if (g_strcmp0(json, g_object_get_data(clipboard, "tree-node")) == 0)
        draft_bring_along(&draft, nodes, g_object_get_data(clipboard, "tree-origin"));
    tree_view_commit_all(self, &draft, _("Paste Nodes"), (const char *const *)paths);
}

static void paste(EditorTreeView *self, const Line *line)
{
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(self)), NULL, on_pasted,
                                  g_object_ref(self));
}

static bool accept_subtree(const char *name, void *view, GError **error)
{
    EditorTreeView *self = view;
    const Line *line = tree_view_get_selected(self);
    g_auto(Draft) draft = draft_begin(self->state, self->brain);

    if (!line || line->role != LINE_NODE)
        return true;
    if (muster_value_get_member(
            muster_value_get_member(g_array_index(self->lines, Line, 0).value, "subtrees"), name)) {
        g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_EXISTS, _("The name “%s” is taken."), name);
        return false;
    }

    draft_extract(&draft, line->path, name);
    tree_view_commit(self, &draft, _("Make a Subtree"), line->path);
    return true;
}

static void extract(EditorTreeView *self, const Line *line)
{
    const char *name = muster_value_get_string(muster_value_get_member(line->value, "name"), "");

    editor_name_dialog_ask(
        editor_name_dialog_new(GTK_WIDGET(self), _("Make a Subtree"), _("_Add"), name),
        accept_subtree, g_object_ref(self), g_object_unref);
}

static void point_at(EditorTreeView *self, const Line *line, const char *key)
{
    g_autofree char *path = muster_path_join(line->path, key);

    editor_state_point_at(self->state, path);
    self->has_lent_focus = true;
}

static void rename_line(EditorTreeView *self, const Line *line)
{
    if (line->role == LINE_HEADING)
        editor_entry_rename(GTK_WIDGET(self), self->state, line->path);
    else
        point_at(self, line, "name");
}

/* The subtree, or the other brain, that a node calls. NULL if there is none. */
static char *dup_called(EditorTreeView *self, const Line *line)
{
    const char *brain = muster_value_get_string(muster_value_get_member(line->value, "brain"), "");
    const char *name = muster_value_get_string(muster_value_get_member(line->value, "subtree"), "");
    g_autoptr(GString) path = g_string_new(*brain ? "brains" : self->brain);

    if (*brain)
        muster_path_append(path, brain);
    if (*name) {
        muster_path_append(path, "subtrees");
        muster_path_append(path, name);
    }
    return (*brain || *name) && source_has_path(self->source, path->str) ? g_strdup(path->str)
                                                                         : NULL;
}

/* A call leads to its subtree, and any other node to its first setting. */
static void open_line(EditorTreeView *self, const Line *line)
{
    const MusterKind *kind = muster_setting_get_kind(muster_source_get_catalog(self->source),
                                                     line->setting, line->value);
    const MusterSetting *first = kind ? kind->fields : NULL;
    g_autofree char *called =
        kind && g_str_equal(kind->id, "subtree") ? dup_called(self, line) : NULL;

    if (called)
        editor_state_reveal(self->state, called);
    else
        point_at(self, line,
                 first && first->name && !setting_holds_nodes(first) ? first->name : "name");
}

static void go_out(EditorTreeView *self, const Line *line)
{
    const Line *parent = tree_view_get_parent(self, line);

    if (line->below > 0 && !tree_view_is_folded(self, line))
        tree_view_fold(self, line, true);
    else if (parent)
        editor_state_select(self->state, parent->path);
}

static void go_in(EditorTreeView *self, const Line *line)
{
    if (tree_view_is_folded(self, line))
        tree_view_fold(self, line, false);
    else if (line->below > 0)
        editor_state_select(self->state, line[1].path);
}

/* What the first selected line must be, for a command to apply. */
typedef enum Need {
    NEEDS_NODE = 1 << 0,
    NEEDS_NODE_OR_SUBTREE = 1 << 1,
    NEEDS_CHILDREN = 1 << 2,
    NEEDS_ONE_BEFORE = 1 << 3,
    NEEDS_ONE_AFTER = 1 << 4,
    NEEDS_HOLDER_BEFORE = 1 << 5,
    NEEDS_NODE_ROUND_IT = 1 << 6,
    NEEDS_NO_OTHER = 1 << 7,
} Need;

typedef struct Command {
    const char *action;
    void (*run)(EditorTreeView *self, const Line *line);
    guint needs;
    guint key;
    GdkModifierType modifiers;
} Command;

static const Command commands[] = {
    {"tree.add", add, NEEDS_NO_OTHER, GDK_KEY_Insert},
    {"tree.add-after", add_after, NEEDS_NO_OTHER | NEEDS_NODE, GDK_KEY_Insert, GDK_ALT_MASK},
    {"tree.wrap", wrap, NEEDS_NO_OTHER | NEEDS_NODE, GDK_KEY_g, GDK_CONTROL_MASK},
    {"tree.unwrap", unwrap, NEEDS_NO_OTHER | NEEDS_NODE | NEEDS_CHILDREN, GDK_KEY_g,
     GDK_CONTROL_MASK | GDK_SHIFT_MASK},
    {"tree.extract", extract, NEEDS_NO_OTHER | NEEDS_NODE, GDK_KEY_e, GDK_CONTROL_MASK},
    {"tree.move-up", move_up, NEEDS_ONE_BEFORE, GDK_KEY_Up, GDK_ALT_MASK},
    {"tree.move-down", move_down, NEEDS_ONE_AFTER, GDK_KEY_Down, GDK_ALT_MASK},
    {"tree.move-in", move_in, NEEDS_HOLDER_BEFORE, GDK_KEY_Right, GDK_ALT_MASK},
    {"tree.move-out", move_out, NEEDS_NODE_ROUND_IT, GDK_KEY_Left, GDK_ALT_MASK},
    {"tree.cut", cut, NEEDS_NODE, GDK_KEY_x, GDK_CONTROL_MASK},
    {"tree.copy", copy, NEEDS_NODE, GDK_KEY_c, GDK_CONTROL_MASK},
    {"tree.paste", paste, 0, GDK_KEY_v, GDK_CONTROL_MASK},
    {"tree.duplicate", duplicate, NEEDS_NODE_OR_SUBTREE, GDK_KEY_d, GDK_CONTROL_MASK},
    {"tree.switch", switch_over, NEEDS_NODE, GDK_KEY_slash, GDK_CONTROL_MASK},
    {"tree.rename", rename_line, NEEDS_NO_OTHER, GDK_KEY_F2},
    {"tree.delete", delete_line, NEEDS_NODE_OR_SUBTREE, GDK_KEY_Delete},
    {"tree.open", open_line, NEEDS_NO_OTHER | NEEDS_NODE},
    {"tree.go-out", go_out},
    {"tree.go-in", go_in},
};

static void run_command(GtkWidget *widget, const char *action, GVariant *parameter)
{
    g_autoptr(EditorTreeView) self = g_object_ref(EDITOR_TREE_VIEW(widget));

    /* The line must outlast the edit, which brings new ones. */
    G_GNUC_UNUSED g_autoptr(MusterSource) source = muster_source_ref(self->source);
    G_GNUC_UNUSED g_autoptr(GArray) lines = g_array_ref(self->lines);

    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_equal(commands[i].action, action))
            commands[i].run(self, tree_view_get_selected(self));
    }
}

static void toggle_fold(GtkWidget *widget, const char *action, GVariant *index)
{
    EditorTreeView *self = EDITOR_TREE_VIEW(widget);
    const Line *line = tree_view_get_line(
        self, gtk_list_box_get_row_at_index(self->list, g_variant_get_int32(index)));

    if (line)
        tree_view_fold(self, line, !tree_view_is_folded(self, line));
}

void tree_commands_install(GtkWidgetClass *class)
{
    for (const Command *each = commands; each < commands + G_N_ELEMENTS(commands); each++) {
        gtk_widget_class_install_action(class, each->action, NULL, run_command);
        if (each->key)
            gtk_widget_class_add_binding_action(class, each->key, each->modifiers, each->action,
                                                NULL);
    }
    gtk_widget_class_add_binding_action(class, GDK_KEY_plus, 0, "tree.add", NULL);
    gtk_widget_class_install_action(class, "tree.fold", "i", toggle_fold);
}

static gboolean take_focus_back(GtkWidget *view, GVariant *arguments, void *data)
{
    EditorTreeView *self = EDITOR_TREE_VIEW(view);
    bool had_lent_focus = self->has_lent_focus;

    self->has_lent_focus = false;
    return had_lent_focus && tree_view_focus(self);
}

static void add_key(gpointer widget, GtkShortcutScope scope, guint key, GtkShortcutAction *action)
{
    GtkShortcutController *keys = GTK_SHORTCUT_CONTROLLER(gtk_shortcut_controller_new());

    gtk_shortcut_controller_set_scope(keys, scope);
    gtk_shortcut_controller_add_shortcut(keys,
                                         gtk_shortcut_new(gtk_keyval_trigger_new(key, 0), action));
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(keys));
}

void tree_commands_add_keys(EditorTreeView *self)
{
    add_key(self->list, GTK_SHORTCUT_SCOPE_LOCAL, GDK_KEY_Left,
            gtk_named_action_new("tree.go-out"));
    add_key(self->list, GTK_SHORTCUT_SCOPE_LOCAL, GDK_KEY_Right,
            gtk_named_action_new("tree.go-in"));
    add_key(self, GTK_SHORTCUT_SCOPE_GLOBAL, GDK_KEY_Escape,
            gtk_callback_action_new(take_focus_back, NULL, NULL));
}

static guint find_needs_met(EditorTreeView *self, const Line *line)
{
    const Line *before = find_previous_sibling(line);
    const Line *last = get_last_picked(self);

    return (last == line ? NEEDS_NO_OTHER : 0) | (line->role == LINE_NODE ? NEEDS_NODE : 0) |
           (!g_str_equal(line->path, self->brain) ? NEEDS_NODE_OR_SUBTREE : 0) |
           (line->below > 0 ? NEEDS_CHILDREN : 0) | (before ? NEEDS_ONE_BEFORE : 0) |
           (find_next_sibling(last) ? NEEDS_ONE_AFTER : 0) |
           (before && find_slot(self, before) ? NEEDS_HOLDER_BEFORE : 0) |
           (line->depth > 1 ? NEEDS_NODE_ROUND_IT : 0);
}

void tree_commands_update(EditorTreeView *self)
{
    const Line *line = tree_view_get_selected(self);
    guint met = line ? find_needs_met(self, line) : 0;

    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        gtk_widget_action_set_enabled(GTK_WIDGET(self), commands[i].action,
                                      line && (commands[i].needs & ~met) == 0);
    gtk_widget_set_sensitive(GTK_WIDGET(self->add_button), (met & NEEDS_NO_OTHER) != 0);
    gtk_widget_set_sensitive(GTK_WIDGET(self->wrap_button),
                             met & NEEDS_NODE && met & NEEDS_NO_OTHER);
}
