#include "editor/tabs/tabs.h"

#include "editor/assets/gallery.h"
#include "editor/code/code_view.h"
#include "editor/query/documents.h"
#include "editor/query/view.h"
#include "editor/steering/steering_view.h"
#include "editor/table/table.h"
#include "editor/tabs/pages.h"
#include "editor/widgets/widgets.h"

struct _EditorTabs {
    AdwBin parent_instance;

    GtkStack *states;
    GtkWidget *empty_page;
    GtkWidget *tabs_page;
    GtkStack *stack;

    EditorState *state;
    GArray *pages; /* NULL while the tabs are being replaced */
    char *shown;
};

G_DEFINE_FINAL_TYPE(EditorTabs, editor_tabs, ADW_TYPE_BIN)

static const Page *find_visible_page(EditorTabs *self)
{
    const char *title = gtk_stack_get_visible_child_name(self->stack);

    for (guint i = 0; self->pages && i < self->pages->len; i++) {
        const Page *page = &g_array_index(self->pages, Page, i);
        if (g_strcmp0(page->title, title) == 0)
            return page;
    }
    return NULL;
}

/* If the focus goes with its widget, GTK 4.8 keeps the way to it, and Tab skips all before that. */
static void release_focus(GtkWidget *holder)
{
    if (gtk_widget_get_focus_child(holder))
        gtk_root_set_focus(gtk_widget_get_root(holder), NULL);
}

/* Only the tab in view has its widgets, so the others cost nothing during a drag or a match. */
static void build_visible_page(EditorTabs *self)
{
    const Page *page = find_visible_page(self);
    GtkWidget *visible = gtk_stack_get_visible_child(self->stack);
    if (!page)
        return;

    for (GtkWidget *bin = gtk_widget_get_first_child(GTK_WIDGET(self->stack)); bin;
         bin = gtk_widget_get_next_sibling(bin)) {
        if (bin != visible) {
            release_focus(bin);
            adw_bin_set_child(ADW_BIN(bin), NULL);
        } else if (!adw_bin_get_child(ADW_BIN(bin))) {
            adw_bin_set_child(ADW_BIN(bin), page->build(self->state, page->path));
        }
    }
}

/* Takes the pages. A tab of the same title stays open, unless it is only there by default. */
static void replace_tabs(EditorTabs *self, GArray *pages)
{
    g_autofree char *open = g_strdup(gtk_stack_get_visible_child_name(self->stack));
    GtkWidget *bin;

    release_focus(GTK_WIDGET(self));
    g_clear_pointer(&self->pages, g_array_unref);
    while ((bin = gtk_widget_get_first_child(GTK_WIDGET(self->stack))))
        gtk_stack_remove(self->stack, bin);

    for (guint i = 0; i < pages->len; i++) {
        const Page *page = &g_array_index(pages, Page, i);
        gtk_stack_add_titled(self->stack, adw_bin_new(), page->title, page->title);
        if (g_strcmp0(page->title, open) == 0 && page->build != gallery_view_new)
            gtk_stack_set_visible_child_name(self->stack, open);
    }

    self->pages = pages;
    gtk_stack_set_visible_child(self->states, pages->len ? self->tabs_page : self->empty_page);
}

static void refresh(EditorTabs *self)
{
    g_autoptr(GArray) pages = pages_list(self->state);
    g_autoptr(GString) summary = g_string_new(NULL);

    for (guint i = 0; i < pages->len; i++) {
        const Page *page = &g_array_index(pages, Page, i);
        g_string_append_printf(summary, "%s\n%s\n", page->title, page->path);
    }

    if (editor_replace_text(&self->shown, summary->str)) {
        replace_tabs(self, g_steal_pointer(&pages));
        build_visible_page(self);
    }
}

static bool is_table(const Page *page)
{
    return page->build == table_view_new || page->build == steering_view_new;
}

