#include "editor/query/view.h"

#include "editor/curve/curve_card.h"
#include "editor/query/documents.h"
#include "editor/query/preview.h"
#include "editor/report/report_tree.h"
#include "editor/widgets/widgets.h"

#include <glib/gi18n-lib.h>

#define EDITOR_TYPE_QUERY_VIEW (editor_query_view_get_type())
G_DECLARE_FINAL_TYPE(EditorQueryView, editor_query_view, EDITOR, QUERY_VIEW, AdwBin)

struct _EditorQueryView {
    AdwBin parent_instance;

    GtkStack *states;
    AdwBin *first_slot;
    AdwBin *query_slot;
    AdwBin *add_slot;
    AdwBin *asker_slot;
    GtkWidget *trial_bar;
    GtkToggleButton *marker;
    GtkWidget *put_back;
    GtkLabel *legend;
    GtkLabel *notice;
    AdwBin *report_slot;
    GtkWidget *curves;
    GtkBox *cards;

    EditorState *state;
    EditorQueryPreview *preview;
    EditorReport *report;
    GtkLabel *query_label;
    GtkLabel *asker_label;
    char *document;
    char *path; /* of the query, or NULL if the document has none */
    char *shown_cards;
};

G_DEFINE_FINAL_TYPE(EditorQueryView, editor_query_view, ADW_TYPE_BIN)

static void show_answer(EditorQueryView *self)
{
    const QueryAsker *asker = editor_query_preview_get_asker(self->preview);
    const char *notice = editor_query_preview_get_notice(self->preview);
    const MusterQueryAnswer *answer = editor_query_preview_get_answer(self->preview);

    if (answer && !answer->root->first && editor_state_get_player(self->state))
        notice = _("The inspected agent does not have this query");

    editor_label_update(self->asker_label, asker ? asker->title : "");
    gtk_widget_set_visible(self->trial_bar, asker && !editor_state_get_player(self->state));
    gtk_toggle_button_set_active(self->marker, editor_query_preview_has_marker(self->preview));
    gtk_widget_set_sensitive(self->put_back, editor_query_preview_has_moved_any(self->preview));
    editor_label_update(self->notice, notice ? notice : "");
    gtk_widget_set_visible(GTK_WIDGET(self->notice), notice != NULL);
    editor_report_add_tree(self->report, answer ? answer->picked : NULL);
    editor_report_add_tree(self->report, answer ? answer->root : NULL);
    editor_report_finish(self->report);
}

static void show_cards(EditorQueryView *self)
{
    g_autofree char *map = muster_path_join(self->path, "scores");
    const MusterValue *scores =
        muster_value_get(muster_source_get_merged(editor_state_get_source(self->state)), map);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    for (size_t i = 0; i < muster_value_get_count(scores) && muster_value_get_key(scores, i); i++) {
        g_autofree char *path = muster_path_join(map, muster_value_get_key(scores, i));

        g_strv_builder_add(builder, path);
    }

    g_auto(GStrv) paths = g_strv_builder_end(builder);
    g_autofree char *summary = g_strjoinv("\n", paths);

    if (editor_replace_text(&self->shown_cards, summary)) {
        editor_box_clear(self->cards);
        for (char **path = paths; *path; path++)
            gtk_box_append(self->cards, curve_card_new(self->state, *path, "value"));
    }
    for (GtkWidget *card = gtk_widget_get_first_child(GTK_WIDGET(self->cards)); card;
         card = gtk_widget_get_next_sibling(card))
        curve_card_refresh(card, NULL);
    gtk_widget_set_visible(self->curves, *paths != NULL);
}

static void refresh(EditorQueryView *self)
{
    g_autoptr(GPtrArray) queries =
        queries_list(editor_state_get_source(self->state), self->document);

    if (!self->path || !g_ptr_array_find_with_equal_func(queries, self->path, g_str_equal, NULL))
        editor_replace_text(&self->path, queries->len > 0 ? queries->pdata[0] : NULL);

    gtk_stack_set_visible_child_name(self->states, self->path ? "query" : "none");
    if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        editor_query_preview_open(self->preview, self->path);
    if (!self->path)
        return;

    g_autofree char *name = muster_path_dup_key(self->path);

    editor_label_update(self->query_label, name);
    show_cards(self);
    show_answer(self);
}

