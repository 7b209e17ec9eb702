#include "editor/fsm/diagram.h"

#include <glib/gi18n-lib.h>
#include <muster/tools/document.h>

static void add_transitions(Diagram *diagram, const MusterSource *source, const char *states,
                            guint from, const char *list)
{
    const MusterValue *transitions = muster_value_get(muster_source_get_merged(source), list);

    for (size_t i = 0; i < muster_value_get_count(transitions); i++) {
        const MusterValue *to =
            muster_value_get_member(muster_value_get_item(transitions, i), "to");
        g_autofree char *target = muster_path_join(states, muster_value_get_string(to, ""));
        g_autofree char *transition = muster_path_join_index(list, i);
        g_autofree char *path = muster_path_join(transition, "when");
        g_autoptr(MusterValue) when = muster_source_dup_effective(source, path, NULL);
        guint node = diagram_find_node(diagram, target);
        if (node == MUSTER_NONE || !when)
            continue;

        g_autofree char *label = muster_value_to_text(when);
        diagram_add_edge(diagram, from, node, transition, label);
    }
}

Diagram *diagram_of_fsm(EditorState *state, const char *brain)
{
    const MusterSource *source = editor_state_get_source(state);
    Diagram *diagram = diagram_new();
    g_autofree char *states = muster_path_join(brain, "states");
    const char *first = muster_value_get_string(diagram_get_setting(source, brain, "initial"), "");

    diagram->label_key = "when";
    diagram_add_entries(diagram, source, brain, "states", "act", "state");
    guint state_count = diagram->nodes->len;

    for (guint i = 0; i < state_count; i++) {
        DiagramNode *node = diagram_get_node(diagram, i);
        g_autofree char *list = muster_path_join(node->path, "transitions");

        node->has_port = true;
        node->is_anchor = *first ? g_str_equal(first, node->title) : i == 0;
        if (node->is_anchor)
            node->style = "first-state";
        add_transitions(diagram, source, states, i, list);
    }

    g_autofree char *any = muster_path_join(brain, "any");
    if (muster_value_get_count(muster_value_get(muster_source_get_merged(source), any)) > 0) {
        diagram_add_extra(diagram, source, brain, "any", any, _("Any state"));
        add_transitions(diagram, source, states, state_count, any);
    }
    return diagram;
}
