/* Puts an answer together from the world's state, the agent's history and its prospect. */
#include "brains/doing.h"
#include "inspect/failures.h"
#include "inspect/prospect.h"
#include "inspect/stalls.h"
#include "inspect/standing.h"
#include "steering/steering.h"

#include <glib/gi18n-lib.h>
#include <muster/tools/stalls.h>

/* All its trees and texts belong to the tree of `holder`. */
typedef struct Explanation {
    MusterExplanation shown;
    MusterNode *holder;
} Explanation;

static const History *find_history(const MusterMatch *match, MusterEntity entity)
{
    const History *history = match->probes.history;

    return history && muster_entity_equal(history->watch->entity, entity) ? history : NULL;
}

/* The history knows better than the state, which keeps only the last change of any brain. */
static uint32_t find_since(MusterMatch *match, Found agent, const BrainColumns *columns,
                           uint32_t activity)
{
    const History *history = find_history(match, agent.table->entities[agent.row]);
    const Brain *brain = columns->brain;
    uint32_t now = match->world->clock->tick;
    const Note *last =
        !history ? NULL
        : activity == MUSTER_NONE
            ? history_find_last(history, NOTE_END, brain->path, now)
            : history_find_beginning(history, brain->path, brain->activities[activity].path, now);

    if (last)
        return last->tick;
    return standing_find_since(match->world, columns, agent.row, activity);
}

static void describe_doing(Explanation *explanation, MusterMatch *match, Found agent)
{
    MusterExplanation *shown = &explanation->shown;
    MusterContext context = match_looking_context(match);
    MusterDoing doing;
    const Brain *brain = entity_get_doing(&context, agent, &doing);

    if (brain) {
        const Activity *activity = &brain->activities[doing.activity];

        shown->doing = node_printf(explanation->holder, "%s", activity->name);
        shown->path = node_printf(explanation->holder, "%s", activity->path);
        shown->target = node_name_target(explanation->holder, doing.target);
        shown->since = find_since(match, agent, &brain_columns(agent.table)->each[brain->index],
                                  doing.activity);
    } else if (table_count_brains(agent.table) > 0) {
        shown->since = find_since(match, agent, table_get_brain(agent.table, 0), MUSTER_NONE);
    }
}

/* Says why the present activity began, or why a brain that is at nothing stopped. */
static void remark_on_brain(MusterNode *root, const History *history, MusterMatch *match,
                            const BrainColumns *columns, uint32_t row)
{
    MusterContext context = match_looking_context(match);
    const World *world = match->world;
    uint32_t now = world->clock->tick;
    const char *path = columns->brain->path;
    uint32_t activity = brain_get_doing(&context, columns, row).activity;

    if (activity != MUSTER_NONE) {
        const Activity *present = &columns->brain->activities[activity];
        const Note *begun =
            history ? history_find_beginning(history, path, present->path, now) : NULL;
        uint32_t since = find_since(match, (Found){columns->table, row}, columns, activity);
        float seconds = (float)(now - since) * world->tick_seconds;

        if (begun && begun->reason)
            node_add_remark(root, _("It has been at “%s” for %.1f s: %s."), present->name, seconds,
                            begun->reason);
        else
            node_add_remark(root, _("It has been at “%s” for %.1f s."), present->name, seconds);
        return;
    }

    /* What an edit has ended at the present tick is over already. */
    const Note *ended =
        history ? history_find_last(history, NOTE_END, path, now + (now == history->until)) : NULL;
    const Note *begun = history ? history_find_last(history, NOTE_BEGIN, path, now) : NULL;
    const char *name = ended && ended->name ? ended->name : begun ? begun->name : NULL;

    if (ended && ended->reason && name && brain_is_running(columns, row))
        node_add_remark(root, _("“%s” ended %.1f s ago: %s."), name,
                        (float)(now - ended->tick) * world->tick_seconds, ended->reason);
}

/* `ahead` is the match, or else a copy of it with the edits that it does not have yet. */
static const MusterNode *explain_now(Explanation *explanation, MusterMatch *match, Found agent,
                                     MusterMatch *ahead)
{
    MusterEntity entity = explanation->shown.entity;
    Found edited = world_find(ahead->world, entity);
    g_autoptr(MusterNode) root = node_new_root(ahead->world);
    const History *history = find_history(match, entity);
    g_autoptr(GPtrArray) failures = history ? failures_list(history, match->world) : NULL;

    for (uint32_t i = 0; i < table_count_brains(agent.table); i++)
        remark_on_brain(root, history, match, table_get_brain(agent.table, i), agent.row);
    if (ahead != match)
        node_add_remark(root, "%s",
                        edited.table ? _("The project has been edited since this tick. With the "
                                         "edits, things stand as follows.")
                                     : _("The project has been edited since this tick, and has no "
                                         "such entity."));
    if (edited.table)
        standing_explain(root, ahead->world, edited, failures);
    return node_add_copy(explanation->holder, root);
}

