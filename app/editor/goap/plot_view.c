/* An action's cost against one of its inputs, with its rivals on the same axes. A rival is an
 * action that has one of the same effects. The other inputs are as the situation assumes. */
#include "editor/goap/views.h"

#include "editor/dialogs/chooser.h"
#include "editor/goap/situation.h"
#include "editor/widgets/chart_painter.h"
#include "editor/widgets/widgets.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum {
    SAMPLES = 201
};

/* A cost that shoots up near a zero divisor must not flatten the rest. */
static const double SHARE_IN_VIEW = 0.97;
static const double HEADROOM = 1.05;

#define EDITOR_TYPE_PLOT (editor_plot_get_type())
G_DECLARE_FINAL_TYPE(EditorPlot, editor_plot, EDITOR, PLOT, GtkBox)

struct _EditorPlot {
    GtkBox parent_instance;

    GtkLabel *action_label;
    GtkLabel *input_label;
    GtkWidget *area;

    EditorState *state;
    EditorSituation *situation;
    char *actions; /* the path of the brain's map of them */

    /* What the user chose, and what that comes to in the present decision. */
    char *action_name;
    char *input_name;
    uint32_t action;
    uint32_t input;
};

G_DEFINE_FINAL_TYPE(EditorPlot, editor_plot, GTK_TYPE_BOX)

static const MusterValue *get_map(EditorPlot *self, const char *action, const char *key)
{
    const MusterValue *actions = muster_value_get(
        muster_source_get_merged(editor_state_get_source(self->state)), self->actions);
    return muster_value_get_member(muster_value_get_member(actions, action), key);
}

static bool make_the_same(const MusterValue *ours, const MusterValue *theirs)
{
    for (size_t i = 0; muster_value_get_key(ours, i); i++) {
        const MusterValue *other = muster_value_get_member(theirs, muster_value_get_key(ours, i));

        if (muster_value_get_number(muster_value_get_item(ours, i), 0) > 0 &&
            muster_value_get_number(other, 0) > 0)
            return true;
    }
    return false;
}

static bool are_rivals(EditorPlot *self, const char *first, const char *second)
{
    const MusterValue *ours = get_map(self, first, "effects");
    const MusterValue *theirs = get_map(self, second, "effects");

    if (make_the_same(get_map(self, first, "changes"), get_map(self, second, "changes")) ||
        make_the_same(get_map(self, first, "team_changes"), get_map(self, second, "team_changes")))
        return true;

    for (size_t i = 0; muster_value_get_key(ours, i); i++) {
        if (muster_value_equal(muster_value_get_item(ours, i),
                               muster_value_get_member(theirs, muster_value_get_key(ours, i))))
            return true;
    }
    return false;
}

/* The plotted action first, then its rivals. */
static GArray *list_plotted(EditorPlot *self, const MusterSandboxDecision *decision)
{
    GArray *plotted = g_array_new(FALSE, FALSE, sizeof(uint32_t));

    for (uint32_t i = 0; i < decision->action_count; i++) {
        if (i == self->action)
            g_array_prepend_val(plotted, i);
        else if (are_rivals(self, decision->actions[self->action].name, decision->actions[i].name))
            g_array_append_val(plotted, i);
    }
    return plotted;
}

static bool is_read(EditorPlot *self, const GArray *plotted, uint32_t input)
{
    for (guint i = 0; i < plotted->len; i++) {
        if (muster_sandbox_cost_reads(editor_situation_get_sandbox(self->situation),
                                      g_array_index(plotted, uint32_t, i), input))
            return true;
    }
    return false;
}

/* The one that the user chose if it matters here, or else something that the action senses. */
static uint32_t choose_input(EditorPlot *self, const MusterSandboxDecision *decision)
{
    const MusterSandbox *sandbox = editor_situation_get_sandbox(self->situation);
    g_autoptr(GArray) plotted = list_plotted(self, decision);
    uint32_t best = MUSTER_NONE;
    int best_merit = 0;

    for (uint32_t i = 0; i < decision->input_count; i++) {
        if (!is_read(self, plotted, i))
            continue;
        if (g_strcmp0(decision->inputs[i].name, self->input_name) == 0)
            return i;

        int merit = 1 + !decision->inputs[i].is_stat +
                    2 * muster_sandbox_cost_reads(sandbox, self->action, i);
        if (merit > best_merit) {
            best = i;
            best_merit = merit;
        }
    }
    return best;
}

static void refresh(EditorPlot *self)
{
    const MusterSandboxDecision *decision = editor_situation_get_decision(self->situation);
    bool has_actions = decision && decision->action_count > 0;

    self->action = 0;
    for (uint32_t i = 0; has_actions && i < decision->action_count; i++) {
        if (g_strcmp0(decision->actions[i].name, self->action_name) == 0)
            self->action = i;
    }
    self->input = has_actions ? choose_input(self, decision) : MUSTER_NONE;

    gtk_label_set_text(self->action_label,
                       has_actions ? decision->actions[self->action].name : _("None"));
    gtk_label_set_text(self->input_label, has_actions && self->input != MUSTER_NONE
                                              ? decision->inputs[self->input].name
                                              : _("None"));
    gtk_widget_queue_draw(self->area);
}

static void follow_selection(EditorPlot *self)
{
    const char *selected = editor_state_get_selection(self->state)[0];
    if (selected && muster_path_is_within(selected, self->actions)) {
        g_free(self->action_name);
        self->action_name = muster_path_dup_key(selected);
    }
    refresh(self);
}

