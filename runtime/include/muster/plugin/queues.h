/* Waiting for a target that others have reserved, in any kind of brain.
 *
 *     const MusterQueueTable *queues = host->get_table(MUSTER_QUEUE_TABLE);
 *
 * A runner that starts a list with MUSTER_STEPS_QUEUE joins the line for its target, and leaves it
 * when it is halted or given another list. To do other things meanwhile, queue on a spare runner
 * with MUSTER_STEPS_HOLD. What one runner of an agent holds is free to its others. */
#pragma once

#include <muster/plugin/brain.h>

#define MUSTER_QUEUE_TABLE "muster.queue"

typedef struct MusterQueueTable {
    uint32_t size;

    /* Any callback of a match, as are the next three. How many agents can have the target at once.
     */
    uint32_t (*capacity)(const MusterAgents *agents, MusterTarget target);

    /* How many must be done with the target before the agent can have it. Zero if it is free. */
    uint32_t (*count_ahead)(const MusterAgents *agents, uint32_t row, MusterTarget target);

    /* The target that the runner is in line for and does not have yet, or nothing. */
    MusterTarget (*awaited)(const MusterAgents *agents, uint32_t row, uint32_t runner);

    /* As `pick` in MusterBrainTable. If all are reserved, it gives the one with the shortest line.
     */
    MusterTarget (*pick)(const MusterAgents *agents, uint32_t row, const MusterPursuit *pursuit,
                         MusterRater rate, void *data);

    /* In `decide` and `proceed`, for a runner that waits. While it is away it keeps its place, and
     * those behind may pass. */
    void (*set_away)(const MusterAgents *agents, uint32_t row, uint32_t runner, bool is_away);
} MusterQueueTable;
