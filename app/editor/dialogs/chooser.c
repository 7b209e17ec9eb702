#include "editor/dialogs/chooser.h"

#include "editor/state/settings.h"
#include "editor/widgets/widgets.h"
#include "game/plugins.h"

#include <glib/gi18n-lib.h>

enum {
    MOST_ROWS = 60,
    POPOVER_WIDTH = 290,
};

#define BASIC_PLUGIN "core"

typedef struct Option {
    char *id;
    char *title;
    char *detail;
    char *keys;
} Option;

struct _EditorChooser {
    GtkBox parent_instance;

    GtkEditable *search;
    GtkScrolledWindow *scroller;
    GtkListBox *list;
    GtkLabel *placeholder;
    GtkWidget *cut_notice;

    GArray *options;
    GPtrArray *row_ids;
    bool allows_new;
    const char *text_detail; /* NULL unless any text may be chosen */
};

G_DEFINE_FINAL_TYPE(EditorChooser, editor_chooser, GTK_TYPE_BOX)

static guint chosen_signal;

static void clear_option(void *data)
{
    Option *option = data;
    g_free(option->id);
    g_free(option->title);
    g_free(option->detail);
    g_free(option->keys);
}

static void add_row(EditorChooser *self, const Option *option)
{
    GtkWidget *row = editor_list_row_new(NULL, option->title, option->detail);
    gtk_widget_set_tooltip_text(row, option->detail);
    if (option->keys)
        editor_list_row_append(row, editor_keys_label_new(option->keys));

    gtk_list_box_append(self->list, row);
    g_ptr_array_add(self->row_ids, g_strdup(option->id));
}

/* 0 for the very title or id, 1 for a match in it, 2 for one that needs the rest, and -1 for none.
 */
static int rank(const Option *option, const char *query)
{
    if (*query &&
        (g_ascii_strcasecmp(option->title, query) == 0 || g_strcmp0(option->id, query) == 0))
        return 0;
    if (!*query || g_str_match_string(query, option->title, TRUE))
        return 1;

    g_autofree char *all = g_strjoin(" ", option->title, option->id, option->detail, NULL);
    return g_str_match_string(query, all, TRUE) ? 2 : -1;
}

static void add_rows_of_rank(EditorChooser *self, const char *query, int wanted)
{
    for (guint i = 0; i < self->options->len; i++) {
        const Option *option = &g_array_index(self->options, Option, i);
        if (rank(option, query) != wanted)
            continue;

        if (self->row_ids->len >= MOST_ROWS) {
            gtk_widget_set_visible(self->cut_notice, TRUE);
            return;
        }
        add_row(self, option);
    }
}

static void show_matches(EditorChooser *self)
{
    g_autofree char *query = g_strstrip(g_strdup(gtk_editable_get_text(self->search)));

    /* What is typed on a row goes to the search. */
    if (gtk_widget_get_focus_child(GTK_WIDGET(self->list)))
        gtk_widget_grab_focus(GTK_WIDGET(self->search));
    editor_list_clear(self->list);
    g_ptr_array_set_size(self->row_ids, 0);
    gtk_widget_set_visible(self->cut_notice, FALSE);

    add_rows_of_rank(self, query, 0);
    if (self->allows_new && *query && self->row_ids->len == 0) {
        g_autofree char *title = g_strdup_printf(_("Add “%s”"), query);
        add_row(self, &(Option){.id = query, .title = title});
    }
    add_rows_of_rank(self, query, 1);
    add_rows_of_rank(self, query, 2);
    if (self->text_detail && *query)
        add_row(self, &(Option){.id = query, .title = query, .detail = (char *)self->text_detail});

    gtk_list_box_select_row(self->list, gtk_list_box_get_row_at_index(self->list, 0));
}

static void dismiss(EditorChooser *self)
{
    GtkNative *native = gtk_widget_get_native(GTK_WIDGET(self));
    if (GTK_IS_POPOVER(native))
        gtk_popover_popdown(GTK_POPOVER(native));
    else
        gtk_window_close(GTK_WINDOW(native));
}

