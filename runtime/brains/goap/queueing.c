#include "brains/goap/queueing.h"
#include "brains/goap/doings.h"
#include "brains/goap/round.h"

/* It looks this far along its plan for something to do. */
enum {
    MOST_STEPS_AHEAD = 32
};

static void leave_line(const Agent *agent, Errand *errand)
{
    if (errand->awaited.kind != MUSTER_TARGET_NONE)
        ticket_return(agent->self.context, agent_get_ticket(agent, errand->awaited));
    *errand = (Errand){0};
}

bool queueing_join(const Agent *agent)
{
    Errand *errand = agent_errand(agent);
    uint32_t action = agent->plan[agent->state->step];
    bool holds = ticket_state_holds(
        ticket_take(agent->world, agent_get_ticket(agent, *agent->target), true));

    if (muster_target_equal(errand->awaited, *agent->target))
        *errand = (Errand){0};
    else if (!holds || errand->action == action)
        leave_line(agent, errand);
    if (!holds)
        *errand = (Errand){*agent->target, action};
    return holds;
}

TicketState queueing_poll(const Agent *agent)
{
    TicketState state = ticket_get_state(agent->world, agent_get_ticket(agent, *agent->target));

    if (ticket_state_holds(state))
        *agent_errand(agent) = (Errand){0};
    else if (state != TICKET_WAITS)
        leave_line(agent, agent_errand(agent));
    return state;
}

void queueing_tidy(const Agent *agent)
{
    Errand *errand = agent_errand(agent);

    if (!errand || errand->awaited.kind == MUSTER_TARGET_NONE)
        return;

    for (uint32_t step = agent->state->step; agent_get_step(agent, step); step++) {
        if (agent->plan[step] == errand->action)
            return;
    }
    leave_line(agent, errand);
}

static bool conditions_hold(const Action *action, const int32_t *facts)
{
    for (uint32_t i = 0; i < action->condition_count; i++) {
        if (!muster_plan_condition_holds(&action->conditions[i], facts[action->conditions[i].fact]))
            return false;
    }
    return true;
}

/* With `only_unread`, it changes just the facts that have no formula. */
static void apply_effects(const GoapBrain *brain, const Action *action, bool only_unread,
                          int32_t *facts)
{
    for (uint32_t i = 0; i < action->outcome_count; i++) {
        const MusterPlanEffect *effect = &action->outcomes[i];
        const MusterPlanFact *fact = &brain->facts[effect->fact];
        int64_t value = (int64_t)effect->value + (effect->adds ? facts[effect->fact] : 0);

        if (!only_unread || !brain->fact_formulas[effect->fact])
            facts[effect->fact] = (int32_t)CLAMP(value, fact->low, fact->high);
    }
}

/* The facts as the plan has them before its present step. Targets are looked for, not assumed. */
static void read_facts(const Agent *agent, int32_t *facts)
{
    const GoapBrain *brain = agent->brain;

    for (uint32_t fact = 0; fact < brain->fact_count; fact++)
        facts[fact] = brain->origins[fact].kind == FACT_PROMISE ? 1 : agent_read_fact(agent, fact);
    for (uint32_t step = 0; step < agent->state->step && agent_get_step(agent, step); step++)
        apply_effects(brain, agent_get_step(agent, step), true, facts);
}

/* Whether the steps that it passes can still be taken after it, and all come to the same. */
static bool can_go_first(const Agent *agent, const Round *round, uint32_t later)
{
    const GoapBrain *brain = agent->brain;
    size_t size = brain->fact_count * sizeof *round->facts;
    int32_t *planned = memcpy(round->spare_facts, round->facts, size);
    int32_t *changed = memcpy(round->spare_facts + brain->fact_count, round->facts, size);

    apply_effects(brain, agent_get_step(agent, later), false, changed);
    for (uint32_t step = agent->state->step; step < later; step++) {
        const Action *passed = agent_get_step(agent, step);

        if (!conditions_hold(passed, changed) ||
            action_is_maker(agent_get_step(agent, later), agent->plan[step]))
            return false;
        apply_effects(brain, passed, false, changed);
        apply_effects(brain, passed, false, planned);
    }
    apply_effects(brain, agent_get_step(agent, later), false, planned);
    return memcmp(planned, changed, size) == 0;
}

static void move_to_front(const Agent *agent, uint32_t later)
{
    for (uint32_t step = later; step > agent->state->step; step--) {
        uint16_t action = agent->plan[step];

        agent->plan[step] = agent->plan[step - 1];
        agent->plan[step - 1] = action;
        if (agent->stops) {
            MusterVec2 stop = agent->stops[step];

            agent->stops[step] = agent->stops[step - 1];
            agent->stops[step - 1] = stop;
        }
    }
}

bool queueing_take_other_step(const Agent *agent, bool has_begun)
{
    const Round *round = &planning_of(agent->world)->rounds[agent->self.context->worker];
    uint32_t first = agent->state->step;

    read_facts(agent, round->facts);
    for (uint32_t step = first + 1; step < first + MOST_STEPS_AHEAD && agent_get_step(agent, step);
         step++) {
        const Action *action = agent_get_step(agent, step);

        if (agent->plan[step] == agent->plan[first] || !conditions_hold(action, round->facts) ||
            !can_go_first(agent, round, step))
            continue;

        Assessment assessment = assess_step(agent, step);

        if (assessment.verdict != VERDICT_OPEN ||
            (action->reserves &&
             target_is_reserved(agent->world, assessment.target, agent->entity)))
            continue;

        if (has_begun)
            agent_note_ending(agent, ENDING_PUT_OFF);
        move_to_front(agent, step);
        agent_claim(agent, assessment.target);
        return true;
    }
    return false;
}
