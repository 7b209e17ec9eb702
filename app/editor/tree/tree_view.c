#include "editor/tree/row.h"
#include "editor/tree/tree_private.h"
#include "editor/widgets/widgets.h"
#include "project/edit/problems.h"

#include <glib/gi18n-lib.h>

G_DEFINE_FINAL_TYPE(EditorTreeView, editor_tree_view, ADW_TYPE_BIN)

static const Line *get_line(EditorTreeView *self, guint index)
{
    return &g_array_index(self->lines, Line, index);
}

static guint get_index(EditorTreeView *self, const Line *line)
{
    return (guint)(line - get_line(self, 0));
}

static EditorTreeRow *get_row(EditorTreeView *self, guint index)
{
    return EDITOR_TREE_ROW(gtk_list_box_get_row_at_index(self->list, (int)index));
}

const Line *tree_view_get_line(EditorTreeView *self, GtkListBoxRow *row)
{
    guint index = row ? (guint)gtk_list_box_row_get_index(row) : G_MAXUINT;

    return index < self->lines->len ? get_line(self, index) : NULL;
}

static bool is_selected(EditorTreeView *self, guint index)
{
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->list, (int)index);

    return row && gtk_list_box_row_is_selected(row);
}

static GtkListBoxRow *get_selected_row(EditorTreeView *self)
{
    g_autoptr(GList) rows = gtk_list_box_get_selected_rows(self->list);

    return rows ? rows->data : NULL;
}

const Line *tree_view_get_selected(EditorTreeView *self)
{
    const Line *line = tree_view_get_line(self, get_selected_row(self));

    return line || self->lines->len == 0 ? line : get_line(self, 0);
}

GPtrArray *tree_view_list_picked(EditorTreeView *self)
{
    GPtrArray *picked = g_ptr_array_new();

    for (guint i = 0; i < self->lines->len; i++) {
        if (get_line(self, i)->role == LINE_NODE && is_selected(self, i)) {
            g_ptr_array_add(picked, (void *)get_line(self, i));
            i += get_line(self, i)->below;
        }
    }
    return picked;
}

GStrv tree_view_dup_picked(EditorTreeView *self)
{
    g_autoptr(GPtrArray) picked = tree_view_list_picked(self);
    GStrv paths = g_new0(char *, picked->len + 1);

    for (guint i = 0; i < picked->len; i++)
        paths[i] = g_strdup(((const Line *)picked->pdata[i])->path);
    return paths;
}

bool tree_view_focus(EditorTreeView *self)
{
    GtkListBoxRow *row = get_selected_row(self);

    return row && gtk_widget_grab_focus(GTK_WIDGET(row));
}

const Line *tree_view_get_parent(EditorTreeView *self, const Line *line)
{
    const Line *parent = line;

    while (line->depth > 0 && parent->depth >= line->depth)
        parent--;
    return parent == line ? NULL : parent;
}

/* The innermost line that a setting is part of. What belongs to no node or subtree has none. */
static const Line *find_line(EditorTreeView *self, const char *path)
{
    g_autofree char *root = muster_path_join(self->brain, "root");

    for (guint i = self->lines->len; path && i-- > 0;) {
        if (i > 0 ? muster_path_is_within(path, get_line(self, i)->path)
                  : g_str_equal(path, self->brain) || muster_path_is_within(path, root))
            return get_line(self, i);
    }
    return NULL;
}

/* From the path of each folded line to its value. The state keeps it, so it outlasts the page. */
static GHashTable *get_folds(EditorTreeView *self)
{
    GHashTable *folds = g_object_get_data(G_OBJECT(self->state), "tree-folds");

    if (!folds) {
        folds = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                      (GDestroyNotify)muster_value_unref);
        g_object_set_data_full(G_OBJECT(self->state), "tree-folds", folds,
                               (GDestroyNotify)g_hash_table_unref);
    }
    return folds;
}

bool tree_view_is_folded(EditorTreeView *self, const Line *line)
{
    return line->below > 0 && g_hash_table_contains(get_folds(self), line->path);
}

