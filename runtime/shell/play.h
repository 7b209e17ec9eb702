/* One match as a person plays it: its thread, its latest frame, their controls, and the ruleset's
 * client half. The client half is asked one question at a time, and input waits for the next. */
#pragma once

#include "host/client.h"
#include "shell/bindings.h"
#include "shell/saves.h"

#include <muster/shell.h>

typedef struct Play {
    MusterLive *live;
    MusterFrame *frame;
    bool is_starting; /* and the frame is blank meanwhile */
    const Keys *keys;
    Bindings *bindings;
    bool is_watched; /* bots have the people's seats */

    ClientHalf *half;
    GAsyncQueue *answers; /* of Presentation */
    GArray *inputs;       /* MusterInput, not yet given to the client half */
    MusterViewpoint viewpoint;
    double asked_at;
    bool is_waiting;
    bool is_stale; /* something has happened that the last question did not know of */
} Play;

/* Takes over a match from match_prepare, which has been restored if `saved` has a snapshot. `saved`
 * may be NULL, and the keys must outlive it. The match starts paused. */
Play *play_new(MusterMatch *match, const SavedGame *saved, bool is_watched, const Keys *keys,
               GError **error);
void play_free(Play *play);

void play_handle(Play *play, const MusterInput *input);

/* Returns whether there is a new frame. */
bool play_take_frame(Play *play);

/* Sends the controls, and asks the client half again if it is time to. Returns its answer to the
 * question before, if that has come. */
Presentation *play_exchange(Play *play, const MusterViewpoint *viewpoint, double time,
                            Translation *translation);

/* Fills in all but the mode. It waits for the tick that is running, and fails if that never ends.
 */
bool play_save(Play *play, SavedGame *game, GError **error);

const MusterSource *play_get_source(const Play *play);