static int compare_floats(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static Chart *plot(EditorPlot *self, const MusterSandboxDecision *decision)
{
    const MusterSandboxInput *input = &decision->inputs[self->input];
    g_autoptr(GArray) plotted = list_plotted(self, decision);
    g_autoptr(GArray) costs = g_array_new(FALSE, FALSE, sizeof(float));
    Chart *chart = chart_new();

    chart->x_title = g_strdup(input->name);
    chart->marked_x = input->value;
    chart->has_dashes = true;
    sandbox_input_get_span(input, &chart->x_low, &chart->x_high);

    for (guint i = 0; i < MIN(plotted->len, CHART_COLOURS); i++) {
        uint32_t action = g_array_index(plotted, uint32_t, i);
        guint series = chart_add_series(chart, decision->actions[action].name);

        for (int j = 0; j < SAMPLES; j++) {
            double x = chart->x_low + (chart->x_high - chart->x_low) * j / (SAMPLES - 1);
            float cost = muster_sandbox_sample_cost(editor_situation_get_sandbox(self->situation),
                                                    action, self->input, (float)x);

            chart_add_sample(chart, series, (ChartSample){x, cost});
            if (isfinite(cost))
                g_array_append_val(costs, cost);
        }
    }

    g_array_sort(costs, compare_floats);
    if (costs->len > 0)
        chart->y_high = HEADROOM * g_array_index(costs, float, (guint)(SHARE_IN_VIEW * costs->len));
    return chart;
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *data)
{
    EditorPlot *self = data;
    const MusterSandboxDecision *decision = editor_situation_get_decision(self->situation);
    if (self->input == MUSTER_NONE) {
        GdkRGBA ink = editor_get_ink(GTK_WIDGET(area));
        gdk_cairo_set_source_rgba(cairo, &ink);
        editor_draw_text(GTK_WIDGET(area), cairo, _("This cost depends on nothing"), width / 2.0,
                         height / 2.0, 0.5, 0.5);
        return;
    }

    g_autoptr(Chart) chart = plot(self, decision);
    editor_chart_draw(chart, GTK_WIDGET(area), cairo, NULL);
}

/* The buttons' owner is the drawing area, since the plot itself would then own its owner. */
static EditorPlot *get_plot(gpointer area)
{
    return EDITOR_PLOT(gtk_widget_get_parent(area));
}

static void fill_actions(EditorChooser *chooser, gpointer area)
{
    const MusterSandboxDecision *decision =
        editor_situation_get_decision(get_plot(area)->situation);
    for (uint32_t i = 0; i < decision->action_count; i++)
        editor_chooser_add(chooser, decision->actions[i].name, decision->actions[i].name, NULL,
                           NULL);
}

static void pick_action(gpointer area, const char *name)
{
    g_autofree char *path = muster_path_join(get_plot(area)->actions, name);
    editor_state_select(get_plot(area)->state, path);
}

static void fill_inputs(EditorChooser *chooser, gpointer area)
{
    EditorPlot *self = get_plot(area);
    const MusterSandboxDecision *decision = editor_situation_get_decision(self->situation);
    g_autoptr(GArray) plotted = list_plotted(self, decision);

    for (uint32_t i = 0; i < decision->input_count; i++) {
        if (is_read(self, plotted, i))
            editor_chooser_add(chooser, decision->inputs[i].name, decision->inputs[i].name, NULL,
                               NULL);
    }
}

static void pick_input(gpointer area, const char *name)
{
    editor_replace_text(&get_plot(area)->input_name, name);
    refresh(get_plot(area));
}

static GtkLabel *add_choice(EditorPlot *self, GtkWidget *bar, const char *name,
                            EditorChooserFill fill, EditorChooserPick pick)
{
    GtkWidget *button = editor_chooser_button_new(name, fill, pick, self->area);

    gtk_box_append(GTK_BOX(bar), gtk_label_new(name));
    gtk_box_append(GTK_BOX(bar), button);
    return GTK_LABEL(editor_chooser_button_add_label(button));
}

static void editor_plot_finalize(GObject *object)
{
    EditorPlot *self = EDITOR_PLOT(object);

    g_object_unref(self->state);
    g_object_unref(self->situation);
    g_free(self->actions);
    g_free(self->action_name);
    g_free(self->input_name);

    G_OBJECT_CLASS(editor_plot_parent_class)->finalize(object);
}

static void editor_plot_class_init(EditorPlotClass *class)
{
    G_OBJECT_CLASS(class)->finalize = editor_plot_finalize;
}

static void editor_plot_init(EditorPlot *self)
{
    self->area = g_object_new(GTK_TYPE_DRAWING_AREA, "vexpand", TRUE, "margin-bottom",
                              EDITOR_SPACING, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);
    editor_set_accessible_name(self->area, _("Plot of Costs"));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->area), draw, self, NULL);

    GtkWidget *bar = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, EDITOR_SPACING);
    gtk_widget_add_css_class(bar, "view-bar");
    self->action_label = add_choice(self, bar, _("Cost of"), fill_actions, pick_action);
    self->input_label = add_choice(self, bar, _("against"), fill_inputs, pick_input);

    gtk_box_append(GTK_BOX(self), bar);
    gtk_box_append(GTK_BOX(self), self->area);
}

GtkWidget *plot_view_new(EditorState *state, const char *brain)
{
    EditorPlot *self =
        g_object_new(EDITOR_TYPE_PLOT, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    self->state = g_object_ref(state);
    self->situation = g_object_ref(editor_situation_ensure(state, brain));
    self->actions = muster_path_join(brain, "actions");

    g_signal_connect_object(self->situation, "changed", G_CALLBACK(refresh), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(state, "notify::selection", G_CALLBACK(follow_selection), self,
                            G_CONNECT_SWAPPED);
    follow_selection(self);
    return situation_page_new(self->situation, GTK_WIDGET(self));
}
