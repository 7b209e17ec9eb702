/* One GOAP agent's state, and the changes to it that the phases of deciding share. */
#pragma once

#include "brains/columns.h"
#include "brains/goap/choice.h"

typedef enum Phase {
    PHASE_IDLE,
    PHASE_CLAIMING, /* it has chosen an action, and its turn to start it comes within this stage */
    PHASE_GOTO,
    PHASE_ACTION,
    PHASE_QUEUED,   /* others have its action's target */
    PHASE_AWAITING, /* its action is over, and the next one's target has yet to appear */
} Phase;

typedef enum AgentFlags {
    AGENT_WANTS_PLAN = 1 << 0,
    AGENT_MAY_PLAN = 1 << 1,  /* on this tick */
    AGENT_PERFORMED = 1 << 2, /* the present action, at least once */
    AGENT_RESERVES = 1 << 3,  /* its target */
    AGENT_TARGET_HIDDEN = 1 << 4,
    AGENT_GOES_ROUND = 1 << 5,  /* a wall, to a target that it must touch */
    AGENT_KEEPS_GOAL = 1 << 6,  /* it is committed to its goal, also between two plans */
    AGENT_RECONSIDERS = 1 << 7, /* see `reconsider` in BrainKind */
    AGENT_REVISES = 1 << 8,     /* an edit bears on its plan, which it is to make again */
    AGENT_EARMARKS = 1 << 9,    /* what its action's recipe takes from the team */
    AGENT_LACKS = 1 << 10,      /* that recipe could not be carried out */
} AgentFlags;

/* Why an action ended. */
typedef enum Ending {
    ENDING_NONE,
    ENDING_COMPLETED,
    ENDING_GOAL_MET,
    ENDING_DISPLACED, /* by a more urgent goal */
    ENDING_REPICKED,
    ENDING_NOT_OPEN,    /* when its turn in the plan came */
    ENDING_FORESTALLED, /* another agent reserved its target, or announced it, first */
    ENDING_PRECONDITION,
    ENDING_TARGET_GONE,
    ENDING_TARGET_TURNED,
    ENDING_TARGET_HIDDEN,
    ENDING_TARGET_UNFIT,
    ENDING_TARGET_STRAYED,
    ENDING_UNREACHABLE,
    ENDING_STEP_FAILED,
    ENDING_TIMED_OUT,
    ENDING_EDITED,
    ENDING_NOT_MADE, /* its target, by the time that its turn had come */
    ENDING_LACKING,  /* its recipe's ingredients, or room for what it makes */
    ENDING_PUT_OFF,  /* while it queued, for a later step or a free target */
    ENDING_TURNED_AWAY,
} Ending;

/* How the present action is going, and how the one before went. */
typedef struct Effort {
    /* Ticks. */
    uint32_t began;
    uint32_t picked;
    uint32_t hidden_since; /* while AGENT_TARGET_HIDDEN is set */

    uint16_t stance;   /* towards its target when it took it; see agent_read_stance */
    uint16_t failures; /* in a row */
    uint16_t ended;    /* the action before */
    uint16_t ending;   /* Ending */
} Effort;

typedef struct AgentState {
    uint32_t work;      /* of its last planning round, as the estimate of its next */
    float cost;         /* of its plan */
    uint16_t has_begun; /* since the brain was last started */
    uint16_t goal;
    uint16_t length;
    uint16_t step;
    uint16_t phase; /* Phase */
    uint16_t flags; /* AgentFlags */
} AgentState;

/* A place in a line, and the action that it is for. */
typedef struct Errand {
    MusterTarget awaited; /* or nothing */
    uint32_t action;
} Errand;

/* What an agent has learnt of an action whose target was not made. */
typedef struct Doubt {
    uint32_t until; /* the first tick on which a plan may count on it again */
    uint32_t count;
} Doubt;

