#include "brains/goap/agent.h"
#include "brains/goap/recipe.h"
#include "world/changes.h"
#include "world/targets.h"

Agent agent_open(const GoapColumns *columns, Rows self)
{
    uint32_t row = self.rows[0];
    const RunnerSet *steps = columns->host->runners[0];

    return (Agent){
        .self = self,
        .world = self.context->world,
        .found = {self.table, row},
        .entity = self.table->entities[row],
        .state = &columns->states[row],
        .effort = &columns->efforts[row],
        .brain = columns->brain,
        .columns = columns,
        .plan = &columns->plans[(size_t)row * columns->plan_capacity],
        .stops = columns->stops ? &columns->stops[(size_t)row * columns->plan_capacity] : NULL,
        .runner = &steps->runners[row],
        .target = &steps->targets[row],
    };
}

Agent agent_of(const MusterAgents *agents, uint32_t index)
{
    const BrainColumns *host = agents_get_columns(agents);

    return agent_open(host->own, world_rows(agents->context, host->table, &agents->rows[index]));
}

const Action *agent_get_action(const Agent *agent)
{
    const AgentState *state = agent->state;

    /* Only a damaged saved game has a goal or a step that is not there. */
    return state->phase != PHASE_IDLE && state->length <= agent->columns->plan_capacity &&
                   state->goal < agent->brain->goals.count
               ? agent_get_step(agent, state->step)
               : NULL;
}

MusterVec2 agent_locate(const Agent *agent, MusterTarget target)
{
    Found entity = world_find(agent->world, muster_target_get_entity(target));
    MusterVec2 point = agent->found.table->positions[agent->found.row];

    if (entity.table)
        return entity.table->positions[entity.row];

    target_locate(agent->world, target, point, &point);
    return point;
}

float agent_evaluate(const Agent *agent, const MusterFormula *formula, MusterTarget target)
{
    Rows aimed = agent->self;

    aimed.targets = &target;
    return formula_evaluate_lane(&aimed, 0, formula);
}

int32_t agent_read_fact(const Agent *agent, uint32_t fact)
{
    const FactOrigin *origin = &agent->brain->origins[fact];
    float value = formula_evaluate_lane(&agent->self, 0, agent->brain->fact_formulas[fact]);

    if (origin->kind == FACT_STAT && origin->is_teams)
        value -= (float)recipe_count_earmarked(agent, origin->stat);
    return fact_from_number(&agent->brain->facts[fact], value);
}

uint16_t agent_read_stance(const Agent *agent)
{
    Found target = world_find_any(agent->world, muster_target_get_entity(*agent->target));

    if (!target.table)
        return 0;

    Side own = agent->found.table->sides[agent->found.row];
    Side other = target.table->sides[target.row];

    if (sides_have(world_sides(agent->world, own, MUSTER_RELATION_ENEMY), other))
        return MUSTER_RELATION_ENEMY;
    return sides_have(world_sides(agent->world, own, MUSTER_RELATION_ALLY), other)
               ? MUSTER_RELATION_ALLY
               : MUSTER_RELATION_NEUTRAL;
}

static void end_action(const Agent *agent)
{
    if (agent->state->flags & AGENT_RESERVES)
        ticket_return(agent->self.context, agent_get_ticket(agent, *agent->target));
    if (agent->state->phase == PHASE_QUEUED)
        ticket_step_aside(agent->self.context, agent_get_ticket(agent, *agent->target));

    agent->state->flags &= (uint16_t) ~(AGENT_RESERVES | AGENT_PERFORMED | AGENT_TARGET_HIDDEN |
                                        AGENT_GOES_ROUND | AGENT_EARMARKS | AGENT_LACKS);
    *agent->target = muster_target_none();
    runner_start(agent->runner, 0, 0, 0, false);
}

void agent_claim(const Agent *agent, MusterTarget target)
{
    end_action(agent);
    agent->state->phase = PHASE_CLAIMING;
    *agent->target = target;
    agent->effort->began = agent->effort->picked = agent->world->clock->tick;
    agent->effort->stance = agent_read_stance(agent);
}

void agent_await(const Agent *agent)
{
    end_action(agent);
    agent->state->phase = PHASE_AWAITING;
    agent->effort->began = agent->world->clock->tick;
}

void agent_drop_plan(const Agent *agent)
{
    end_action(agent);
    agent->state->phase = PHASE_IDLE;
    agent->state->length = 0;
    agent->state->step = 0;
    agent->state->flags |= AGENT_WANTS_PLAN;
}

void agent_emit(const Agent *agent, MusterEventKind kind, const char *name, float value)
{
    MusterEvent event = {
        .kind = kind,
        .entity = agent->entity,
        .other = muster_target_get_entity(*agent->target),
        .from = agent->found.table->positions[agent->found.row],
        .to = agent->found.table->positions[agent->found.row],
        .value = value,
        .name = name,
    };

    change_emit(agent->self.context, &event);
}
