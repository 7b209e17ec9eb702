#include "brains/goap/targeting.h"
#include "sense/look.h"
#include "world/sight.h"

/* A target may stray this share of a sensor's radius beyond it, so that one at the edge is not lost
 * and found by turns. */
#define SENSOR_SLACK 1.25f

typedef struct Picking {
    const Agent *agent;
    const MusterFormula *pick;
    MusterVec2 stop;
} Picking;

static float rate(MusterTarget candidate, void *data)
{
    const Picking *picking = data;

    return agent_evaluate(picking->agent, picking->pick, candidate);
}

static float measure_from_stop(MusterTarget candidate, void *data)
{
    const Picking *picking = data;

    return muster_distance(agent_locate(picking->agent, candidate), picking->stop);
}

Pick target_pick(const Agent *agent, const Action *action, uint32_t step)
{
    Pursuit pursuit = agent_get_pursuit(agent, action);

    if (agent->stops && step != MUSTER_NONE && agent->stops[step].x >= 0)
        return pursuit_pick(&pursuit, measure_from_stop,
                            &(Picking){agent, .stop = agent->stops[step]});

    bool is_rated = action->pick && action->target_sensor != MUSTER_NONE;

    return pursuit_pick(&pursuit, is_rated ? rate : NULL, &(Picking){agent, action->pick});
}

void target_note_failure(const Agent *agent, Ending ending)
{
    const Action *action = agent_get_action(agent);
    Pursuit pursuit = agent_get_pursuit(agent, action);
    Obstacle obstacle = ending == ENDING_UNREACHABLE                    ? OBSTACLE_NO_WAY
                        : ending == ENDING_STEP_FAILED && action->walks ? OBSTACLE_UNKNOWN
                                                                        : OBSTACLE_OTHER;

    /* How near one of the action's own steps would go is not known, so that is taken as touching.
     */
    setbacks_note_failure(&pursuit, *agent->target, obstacle,
                          obstacle == OBSTACLE_NO_WAY ? action->range : NULL);
}

void target_note_success(const Agent *agent)
{
    Pursuit pursuit = agent_get_pursuit(agent, agent_get_action(agent));

    setbacks_note_success(&pursuit, *agent->target);
}

bool target_is_in_range(const Agent *agent, const Action *action)
{
    return !action->target || !action->range ||
           target_is_reached(agent->world, agent->found, *agent->target,
                             agent_evaluate(agent, action->range, *agent->target));
}

/* A target is watched only as closely as its sensor looks. */
static bool is_sensors_turn(const Agent *agent, const Sensor *sensor)
{
    return world_is_turn(agent->world, agent->entity,
                         content_ticks(agent->world->content, sensor->every));
}

static bool is_in_sight(const Agent *agent)
{
    Extent own = entity_extent(agent->found);
    Extent other;

    return !target_extent(agent->world, *agent->target, own.centre, &other) ||
           extents_see_each_other(agent->world, &own, &other);
}

/* An agent that is on its way to something that cannot move knows where that is. */
static bool is_heading_for_fixture(const Agent *agent, const Action *action)
{
    Found target = world_find(agent->world, muster_target_get_entity(*agent->target));

    if (target.table && target.table->archetype->body.kind != BODY_STATIC)
        return false;
    return agent->state->phase == PHASE_ACTION
               ? runner_is_under_way(agent->runner)
               : agent->state->flags & AGENT_GOES_ROUND || !target_is_in_range(agent, action);
}

void target_watch(const Agent *agent, const Action *action, bool is_about_to_act)
{
    if (!action->needs_sight)
        return;

    bool was_hidden = agent->state->flags & AGENT_TARGET_HIDDEN;

    if (!was_hidden && !is_about_to_act && !is_sensors_turn(agent, agent_get_sensor(agent, action)))
        return;

    if (is_in_sight(agent)) {
        agent->state->flags &= (uint16_t)~AGENT_TARGET_HIDDEN;
    } else if (!was_hidden || is_heading_for_fixture(agent, action)) {
        agent->state->flags |= AGENT_TARGET_HIDDEN;
        agent->effort->hidden_since = agent->world->clock->tick;
    }
}

static bool stays_hidden(const Agent *agent)
{
    return agent->state->flags & AGENT_TARGET_HIDDEN &&
           agent->world->clock->tick - agent->effort->hidden_since >
               content_ticks(agent->world->content, agent->brain->forget_after);
}

static bool has_strayed(const Agent *agent, const Sensor *sensor)
{
    if (sensor->message != MUSTER_NONE || sensor_makes_points(sensor) ||
        !is_sensors_turn(agent, sensor))
        return false;

    float reach = formula_evaluate_lane(&agent->self, 0, sensor->radius) * SENSOR_SLACK;
    return !target_is_reached(agent->world, agent->found, *agent->target, reach);
}

Ending target_find_fault(const Agent *agent, const Action *action)
{
    /* Its own earlier steps may be what changed the target. It then carries on with the rest of
     * them, unless one would hurt a friend, or something that it cannot see. */
    uint32_t cursor = agent->state->phase == PHASE_ACTION ? agent->runner->cursor : 0;
    const Sensor *sensor = agent_get_sensor(agent, action);

    if (!action->target || (cursor > 0 && cursor >= action->blows_end))
        return ENDING_NONE;
    if (cursor == 0 && !target_exists(agent->world, *agent->target))
        return ENDING_TARGET_GONE;
    if (!sensor) {
        bool has_turned = target_exists(agent->world, *agent->target) &&
                          agent_read_stance(agent) != agent->effort->stance;

        return has_turned ? ENDING_TARGET_TURNED : ENDING_NONE;
    }
    if (!sensor_relation_holds(agent->world, agent->found, sensor, *agent->target))
        return ENDING_TARGET_TURNED;
    if (stays_hidden(agent))
        return ENDING_TARGET_HIDDEN;
    if (cursor > 0)
        return ENDING_NONE;
    if (!sensor_condition_holds(&agent->self, sensor, *agent->target))
        return ENDING_TARGET_UNFIT;
    return has_strayed(agent, sensor) ? ENDING_TARGET_STRAYED : ENDING_NONE;
}
