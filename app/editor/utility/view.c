/* A utility brain's options, with the curves of the selected one beside them. In a match it shows
 * the inspected agent's scores, as bars and over time. */
#include "editor/curve/curve_card.h"
#include "editor/dialogs/entries.h"
#include "editor/state/brain_pages.h"
#include "editor/utility/score_chart.h"
#include "editor/widgets/widgets.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define EDITOR_TYPE_SCORES (editor_scores_get_type())
G_DECLARE_FINAL_TYPE(EditorScores, editor_scores, EDITOR, SCORES, GtkBox)

struct _EditorScores {
    GtkBox parent_instance;

    GtkListBox *list;
    GtkLabel *product;
    GtkWidget *add_consideration;
    GtkLabel *hint;
    GtkFlowBox *cards;
    GtkWidget *chart;

    EditorState *state;
    char *options; /* the path of the brain's map of them */
    char *option;  /* the path of the one whose curves are shown, or NULL */

    /* What the rows and the cards were built for. */
    char *row_names;
    char *card_paths;
};

G_DEFINE_FINAL_TYPE(EditorScores, editor_scores, GTK_TYPE_BOX)

/* The widgets of one option's row. */
typedef struct Row {
    char *path;
    GtkWidget *name;
    GtkProgressBar *bar;
    GtkLabel *number;
} Row;

static void row_free(void *data)
{
    g_free(((Row *)data)->path);
    g_free(data);
}

/* NULL past the last. */
static const Row *get_row(EditorScores *self, int index)
{
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->list, index);

    return row ? g_object_get_data(G_OBJECT(row), "option") : NULL;
}

static const MusterValue *get_setting(EditorScores *self, const char *path)
{
    return path ? muster_value_get(muster_source_get_merged(editor_state_get_source(self->state)),
                                   path)
                : NULL;
}

static void on_row_activated(EditorScores *self, GtkListBoxRow *row)
{
    editor_state_select(self->state, get_row(self, gtk_list_box_row_get_index(row))->path);
}

static void on_add_option(EditorScores *self)
{
    editor_entry_create(GTK_WIDGET(self), self->state, self->options, NULL);
}

static void on_add_consideration(EditorScores *self)
{
    g_autofree char *path = muster_path_join(self->option, "considerations");

    editor_entry_create(GTK_WIDGET(self), self->state, path, NULL);
}

static void add_row(EditorScores *self, const char *name)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource(EDITOR_RESOURCE("utility/row.ui"));
    g_autofree char *score = g_strdup_printf(_("Score of %s"), name);
    GObject *widget = gtk_builder_get_object(builder, "row");
    Row *row = g_new(Row, 1);

    *row = (Row){muster_path_join(self->options, name),
                 GTK_WIDGET(gtk_builder_get_object(builder, "name")),
                 GTK_PROGRESS_BAR(gtk_builder_get_object(builder, "bar")),
                 GTK_LABEL(gtk_builder_get_object(builder, "number"))};
    gtk_label_set_text(GTK_LABEL(row->name), name);
    editor_set_accessible_name(GTK_WIDGET(widget), name);
    editor_set_accessible_name(GTK_WIDGET(row->bar), score);
    g_object_set_data_full(widget, "option", row, row_free);
    gtk_list_box_append(self->list, GTK_WIDGET(widget));
}

/* As in "0.8 × hunger × nearness". */
static char *dup_product(const MusterValue *option)
{
    const MusterValue *score = muster_value_get_member(option, "score");
    const MusterValue *considerations = muster_value_get_member(option, "considerations");
    g_autofree char *formula = score ? muster_value_to_text(score) : NULL;
    GString *product = g_string_new(formula);

    if (formula && strpbrk(formula, "+-<>=") && muster_value_get_key(considerations, 0))
        g_string_printf(product, "(%s)", formula);
    for (size_t i = 0; muster_value_get_key(considerations, i); i++)
        g_string_append_printf(product, "%s%s", product->len ? " × " : "",
                               muster_value_get_key(considerations, i));
    return g_string_free(product->len ? product : g_string_append(product, "1"), FALSE);
}

/* `node` is NULL outside a match. */
static void show_score(const Row *row, const MusterNode *node, float highest)
{
    g_autofree char *number = node ? editor_dup_rounded(node->number) : g_strdup("");
    bool is_running = node && node->status == MUSTER_STATUS_RUNNING;

    editor_label_update(row->number, node && node->status == MUSTER_STATUS_LEFT_OUT ? "–" : number);
    editor_set_style(row->name, "accent", is_running);
    editor_set_style(GTK_WIDGET(row->bar), "dim-label", !is_running);
    gtk_widget_set_visible(GTK_WIDGET(row->bar), node != NULL);
    gtk_progress_bar_set_fraction(row->bar, node ? CLAMP(node->number / highest, 0, 1) : 0);
}

static void show_scores(EditorScores *self)
{
    const MusterNode *now = editor_state_get_standing(self->state);
    const MusterNode *shown =
        self->option ? muster_node_find(now, self->option, MUSTER_STATUS_NONE) : NULL;
    g_autofree char *product =
        self->option ? dup_product(get_setting(self, self->option)) : g_strdup("");
    const Row *row;
    GtkFlowBoxChild *card;
    float highest = 1;

    for (int i = 0; (row = get_row(self, i)); i++) {
        const MusterNode *node = muster_node_find(now, row->path, MUSTER_STATUS_NONE);

        highest = node && isfinite(node->number) ? MAX(highest, node->number) : highest;
    }
    for (int i = 0; (row = get_row(self, i)); i++)
        show_score(row, muster_node_find(now, row->path, MUSTER_STATUS_NONE), highest);
    for (int i = 0; (card = gtk_flow_box_get_child_at_index(self->cards, i)); i++)
        curve_card_refresh(gtk_flow_box_child_get_child(card), shown);

    editor_label_update(self->product,
                        shown && shown->status == MUSTER_STATUS_LEFT_OUT && shown->reason
                            ? shown->reason
                            : product);
    score_chart_follow(self->chart, self->state, self->options);
}

