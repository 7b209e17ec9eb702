/* How a kind of brain says why.
 *
 *     const MusterExplanationTable *why = host->get_table(MUSTER_EXPLANATION_TABLE);
 *
 * An explanation is one tree of plain values. The Agent panel, the diagrams and `muster why` show
 * it, and find things in it by their setting paths. A kind adds to two such trees:
 *
 *   - How things stand. Its `explain` callback fills that in.
 *   - A decision, as it was made. After a callback in which the watched agent has begun an
 *     activity, the host keeps what `explain` then says. A kind whose reasons are gone by then
 *     fills in `decision` while it decides.
 *
 * The host adds stats, vars, sensors and stalls. It puts each running step, and each inner brain,
 * under the node whose path is the longest start of theirs, and prefers one that is RUNNING.
 *
 * Every function does nothing with a NULL node, and then gives NULL or zero. All of them may be
 * called on any thread, and none changes the match. */
#pragma once

#include <muster/plugin/authoring.h>
#include <muster/plugin/brain.h>

#define MUSTER_EXPLANATION_TABLE "muster.explanation"

typedef enum MusterStatus {
    MUSTER_STATUS_NONE,
    MUSTER_STATUS_RUNNING,     /* the present branch, state, option or step of a plan */
    MUSTER_STATUS_SUCCEEDED,   /* also a step of a plan that is done */
    MUSTER_STATUS_FAILED,      /* also a goal that has no plan */
    MUSTER_STATUS_ABORTED,     /* it was broken off */
    MUSTER_STATUS_NOT_REACHED, /* it has not been tried */
    MUSTER_STATUS_TO_COME,     /* a later step of a plan */
    MUSTER_STATUS_CHOSEN,      /* it has won against its rivals */
    MUSTER_STATUS_LEFT_OUT,    /* it is no candidate, as while it cools down */
    MUSTER_STATUS_HOLDS,       /* a condition that is true */
    MUSTER_STATUS_FIRED,       /* the transition or guard that really took effect */
    MUSTER_STATUS_CHANGED,     /* a value that differs from that of the decision before */
} MusterStatus;

typedef enum MusterNodeRole {
    MUSTER_NODE_ITEM,
    MUSTER_NODE_GROUP,  /* a heading. Its `text` may say what its children's numbers are. */
    MUSTER_NODE_TERM,   /* of a formula. Terms are folded away at first. */
    MUSTER_NODE_REMARK, /* its label is a whole sentence */
    MUSTER_NODE_BRAIN,  /* the host adds these two */
    MUSTER_NODE_STEP,
} MusterNodeRole;

/* What a node's number is. */
typedef enum MusterMeasure {
    MUSTER_MEASURE_NONE, /* it has no number */
    MUSTER_MEASURE_AMOUNT,
    MUSTER_MEASURE_TRUTH,
    MUSTER_MEASURE_SCORE, /* the highest among its siblings wins. It is shown as a bar. */
    MUSTER_MEASURE_SECONDS,
} MusterMeasure;

/* Texts are copied, and may be NULL. They are shown as they are, so words come from `say`. */
typedef struct MusterNodeInfo {
    const char *label;
    const char *path; /* of the setting that it is about */
    MusterStatus status;
    const char *reason; /* for that status, in one sentence */
    MusterMeasure measure;
    float number;
    const char *text; /* a value that is no number, such as a target */
    MusterNodeRole role;
    uint64_t reserved[2];
} MusterNodeInfo;

typedef struct MusterExplanationTable {
    uint32_t size;

    /* Adds a last child, and returns it. */
    MusterNode *(*add)(MusterNode *parent, const MusterNodeInfo *info);

    /* Adds a formula's terms as children, each with its value for that agent and target. Returns
     * the value of the whole. An empty formula adds nothing, and gives zero. */
    float (*add_terms)(MusterNode *parent, const MusterAgents *agents, uint32_t row,
                       MusterTarget target, const MusterFormula *formula);

    /* These give texts that last as long as the tree of `node`. `say` translates its format, by the
     * project's po/ folder or else by Muster's own texts, and fills it in. `quote` gives a formula
     * as it is written, and `name_target` gives NULL for nothing. */
    const char *(*say)(MusterNode *node, const char *format, ...)MUSTER_PRINTF(2);
    const char *(*quote)(MusterNode *node, const MusterFormula *formula);
    const char *(*name_target)(MusterNode *node, MusterTarget target);

    /* In `decide`, `proceed` and `stop`, as are all below. At most one agent of a match is watched,
     * and mostly none. This gives its row if it is among these agents, and otherwise MUSTER_NONE.
     * Ask once for a callback, and the others cost nothing. */
    uint32_t (*find_watched)(const MusterAgents *agents);

    /* Say why, in a clause with no capital or full stop, just before `begin` or `end`. The format
     * is translated as by `say`. It may quote a formula or name a target by way of `scratch`. They
     * do nothing for an unwatched agent. */
    void (*begins_because)(const MusterAgents *agents, uint32_t row, const char *format, ...)
        MUSTER_PRINTF(3);
    void (*ends_because)(const MusterAgents *agents, uint32_t row, const char *format, ...)
        MUSTER_PRINTF(3);

    /* A node that is never shown, for making texts. NULL for an unwatched agent. */
    MusterNode *(*scratch)(const MusterAgents *agents, uint32_t row);

    /* The node of the decision that this brain is making, to be filled in from the very values by
     * which it decides. It may be one to do nothing. NULL for an unwatched agent. */
    MusterNode *(*decision)(const MusterAgents *agents, uint32_t row);

    /* In any callback: as `say`, for a text that is no format. */
    const char *(*translate)(MusterNode *node, const char *text);

    /* For a kind with `branches`, after saying why. The first does nothing if the branch is at that
     * activity already, and the second if it is not. */
    void (*note_work)(const MusterAgents *agents, uint32_t row, uint32_t branch,
                      const MusterDoing *doing);
    void (*note_ending)(const MusterAgents *agents, uint32_t row, uint32_t branch,
                        uint32_t activity, MusterStatus status);
} MusterExplanationTable;
