/* The tab in which states are dragged and transitions drawn. */
#include "editor/graph/view.h"
#include "editor/dialogs/entries.h"
#include "editor/fsm/diagram.h"
#include "editor/state/brain_pages.h"
#include "editor/widgets/bar.h"
#include "project/edit/edit.h"

#include <glib/gi18n-lib.h>

static void add_transition(GtkWidget *view, EditorState *state, const DiagramNode *from,
                           const DiagramNode *to)
{
    MusterProject *project = editor_state_get_project(state);
    g_autofree char *list = muster_path_join(from->path, "transitions");
    const MusterValue *merged = muster_source_get_merged(editor_state_get_source(state));
    g_autofree char *path =
        muster_path_join_index(list, muster_value_get_count(muster_value_get(merged, list)));
    g_autofree char *when = muster_path_join(path, "when");
    g_autoptr(MusterValue) name = muster_value_new_string(to->title);
    g_autoptr(MusterValue) transition = muster_value_with_member(NULL, "to", name);

    muster_project_begin_gesture(project, _("Add a Transition"));
    muster_project_insert(project, list, MUSTER_NONE, transition);
    muster_project_end_gesture(project);
    editor_state_reveal(state, when);

    /* The condition has the focus since it was revealed. Typing should replace its text. */
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(view));
    if (GTK_IS_TEXT_VIEW(focus))
        g_signal_emit_by_name(focus, "select-all", TRUE);
}

static void on_add_state(GObject *view)
{
    editor_entry_create(GTK_WIDGET(view), g_object_get_data(view, "state"),
                        g_object_get_data(view, "states"), NULL);
}

static GtkWidget *view_new(EditorState *state, const char *brain)
{
    GtkWidget *view = diagram_view_new(state, brain, diagram_of_fsm, add_transition);

    g_object_set_data(G_OBJECT(view), "state", state);
    g_object_set_data_full(G_OBJECT(view), "states", muster_path_join(brain, "states"), g_free);
    editor_view_add_button(view, _("Add State…"), G_CALLBACK(on_add_state), view);
    editor_view_add_hint(view, _("Drag a state to move it, or its arrow to add a transition."));
    return view;
}

const BrainPages fsm_pages = {"fsm",
                              (const BrainPage[]){{N_("Diagram"), view_new, .leads = true}, {0}}};
