/* What is known of the inspected agent's life: the notes of one unbroken stretch of ticks, and some
 * of its decisions. The match extends it forwards, and a recall backwards. */
#pragma once

#include "inspect/watch.h"

typedef struct History {
    Watch *watch; /* it holds the notes */

    /* The stretch is the ticks from `from` up to, and without, `until`. */
    uint32_t from;
    uint32_t until;
    GArray *opening; /* as Watch.seen at `from`; NULL if that is not known */
    bool is_whole;   /* the agent was yet to appear at `from` */

    GArray *recalled; /* of Decision */
    uint32_t edition; /* it changes when a future is dropped */
} History;

/* It starts at `tick`, which is the world's or, in a match that is rewound, a later one. */
History *history_new(World *world, MusterEntity entity, uint32_t tick);
void history_free(History *history);

/* Before a new tick or edit. It forgets whatever came after the world's tick. */
void history_go_on(History *history, World *world);

/* Takes the notes of the stretch that ends where the history starts. */
void history_prepend(History *history, Watch *earlier, uint32_t from, GArray *opening);

/* `tree` is NULL if the decision cannot be had. */
void history_add_recalled(History *history, MusterDecisionId id, MusterNode *tree);

/* NULL unless it is at hand. */
const Decision *history_get_decision(const History *history, MusterDecisionId id);

guint history_count_notes_before(const History *history, uint32_t tick);

/* The last note of this kind before a tick, of one brain or with NULL of any. An end may also be a
 * NOTE_STOP, and nothing else is found beyond one. NULL if there is none. */
const Note *history_find_last(const History *history, NoteKind kind, const char *brain,
                              uint32_t tick);

/* The same for the last beginning of the activity at a path. */
const Note *history_find_beginning(const History *history, const char *brain, const char *path,
                                   uint32_t tick);

/* A decision that is shown, and the one before it of the same brain. */
typedef struct Showing {
    MusterDecisionId id;
    MusterDecisionId before;
} Showing;

/* A new array of the Showing that answer an inquiry at the world's tick, outermost first. */
GArray *history_list_shown(const History *history, const World *world, MusterDecisionId asked);

MusterRecord *history_dup_record(const History *history);
