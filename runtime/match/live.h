/* What the two halves of a live match share: its thread, in live.c, and its debugging, in
 * live_debug.c. */
#pragma once

#include "match/breakpoints.h"
#include "match/timeline.h"

#include <pthread.h>

struct MusterLive {
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t wake;

    /* Under the lock. */
    GQueue requests;
    MusterContent *next_content;
    MusterFrame *frame; /* not yet taken */
    bool is_paused;
    bool is_closing;
    uint32_t steps;
    double speed;
    gint64 ticked_at;     /* when the newest frame was made */
    gint64 tick_interval; /* from then to the next; zero if none follows */

    /* Under the lock too. The timeline's are as of the newest frame. */
    uint32_t sought_tick; /* or MUSTER_NONE */
    uint32_t first_tick;
    uint32_t last_tick;
    GArray *moments;
    char *hit; /* the sentence of a breakpoint */
    MusterEntity hit_by;

    /* The owner's own. Each seek puts the seats' inputs back to what they were then. */
    uint32_t seek_count;

    /* The thread's own. */
    MusterMatch *match;
    MusterContent *latest_content; /* which a match in its past does not have yet */
    GArray *events;                /* since the last frame was made */
    gint64 published_at;
    gint64 next_tick_at;
    Timeline *timeline;       /* or NULL */
    Breakpoints *breakpoints; /* or NULL */
};

/* On the thread: makes a frame. `tick_interval` is zero unless another tick follows. */
void live_publish(MusterLive *live, gint64 tick_interval);

/* On the thread, after a tick. Returns whether a breakpoint has paused the match. */
bool live_check_breakpoints(MusterLive *live);
