/* A graph in which each action leads to the facts that it gives, and those to what needs them. */
#include "editor/goap/views.h"
#include "editor/graph/view.h"
#include "editor/state/settings.h"
#include "editor/widgets/bar.h"

#include <glib/gi18n-lib.h>

/* Whether the effect can make the condition hold. Adding helps only towards the wanted side. */
static bool feeds(const MusterValue *effect, const MusterValue *condition)
{
    MusterFactChange change;
    MusterFactTest test;
    if (!effect || !muster_value_get_effect(effect, &change) ||
        !muster_value_get_condition(condition, &test))
        return false;

    if (change.adds)
        return test.negated || (change.value > 0 ? test.low > INT32_MIN : test.high < INT32_MAX);
    return (change.value >= test.low && change.value <= test.high) != test.negated;
}

/* The node of a condition, fed by the actions that give it. MUSTER_NONE if none does. */
static guint ensure_condition(Diagram *diagram, const MusterSource *source, const char *brain,
                              guint action_count, const char *fact, const MusterValue *condition)
{
    g_autofree char *title = setting_dup_entry_summary(fact, condition);
    g_autofree char *facts = muster_path_join(brain, "facts");
    g_autofree char *path = muster_path_join(facts, fact);
    g_autofree char *wanted = muster_value_to_text(condition);
    g_autofree char *key = g_strjoin(" ", fact, wanted, NULL);
    guint found = MUSTER_NONE;

    for (guint i = action_count; i < diagram->nodes->len; i++) {
        const DiagramNode *node = diagram_get_node(diagram, i);
        if (g_str_equal(node->path, path) && g_str_equal(node->title, title))
            return i;
    }

    for (guint i = 0; i < action_count; i++) {
        const MusterValue *effects =
            diagram_get_setting(source, diagram_get_node(diagram, i)->path, "effects");
        if (!feeds(muster_value_get_member(effects, fact), condition))
            continue;

        if (found == MUSTER_NONE) {
            found = diagram->nodes->len;
            diagram_add_extra(diagram, source, brain, key, path, title);
        }
        diagram_add_edge(diagram, i, found, NULL, NULL);
    }
    return found;
}

static Diagram *diagram_of_goap(const MusterSource *source, const char *brain)
{
    Diagram *diagram = diagram_new();
    diagram->flows_sideways = true;

    diagram_add_entries(diagram, source, brain, "actions", "do", "action");
    guint action_count = diagram->nodes->len;
    diagram_add_entries(diagram, source, brain, "goals", "priority", "goal");
    guint needy_count = diagram->nodes->len;

    for (guint i = 0; i < needy_count; i++) {
        const MusterValue *needs = diagram_get_setting(source, diagram_get_node(diagram, i)->path,
                                                       i < action_count ? "pre" : "state");

        diagram_get_node(diagram, i)->is_anchor = i >= action_count;
        for (size_t j = 0; muster_value_get_key(needs, j); j++) {
            guint condition =
                ensure_condition(diagram, source, brain, action_count,
                                 muster_value_get_key(needs, j), muster_value_get_item(needs, j));
            if (condition != MUSTER_NONE)
                diagram_add_edge(diagram, condition, i, NULL, NULL);
        }
    }
    return diagram;
}

GtkWidget *graph_view_new(EditorState *state, const char *brain)
{
    GtkWidget *view = diagram_view_new(state, brain, diagram_of_goap, NULL);

    editor_view_add_hint(view, _("Each action leads to what it achieves. Drag one to move it."));
    return view;
}