/* A query that is chosen or edited from outside the tabs brings its own. Returns whether it did. */
static bool turn_to_query(EditorTabs *self, const char *path)
{
    g_autofree char *query = query_dup_holder(editor_state_get_source(self->state), path);

    if (!query || !self->pages || gtk_widget_get_focus_child(GTK_WIDGET(self)))
        return false;

    for (guint i = 0; i < self->pages->len; i++) {
        const Page *page = &g_array_index(self->pages, Page, i);

        if (page->build == query_view_new && muster_path_is_within(query, page->path)) {
            gtk_stack_set_visible_child_name(self->stack, page->title);
            query_view_turn_to(adw_bin_get_child(ADW_BIN(gtk_stack_get_visible_child(self->stack))),
                               query);
            return true;
        }
    }
    return false;
}

static bool is_leaving_query(EditorTabs *self, const Page *visible, const char *selected)
{
    return visible->build == query_view_new && !g_str_equal(selected, visible->path) &&
           !gtk_widget_get_focus_child(GTK_WIDGET(self));
}

/* If a table is in view, switches to the table that holds the selection, or else to a first page
 * that does. A graph or plot stays in view. */
static void follow_selection(EditorTabs *self)
{
    refresh(self);

    const char *selected = editor_state_get_selection(self->state)[0];
    const Page *visible = find_visible_page(self);
    if (!selected || turn_to_query(self, selected) || !visible ||
        !(is_table(visible) || is_leaving_query(self, visible, selected)))
        return;

    const Page *wanted = visible;

    for (guint i = 0; i < self->pages->len; i++) {
        const Page *page = &g_array_index(self->pages, Page, i);
        if (muster_path_is_within(selected, page->path) &&
            (is_table(page) || (i == 0 && !g_str_equal(selected, page->path))))
            wanted = page;
    }
    gtk_stack_set_visible_child_name(self->stack, wanted->title);
}

static void open_file(EditorTabs *self, const char *file, guint line, guint column)
{
    refresh(self);

    for (guint i = 0; i < self->pages->len; i++) {
        const Page *page = &g_array_index(self->pages, Page, i);
        if (page->build != code_view_new || !g_str_equal(page->path, file))
            continue;

        gtk_stack_set_visible_child_name(self->stack, page->title);
        editor_code_view_go_to(
            EDITOR_CODE_VIEW(adw_bin_get_child(ADW_BIN(gtk_stack_get_visible_child(self->stack)))),
            line, column);
    }
}

static void editor_tabs_dispose(GObject *object)
{
    g_clear_pointer(&EDITOR_TABS(object)->pages, g_array_unref);
    G_OBJECT_CLASS(editor_tabs_parent_class)->dispose(object);
}

static void editor_tabs_finalize(GObject *object)
{
    EditorTabs *self = EDITOR_TABS(object);
    g_object_unref(self->state);
    g_free(self->shown);

    G_OBJECT_CLASS(editor_tabs_parent_class)->finalize(object);
}

static void editor_tabs_class_init(EditorTabsClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = editor_tabs_dispose;
    G_OBJECT_CLASS(class)->finalize = editor_tabs_finalize;

    gtk_widget_class_set_template_from_resource(widget_class, EDITOR_RESOURCE("tabs/tabs.ui"));
    gtk_widget_class_bind_template_child(widget_class, EditorTabs, states);
    gtk_widget_class_bind_template_child(widget_class, EditorTabs, empty_page);
    gtk_widget_class_bind_template_child(widget_class, EditorTabs, tabs_page);
    gtk_widget_class_bind_template_child(widget_class, EditorTabs, stack);
    gtk_widget_class_bind_template_callback(widget_class, build_visible_page);
}

static void editor_tabs_init(EditorTabs *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *editor_tabs_new(EditorState *state)
{
    EditorTabs *self = g_object_new(EDITOR_TYPE_TABS, NULL);
    self->state = g_object_ref(state);

    g_signal_connect_object(state, "open-file", G_CALLBACK(open_file), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(state, "edited", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(state, "reveal", G_CALLBACK(turn_to_query), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(editor_state_get_project(state), "changed", G_CALLBACK(turn_to_query),
                            self, G_CONNECT_SWAPPED);
    g_signal_connect_object(state, "notify::selection", G_CALLBACK(follow_selection), self,
                            G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}
