/* Utility brains: every option is scored, and the one with the highest positive score runs. */
#pragma once

#include "../core.h"

/* The first runner takes an option's steps. This one waits for the target of a better option. */
enum {
    PLACE_RUNNER = 1
};

/* An input, and the share of the score that each of its values leaves. */
typedef struct Consideration {
    const MusterFormula *input;
    float from;
    float to;
    MusterList curve; /* of MusterVec2, by x once linked */

    /* Linked. */
    const char *path;
    const char *input_path;
} Consideration;

/* Its index is also its activity. */
typedef struct Option {
    const MusterFormula *score;
    MusterList considerations; /* of Consideration */
    const MusterFormula *target;
    bool reserves;
    bool queues;
    const MusterFormula *inertia;
    const MusterFormula *cooldown;
    bool runs_through;
    MusterList steps;
    const char *label;

    /* Linked. */
    const char *path;
    const char *score_path;
    uint32_t list;
    uint32_t place_list; /* that keeps its place in a line on PLACE_RUNNER, or zero */
    uint32_t notes;      /* the index of its Notes in a Mind, or MUSTER_NONE if it needs none */
} Option;

/* Idling is the activity after the options. */
typedef struct Utility {
    MusterList options; /* of Option */
    MusterList idle;
    float think_every;
    float look_every;
    float retry_after;

    /* Linked. */
    const char *idle_path;
    uint32_t idle_list;
    uint32_t notes_count;
    bool keeps_places; /* an option has a `place_list` */
} Utility;

/* What an agent remembers of an option that has a cooldown or a target. */
typedef struct Notes {
    uint32_t ready;         /* the first tick on which it may begin again */
    float owed;             /* in ticks, what rounding has left of its cooldowns */
    MusterTarget candidate; /* the best, when the agent last looked */
    uint32_t was_taken;     /* others had reserved it then, and all the rest */
} Notes;

/* An agent's memory. An activity is stored as 1 + its number, or 0 before the first. */
typedef struct Mind {
    uint16_t activity;
    uint16_t before; /* the option that had inertia when this one was chosen */
    uint32_t since;  /* the tick of that */
    MusterTarget target;
    float score;         /* of the present option, without inertia */
    uint8_t has_passed;  /* its steps have been through */
    uint8_t is_between;  /* they have ended, and must be started again if it is to go on */
    uint16_t has_looked; /* for candidates, since it last lost one */
    Notes notes[];
} Mind;

static inline const Option *utility_get_option(const Utility *brain, uint32_t index)
{
    return &((const Option *)brain->options.items)[index];
}

static inline Mind *mind_of(const MusterAgents *agents, uint32_t row)
{
    return muster_agent_memory(agents, row);
}

/* The option that it is at, or MUSTER_NONE. */
static inline uint32_t mind_get_option(const Mind *mind, const Utility *brain)
{
    return mind->activity - 1u < brain->options.count ? mind->activity - 1u : MUSTER_NONE;
}

/* One agent, with what `target` means. Both must outlive the result. */
static inline MusterAgents agent_aiming(const MusterAgents *agents, const uint32_t *row,
                                        const MusterTarget *target)
{
    MusterAgents one = *agents;

    one.count = 1;
    one.rows = row;
    one.targets = target;
    return one;
}

/* scoring.c */

float consideration_respond(const Consideration *consideration, float input);

/* Without inertia. A score that is no number is zero. */
void option_score(const MusterAgents *agents, const Option *option, float *scores);

/* What the score of the option that an agent is at is multiplied by. */
void option_weigh_inertia(const MusterAgents *agents, const Option *option, float *factors);

MusterPursuit option_get_pursuit(const Utility *brain, uint32_t option);

/* The best of the option's targets, other than those that are `skipped`. */
MusterTarget option_pick(const MusterAgents *agents, uint32_t row, const Utility *brain,
                         uint32_t option, const MusterTarget *skipped, uint32_t skipped_count);

typedef enum Standing {
    STANDING_OPEN,
    STANDING_COOLING,
    STANDING_NO_TARGET,
    STANDING_TAKEN,           /* others have reserved all its targets */
    STANDING_OUTLIVES_TARGET, /* it is running, and keeps the score that it had */
} Standing;

bool target_is_there(const MusterAgents *agents, MusterTarget target);

/* For an option that has Notes. `target` gets the one with which it is scored. */
Standing option_find_standing(const MusterAgents *agents, uint32_t row, const Utility *brain,
                              uint32_t option, MusterTarget *target);

/* decide.c */

void utility_decide(const MusterAgents *agents, const void *settings);

/* explain.c */

void utility_explain(const MusterAgents *agent, const void *settings, MusterNode *node);

/* link.c */

void utility_link(MusterLinker *linker, void *settings);
bool utility_carry(const MusterAgents *agent, const void *settings,
                   const MusterBrainBefore *before);