static void note_fold(EditorTreeView *self, const Line *line, bool is_folded)
{
    if (is_folded)
        g_hash_table_insert(get_folds(self), g_strdup(line->path), muster_value_ref(line->value));
    else
        g_hash_table_remove(get_folds(self), line->path);
}

/* A fold goes with its node if that has moved, and otherwise stays where it was. */
static void follow_folds(EditorTreeView *self)
{
    g_autoptr(GPtrArray) folded = g_ptr_array_new();
    GHashTableIter each;
    void *path;
    void *value;

    for (g_hash_table_iter_init(&each, get_folds(self));
         g_hash_table_iter_next(&each, &path, &value);) {
        const Line *found = NULL;

        for (const Line *line = get_line(self, 0); line < get_line(self, self->lines->len);
             line++) {
            bool is_same = muster_value_equal(line->value, value);
            bool is_there = g_str_equal(line->path, path);

            if ((is_same && is_there) ||
                ((is_same || is_there) && !(found && muster_value_equal(found->value, value))))
                found = line;
        }
        if (found && muster_path_is_within(path, self->brain))
            g_ptr_array_add(folded, (void *)found);
        if (muster_path_is_within(path, self->brain))
            g_hash_table_iter_remove(&each);
    }
    for (guint i = 0; i < folded->len; i++)
        note_fold(self, folded->pdata[i], true);
}

static void show_remark(EditorTreeView *self)
{
    GtkListBoxRow *row = get_selected_row(self);
    const char *remark = row ? editor_tree_row_get_remark(EDITOR_TREE_ROW(row)) : "";
    const Line *line = tree_view_get_line(self, row);
    const MusterKind *kind = line && line->role == LINE_NODE
                                 ? muster_setting_get_kind(muster_source_get_catalog(self->source),
                                                           line->setting, line->value)
                                 : NULL;
    const char *help = kind && kind->help
                           ? _(kind->help)
                           : _("Insert adds a node. Drag a node, or hold Alt with an arrow key, to "
                               "move it.");

    editor_label_update(self->remark, *remark ? remark : help);
    editor_set_style(GTK_WIDGET(self->remark), "dim-label", !*remark);
}

/* The line that stands for this one while it is folded away. */
static const Line *find_shown(EditorTreeView *self, const Line *line)
{
    const Line *shown = line;

    for (; line; line = tree_view_get_parent(self, line))
        shown = tree_view_is_folded(self, line) ? line : shown;
    return shown;
}

static void show_problems(EditorTreeView *self)
{
    const MusterDiagnostics *problems =
        muster_project_get_problems(editor_state_get_project(self->state));
    g_autofree const MusterDiagnostic **worst =
        g_new0(const MusterDiagnostic *, self->lines->len + 1);

    for (size_t i = 0; i < muster_diagnostics_get_count(problems); i++) {
        const MusterDiagnostic *problem = muster_diagnostics_get(problems, i);
        const Line *line = find_line(self, problem->path);
        const MusterDiagnostic **kept =
            line ? &worst[get_index(self, find_shown(self, line))] : NULL;

        if (kept && (!*kept || problem->severity < (*kept)->severity))
            *kept = problem;
    }
    for (guint i = 0; i < self->lines->len; i++)
        editor_tree_row_show_problem(get_row(self, i), worst[i]);
    show_remark(self);
}

/* Of the several calls of a subtree, the one that runs is shown, or else one that has run. An abort
 * is told by the outermost node that it ended, and `aborts` gets that reason for each of them. */
static void index_nodes(const MusterNode *node, const char *abort, GHashTable *by_path,
                        GHashTable *aborts)
{
    for (; node; node = node->next) {
        bool is_item = node->path && node->role == MUSTER_NODE_ITEM;
        const MusterNode *other = is_item ? g_hash_table_lookup(by_path, node->path) : NULL;
        const char *reason = node->reason ? node->reason : abort;

        if (is_item && (!other || other->status == MUSTER_STATUS_NOT_REACHED ||
                        node->status == MUSTER_STATUS_RUNNING))
            g_hash_table_insert(by_path, (void *)node->path, (void *)node);
        if (node->status == MUSTER_STATUS_ABORTED)
            g_hash_table_insert(aborts, (void *)node, (void *)reason);
        index_nodes(node->first, reason, by_path, aborts);
    }
}

