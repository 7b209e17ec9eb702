/* What an entity's queries make of their candidates, for debuggers and previews. */
#pragma once

#include <muster/drawing.h>
#include <muster/match.h>
#include <muster/tools/node.h>

MUSTER_BEGIN_DECLS

/* Which query and which candidate somebody wants to know about. All zero is none in particular. */
typedef struct MusterQueryFocus {
    const char *sensor; /* its name, or NULL for all that the entity has */

    /* The candidate nearest to this, if there is one within MUSTER_CANDIDATE_REACH. */
    bool has_point;
    MusterVec2 point;

    bool lists_all; /* every candidate, and not only the best */
} MusterQueryFocus;

/* In tiles. */
#define MUSTER_CANDIDATE_REACH 0.75f

typedef struct MusterQueryAnswer {
    MusterNode *root;     /* a child for each query */
    MusterNode *picked;   /* a group for each query that has a candidate at the point */
    MusterDrawing *marks; /* the candidates */
    GArray *places;       /* of MusterVec2: where those lie */

    /* The corners of a box round the asker and all that its queries reach. */
    MusterVec2 low;
    MusterVec2 high;
} MusterQueryAnswer;

/* The names of the entity's sensors that are queries. */
GStrv muster_match_list_queries(const MusterMatch *match, MusterEntity entity);

/* The name of the query whose choice the entity's present steps are about, or NULL. */
const char *muster_match_find_query_in_use(const MusterMatch *match, MusterEntity entity);

/* Runs the entity's queries as the match would now, and changes nothing. With a `marker`, that
 * point stands in for every var and sensor that is nothing. */
MusterQueryAnswer *muster_match_explain_queries(MusterMatch *match, MusterEntity entity,
                                                const MusterQueryFocus *focus,
                                                const MusterVec2 *marker);
void muster_query_answer_free(MusterQueryAnswer *answer);

/* The ids of the archetypes that have the query which is written at `path`, or with NULL any. */
GStrv muster_content_list_askers(const MusterContent *content, const char *path);

/* These are for a match that serves only as a preview. They move an entity, add one, and have one
 * sense afresh, with the fields renewed and no delay, all at once and with no tick. `team` may be
 * NULL. */
void muster_match_pose(MusterMatch *match, MusterEntity entity, MusterVec2 at);
MusterEntity muster_match_pose_new(MusterMatch *match, const char *archetype, const char *team,
                                   MusterVec2 at);
void muster_match_look_afresh(MusterMatch *match, MusterEntity entity);

/* The colours of the candidates that pass, by their scores, and of those that do not. */
#define MUSTER_QUERY_WORST_COLOUR 0x3b52c4ffu
#define MUSTER_QUERY_MIDDLE_COLOUR 0x21b08cffu
#define MUSTER_QUERY_BEST_COLOUR 0xfde725ffu
#define MUSTER_QUERY_FAILED_COLOUR 0xff5c5cffu
#define MUSTER_QUERY_RESERVED_COLOUR 0xdc8addffu
#define MUSTER_QUERY_UNFIT_COLOUR 0xb8b8b8ffu

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MusterQueryAnswer, muster_query_answer_free)

MUSTER_END_DECLS