static void build_rows(EditorScores *self)
{
    const MusterValue *options = get_setting(self, self->options);
    g_autoptr(GString) names = g_string_new(NULL);

    for (size_t i = 0; muster_value_get_key(options, i); i++)
        g_string_append_printf(names, "%s\n", muster_value_get_key(options, i));
    if (!editor_replace_text(&self->row_names, names->str))
        return;

    editor_list_clear(self->list);
    for (size_t i = 0; muster_value_get_key(options, i); i++)
        add_row(self, muster_value_get_key(options, i));
}

/* The option that holds the selection, or else the one that was shown, or else the first. */
static void choose_option(EditorScores *self)
{
    const char *selected = editor_state_get_selection(self->state)[0];
    const Row *row;
    int chosen = 0;

    for (int i = 0; (row = get_row(self, i)); i++) {
        if (g_strcmp0(row->path, self->option) == 0)
            chosen = i;
        if (selected && muster_path_is_within(selected, row->path)) {
            chosen = i;
            break;
        }
    }

    row = get_row(self, chosen);
    g_free(self->option);
    self->option = row ? g_strdup(row->path) : NULL;
    gtk_list_box_select_row(self->list, gtk_list_box_get_row_at_index(self->list, chosen));
}

static const char *get_hint(const EditorScores *self, bool has_curves)
{
    if (!self->option)
        return _(
            "An option is something that the agent can do. The one with the highest score runs.");
    return has_curves
               ? _("Drag a point, click to add one, or right-click to remove one. Space chooses "
                   "the next point, the arrows move it, Insert adds and Delete removes.")
               : _("A consideration multiplies the score by a curve of any input.");
}

static void build_cards(EditorScores *self)
{
    g_autofree char *map = self->option ? muster_path_join(self->option, "considerations") : NULL;
    const MusterValue *considerations = get_setting(self, map);
    g_autoptr(GString) paths = g_string_new(map);
    GtkFlowBoxChild *card;

    for (size_t i = 0; muster_value_get_key(considerations, i); i++)
        g_string_append_printf(paths, "\n%s", muster_value_get_key(considerations, i));
    if (!editor_replace_text(&self->card_paths, paths->str))
        return;

    while ((card = gtk_flow_box_get_child_at_index(self->cards, 0)))
        gtk_flow_box_remove(self->cards, GTK_WIDGET(card));
    for (size_t i = 0; muster_value_get_key(considerations, i); i++) {
        g_autofree char *path = muster_path_join(map, muster_value_get_key(considerations, i));

        gtk_flow_box_append(self->cards, g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child",
                                                      curve_card_new(self->state, path, "input"),
                                                      "focusable", FALSE, NULL));
    }
    gtk_widget_set_visible(self->add_consideration, self->option != NULL);
    gtk_label_set_text(self->hint, get_hint(self, muster_value_get_key(considerations, 0)));
}

static void refresh(EditorScores *self)
{
    build_rows(self);
    choose_option(self);
    build_cards(self);
    show_scores(self);
}

static void editor_scores_finalize(GObject *object)
{
    EditorScores *self = EDITOR_SCORES(object);

    g_object_unref(self->state);
    g_free(self->options);
    g_free(self->option);
    g_free(self->row_names);
    g_free(self->card_paths);

    G_OBJECT_CLASS(editor_scores_parent_class)->finalize(object);
}

static void editor_scores_class_init(EditorScoresClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = editor_scores_finalize;
    gtk_widget_class_set_template_from_resource(widget, EDITOR_RESOURCE("utility/view.ui"));
    gtk_widget_class_bind_template_child(widget, EditorScores, list);
    gtk_widget_class_bind_template_child(widget, EditorScores, product);
    gtk_widget_class_bind_template_child(widget, EditorScores, add_consideration);
    gtk_widget_class_bind_template_child(widget, EditorScores, hint);
    gtk_widget_class_bind_template_child(widget, EditorScores, cards);
    gtk_widget_class_bind_template_callback(widget, on_row_activated);
    gtk_widget_class_bind_template_callback(widget, on_add_option);
    gtk_widget_class_bind_template_callback(widget, on_add_consideration);
}

static void editor_scores_init(EditorScores *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->chart = score_chart_new();
    gtk_box_append(GTK_BOX(self), self->chart);
}

static GtkWidget *view_new(EditorState *state, const char *brain)
{
    EditorScores *self = g_object_new(EDITOR_TYPE_SCORES, NULL);

    self->state = g_object_ref(state);
    self->options = muster_path_join(brain, "options");
    g_signal_connect_object(state, "edited", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(state, "notify::selection", G_CALLBACK(refresh), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(state, "explained", G_CALLBACK(show_scores), self, G_CONNECT_SWAPPED);
    refresh(self);
    return GTK_WIDGET(self);
}

static const BrainPage pages[] = {{N_("Scores"), view_new, .leads = true}, {0}};

const BrainPages utility_pages = {"utility", pages};
