/* One look of a query: it gathers the candidates, filters them, scores them and chooses. Matches
 * and explanations both go through here. */
#pragma once

#include "sense/sensors.h"

/* Why a candidate is left out. */
typedef enum Fault {
    FAULT_NONE,
    FAULT_NO_ROOM,
    FAULT_CUT_OFF,
    FAULT_RESERVED,
    FAULT_HIDDEN,
    FAULT_CONDITION,
    FAULT_FILTER, /* this plus the index of a named filter */
} Fault;

typedef struct Candidate {
    MusterTarget target;
    MusterVec2 place;
    float distance;
    float score;    /* with the inertia of the present choice */
    uint32_t fault; /* Fault */
    bool is_shunned;
} Candidate;

/* What one score made of one candidate. */
typedef struct ScoreTerm {
    float value;
    float from;
    float to;
    float height; /* of the curve */
    float weight;
} ScoreTerm;

enum {
    MOST_SHUNNED = 4
};

/* What an entity remembers of one query between its looks. */
typedef struct QueryMemory {
    MusterTarget present; /* its last choice */
    uint32_t draws;       /* how many choices it has lost; its luck changes with each */

    /* The latest targets at which it has failed, and the ticks until which they come last. */
    MusterTarget shunned[MOST_SHUNNED];
    uint32_t shunned_until[MOST_SHUNNED];

    /* It has found no way to an entity. Until this tick it passes over all that it cannot come
     * within the range of. */
    uint32_t wary_until;
    float range;
} QueryMemory;

typedef struct Survey {
    Rows self; /* one entity, with no target */
    const Sensor *sensor;
    QueryMemory memory; /* as this look leaves it */
    MusterVec2 centre;
    float radius;

    GArray *candidates; /* of Candidate */
    GArray *passed;     /* of uint32_t: those of them that have no fault */
    bool is_cut_short;  /* there were more than it takes */
    uint32_t present;   /* the last choice if it has passed again, or MUSTER_NONE */
    float bonus;        /* its inertia */

    /* The choice, and then the next best. */
    uint32_t ranked[MUSTER_SENSOR_MAX_KEPT];
    uint32_t ranked_count;

    GArray *terms; /* of ScoreTerm, by score and then as in `passed`; NULL unless it is wanted */
    struct SurveyDesk *desk;
} Survey;

/* Gives a world working memory for its queries. */
void surveys_attach(World *world);

/* It changes nothing, and the lists last until survey_end. `terms` may be NULL. */
void survey_begin(Survey *survey, const Rows *self, const Sensor *sensor, GArray *terms);
void survey_end(Survey *survey);

static inline Candidate *survey_get(const Survey *survey, uint32_t index)
{
    return &g_array_index(survey->candidates, Candidate, index);
}

/* The order of the ranking. */
bool candidate_is_better(const Candidate *a, const Candidate *b);

/* For a source of points. */
void survey_set_centre(const MusterSourceCall *call, MusterVec2 centre);
bool survey_offer(const MusterSourceCall *call, MusterVec2 point);
