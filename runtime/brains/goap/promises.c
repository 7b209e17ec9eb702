#include "brains/goap/promises.h"
#include "formula/compile.h"
#include "world/targets.h"

enum {
    MOST_DOUBLINGS = 6
};

/* The first maker that is open, or MUSTER_NONE. */
static uint32_t find_open_maker(const Round *round, const Action *action)
{
    for (uint32_t i = 0; i < action->maker_count; i++) {
        if (isfinite(round->costs[action->makers[i]]))
            return action->makers[i];
    }
    return MUSTER_NONE;
}

static Assessment assess_promise(const Agent *agent, const Round *round, uint32_t number,
                                 uint32_t maker)
{
    const Action *action = &list_items(Action, agent->brain->actions)[number];
    MusterVec2 point = agent->found.table->positions[agent->found.row];

    if (agent_doubt(agent, number)->until > agent->world->clock->tick)
        return (Assessment){VERDICT_NOT_MADE, .ready_tick = agent_doubt(agent, number)->until};
    if (action->when && !action->when_needs_target &&
        !formula_is_true(agent_evaluate(agent, action->when, muster_target_none())))
        return (Assessment){VERDICT_NOT_NOW};

    target_locate(agent->world, round->assessments[maker].target, point, &point);
    return (Assessment){VERDICT_PROMISED, muster_target_point(point), .maker = maker};
}

void promises_assess(const Agent *agent, const Round *round)
{
    const GoapBrain *brain = agent->brain;

    /* What is made may be the target of an action that makes more. */
    for (bool has_opened = true; has_opened;) {
        has_opened = false;
        for (uint32_t i = 0; i < brain->actions.count; i++) {
            const Action *action = &list_items(Action, brain->actions)[i];
            Assessment *assessment = &round->assessments[i];
            uint32_t maker = assessment->verdict == VERDICT_NO_TARGET
                                 ? find_open_maker(round, action)
                                 : MUSTER_NONE;

            if (maker != MUSTER_NONE) {
                *assessment = assess_promise(agent, round, i, maker);
                round->costs[i] = assessment_get_cost(agent, action, assessment);
                has_opened = true;
            }
            if (action->maker_count > 0)
                round->facts[action->promise] = assessment->verdict != VERDICT_PROMISED;
        }
    }
}

bool promise_is_due(const Agent *agent, uint32_t step)
{
    const Action *action = agent_get_step(agent, step);

    while (action->maker_count > 0 && step-- > 0) {
        const Action *earlier = agent_get_step(agent, step);

        if (action_is_maker(action, agent->plan[step]))
            return true;
        if (!earlier || formula_is_same(earlier->target, action->target))
            break;
    }
    return false;
}

void promise_note_broken(const Agent *agent, uint32_t action)
{
    Doubt *doubt = agent_doubt(agent, action);
    float rest = agent->brain->retry_after * (float)(1 << MIN(doubt->count, MOST_DOUBLINGS));

    doubt->until = agent->world->clock->tick + content_ticks(agent->world->content, rest);
    doubt->count++;
}

void promise_note_kept(const Agent *agent, uint32_t action)
{
    *agent_doubt(agent, action) = (Doubt){0};
}
