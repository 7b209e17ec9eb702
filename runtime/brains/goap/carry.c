/* Carries a plan through an edit. An agent goes on with its action unless the edit has changed what
 * that does or whom it is for. If the edit bears on its goal, it also plans again. */
#include "brains/carry.h"
#include "brains/goap/goap.h"
#include "formula/compile.h"
#include "world/reservations.h"

static bool can_go_on(const Action *old, const Action *now)
{
    return formula_is_same(old->target, now->target) && old->reserves == now->reserves &&
           old->queues == now->queues && (old->recipe_count > 0) == (now->recipe_count > 0) &&
           !old->list == !now->list;
}

/* Whether every action of the agent's brain that serves the goal is the same in the other world. */
static bool keeps_means(const Agent *agent, uint32_t goal, const World *other)
{
    const Activity *activities = agent->columns->host->brain->activities;

    for (uint32_t i = 0; i < agent->brain->actions.count; i++) {
        if (muster_plan_domain_serves(agent->brain->domain, i, goal) &&
            !edit_keeps_setting(agent->world, other, activities[i].path))
            return false;
    }
    return edit_keeps_setting(agent->world, other,
                              activities[goal_activity(agent->brain, goal)].path);
}

/* Copies the plan, as far as its first action that the edit has removed. */
static void carry_plan(const Agent *old, const Agent *now, const uint32_t *activities)
{
    uint32_t length = MIN(old->state->length, now->columns->plan_capacity);

    for (uint32_t i = 0; i < length; i++) {
        uint32_t action =
            old->plan[i] < old->brain->actions.count ? activities[old->plan[i]] : MUSTER_NONE;

        if (action == MUSTER_NONE && i >= old->state->step)
            length = i;
        else
            now->plan[i] = action == MUSTER_NONE ? 0 : (uint16_t)action;
        if (now->stops && i < length)
            now->stops[i] = old->stops ? old->stops[i] : muster_vec2(-1, -1);
    }
    now->state->length = (uint16_t)length;
}

/* Their columns are reset when an action is added or removed. */
static void carry_cooldowns(const Agent *old, const Agent *now, const uint32_t *activities)
{
    for (uint32_t i = 0; i < old->brain->actions.count; i++) {
        if (activities[i] == MUSTER_NONE)
            continue;

        const uint32_t *from = agent_ready_tick(old, i);
        uint32_t *to = agent_ready_tick(now, activities[i]);

        *to = *from;
        if (old->columns->carries && now->columns->carries)
            now->columns->carries[to - now->columns->ready_ticks] =
                old->columns->carries[from - old->columns->ready_ticks];
    }
}

static void carry_ticket(const Agent *old, const Agent *now, MusterTarget target)
{
    ticket_carry(now->world, agent_get_ticket(now, target), old->world,
                 agent_get_ticket(old, target).owner);
}

static void carry_errand(const Agent *old, const Agent *now, const uint32_t *activities)
{
    const Errand *errand = agent_errand(old);

    if (errand && agent_errand(now) && errand->awaited.kind != MUSTER_TARGET_NONE &&
        errand->action < old->brain->actions.count && activities[errand->action] != MUSTER_NONE) {
        *agent_errand(now) = (Errand){errand->awaited, activities[errand->action]};
        carry_ticket(old, now, errand->awaited);
    }
}

bool goap_carry(const MusterAgents *agent, const void *settings, const MusterBrainBefore *before)
{
    Agent old = agent_of(before->agent, 0);
    Agent now = agent_of(agent, 0);
    const Action *action = agent_get_action(&old);

    carry_cooldowns(&old, &now, before->activities);
    if (!before->keeps_steps)
        return false;

    /* An idle agent plans at once, and meanwhile goes on with its idle steps. */
    if (!action) {
        if (old.state->has_begun)
            *now.state = (AgentState){.has_begun = true, .flags = AGENT_WANTS_PLAN};
        return true;
    }

    uint32_t number = before->activities[old.plan[old.state->step]];
    uint32_t activity = before->activities[goal_activity(old.brain, old.state->goal)];
    uint32_t ended = old.effort->ended < old.brain->actions.count
                         ? before->activities[old.effort->ended]
                         : MUSTER_NONE;

    if (number == MUSTER_NONE || activity == MUSTER_NONE ||
        old.state->step >= now.columns->plan_capacity ||
        !can_go_on(action, &list_items(Action, now.brain->actions)[number]))
        return false;

    *now.state = *old.state;
    *now.effort = *old.effort;
    now.state->goal = (uint16_t)(activity - goal_activity(now.brain, 0));
    now.effort->ended = ended == MUSTER_NONE ? 0 : (uint16_t)ended;
    now.effort->ending = ended == MUSTER_NONE ? ENDING_NONE : old.effort->ending;
    carry_plan(&old, &now, before->activities);

    if (old.state->flags & AGENT_RESERVES)
        carry_ticket(&old, &now, *old.target);
    carry_errand(&old, &now, before->activities);
    if (!formula_is_same(old.brain->travel_cost, now.brain->travel_cost) ||
        !keeps_means(&old, old.state->goal, now.world) ||
        !keeps_means(&now, now.state->goal, old.world))
        now.state->flags |= AGENT_REVISES | AGENT_WANTS_PLAN;
    return true;
}
