#include "editor/curve/curve_card.h"

#include "editor/curve/curve_plot.h"
#include "editor/dialogs/chooser.h"
#include "editor/widgets/widgets.h"
#include "project/edit/edit.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static const struct {
    const char *title;
    const char *points;
} shapes[] = {
    {N_("Rising"), "[[0, 0], [1, 1]]"},
    {N_("Falling"), "[[0, 1], [1, 0]]"},
    {N_("Rising late"), "[[0, 0], [0.25, 0.03], [0.5, 0.15], [0.75, 0.45], [1, 1]]"},
    {N_("Rising early"), "[[0, 0], [0.25, 0.55], [0.5, 0.85], [0.75, 0.97], [1, 1]]"},
    {N_("S curve"), "[[0, 0], [0.25, 0.05], [0.4, 0.25], [0.6, 0.75], [0.75, 0.95], [1, 1]]"},
    {N_("Hill"), "[[0, 0], [0.2, 0.15], [0.4, 0.9], [0.5, 1], [0.6, 0.9], [0.8, 0.15], [1, 0]]"},
    {N_("Threshold"), "[[0.5, 0], [0.5, 1]]"},
};

typedef struct Card {
    EditorState *state;
    char *path;
    char *input_path;
    GtkLabel *input;
    EditorCurvePlot *plot;
} Card;

static Card *get_card(gpointer widget)
{
    return g_object_get_data(widget, "card");
}

static void card_free(void *data)
{
    Card *card = data;

    g_object_unref(card->state);
    g_free(card->path);
    g_free(card->input_path);
    g_free(card);
}

static void fill_shapes(EditorChooser *chooser, gpointer plot)
{
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++)
        editor_chooser_add(chooser, shapes[i].points, _(shapes[i].title), NULL, NULL);
}

/* The button's owner is the plot, since the card would then own its owner. */
static void pick_shape(gpointer plot, const char *points)
{
    Card *card = get_card(gtk_widget_get_parent(plot));
    MusterProject *project = editor_state_get_project(card->state);
    g_autofree char *path = muster_path_join(card->path, "curve");

    muster_project_begin_gesture(project, _("Shape a Curve"));
    muster_project_set_text(project, path, points, NULL);
    muster_project_end_gesture(project);
}

static void select_card(Card *card)
{
    editor_state_select(card->state, card->path);
}

static GtkWidget *heading_new(Card *card)
{
    g_autofree char *name = muster_path_dup_key(card->path);
    GtkWidget *heading = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    GtkWidget *words = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "child", words, "has-frame", FALSE, "hexpand", TRUE, NULL);
    GtkWidget *shape = editor_chooser_button_new(_("Shape"), fill_shapes, pick_shape, card->plot);

    card->input = GTK_LABEL(editor_label_new("", "dim-label"));
    gtk_box_append(GTK_BOX(words), editor_label_new(name, NULL));
    gtk_box_append(GTK_BOX(words), GTK_WIDGET(card->input));
    editor_set_accessible_name(button, name);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(select_card), card);
    g_object_set(shape, "icon-name", "view-more-symbolic", "has-frame", FALSE, "tooltip-text",
                 _("Shape"), "valign", GTK_ALIGN_CENTER, NULL);

    gtk_box_append(GTK_BOX(heading), editor_narrow_frame_new(button));
    gtk_box_append(GTK_BOX(heading), shape);
    return heading;
}

GtkWidget *curve_card_new(EditorState *state, const char *path, const char *input)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    Card *card = g_new0(Card, 1);

    card->state = g_object_ref(state);
    card->path = g_strdup(path);
    card->input_path = muster_path_join(path, input);
    card->plot = EDITOR_CURVE_PLOT(editor_curve_plot_new(state, path));
    g_object_set_data_full(G_OBJECT(box), "card", card, card_free);

    gtk_widget_add_css_class(box, "card");
    gtk_widget_add_css_class(box, "curve");
    gtk_box_append(GTK_BOX(box), heading_new(card));
    gtk_box_append(GTK_BOX(box), GTK_WIDGET(card->plot));
    return box;
}

void curve_card_refresh(GtkWidget *widget, const MusterNode *option)
{
    const Card *card = get_card(widget);
    const MusterNode *output = muster_node_find(option, card->path, MUSTER_STATUS_NONE);
    const MusterNode *input = muster_node_find(output, card->input_path, MUSTER_STATUS_NONE);
    g_autoptr(MusterValue) formula =
        muster_source_dup_effective(editor_state_get_source(card->state), card->input_path, NULL);
    g_autofree char *text = formula ? muster_value_to_text(formula) : g_strdup("");

    editor_label_update(card->input, text);
    editor_curve_plot_mark(card->plot, input ? input->number : NAN, input ? output->number : NAN);
}