static void on_row_activated(EditorChooser *self, GtkListBoxRow *row)
{
    g_autoptr(EditorChooser) kept = g_object_ref(self);
    g_autofree char *id = g_strdup(self->row_ids->pdata[gtk_list_box_row_get_index(row)]);

    dismiss(kept);
    g_signal_emit(kept, chosen_signal, 0, id);
}

static void on_search_activated(EditorChooser *self)
{
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);
    if (row)
        on_row_activated(self, row);
}

/* The focus goes along, so that a screen reader says the row. */
static gboolean on_key(EditorChooser *self, guint key)
{
    GtkListBoxRow *selected = gtk_list_box_get_selected_row(self->list);
    if (!selected || (key != GDK_KEY_Up && key != GDK_KEY_Down))
        return GDK_EVENT_PROPAGATE;

    int index = gtk_list_box_row_get_index(selected) + (key == GDK_KEY_Up ? -1 : 1);
    GtkListBoxRow *next = gtk_list_box_get_row_at_index(self->list, index);
    if (next) {
        gtk_list_box_select_row(self->list, next);
        gtk_widget_grab_focus(GTK_WIDGET(next));
        editor_scroll_to(self->scroller, GTK_WIDGET(next));
    }
    return GDK_EVENT_STOP;
}

static void editor_chooser_map(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(editor_chooser_parent_class)->map(widget);
    gtk_widget_grab_focus(GTK_WIDGET(EDITOR_CHOOSER(widget)->search));
}

/* The rows are made here, when all the options have been added and nothing is measured yet. */
static void editor_chooser_root(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(editor_chooser_parent_class)->root(widget);
    show_matches(EDITOR_CHOOSER(widget));
}

static void editor_chooser_finalize(GObject *object)
{
    EditorChooser *self = EDITOR_CHOOSER(object);
    g_array_unref(self->options);
    g_ptr_array_unref(self->row_ids);

    G_OBJECT_CLASS(editor_chooser_parent_class)->finalize(object);
}

static void editor_chooser_class_init(EditorChooserClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = editor_chooser_finalize;
    widget_class->map = editor_chooser_map;
    widget_class->root = editor_chooser_root;
    chosen_signal = g_signal_new("chosen", EDITOR_TYPE_CHOOSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_STRING);

    gtk_widget_class_set_template_from_resource(widget_class,
                                                EDITOR_RESOURCE("dialogs/chooser.ui"));
    gtk_widget_class_bind_template_child(widget_class, EditorChooser, search);
    gtk_widget_class_bind_template_child(widget_class, EditorChooser, scroller);
    gtk_widget_class_bind_template_child(widget_class, EditorChooser, list);
    gtk_widget_class_bind_template_child(widget_class, EditorChooser, placeholder);
    gtk_widget_class_bind_template_child(widget_class, EditorChooser, cut_notice);
    gtk_widget_class_bind_template_callback(widget_class, show_matches);
    gtk_widget_class_bind_template_callback(widget_class, dismiss);
    gtk_widget_class_bind_template_callback(widget_class, on_search_activated);
    gtk_widget_class_bind_template_callback(widget_class, on_key);
    gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
}

static void editor_chooser_init(EditorChooser *self)
{
    self->options = g_array_new(FALSE, FALSE, sizeof(Option));
    g_array_set_clear_func(self->options, clear_option);
    self->row_ids = g_ptr_array_new_with_free_func(g_free);

    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_search_entry_set_key_capture_widget(GTK_SEARCH_ENTRY(self->search), GTK_WIDGET(self->list));
}

EditorChooser *editor_chooser_new(const char *prompt)
{
    EditorChooser *self = g_object_new(EDITOR_TYPE_CHOOSER, NULL);
    g_object_set(self->search, "placeholder-text", prompt, NULL);
    editor_set_accessible_name(GTK_WIDGET(self->search), prompt);
    return self;
}

void editor_chooser_add(EditorChooser *self, const char *id, const char *title, const char *detail,
                        const char *keys)
{
    Option option = {g_strdup(id), g_strdup(title), g_strdup(detail), g_strdup(keys)};
    g_array_append_val(self->options, option);
}

void editor_chooser_add_names(EditorChooser *self, const char *const *names)
{
    for (const char *const *name = names; *name; name++)
        editor_chooser_add(self, *name, *name, NULL, NULL);
}

