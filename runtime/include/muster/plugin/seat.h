/* More that a ruleset's client half can do for the person in its seat.
 *
 *     const MusterSeatTable *seats = host->get_table(MUSTER_SEAT_TABLE);
 */
#pragma once

#include <muster/plugin/client.h>

#define MUSTER_SEAT_TABLE "muster.seat"

#define MUSTER_INTENT_MAX_ACTIONS 16

/* What a brain has decided. Each text is a label, not yet translated, or without one a name, and
 * lasts for the callback. */
typedef struct MusterIntent {
    const char *state; /* NULL without a state machine */
    const char *goal;  /* NULL without a plan */

    /* The present action, and those that are to follow it. */
    const char *actions[MUSTER_INTENT_MAX_ACTIONS];
    uint32_t action_count;
    MusterTarget target; /* of the present one */

    uint64_t reserved[4];
} MusterIntent;

/* Its functions are for the callbacks of a client half. */
typedef struct MusterSeatTable {
    uint32_t size;

    /* How many times as fast as usual the match runs, from 1/16 to 64, until it is next set. It
     * multiplies any speed that the host has, and changes nothing that happens in the match. */
    void (*set_speed)(MusterClient *client, float speed);

    /* False for an entity that is dead, dormant or without a brain. */
    bool (*intent)(MusterClient *client, MusterEntity entity, MusterIntent *intent);
} MusterSeatTable;