void query_view_turn_to(GtkWidget *view, const char *setting)
{
    EditorQueryView *self = EDITOR_QUERY_VIEW(view);
    g_autofree char *path = query_dup_holder(editor_state_get_source(self->state), setting);

    if (path && muster_path_is_within(path, self->document) &&
        editor_replace_text(&self->path, path))
        refresh(self);
}

static void follow_selection(EditorQueryView *self)
{
    query_view_turn_to(GTK_WIDGET(self), editor_state_get_selection(self->state)[0]);
}

/* The choosers' owner is the report, since the view would otherwise own its owner. */
static EditorQueryView *view_of(gpointer report)
{
    return EDITOR_QUERY_VIEW(gtk_widget_get_ancestor(report, EDITOR_TYPE_QUERY_VIEW));
}

static void fill_queries(EditorChooser *chooser, gpointer report)
{
    EditorQueryView *self = view_of(report);
    g_autoptr(GPtrArray) queries =
        queries_list(editor_state_get_source(self->state), self->document);

    for (guint i = 0; i < queries->len; i++) {
        g_autofree char *name = muster_path_dup_key(queries->pdata[i]);

        editor_chooser_add(chooser, queries->pdata[i], name, NULL, NULL);
    }
}

static void pick_query(gpointer report, const char *path)
{
    editor_state_reveal(view_of(report)->state, path);
}

static void fill_starts(EditorChooser *chooser, gpointer report)
{
    query_offer_starts(chooser);
}

static void pick_start(gpointer report, const char *start)
{
    EditorQueryView *self = view_of(report);
    g_autofree char *path = query_add(self->state, self->document, start);

    editor_state_reveal(self->state, path);
}

static void fill_askers(EditorChooser *chooser, gpointer preview)
{
    const GPtrArray *askers = editor_query_preview_get_askers(preview);

    for (guint i = 0; i < askers->len; i++) {
        const QueryAsker *asker = askers->pdata[i];

        editor_chooser_add(chooser, asker->id, asker->title, NULL, NULL);
    }
}

static void pick_asker(gpointer preview, const char *id)
{
    editor_query_preview_set_asker(preview, id);
}

static void on_marker_toggled(EditorQueryView *self)
{
    editor_query_preview_show_marker(self->preview, gtk_toggle_button_get_active(self->marker));
}

static void on_put_back(EditorQueryView *self)
{
    editor_query_preview_put_back(self->preview);
}

static void on_unmap(EditorQueryView *self)
{
    editor_query_preview_open(self->preview, NULL);
}

static void append_sign(GString *markup, MusterColour colour, const char *sign, const char *text)
{
    g_autofree char *part = g_markup_printf_escaped(
        "<span color='#%06x' weight='bold'>%s</span>%s%s%s", colour >> CHAR_BIT, sign,
        *text ? "\u00a0" : "", text, *text ? "   " : "");

    g_string_append(markup, part);
}

static void write_legend(EditorQueryView *self)
{
    g_autoptr(GString) markup = g_string_new(NULL);

    append_sign(markup, MUSTER_QUERY_WORST_COLOUR, "●", "");
    append_sign(markup, MUSTER_QUERY_MIDDLE_COLOUR, "●", "");
    append_sign(markup, MUSTER_QUERY_BEST_COLOUR, "●", _("worst to best"));
    append_sign(markup, 0xffffffffu, "○", C_("of a candidate", "chosen"));
    append_sign(markup, MUSTER_QUERY_FAILED_COLOUR, "×", _("fails a filter"));
    append_sign(markup, MUSTER_QUERY_UNFIT_COLOUR, "×", _("cannot get there"));
    append_sign(markup, MUSTER_QUERY_RESERVED_COLOUR, "×", C_("of a candidate", "reserved"));
    gtk_label_set_markup(self->legend, g_strchomp(markup->str));
}

