#include "brains/goap/remarks.h"
#include "brains/goap/follow.h"
#include "brains/goap/outcome.h"
#include "brains/goap/round.h"
#include "brains/goap/targeting.h"
#include "world/targets.h"

#include <glib/gi18n-lib.h>
#include <muster/tools/number.h>

static const char *describe_ending(Ending ending, const char *action, Arena *arena)
{
    switch (ending) {
    case ENDING_COMPLETED:
        return arena_printf(arena, _("%s was completed"), action);
    case ENDING_GOAL_MET:
        return arena_printf(arena, _("%s stopped, as its goal was met"), action);
    case ENDING_DISPLACED:
        return arena_printf(arena, _("%s gave way to a more urgent goal"), action);
    case ENDING_REPICKED:
        return arena_printf(arena, _("%s picked a better target"), action);
    case ENDING_NOT_OPEN:
        return arena_printf(arena, _("%s could not start when its turn came"), action);
    case ENDING_FORESTALLED:
        return arena_printf(arena, _("another agent was first to start %s"), action);
    case ENDING_PRECONDITION:
        return arena_printf(arena, _("a precondition of %s stopped holding"), action);
    case ENDING_TARGET_GONE:
        return arena_printf(arena, _("the target of %s was gone"), action);
    case ENDING_TARGET_TURNED:
        return arena_printf(arena, _("the target of %s changed sides"), action);
    case ENDING_TARGET_HIDDEN:
        return arena_printf(arena, _("the target of %s stayed out of sight"), action);
    case ENDING_TARGET_UNFIT:
        return arena_printf(arena, _("the target of %s stopped passing its sensor's filter"),
                            action);
    case ENDING_TARGET_STRAYED:
        return arena_printf(arena, _("the target of %s left its sensor's radius"), action);
    case ENDING_UNREACHABLE:
        return arena_printf(arena, _("%s could not get to its target"), action);
    case ENDING_STEP_FAILED:
        return arena_printf(arena, _("a step of %s failed"), action);
    case ENDING_EDITED:
        return arena_printf(arena, _("an edit made another plan better than %s"), action);
    case ENDING_TIMED_OUT:
        return arena_printf(arena, _("%s timed out"), action);
    case ENDING_NOT_MADE:
        return arena_printf(arena, _("the target that the plan was to make for %s did not appear"),
                            action);
    case ENDING_LACKING:
        return arena_printf(arena, _("the recipe of %s lacked an ingredient, or room"), action);
    case ENDING_PUT_OFF:
        return arena_printf(arena, _("%s had to queue, and there was something better to do"),
                            action);
    case ENDING_TURNED_AWAY:
        return arena_printf(arena, _("%s left a queue that would never have moved"), action);
    default:
        return NULL;
    }
}

const char *remark_on_cause(const Agent *agent, Arena *arena)
{
    const MusterList *actions = &agent->brain->actions;
    const Effort *effort = agent->effort;

    return effort->ended < actions->count
               ? describe_ending(effort->ending, actions->names[effort->ended], arena)
               : NULL;
}

void remark_on_beginning(const Agent *agent, Watch *watch)
{
    const AgentState *state = agent->state;

    if (!agent_get_action(agent)) {
        watch_say_why_it_begins(watch, _("it has no plan"));
        return;
    }

    const char *goal = agent->brain->goals.names[state->goal];
    const Errand *errand = agent_errand(agent);
    bool fills_wait = errand && errand->awaited.kind != MUSTER_TARGET_NONE &&
                      errand->action != agent->plan[state->step];
    g_autofree char *reason =
        fills_wait           ? g_strdup_printf(_("it can be done while %s waits its turn"),
                                               agent->brain->actions.names[errand->action])
        : state->length == 1 ? g_strdup_printf(_("it is the cheapest way to %s"), goal)
                             : g_strdup_printf(_("it is step %u of %u in the plan for %s"),
                                               state->step + 1u, (uint32_t)state->length, goal);

    watch_say_why_it_begins(watch, reason);
}

void remark_on_ending(const Agent *agent, Watch *watch)
{
    g_autoptr(Arena) arena = arena_new();
    const Action *action = agent_get_action(agent);
    MusterContext looking = *agent->self.context;
    Agent observed = *agent;

    looking.is_read_only = true;
    observed.self.context = &looking;

    Ending ending = agent->effort->ending;
    uint32_t fact =
        ending == ENDING_PRECONDITION || ending == ENDING_NOT_OPEN
            ? find_unmet_precondition(&observed, action,
                                      ending == ENDING_PRECONDITION && follow_is_under_way(agent))
            : MUSTER_NONE;
    const char *cause = remark_on_cause(agent, arena);

    watch_say_why_it_ends(
        watch, fact == MUSTER_NONE
                   ? cause
                   : arena_printf(arena, "%s (%s)", cause, agent->brain->facts[fact].name));
}

static uint32_t count_passed_over(const Agent *agent, const Action *action)
{
    Pursuit pursuit = agent_get_pursuit(agent, action);
    Setbacks setbacks = setbacks_find(&pursuit);
    uint32_t count = 0;

    for (size_t i = 0; i < setbacks.count; i++)
        count += setback_holds(&pursuit, &setbacks.each[i]) &&
                 target_exists(agent->world, setbacks.each[i].target) &&
                 !muster_target_equal(setbacks.each[i].target, *agent->target);
    return count;
}

void remarks_on_action(const Agent *agent, MusterNode *node)
{
    const Action *action = agent_get_action(agent);

    if (!action)
        return;

    uint32_t goal = agent->state->goal;
    const char *goal_name = agent->brain->goals.names[goal];
    float urgency = goal_get_urgency(agent, goal);
    float time_left = follow_time_left(agent, action);
    uint32_t passed_over = count_passed_over(agent, action);

    if (agent->state->flags & AGENT_TARGET_HIDDEN)
        node_add_remark(node, "%s", _("Its target is out of sight."));
    if (agent->state->flags & AGENT_GOES_ROUND)
        node_add_remark(node, "%s", _("It is going round a wall to its target."));
    if (passed_over > 0)
        node_add_remark(node,
                        g_dngettext(GETTEXT_PACKAGE, "It passes over %u target that has failed.",
                                    "It passes over %u targets that have failed.", passed_over),
                        passed_over);
    if (urgency > goal_get_priority(agent, goal))
        node_add_remark(node, _("It is committed to %s: another goal needs a priority above %s."),
                        goal_name, muster_number_text(urgency, 4).text);
    if (list_items(Goal, agent->brain->goals)[goal].stops_when_met)
        node_add_remark(node, _("It stops as soon as %s is met."), goal_name);
    if (agent->state->phase == PHASE_AWAITING)
        node_add_remark(node, _("It waits %.1f s more for the next action's target to appear."),
                        muster_max(outcome_patience_left(agent), 0));
    else if (isfinite(time_left))
        node_add_remark(node, _("It times out in %.1f s."), muster_max(time_left, 0));
    if (action->repicks)
        node_add_remark(node, _("It picks its target again every %s s."),
                        muster_number_text(action->repick_every, 3).text);
}
