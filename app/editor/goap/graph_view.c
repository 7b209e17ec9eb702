/* A graph in which each action leads to the facts, stats and targets that it gives, and those to
 * what needs them. */
#include "editor/goap/situation.h"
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

/* Where an action or a goal says something about one holder's stats. */
typedef struct Holder {
    const char *prefix; /* of the stats in a formula */
    const char *changes;
    const char *levels;
} Holder;

static const Holder holders[] = {{"", "changes", "stats"}, {"team.", "team_changes", "team_stats"}};

typedef struct Drawing {
    Diagram *diagram;
    const MusterSource *source;
    const char *brain;
    guint action_count;
} Drawing;

static const MusterValue *get_setting(const Drawing *drawing, guint node, const char *key)
{
    return diagram_get_setting(drawing->source, diagram_get_node(drawing->diagram, node)->path,
                               key);
}

/* Leads the actions that raise a stat, or with a negative `sign` lower it, to one that needs that.
 */
static void add_stat_need(const Drawing *drawing, const Holder *holder, const char *stat, int sign,
                          guint needy)
{
    Diagram *diagram = drawing->diagram;
    g_autofree char *name = g_strconcat(holder->prefix, stat, NULL);
    g_autofree char *title = sign > 0 ? g_strdup(name) : g_strdup_printf(_("less %s"), name);
    g_autofree char *key = g_strconcat(name, sign > 0 ? " +" : " -", NULL);
    guint node = MUSTER_NONE;

    for (guint i = 0; i < drawing->action_count; i++) {
        const MusterValue *change =
            muster_value_get_member(get_setting(drawing, i, holder->changes), stat);

        if (!(sign * muster_value_get_number(change, 0) > 0))
            continue;

        /* The node stands for the first such change, so its path finds it again. */
        if (node == MUSTER_NONE) {
            g_autofree char *map =
                muster_path_join(diagram_get_node(diagram, i)->path, holder->changes);
            g_autofree char *path = muster_path_join(map, stat);

            node = diagram_find_node(diagram, path);
            if (node != MUSTER_NONE)
                break;

            node = diagram->nodes->len;
            diagram_add_extra(diagram, drawing->source, drawing->brain, key, path, title);
        }
        diagram_add_edge(diagram, i, node, NULL, NULL);
    }
    if (node != MUSTER_NONE)
        diagram_add_edge(diagram, node, needy, NULL, NULL);
}

static void add_stat_needs(const Drawing *drawing, const Holder *holder, guint needy)
{
    const MusterValue *changes = get_setting(drawing, needy, holder->changes);
    const MusterValue *levels = get_setting(drawing, needy, holder->levels);
    MusterFactTest test;

    for (size_t i = 0; muster_value_get_key(changes, i); i++) {
        if (muster_value_get_number(muster_value_get_item(changes, i), 0) < 0 &&
            !muster_value_get_member(levels, muster_value_get_key(changes, i)))
            add_stat_need(drawing, holder, muster_value_get_key(changes, i), 1, needy);
    }
    for (size_t i = 0; muster_value_get_key(levels, i); i++) {
        if (muster_value_get_condition(muster_value_get_item(levels, i), &test))
            add_stat_need(drawing, holder, muster_value_get_key(levels, i),
                          test.low > INT32_MIN ? 1 : -1, needy);
    }
}

/* That says more of an action than its steps do. */
static void note_queue(const Drawing *drawing, guint action)
{
    DiagramNode *node = diagram_get_node(drawing->diagram, action);
    const char *target = muster_value_get_string(get_setting(drawing, action, "target"), NULL);

    if (target && muster_value_get_bool(get_setting(drawing, action, "queue"), false)) {
        g_free(node->detail);
        node->detail = g_strdup_printf(_("Queues for %s"), target);
    }
}

static guint find_action(const Drawing *drawing, const char *name)
{
    g_autofree char *actions = muster_path_join(drawing->brain, "actions");
    g_autofree char *path = muster_path_join(actions, name);

    return diagram_find_node(drawing->diagram, path);
}

/* Only the compiled brain knows which action makes whose target. It may be an edit behind. */
static void add_made_target(const Drawing *drawing, const MusterSandboxDecision *decision,
                            const MusterSandboxAction *action)
{
    Diagram *diagram = drawing->diagram;
    guint user = action->maker_count > 0 ? find_action(drawing, action->name) : MUSTER_NONE;

    if (user == MUSTER_NONE)
        return;

    g_autofree char *path = muster_path_join(diagram_get_node(diagram, user)->path, "target");
    g_autofree char *key = g_strconcat(action->name, " target", NULL);
    g_autofree char *title = g_strdup_printf(
        _("a target: %s"), muster_value_get_string(get_setting(drawing, user, "target"), ""));
    guint node = diagram->nodes->len;

    diagram_add_extra(diagram, drawing->source, drawing->brain, key, path, title);
    diagram_add_edge(diagram, node, user, NULL, NULL);
    for (uint32_t i = 0; i < action->maker_count; i++) {
        guint maker = find_action(drawing, decision->actions[action->makers[i]].name);

        if (maker != MUSTER_NONE)
            diagram_add_edge(diagram, maker, node, NULL, NULL);
    }
}

static Diagram *diagram_of_goap(EditorState *state, const char *brain)
{
    const MusterSource *source = editor_state_get_source(state);
    const MusterSandboxDecision *decision =
        editor_situation_get_decision(editor_situation_ensure(state, brain));
    Diagram *diagram = diagram_new();
    diagram->flows_sideways = true;

    diagram_add_entries(diagram, source, brain, "actions", "do", "action");
    guint action_count = diagram->nodes->len;
    diagram_add_entries(diagram, source, brain, "goals", "priority", "goal");
    guint needy_count = diagram->nodes->len;
    const Drawing drawing = {diagram, source, brain, action_count};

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
        for (size_t each = 0; each < G_N_ELEMENTS(holders); each++)
            add_stat_needs(&drawing, &holders[each], i);
        if (i < action_count)
            note_queue(&drawing, i);
    }
    for (uint32_t i = 0; decision && i < decision->action_count; i++)
        add_made_target(&drawing, decision, &decision->actions[i]);
    return diagram;
}

GtkWidget *graph_view_new(EditorState *state, const char *brain)
{
    /* The situation then hears of each compilation before the graph does. */
    editor_situation_ensure(state, brain);

    GtkWidget *view = diagram_view_new(state, brain, diagram_of_goap, NULL);

    editor_view_add_hint(view, _("Each action leads to what it achieves. Drag one to move it."));
    return view;
}