/* Keeps the running node in view, unless the designer is at work on the tree. */
static void follow_agent(EditorTreeView *self, guint running)
{
    GtkStateFlags busy = GTK_STATE_FLAG_PRELIGHT | GTK_STATE_FLAG_FOCUS_WITHIN;

    if (running > 0 && running != self->running &&
        !(gtk_widget_get_state_flags(GTK_WIDGET(self->scroller)) & busy))
        editor_scroll_to_soon(GTK_WIDGET(get_row(self, running)));
    self->running = running;
}

static void show_statuses(EditorTreeView *self)
{
    g_autoptr(GHashTable) by_path = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) aborts = g_hash_table_new(NULL, NULL);
    const MusterNode *standing = editor_state_get_standing(self->state);
    guint running = 0;

    /* The root's siblings are other trees, such as that of the last decision. */
    index_nodes(standing ? standing->first : NULL, NULL, by_path, aborts);
    for (guint i = 0; i < self->lines->len; i++) {
        const Line *line = get_line(self, i);
        const MusterNode *node =
            line->role == LINE_NODE ? g_hash_table_lookup(by_path, line->path) : NULL;

        editor_tree_row_show_status(get_row(self, i), node, g_hash_table_lookup(aborts, node));
        if (node && node->status == MUSTER_STATUS_RUNNING && i <= get_line(self, 0)->below &&
            gtk_widget_get_visible(GTK_WIDGET(get_row(self, i))))
            running = i;
    }
    follow_agent(self, running);
    show_remark(self);
}

static void show_rows(EditorTreeView *self)
{
    const MusterCatalog *catalog = muster_source_get_catalog(self->source);
    guint hidden_until = 0;
    guint64 rails = 0;
    GtkListBoxRow *spare;

    while ((spare = gtk_list_box_get_row_at_index(self->list, (int)self->lines->len))) {
        if (gtk_widget_has_focus(GTK_WIDGET(spare)) && self->lines->len > 0)
            gtk_widget_grab_focus(GTK_WIDGET(get_row(self, 0)));
        gtk_list_box_remove(self->list, GTK_WIDGET(spare));
    }

    for (guint i = 0; i < self->lines->len; i++) {
        const Line *line = get_line(self, i);
        guint64 own = (guint64)1 << MIN(line->depth, 63);
        bool is_folded = tree_view_is_folded(self, line);

        if (!gtk_list_box_get_row_at_index(self->list, (int)i))
            gtk_list_box_append(self->list, editor_tree_row_new());
        rails = (rails & (own - 1)) | (line->is_last ? 0 : own);
        editor_tree_row_show(get_row(self, i), catalog, line, rails, is_folded);
        gtk_widget_set_visible(GTK_WIDGET(get_row(self, i)), i >= hidden_until);
        if (is_folded)
            hidden_until = MAX(hidden_until, i + line->below + 1);
    }
    show_problems(self);
    show_statuses(self);
}

static void unfold_to(EditorTreeView *self, const Line *line)
{
    if (find_shown(self, line) == line)
        return;

    for (const Line *outer = line; (outer = tree_view_get_parent(self, outer));)
        note_fold(self, outer, false);
    show_rows(self);
}

