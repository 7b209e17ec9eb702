/* The list of an experiment's matches, from which one is opened on the timeline. */
#include "editor/lab/panels.h"

#include "editor/dialogs/failure.h"
#include "editor/lab/sheet.h"
#include "editor/widgets/widgets.h"
#include "editor/window/window.h"
#include "project/lab/settings.h"
#include "project/lab/words.h"

#include <glib/gi18n-lib.h>

enum {
    /* The list is written again as results arrive, so it must not grow without end. */
    MOST_LISTED = 5000,
};

G_DECLARE_FINAL_TYPE(EditorLabMatches, editor_lab_matches, EDITOR, LAB_MATCHES, GtkBox)

struct _EditorLabMatches {
    GtkBox parent_instance;

    GtkDropDown *outcomes; /* all, and then in the order of LabOutcome */
    GtkLabel *hint;

    EditorLab *lab;
    EditorSheet *sheet;
    GPtrArray *runs; /* those of the rows, borrowed */
};

G_DEFINE_FINAL_TYPE(EditorLabMatches, editor_lab_matches, GTK_TYPE_BOX)

static int compare_runs(const void *a, const void *b)
{
    const LabRun *first = *(const LabRun *const *)a;
    const LabRun *second = *(const LabRun *const *)b;

    return (first->seed > second->seed) - (first->seed < second->seed);
}

/* Lists the chosen matches by seed, which is about the order in which they end. */
static void list_runs(EditorLabMatches *self, const LabResults *results)
{
    const LabCell *chosen = editor_lab_get_cell(self->lab);
    guint outcome = gtk_drop_down_get_selected(self->outcomes);

    g_ptr_array_set_size(self->runs, 0);
    for (guint i = 0; i < results->cells->len; i++) {
        const LabCell *cell = results->cells->pdata[i];

        for (guint each = 0; (!chosen || cell == chosen) && each < cell->runs->len; each++) {
            LabRun *run = cell->runs->pdata[each];
            if (outcome == 0 || run->outcome == outcome - 1)
                g_ptr_array_add(self->runs, run);
        }
    }
    g_ptr_array_sort(self->runs, compare_runs);
}

/* The table's row for a run, or with NULL its headings. */
static GStrv dup_row(const LabResults *results, const LabRun *run)
{
    GPtrArray *row = g_ptr_array_new();

    g_ptr_array_add(row, run ? g_strdup_printf("%llu", (unsigned long long)run->seed)
                             : g_strdup(_("Seed")));
    g_ptr_array_add(row, run ? lab_cell_dup_title(results->experiment, run->settings)
                             : g_strdup(_("Values")));
    g_ptr_array_add(row, g_strdup(run ? lab_outcome_get_label(run->outcome) : _("Outcome")));

    for (guint i = 0; i < results->quantities->len; i++) {
        LabQuantity quantity = g_array_index(results->quantities, LabQuantity, i);

        if (quantity.kind >= LAB_LENGTH && quantity.kind <= LAB_LAST_IN_TABLES)
            g_ptr_array_add(row, run ? lab_format_amount(quantity, lab_run_get(run, quantity))
                                     : lab_quantity_dup_title(quantity));
    }
    g_ptr_array_add(row, NULL);
    return (GStrv)g_ptr_array_free(row, FALSE);
}

static void refresh(GtkWidget *widget)
{
    EditorLabMatches *self = EDITOR_LAB_MATCHES(widget);
    const LabResults *results = self->lab ? editor_lab_get_results(self->lab) : NULL;
    if (!results)
        return;

    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);

    list_runs(self, results);
    g_ptr_array_add(rows, dup_row(results, NULL));
    for (guint i = 0; i < MIN(self->runs->len, MOST_LISTED); i++)
        g_ptr_array_add(rows, dup_row(results, self->runs->pdata[i]));
    editor_sheet_show(self->sheet, rows);

    g_autofree char *cut = g_strdup_printf(_("The first %d of %u. Choose values to see others."),
                                           MOST_LISTED, self->runs->len);
    gtk_label_set_text(self->hint, self->runs->len > MOST_LISTED ? cut
                                   : self->runs->len > 0         ? _("Click a match to watch it.")
                                                                 : _("There is no such match."));
}

