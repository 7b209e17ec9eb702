/* Plays a scenario, or all of them, without showing the match, and reports how each went. */
#include "editor/views/pages.h"

#include "editor/dialogs/job.h"
#include "editor/views/bar.h"
#include "editor/views/report.h"
#include "editor/widgets.h"
#include "project/problems.h"

#include <glib/gi18n-lib.h>
#include <muster/scenario.h>

typedef struct ScenarioView {
    EditorState *state;
    char *id;
    EditorReport *report;
} ScenarioView;

typedef struct Trial {
    MusterContent *content;
    GPtrArray *ids;
    GPtrArray *results; /* of MusterScenarioResult */
} Trial;

static void scenario_view_free(void *data)
{
    ScenarioView *self = data;
    g_object_unref(self->state);
    g_free(self->id);
    g_free(self);
}

static void trial_free(void *data)
{
    Trial *trial = data;
    muster_content_unref(trial->content);
    g_ptr_array_unref(trial->ids);
    g_ptr_array_unref(trial->results);
    g_free(trial);
}

static bool play_all(void *data, GCancellable *cancellable, GError **error)
{
    Trial *trial = data;

    for (guint i = 0; i < trial->ids->len; i++) {
        if (g_cancellable_set_error_if_cancelled(cancellable, error))
            return false;

        MusterScenarioResult *result =
            muster_scenario_run(trial->content, trial->ids->pdata[i], error);
        if (!result)
            return false;
        g_ptr_array_add(trial->results, result);
    }
    return true;
}

static void show_results(GtkWidget *widget, void *data)
{
    EditorReport *report = EDITOR_REPORT(widget);
    const Trial *trial = data;

    for (guint i = 0; i < trial->results->len; i++) {
        const MusterScenarioResult *result = trial->results->pdata[i];
        g_autofree char *failed = g_strdup_printf(_("Failed at tick %u"), result->tick);
        g_autofree char *reasons = result->ok ? NULL : g_strjoinv("\n", result->failures);

        editor_report_add_line(report, trial->ids->pdata[i], result->ok ? _("Passed") : failed,
                               reasons, result->ok ? REPORT_PLAIN : REPORT_FAILED);
    }
    editor_report_finish(report);
}

static void run(ScenarioView *self, bool runs_all)
{
    static const EditorJob job = {N_("Running Scenarios"), N_("The Scenario Cannot Run"), play_all,
                                  show_results, trial_free};
    MusterProject *project = editor_state_get_project(self->state);
    if (!muster_project_check_now(project)) {
        editor_state_tell(self->state, _("Mend the errors under Problems to run a scenario"));
        return;
    }

    Trial *trial = g_new(Trial, 1);
    *trial = (Trial){muster_content_ref(muster_project_get_content(project)),
                     g_ptr_array_new_with_free_func(g_free),
                     g_ptr_array_new_with_free_func((GDestroyNotify)muster_scenario_result_free)};

    const MusterValue *scenarios = muster_project_get_value(project, "scenarios");
    for (size_t i = 0; i < muster_value_get_count(scenarios); i++) {
        if (runs_all || g_str_equal(muster_value_get_key(scenarios, i), self->id))
            g_ptr_array_add(trial->ids, g_strdup(muster_value_get_key(scenarios, i)));
    }
    editor_job_run(GTK_WIDGET(self->report), &job, trial);
}

static void on_run(ScenarioView *self)
{
    run(self, false);
}

static void on_run_all(ScenarioView *self)
{
    run(self, true);
}

GtkWidget *scenario_view_new(EditorState *state, const char *path)
{
    ScenarioView *self = g_new(ScenarioView, 1);
    *self = (ScenarioView){g_object_ref(state), muster_path_dup_key(path),
                           editor_report_new(_("Results"))};

    GtkWidget *view = editor_view_with_bar_new(editor_scroller_new(GTK_WIDGET(self->report)));
    editor_view_add_button(view, _("Run"), G_CALLBACK(on_run), self);
    editor_view_add_button(view, _("Run All"), G_CALLBACK(on_run_all), self);
    editor_view_add_hint(view, _("Plays the situation unseen, and checks its expectations."));

    g_object_set_data_full(G_OBJECT(view), "view", self, scenario_view_free);
    return view;
}