static void show_selection(EditorTreeView *self)
{
    g_autofree bool *is_wanted = g_new0(bool, self->lines->len + 1);
    bool has_focus = gtk_widget_get_focus_child(GTK_WIDGET(self->list));
    bool differs = false;

    self->is_showing = true;
    for (const char *const *path = editor_state_get_selection(self->state); *path; path++) {
        const Line *line = find_line(self, *path);

        if (line) {
            unfold_to(self, line);
            is_wanted[get_index(self, line)] = true;
        }
    }
    for (guint i = 0; i < self->lines->len; i++)
        differs |= is_wanted[i] != is_selected(self, i);

    /* Shift extends the selection from the row that was selected last. */
    if (differs)
        gtk_list_box_unselect_all(self->list);
    for (guint i = self->lines->len; differs && i-- > 0;) {
        if (is_wanted[i])
            gtk_list_box_select_row(self->list, GTK_LIST_BOX_ROW(get_row(self, i)));
    }
    if (differs && has_focus)
        tree_view_focus(self);
    if (differs && get_selected_row(self))
        editor_scroll_to_soon(GTK_WIDGET(get_selected_row(self)));
    self->is_showing = false;
    show_remark(self);
    tree_commands_update(self);
}

static void refresh(EditorTreeView *self)
{
    const MusterSource *source = editor_state_get_source(self->state);

    if (source != self->source) {
        g_clear_pointer(&self->lines, g_array_unref);
        g_clear_pointer(&self->source, muster_source_unref);
        self->source = muster_source_ref(source);
        self->lines = nodes_list_lines(source, self->brain);
        self->is_showing = true;
        follow_folds(self);
        show_rows(self);
    }
    show_selection(self);
}

void tree_view_fold(EditorTreeView *self, const Line *line, bool is_folded)
{
    for (guint i = 1; is_folded && i <= line->below; i++) {
        if (is_selected(self, get_index(self, line) + i))
            editor_state_select(self->state, line->path);
    }
    note_fold(self, line, is_folded && line->below > 0);
    show_rows(self);
}

bool tree_view_commit_all(EditorTreeView *self, const Draft *draft, const char *label,
                          const char *const *paths)
{
    g_auto(GStrv) selected = g_strdupv((char **)paths);
    g_autoptr(EditorTreeView) kept = g_object_ref(self);

    if (!draft_commit(draft, self->state, label))
        return false;

    /* The inspector must first hear of the edit, or it would show what was at that path before. */
    editor_state_select(self->state, self->brain);
    editor_state_point_at(self->state, self->brain);
    editor_state_set_selection(self->state, (const char *const *)selected);
    tree_view_focus(kept);
    return true;
}

bool tree_view_commit(EditorTreeView *self, const Draft *draft, const char *label, const char *path)
{
    return tree_view_commit_all(self, draft, label, (const char *const[]){path, NULL});
}

/* A heading can only be selected alone. */
static void on_rows_selected(EditorTreeView *self)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new();

    if (self->is_showing || self->lines->len == 0)
        return;

    for (guint i = 0; i < self->lines->len; i++) {
        if (is_selected(self, i) && get_line(self, i)->role == LINE_NODE)
            g_ptr_array_add(paths, get_line(self, i)->path);
    }
    if (paths->len == 0)
        g_ptr_array_add(paths, tree_view_get_selected(self)->path);
    g_ptr_array_add(paths, NULL);
    editor_state_set_selection(self->state, (const char *const *)paths->pdata);
    show_selection(self);
}

static void on_row_activated(EditorTreeView *self)
{
    gtk_widget_activate_action(GTK_WIDGET(self), "tree.open", NULL);
}

static void show_menu(EditorTreeView *self, double x, double y)
{
    gtk_popover_set_pointing_to(GTK_POPOVER(self->context_menu),
                                &(GdkRectangle){(int)x, (int)y, 1, 1});
    gtk_popover_popup(GTK_POPOVER(self->context_menu));
}

static gboolean on_menu_key(GtkWidget *widget, GVariant *arguments, void *data)
{
    GtkListBoxRow *row = get_selected_row(EDITOR_TREE_VIEW(widget));
    graphene_rect_t bounds;

    if (row && gtk_widget_compute_bounds(GTK_WIDGET(row), widget, &bounds))
        show_menu(EDITOR_TREE_VIEW(widget), bounds.origin.x + bounds.size.width / 4,
                  bounds.origin.y + bounds.size.height);
    return TRUE;
}