/* One brain's own columns in one table. */
typedef struct GoapColumns {
    const BrainColumns *host;
    const GoapBrain *brain;
    AgentState *states;
    Effort *efforts;
    uint16_t *plans; /* `plan_capacity` actions for each row */
    uint32_t plan_capacity;
    uint32_t *ready_ticks; /* by row, then by action: from when it may be planned again */
    float *carries; /* likewise, what rounding has left of a cooldown; NULL if none has one */

    /* Each of these is NULL unless the brain needs it. */
    MusterVec2 *stops; /* beside `plans`: where the plan has chosen a step's target, or else -1 */
    Errand *errands;
    Doubt *doubts;     /* by row, then by action */
    Horizon *horizons; /* by row, then by goal */
} GoapColumns;

/* An agent, for the length of one callback. */
typedef struct Agent {
    Rows self; /* one entity, with no target */
    World *world;
    Found found;
    MusterEntity entity;
    AgentState *state;
    Effort *effort;
    const GoapBrain *brain;
    const GoapColumns *columns;
    uint16_t *plan;
    MusterVec2 *stops; /* or NULL */
    Runner *runner;
    MusterTarget *target;
} Agent;

/* `self` is one entity, and its row must outlive the agent. */
Agent agent_open(const GoapColumns *columns, Rows self);

/* The same for one of the agents that a callback is given. */
Agent agent_of(const MusterAgents *agents, uint32_t index);

/* NULL while it is idle. */
const Action *agent_get_action(const Agent *agent);

/* The action at a step of its plan, or NULL past the end. */
static inline const Action *agent_get_step(const Agent *agent, uint32_t step)
{
    return step < MIN(agent->state->length, agent->columns->plan_capacity) &&
                   agent->plan[step] < agent->brain->actions.count
               ? &list_items(Action, agent->brain->actions)[agent->plan[step]]
               : NULL;
}

/* NULL unless an action queues. */
static inline Errand *agent_errand(const Agent *agent)
{
    return agent->columns->errands ? &agent->columns->errands[agent->found.row] : NULL;
}

/* For an action that has makers. */
static inline Doubt *agent_doubt(const Agent *agent, uint32_t action)
{
    return &agent->columns->doubts[(size_t)agent->found.row * agent->brain->actions.count + action];
}

/* The point to which a plan measures travel. For nothing it is where the agent stands. */
MusterVec2 agent_locate(const Agent *agent, MusterTarget target);

static inline Ticket agent_get_ticket(const Agent *agent, MusterTarget target)
{
    return (Ticket){target, agent->entity, agent->columns->host->runners[0]->number};
}

static inline uint32_t *agent_ready_tick(const Agent *agent, uint32_t action)
{
    return &agent->columns
                ->ready_ticks[(size_t)agent->found.row * agent->brain->actions.count + action];
}

/* NULL unless the action's target is just a sensor. */
static inline const Sensor *agent_get_sensor(const Agent *agent, const Action *action)
{
    return action->target_sensor == MUSTER_NONE
               ? NULL
               : &agent->found.table->archetype->sensors[action->target_sensor];
}

/* A number that changes when its target turns into its enemy, its ally or neither. */
uint16_t agent_read_stance(const Agent *agent);

/* One of its formulas, with `target` as given. */
float agent_evaluate(const Agent *agent, const MusterFormula *formula, MusterTarget target);

/* Whole, within the fact's bounds, and zero for a fact without a formula. */
int32_t agent_read_fact(const Agent *agent, uint32_t fact);

/* Takes up the action at the plan's present step, with this target. */
void agent_claim(const Agent *agent, MusterTarget target);

/* Ends its action's steps and reservation, and begins to wait for the next one's target. */
void agent_await(const Agent *agent);

/* Gives up its plan and whatever it reserved, and asks for a new plan. */
void agent_drop_plan(const Agent *agent);

void agent_emit(const Agent *agent, MusterEventKind kind, const char *name, float value);