static void announce(EditorState *state, const LabExperiment *experiment, const LabRun *run)
{
    g_autofree char *title = lab_cell_dup_title(experiment, run->settings);

    if (lab_experiment_is_repeatable(experiment, editor_state_get_source(state)))
        editor_state_tell(state, _("Watching seed %llu (%s). Keys and edits do not reach it."),
                          (unsigned long long)run->seed, title);
    else
        editor_state_tell(state,
                          _("A plugin or Muster has changed, so the match may go otherwise"));
}

static bool watch(EditorLabMatches *self, const LabRun *run, GError **error)
{
    const LabExperiment *experiment = editor_lab_get_results(self->lab)->experiment;
    EditorState *state = editor_lab_get_state(self->lab);
    const MusterSource *project = editor_state_get_source(state);
    g_autoptr(MusterSource) source = lab_experiment_dup_source(experiment, project, error);
    g_autoptr(MusterContent) content =
        source ? lab_compile(source, muster_project_get_registry(editor_state_get_project(state)),
                             run->settings, error)
               : NULL;
    if (!content)
        return false;

    if (editor_state_watch(state, content, experiment->map, run->seed)) {
        editor_window_show_panel(EDITOR_WINDOW(editor_get_window(GTK_WIDGET(self))), "timeline");
        announce(state, experiment, run);
    }
    return true;
}

/* A match that crashed its worker would crash the editor. */
static void on_activated(EditorLabMatches *self, guint row)
{
    const LabRun *run = self->runs->pdata[row];
    g_autoptr(GError) error = NULL;

    if (run->outcome == LAB_CRASHED)
        editor_show_failure(GTK_WIDGET(self), _("The Match Crashed"), run->error);
    else if (!watch(self, run, &error))
        editor_show_failure(GTK_WIDGET(self), _("The Match Cannot Be Opened"), error->message);
}

/* Hides the bar while a match plays, since there is then room only for the list. */
static void show_bar(GtkWidget *bar, GParamSpec *property, EditorState *state)
{
    gtk_widget_set_visible(bar, editor_state_get_play_state(state) == EDITOR_STOPPED);
}

static void editor_lab_matches_finalize(GObject *object)
{
    EditorLabMatches *self = EDITOR_LAB_MATCHES(object);

    g_object_unref(self->lab);
    g_ptr_array_unref(self->runs);
    G_OBJECT_CLASS(editor_lab_matches_parent_class)->finalize(object);
}

static void editor_lab_matches_class_init(EditorLabMatchesClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = editor_lab_matches_finalize;

    gtk_widget_class_set_template_from_resource(widget_class, EDITOR_RESOURCE("lab/matches.ui"));
    gtk_widget_class_bind_template_child(widget_class, EditorLabMatches, outcomes);
    gtk_widget_class_bind_template_child(widget_class, EditorLabMatches, hint);
    gtk_widget_class_bind_template_callback(widget_class, refresh);
}

static void editor_lab_matches_init(EditorLabMatches *self)
{
    g_autoptr(GtkStringList) names = gtk_string_list_new((const char *[]){_("Any outcome"), NULL});

    for (LabOutcome outcome = 0; outcome < LAB_OUTCOME_COUNT; outcome++)
        gtk_string_list_append(names, lab_outcome_get_label(outcome));

    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_drop_down_set_model(self->outcomes, G_LIST_MODEL(names));
    editor_set_accessible_name(GTK_WIDGET(self->outcomes), _("Outcomes to List"));

    self->runs = g_ptr_array_new();
    self->sheet = editor_sheet_new(_("List of Matches"));
    g_signal_connect_swapped(self->sheet, "activated", G_CALLBACK(on_activated), self);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->sheet));
}

GtkWidget *lab_matches_new(EditorLab *lab)
{
    EditorLabMatches *self = g_object_new(editor_lab_matches_get_type(), NULL);

    self->lab = g_object_ref(lab);
    lab_follow(lab, GTK_WIDGET(self), refresh);
    g_signal_connect_object(editor_lab_get_state(lab), "notify::play-state", G_CALLBACK(show_bar),
                            gtk_widget_get_parent(GTK_WIDGET(self->hint)), G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}