static void on_right_click(EditorTreeView *self, int presses, double x, double y)
{
    GtkWidget *picked = gtk_widget_pick(GTK_WIDGET(self), x, y, GTK_PICK_DEFAULT);
    GtkWidget *row = picked ? gtk_widget_get_ancestor(picked, EDITOR_TYPE_TREE_ROW) : NULL;
    if (!row)
        return;

    if (!gtk_list_box_row_is_selected(GTK_LIST_BOX_ROW(row)))
        editor_state_select(self->state, tree_view_get_line(self, GTK_LIST_BOX_ROW(row))->path);
    gtk_widget_grab_focus(row);
    show_menu(self, x, y);
}

static void editor_tree_view_dispose(GObject *object)
{
    EditorTreeView *self = EDITOR_TREE_VIEW(object);

    self->is_showing = true;
    g_signal_handlers_disconnect_by_data(self->state, self);
    g_signal_handlers_disconnect_by_data(editor_state_get_project(self->state), self);
    g_clear_pointer(&self->context_menu, gtk_widget_unparent);
    g_clear_weak_pointer(&self->marked);

    G_OBJECT_CLASS(editor_tree_view_parent_class)->dispose(object);
}

static void editor_tree_view_finalize(GObject *object)
{
    EditorTreeView *self = EDITOR_TREE_VIEW(object);

    g_array_unref(self->lines);
    muster_source_unref(self->source);
    g_object_unref(self->state);
    g_free(self->brain);
    g_free(self->pressed);
    g_strfreev(self->held);

    G_OBJECT_CLASS(editor_tree_view_parent_class)->finalize(object);
}

static void editor_tree_view_class_init(EditorTreeViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = editor_tree_view_dispose;
    G_OBJECT_CLASS(class)->finalize = editor_tree_view_finalize;

    tree_commands_install(widget_class);
    gtk_widget_class_add_binding(widget_class, GDK_KEY_Menu, 0, on_menu_key, NULL);
    gtk_widget_class_add_binding(widget_class, GDK_KEY_F10, GDK_SHIFT_MASK, on_menu_key, NULL);

    gtk_widget_class_set_template_from_resource(widget_class, EDITOR_RESOURCE("tree/tree_view.ui"));
    gtk_widget_class_bind_template_child(widget_class, EditorTreeView, bar);
    gtk_widget_class_bind_template_child(widget_class, EditorTreeView, scroller);
    gtk_widget_class_bind_template_child(widget_class, EditorTreeView, list);
    gtk_widget_class_bind_template_child(widget_class, EditorTreeView, remark);
    gtk_widget_class_bind_template_child(widget_class, EditorTreeView, menu);
    gtk_widget_class_bind_template_callback(widget_class, on_rows_selected);
    gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
    gtk_widget_class_bind_template_callback(widget_class, on_right_click);
}

static void editor_tree_view_init(EditorTreeView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));

    self->context_menu = g_object_new(GTK_TYPE_POPOVER_MENU, "menu-model", self->menu, "has-arrow",
                                      FALSE, "halign", GTK_ALIGN_START, NULL);
    gtk_widget_set_parent(self->context_menu, GTK_WIDGET(self));
}

GtkWidget *tree_view_new(EditorState *state, const char *brain)
{
    EditorTreeView *self = g_object_new(EDITOR_TYPE_TREE_VIEW, NULL);

    self->state = g_object_ref(state);
    self->brain = g_strdup(brain);
    tree_add_buttons(self);
    tree_allow_dragging(self);
    tree_commands_add_keys(self);

    g_signal_connect_swapped(state, "edited", G_CALLBACK(refresh), self);
    g_signal_connect_swapped(state, "notify::selection", G_CALLBACK(refresh), self);
    g_signal_connect_swapped(state, "explained", G_CALLBACK(show_statuses), self);
    g_signal_connect_swapped(editor_state_get_project(state), "checked", G_CALLBACK(show_problems),
                             self);
    refresh(self);
    return GTK_WIDGET(self);
}
