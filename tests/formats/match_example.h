/* One short match, kept as a replay and as a game that was saved at its end. */
#pragma once

#include <muster/match.h>

#define EXAMPLE_TICKS 60
#define EXAMPLE_REPLAY "match.replay"

/* What the match looked like when it was saved, as example_describe gave it. */
#define EXAMPLE_STATE "state.json"

/* The tick, the counts, and each entity's place, activity and stats. */
MusterValue *example_describe(MusterMatch *match);

/* Plays the match with this release, and writes its three files. */
void example_write(const char *folder);
