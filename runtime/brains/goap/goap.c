/* Deciding has five phases. Those in which agents compete, for the budget and for targets, are
 * serial and go in entity order. */
#include "brains/goap/goap.h"
#include "brains/goap/follow.h"
#include "brains/goap/queueing.h"
#include "brains/goap/recipe.h"
#include "brains/goap/round.h"
#include "world/stage.h"

/* An agent stores this many actions, or more for a large brain, and replans when they run out. */
enum {
    LEAST_PLAN_CAPACITY = 16,
    MOST_PLAN_CAPACITY = 1024,
    ROOM_FOR_REPEATED_RECIPES = 48,
};

/* Room for every action twice, and for counting each integer fact across its bounds. */
static uint32_t measure_plans(const GoapBrain *brain)
{
    int64_t length =
        2 * (int64_t)brain->actions.count + (brain->has_recipes ? ROOM_FOR_REPEATED_RECIPES : 0);

    for (uint32_t i = 0; i < brain->named_fact_count; i++)
        length +=
            brain->facts[i].is_integer ? (int64_t)brain->facts[i].high - brain->facts[i].low : 0;
    return (uint32_t)CLAMP(length, LEAST_PLAN_CAPACITY, MOST_PLAN_CAPACITY);
}

static bool has_cooldowns(const GoapBrain *brain)
{
    for (uint32_t i = 0; i < brain->actions.count; i++) {
        if (list_items(Action, brain->actions)[i].cooldown)
            return true;
    }
    return false;
}

static void attach_extras(World *world, GoapColumns *columns)
{
    const GoapBrain *brain = columns->brain;

    if (brain->travel_cost)
        brain_add_column(world, columns->host, "stops",
                         columns->plan_capacity * (uint32_t)sizeof(MusterVec2), &columns->stops);
    if (brain->queues)
        brain_add_column(world, columns->host, "errand", sizeof(Errand), &columns->errands);
    if (brain->has_promises)
        brain_add_column(world, columns->host, "doubts",
                         brain->actions.count * (uint32_t)sizeof(Doubt), &columns->doubts);
    if (brain->has_aims)
        brain_add_column(world, columns->host, "horizons",
                         brain->goals.count * (uint32_t)sizeof(Horizon), &columns->horizons);
}

static GoapColumns *attach_brain(World *world, BrainColumns *host)
{
    GoapColumns *columns = arena_array(world->arena, GoapColumns, 1);
    const GoapBrain *brain = brain_as_goap(host->brain);
    ColumnSpec ready = {
        .name = arena_printf(world->arena, "goap.%s.ready", brain->id),
        .size = brain->actions.count * (uint32_t)sizeof(uint32_t),
    };

    *columns = (GoapColumns){host, brain, .plan_capacity = measure_plans(brain)};
    host->own = columns;
    for (uint32_t i = 0; i < brain->actions.count; i++)
        ready.revision = ready.revision * 31 + name_number(brain->actions.names[i]);
    table_add_column(host->table, &ready, &columns->ready_ticks);
    if (has_cooldowns(brain)) {
        ready.name = arena_printf(world->arena, "goap.%s.carry", brain->id);
        table_add_column(host->table, &ready, &columns->carries);
    }

    brain_add_column(world, host, "agent", sizeof(AgentState), &columns->states);
    brain_add_column(world, host, "effort", sizeof(Effort), &columns->efforts);
    brain_add_column(world, host, "plan", columns->plan_capacity * (uint32_t)sizeof(uint16_t),
                     &columns->plans);
    attach_extras(world, columns);
    return columns;
}

void goap_attach(World *world)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new();

    for (uint32_t i = 0; i < world->table_count; i++) {
        for (uint32_t each = 0; each < table_count_brains(&world->tables[i]); each++) {
            BrainColumns *host = table_get_brain(&world->tables[i], each);

            if (host->kind == &goap_kind)
                g_ptr_array_add(all, attach_brain(world, host));
        }
    }
    rounds_attach(world, all);
}

static void reset(const Agent *agent)
{
    agent_drop_plan(agent);
    queueing_tidy(agent);
    agent->state->flags &= (uint16_t)~AGENT_KEEPS_GOAL;
    *agent->effort = (Effort){0};
}

void goap_stop(const MusterAgents *agents, const void *settings)
{
    for (uint32_t i = 0; i < agents->count; i++) {
        Agent agent = agent_of(agents, i);

        reset(&agent);
        agent.state->has_begun = false;
        agent.state->flags = 0;
    }
}

void goap_reconsider(const MusterAgents *agents)
{
    agent_of(agents, 0).state->flags |= AGENT_RECONSIDERS;
}

/* This comes after its review, so an action that ends on this tick does so in due form. */
static void plan_afresh(const Agent *agent)
{
    if (agent_get_action(agent))
        agent->effort->ending = ENDING_NONE;
    agent_drop_plan(agent);
    agent->state->flags = (uint16_t)((agent->state->flags & ~AGENT_RECONSIDERS) | AGENT_MAY_PLAN);
}

/* An agent thinks out of turn when a cooldown ends, which would otherwise last until its turn. */
static bool ends_cooldown(const Agent *agent)
{
    for (uint32_t i = 0; agent->columns->carries && i < agent->brain->actions.count; i++) {
        if (*agent_ready_tick(agent, i) == agent->world->clock->tick)
            return true;
    }
    return false;
}

