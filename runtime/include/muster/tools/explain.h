/* Why an entity does what it does, for debuggers. Nothing here changes a match's state, and an
 * entity that nobody inspects costs nothing. Every answer is immutable plain values, owns all that
 * it points to, and is translated.
 *
 * Ticks are numbered from zero. What begins on tick T is first seen when T + 1 ticks have run. */
#pragma once

#include <muster/drawing.h>
#include <muster/live.h>
#include <muster/tools/node.h>

MUSTER_BEGIN_DECLS

/* One of an agent's decisions. All zero means none. */
typedef struct MusterDecisionId {
    uint32_t tick;
    uint32_t number; /* among those of that tick, from 1 */
} MusterDecisionId;

/* One activity of an agent's life: an action of a plan, a state, an option or a branch. */
typedef struct MusterSpan {
    const char *path;
    const char *name;
    const char *goal;   /* the name of what it serves, or NULL */
    const char *target; /* or NULL */
    uint32_t depth;     /* of its brain, from 0 for the outermost */
    uint32_t branch;    /* it tells apart those of one depth that go on side by side */

    uint32_t began;
    uint32_t ended;      /* MUSTER_NONE while it goes on */
    MusterStatus status; /* RUNNING, SUCCEEDED, FAILED or ABORTED; NONE if its brain does not say */
    const char *why_it_began; /* either may be NULL */
    const char *why_it_ended;
    MusterDecisionId decision; /* that led to it */
} MusterSpan;

typedef struct MusterRecord {
    MusterEntity entity;

    /* The ticks that it covers. With a timeline those are all of its ticks, also after a rewind. */
    uint32_t first_tick;
    uint32_t last_tick;

    /* In the order of their beginning. Those of one depth and branch never overlap. */
    const MusterSpan *spans;
    uint32_t span_count;

    bool is_pending; /* earlier ticks are still being replayed */
} MusterRecord;

/* What is asked about an entity, beyond how things stand. */
typedef struct MusterInquiry {
    MusterEntity entity;
    MusterDecisionId decision; /* none for the latest of each brain */
    bool wants_prospect;       /* which costs a snapshot and a tick */
} MusterInquiry;

/* An entity at one moment. The children of each tree's root are what is shown. */
typedef struct MusterExplanation {
    uint32_t tick; /* how many have run */
    MusterEntity entity;
    const char *name; /* that the map gave it, or else as in "wolf#12" */
    const char *archetype;
    const char *team; /* or NULL */

    /* The activity of the innermost brain that is at one. They are NULL if none is. */
    const char *doing;
    const char *path;
    const char *target;
    uint32_t since; /* the tick on which that began, or on which the last one ended */

    /* Remarks, the brain with its steps and inner brains, and the sensors, vars and stats. At a
     * tick since which the project has been edited, this and the prospect have the edits. */
    const MusterNode *now;

    /* A MUSTER_NODE_BRAIN for each decision, as it was made, outermost first. NULL if none is
     * known. `decided` is the last of them. */
    const MusterNode *decision;
    MusterDecisionId decided;

    /* The same for what its brains really decide on the next tick, in a copy of the match in which
     * it has given up its plan. NULL unless it was wanted. */
    const MusterNode *prospect;

    /* The past is still being replayed, so a later answer may know more. */
    bool is_pending;
} MusterExplanation;

/* The living entity of a name as in MusterExplanation, of a placement's id, or of an archetype that
 * has never had two at once. Otherwise none. */
MusterEntity muster_match_find_living(const MusterMatch *match, const char *name);

/* At most so many such names: of the living of an archetype, or with NULL of the placements. */
GStrv muster_match_list_names(const MusterMatch *match, const char *archetype, uint32_t most);

/* From now on, keeps this entity's record and latest decisions in place of any other's. None stops
 * it. */
void muster_match_inspect(MusterMatch *match, MusterEntity entity);

/* NULL if the entity is not there. Only the inspected one has decisions. */
MusterExplanation *muster_match_answer(MusterMatch *match, const MusterInquiry *inquiry);
void muster_explanation_free(MusterExplanation *explanation);

static inline MusterExplanation *muster_match_explain(MusterMatch *match, MusterEntity entity)
{
    return muster_match_answer(match, &(MusterInquiry){entity});
}

/* Of the inspected entity, dead or alive. NULL if there is none. */
MusterRecord *muster_match_dup_record(const MusterMatch *match);
void muster_record_free(MusterRecord *record);

/* What the agents that run one brain are at, wherever that brain is nested. */
typedef struct MusterCensus {
    const char *brain;

    /* A child for each activity and each goal that has agents, with its path and their number. */
    const MusterNode *counts;

    /* How things stand in that brain for the agent that began an activity last, or NULL. */
    const MusterNode *latest;
} MusterCensus;

MusterCensus *muster_match_take_census(MusterMatch *match, const char *brain);
void muster_census_free(MusterCensus *census);

/* A standing question to a live match, in place of the one before. Its entity is inspected, and
 * with a timeline its whole life is replayed between the ticks, latest first. It is answered again
 * whenever the answer may have changed: at once while paused, and otherwise five times a second. */
void muster_live_inquire(MusterLive *live, const MusterInquiry *inquiry);

/* False if there is no answer since the last call. `explanation` is NULL if the entity is not there
 * at the present tick, and `record` if no entity is asked about. */
bool muster_live_take_answer(MusterLive *live, MusterExplanation **explanation,
                             MusterRecord **record);

/* The same for the census of a brain's id, or with NULL of none. */
void muster_live_want_census(MusterLive *live, const char *brain);
MusterCensus *muster_live_take_census(MusterLive *live);

typedef enum MusterOverlay {
    /* Of one entity. */
    MUSTER_OVERLAY_STEERING = 1 << 0, /* forces, neighbour radii, feelers and predicted points */
    MUSTER_OVERLAY_SENSORS = 1 << 1,  /* radii, cones and rays */
    MUSTER_OVERLAY_PATH = 1 << 2,     /* with its target */
    /* Of all that is in view. */
    MUSTER_OVERLAY_MESSAGES = 1 << 3,
    MUSTER_OVERLAY_FLOW = 1 << 4,
    MUSTER_OVERLAY_ACTIVITY = 1 << 5, /* the action or state over each head */
} MusterOverlay;

/* Adds the marks of the MusterOverlay flags. The view is the part of the map from `low` to `high`.
 * `entity` may be none. */
void muster_match_draw_overlays(MusterMatch *match, uint32_t overlays, MusterEntity entity,
                                MusterVec2 low, MusterVec2 high, MusterDrawing *drawing);

typedef struct MusterTiming {
    const char *name; /* a stage's, translated, or a plugin's id; it is never freed */
    bool is_plugin;   /* its time, summed over the threads, is also part of some stages' */
    double milliseconds;
} MusterTiming;

/* The MusterTiming of each stage and plugin, as a mean over the ticks since the last call. The
 * first call starts the timing, and gives none. */
GArray *muster_match_take_timings(MusterMatch *match);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MusterExplanation, muster_explanation_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MusterRecord, muster_record_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MusterCensus, muster_census_free)

MUSTER_END_DECLS
