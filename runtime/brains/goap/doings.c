#include "brains/goap/doings.h"
#include "brains/doing.h"
#include "brains/goap/recipe.h"
#include "brains/goap/remarks.h"
#include "brains/goap/targeting.h"
#include "inspect/activity.h"
#include "sense/look.h"
#include "sense/queries.h"
#include "world/targets.h"

/* The first failure at a target only moves the agent on to the next. */
static bool fails_again(const Agent *agent, const Action *action)
{
    Pursuit pursuit = agent_get_pursuit(agent, action);

    return !setbacks_blame(action->target, *agent->target) ||
           setbacks_get(setbacks_find(&pursuit), *agent->target);
}

static MusterEnding classify(const Agent *agent, const Action *action, Ending ending)
{
    switch (ending) {
    case ENDING_COMPLETED:
    case ENDING_GOAL_MET:
        return MUSTER_ENDING_DONE;
    case ENDING_DISPLACED:
    case ENDING_REPICKED:
        return MUSTER_ENDING_ABANDONED;
    case ENDING_PRECONDITION:
    case ENDING_TARGET_HIDDEN:
    case ENDING_TARGET_UNFIT:
    case ENDING_TARGET_STRAYED:
        return MUSTER_ENDING_LEFT;
    case ENDING_UNREACHABLE:
    case ENDING_STEP_FAILED:
    case ENDING_TIMED_OUT:
        return fails_again(agent, action) ? MUSTER_ENDING_FAILED : MUSTER_ENDING_MOOT;
    case ENDING_LACKING:
        return agent->state->flags & AGENT_LACKS ? MUSTER_ENDING_FAILED : MUSTER_ENDING_MOOT;
    case ENDING_NOT_MADE:
        return agent_doubt(agent, agent->plan[agent->state->step])->count > 0 ? MUSTER_ENDING_FAILED
                                                                              : MUSTER_ENDING_MOOT;
    default:
        return MUSTER_ENDING_MOOT;
    }
}

void agent_note_ending(const Agent *agent, Ending ending)
{
    const Action *action = agent_get_action(agent);
    Watch *watch = watch_of(agent->self.context, agent->entity);

    if (!action)
        return;

    agent->effort->ended = agent->plan[agent->state->step];
    agent->effort->ending = (uint16_t)ending;
    if (watch)
        remark_on_ending(agent, watch);

    MusterEnding verdict = classify(agent, action, ending);
    brain_end(agent->self.context, agent->columns->host, agent->found.row, agent->effort->ended,
              verdict, verdict);
}

/* Whether an action that has no target would have one, if others had not reserved them all. */
static bool are_targets_taken(const Agent *agent, const Action *action)
{
    MusterContext context = *agent->self.context;
    Rows looking = agent->self;

    /* A sensor that was read here would keep the reading, and so change the match. */
    context.is_read_only = true;
    looking.context = &context;

    if (action->target_sensor == MUSTER_NONE) {
        MusterTarget target;

        formula_resolve(&looking, action->target, &target);
        return target_exists(agent->world, target);
    }

    Sensor unreserved = *agent_get_sensor(agent, action);
    Reading reading;

    if (unreserved.is_query)
        return query_is_crowded_out(&looking, agent_get_sensor(agent, action));
    if (!unreserved.skips_reserved)
        return false;
    unreserved.skips_reserved = false;
    sensor_look(&looking, &unreserved, &reading);
    return reading.count > 0;
}

/* Whether others have earmarked something that the action takes, and may yet leave it. */
static bool are_ingredients_taken(const Agent *agent, const Action *action)
{
    for (uint32_t i = 0; action->takes_from_team && i < action->recipe_count; i++) {
        if (action->recipe[i].is_teams && recipe_count_earmarked(agent, action->recipe[i].stat) > 0)
            return true;
    }
    return false;
}

static bool waits_its_turn(const Agent *agent, uint32_t goal, const Assessment *assessments)
{
    for (uint32_t i = 0; i < agent->brain->actions.count; i++) {
        const Action *action = &list_items(Action, agent->brain->actions)[i];
        Verdict verdict = assessments[i].verdict;

        if (muster_plan_domain_serves(agent->brain->domain, i, goal) &&
            ((verdict == VERDICT_RESTING && action->cooldown) || verdict == VERDICT_ANNOUNCED ||
             are_ingredients_taken(agent, action) ||
             (verdict == VERDICT_NO_TARGET && are_targets_taken(agent, action))))
            return true;
    }
    return false;
}

/* One that has had work, and has a standing order to go back to, is between jobs. */
void agent_note_no_plan(const Agent *agent, uint32_t goal, const Assessment *assessments)
{
    bool is_between_jobs = agent->brain->idle_list && agent->effort->ending != ENDING_NONE;

    if (activity_is_out_of_patience(agent->world, agent->found) &&
        (is_between_jobs || waits_its_turn(agent, goal, assessments)))
        activity_be_content(agent->world, agent->found);
    else
        activity_lack_plan(agent->world, agent->found,
                           agent->columns->host->record_numbers[goal_activity(agent->brain, goal)]);
}