void goap_review(const MusterAgents *agents, const void *settings)
{
    for (uint32_t i = 0; i < agents->count; i++) {
        Agent agent = agent_of(agents, i);

        if (!agent.state->has_begun)
            reset(&agent);
        agent.state->has_begun = true;

        uint32_t period = content_ticks(agent.world->content, agent.brain->think_every);

        follow_review(&agent);
        if (G_UNLIKELY(agent.state->flags & AGENT_RECONSIDERS))
            plan_afresh(&agent);
        else if (agent.runner->flags & RUNNER_COMMITTED)
            agent.state->flags &= (uint16_t)~AGENT_WANTS_PLAN;
        else if ((world_is_turn(agent.world, agent.entity, period) || ends_cooldown(&agent)) &&
                 round_is_worthwhile(&agent))
            agent.state->flags |= AGENT_WANTS_PLAN;
    }
}

/* Lets waiting agents plan, from number `first` up to `end`, while work is left. */
static void grant_between(World *world, uint32_t first, uint32_t end, int64_t *work_left)
{
    uint32_t number = 0;

    for (uint32_t i = 0; i < planning_of(world)->brain_count; i++) {
        const GoapColumns *columns = planning_of(world)->brains[i];
        const Table *table = columns->host->table;

        for (uint32_t row = 0; *work_left > 0 && row < table->count; row++, number++) {
            AgentState *state = &columns->states[row];

            if (number < first || number >= end || !(state->flags & AGENT_WANTS_PLAN) ||
                table->flags[row] & (ENTITY_DEAD | ENTITY_DORMANT))
                continue;

            state->flags |= AGENT_MAY_PLAN;
            *work_left -= MAX(state->work, columns->brain->actions.count + 1);
            *planning_of(world)->cursor = number + 1;
        }
    }
}

/* Turns go round, so no agent starves, and one plans on each tick whatever the budget. Returns
 * whether any does. */
static bool grant_turns(World *world)
{
    int64_t work_left = world->content->project.planning_budget;
    uint32_t cursor = *planning_of(world)->cursor;

    grant_between(world, cursor, UINT32_MAX, &work_left);
    grant_between(world, 0, cursor, &work_left);
    return work_left < world->content->project.planning_budget;
}

static void plan_rows(const GoapColumns *columns, const Rows *rows)
{
    for (uint32_t i = 0; i < rows->count; i++) {
        AgentState *state = &columns->states[rows->rows[i]];

        if (!(state->flags & AGENT_MAY_PLAN))
            continue;

        Agent agent = agent_open(columns, rows_single(rows, i));

        state->flags &= (uint16_t) ~(AGENT_MAY_PLAN | AGENT_WANTS_PLAN);
        round_run(&agent);
    }
}

static void confirm_claims(World *world)
{
    for (uint32_t i = 0; i < planning_of(world)->brain_count; i++) {
        const GoapColumns *columns = planning_of(world)->brains[i];
        Table *table = columns->host->table;

        for (uint32_t row = 0; row < table->count; row++) {
            uint16_t phase = columns->states[row].phase;

            if (phase == PHASE_CLAIMING || phase == PHASE_QUEUED ||
                columns->brain->takes_from_team) {
                Agent agent = agent_open(columns, world_rows(&world->serial, table, &row));
                follow_confirm(&agent);
            }
        }
    }
}

static void pursue_rows(const GoapColumns *columns, const Rows *rows)
{
    for (uint32_t i = 0; i < rows->count; i++) {
        const AgentState *state = &columns->states[rows->rows[i]];

        if (state->has_begun && state->phase != PHASE_ACTION) {
            Agent agent = agent_open(columns, rows_single(rows, i));
            follow_pursue(&agent);
        }
    }
}

typedef struct PhaseRun {
    void (*run)(const GoapColumns *columns, const Rows *rows);
} PhaseRun;

static bool has_goap(const Table *table, void *data)
{
    for (uint32_t i = 0; i < table_count_brains(table); i++) {
        if (table_get_brain(table, i)->kind == &goap_kind)
            return true;
    }
    return false;
}

static void run_for_each_brain(const Rows *rows, void *data)
{
    const PhaseRun *phase = data;

    for (uint32_t i = 0; i < table_count_brains(rows->table); i++) {
        const BrainColumns *host = table_get_brain(rows->table, i);

        if (host->kind == &goap_kind)
            phase->run(host->own, rows);
    }
}

static void run_phase(World *world, PhaseRun phase)
{
    world_run(world, &(Stage){has_goap, run_for_each_brain, &phase, ENTITY_DEAD | ENTITY_DORMANT,
                              .is_heavy = true});
}

void goap_settle(World *world)
{
    recipes_recount(world);
    if (grant_turns(world)) {
        run_phase(world, (PhaseRun){plan_rows});
        recipes_recount(world);
    }
    confirm_claims(world);
    run_phase(world, (PhaseRun){pursue_rows});
}

void goap_get_doing(const MusterAgents *agents, const void *settings, MusterDoing *doing)
{
    Agent agent = agent_of(agents, 0);
    const AgentState *state = agent.state;

    if (agent_get_action(&agent))
        *doing = (MusterDoing){agent.plan[state->step], goal_activity(agent.brain, state->goal),
                               *agent.target,           agent.plan,
                               state->length,           state->step};
}

uint32_t *goap_find_ready_tick(const MusterAgents *agents, const void *settings, uint32_t action)
{
    Agent agent = agent_of(agents, 0);

    return agent_ready_tick(&agent, action);
}