/* Scores and distances change all the time, so only truths and whole numbers are marked. */
static void mark_changes(MusterNode *node, const MusterNode *before)
{
    bool is_plain = node->path && node->measure && !node->status && !node->reason;
    const MusterNode *same = is_plain ? muster_node_find(before, node->path, 0) : NULL;

    if (same && same->measure == node->measure && same->number != node->number &&
        node->number == floorf(node->number) && same->number == floorf(same->number))
        node->status = MUSTER_STATUS_CHANGED;
    for (MusterNode *child = node->first; child; child = child->next)
        mark_changes(child, before);
}

static const MusterNode *get_tree(const History *history, MusterDecisionId id)
{
    const Decision *decision = id.number ? history_get_decision(history, id) : NULL;

    return decision ? decision->tree : NULL;
}

static void add_decisions(Explanation *explanation, const History *history, const World *world,
                          MusterDecisionId asked)
{
    g_autoptr(GArray) shown = history_list_shown(history, world, asked);
    MusterNode *root = node_add_group(explanation->holder, NULL, NULL);

    for (guint i = 0; i < shown->len; i++) {
        const Showing *showing = &g_array_index(shown, Showing, i);
        const MusterNode *tree = get_tree(history, showing->id);

        if (tree) {
            mark_changes(node_add_copy(root, tree), get_tree(history, showing->before));
            explanation->shown.decision = root;
            explanation->shown.decided = showing->id;
        }
    }
}

static const MusterNode *explain_prospect(Explanation *explanation, const MusterMatch *match,
                                          MusterMatch *fork)
{
    MusterNode *root = node_add_group(explanation->holder, NULL, NULL);

    for (guint i = 0; i < match->commands->len; i++)
        match_queue_command(fork, match->commands->pdata[i]);
    prospect_reconsider(fork, explanation->shown.entity);
    prospect_add_decisions(root, fork, explanation->shown.entity);
    if (!root->first)
        node_add_remark(root, "%s", _("It decides nothing on the next tick."));
    return root;
}

MusterExplanation *muster_match_answer(MusterMatch *match, const MusterInquiry *inquiry)
{
    Found found = world_find(match->world, inquiry->entity);

    if (!found.table)
        return NULL;

    const History *history = find_history(match, inquiry->entity);
    const char *team = muster_content_get_name(match->content, MUSTER_REFERS_TEAM,
                                               team_of_side(found.table->sides[found.row]));
    bool is_edited = match->probes.next_content && match->probes.next_content != match->content;
    g_autoptr(MusterMatch) fork =
        is_edited || inquiry->wants_prospect ? prospect_fork(match) : NULL;
    MusterNode *holder = node_new_root(match->world);
    Explanation *explanation = g_new(Explanation, 1);
    MusterExplanation *shown = &explanation->shown;

    *explanation = (Explanation){
        {muster_match_get_tick(match), inquiry->entity,
         node_name_target(holder, muster_target_entity(inquiry->entity)),
         node_printf(holder, "%s", found.table->archetype->id),
         team ? node_printf(holder, "%s", team) : NULL},
        holder,
    };
    describe_doing(explanation, match, found);
    shown->now = explain_now(explanation, match, found, is_edited && fork ? fork : match);
    if (history)
        add_decisions(explanation, history, match->world, inquiry->decision);
    if (inquiry->wants_prospect && fork)
        shown->prospect = explain_prospect(explanation, match, fork);
    return shown;
}

void muster_explanation_free(MusterExplanation *explanation)
{
    node_unref(((Explanation *)explanation)->holder);
    g_free(explanation);
}

MusterRecord *muster_match_dup_record(const MusterMatch *match)
{
    return match->probes.history ? history_dup_record(match->probes.history) : NULL;
}

GArray *muster_match_explain_steering(MusterMatch *match, MusterEntity entity,
                                      MusterDrawing *drawing)
{
    return steering_explain(match->world, entity, drawing);
}

GPtrArray *muster_match_dup_stalls(const MusterMatch *match)
{
    return stalls_list(match->world);
}