static void editor_query_view_finalize(GObject *object)
{
    EditorQueryView *self = EDITOR_QUERY_VIEW(object);

    g_object_unref(self->state);
    g_free(self->document);
    g_free(self->path);
    g_free(self->shown_cards);

    G_OBJECT_CLASS(editor_query_view_parent_class)->finalize(object);
}

static void editor_query_view_class_init(EditorQueryViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = editor_query_view_finalize;

    gtk_widget_class_set_template_from_resource(widget_class, EDITOR_RESOURCE("query/view.ui"));
    gtk_widget_class_bind_template_child(widget_class, EditorQueryView, states);
    gtk_widget_class_bind_template_child(widget_class, EditorQueryView, first_slot);
    gtk_widget_class_bind_template_child(widget_class, EditorQueryView, query_slot);
    gtk_widget_class_bind_template_child(widget_class, EditorQueryView, add_slot);
    gtk_widget_class_bind_template_child(widget_class, EditorQueryView, asker_slot);
    gtk_widget_class_bind_template_child(widget_class, EditorQueryView, trial_bar);
    gtk_widget_class_bind_template_child(widget_class, EditorQueryView, marker);
    gtk_widget_class_bind_template_child(widget_class, EditorQueryView, put_back);
    gtk_widget_class_bind_template_child(widget_class, EditorQueryView, legend);
    gtk_widget_class_bind_template_child(widget_class, EditorQueryView, notice);
    gtk_widget_class_bind_template_child(widget_class, EditorQueryView, report_slot);
    gtk_widget_class_bind_template_child(widget_class, EditorQueryView, curves);
    gtk_widget_class_bind_template_child(widget_class, EditorQueryView, cards);
    gtk_widget_class_bind_template_callback(widget_class, refresh);
    gtk_widget_class_bind_template_callback(widget_class, on_unmap);
    gtk_widget_class_bind_template_callback(widget_class, on_marker_toggled);
    gtk_widget_class_bind_template_callback(widget_class, on_put_back);
}

static void editor_query_view_init(EditorQueryView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    write_legend(self);
}

static GtkWidget *add_button_new(EditorQueryView *self, AdwBin *slot)
{
    GtkWidget *button =
        editor_chooser_button_new(_("Add a Query"), fill_starts, pick_start, self->report);

    adw_bin_set_child(slot, button);
    return button;
}

static void follow(EditorQueryView *self, gpointer object, const char *signal, GCallback handler)
{
    g_signal_connect_object(object, signal, handler, self, G_CONNECT_SWAPPED);
}

GtkWidget *query_view_new(EditorState *state, const char *document)
{
    EditorQueryView *self = g_object_new(EDITOR_TYPE_QUERY_VIEW, NULL);

    self->state = g_object_ref(state);
    self->preview = editor_query_preview_of(state);
    self->document = g_strdup(document);
    self->report = editor_report_new(_("Reasons"));
    adw_bin_set_child(self->report_slot, editor_scroller_new(GTK_WIDGET(self->report)));
    self->query_label = editor_chooser_fill_slot(self->query_slot, _("Query"), fill_queries,
                                                 pick_query, self->report);
    self->asker_label = editor_chooser_fill_slot(self->asker_slot, _("Asked By"), fill_askers,
                                                 pick_asker, self->preview);
    g_object_set(add_button_new(self, self->first_slot), "label", _("Add a Query"), NULL);
    g_object_set(add_button_new(self, self->add_slot), "icon-name", "list-add-symbolic",
                 "has-frame", FALSE, "tooltip-text", _("Add a Query"), NULL);

    follow(self, self->preview, "answered", G_CALLBACK(show_answer));
    follow(self, self->report, "folded", G_CALLBACK(show_answer));
    follow(self, state, "edited", G_CALLBACK(refresh));
    follow(self, state, "reveal", G_CALLBACK(query_view_turn_to));
    follow(self, state, "notify::selection", G_CALLBACK(follow_selection));
    g_signal_connect_object(self->report, "opened", G_CALLBACK(editor_state_reveal), state,
                            G_CONNECT_SWAPPED);
    follow_selection(self);
    refresh(self);
    return GTK_WIDGET(self);
}