/* Basic kinds come first, and those of plugins that the project does not use last. */
static int rank_kind(const MusterSource *source, const MusterKind *kind)
{
    if (!kind->plugin || g_str_equal(kind->plugin, BASIC_PLUGIN))
        return 0;
    return plugins_is_listed(source, kind->plugin) ? 1 : 2;
}

void editor_chooser_add_kinds(EditorChooser *self, const MusterSource *source, const char *family)
{
    const MusterCatalog *catalog = muster_source_get_catalog(source);
    const MusterKind *kind;

    for (int wanted = 0; wanted <= 2; wanted++) {
        for (size_t i = 0; (kind = muster_catalog_get_kind(catalog, family, i)); i++) {
            if (rank_kind(source, kind) == wanted)
                editor_chooser_add(self, kind->id, kind_get_label(kind),
                                   kind->help ? _(kind->help) : NULL, NULL);
        }
    }
}

void editor_chooser_allow_new(EditorChooser *self)
{
    self->allows_new = true;
    g_object_set(self->search, "placeholder-text", _("Search, or type a new name"), NULL);
    gtk_label_set_text(self->placeholder, _("Type a name"));
}

void editor_chooser_allow_text(EditorChooser *self, const char *prompt, const char *detail)
{
    self->text_detail = detail;
    g_object_set(self->search, "placeholder-text", prompt, NULL);
}

typedef struct ButtonSource {
    EditorChooserFill fill;
    EditorChooserPick pick;
    gpointer owner;
} ButtonSource;

static void free_button_source(void *data)
{
    ButtonSource *source = data;
    g_object_unref(source->owner);
    g_free(source);
}

static void create_popover(GtkMenuButton *button, void *data)
{
    const ButtonSource *source = data;
    EditorChooser *chooser = editor_chooser_new(_("Search"));

    source->fill(chooser, source->owner);
    gtk_widget_set_size_request(GTK_WIDGET(chooser), POPOVER_WIDTH, -1);
    g_signal_connect_object(chooser, "chosen", G_CALLBACK(source->pick), source->owner,
                            G_CONNECT_SWAPPED);

    if (!gtk_menu_button_get_popover(button))
        gtk_menu_button_set_popover(button,
                                    g_object_new(GTK_TYPE_POPOVER, "has-arrow", FALSE, NULL));
    gtk_popover_set_child(gtk_menu_button_get_popover(button), GTK_WIDGET(chooser));
}

GtkWidget *editor_chooser_button_new(const char *name, EditorChooserFill fill,
                                     EditorChooserPick pick, gpointer owner)
{
    ButtonSource *source = g_new(ButtonSource, 1);
    *source = (ButtonSource){fill, pick, g_object_ref(owner)};

    GtkWidget *button = gtk_menu_button_new();
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), create_popover, source,
                                          free_button_source);
    editor_set_accessible_name(button, name);
    return button;
}

GtkWidget *editor_chooser_button_add_label(GtkWidget *button)
{
    GtkWidget *label = editor_label_new(NULL, NULL);

    gtk_label_set_max_width_chars(GTK_LABEL(label), 1);
    gtk_widget_set_hexpand(label, TRUE);
    gtk_menu_button_set_child(GTK_MENU_BUTTON(button), label);
    gtk_menu_button_set_always_show_arrow(GTK_MENU_BUTTON(button), TRUE);
    gtk_widget_set_halign(gtk_widget_get_parent(label), GTK_ALIGN_FILL);
    gtk_widget_set_hexpand(button, TRUE);
    gtk_accessible_update_relation(GTK_ACCESSIBLE(gtk_widget_get_first_child(button)),
                                   GTK_ACCESSIBLE_RELATION_DESCRIBED_BY, label, NULL, -1);
    return label;
}

GtkLabel *editor_chooser_fill_slot(AdwBin *slot, const char *name, EditorChooserFill fill,
                                   EditorChooserPick pick, gpointer owner)
{
    GtkWidget *button = editor_chooser_button_new(name, fill, pick, owner);

    adw_bin_set_child(slot, button);
    return GTK_LABEL(editor_chooser_button_add_label(button));
}
