/* A match on the small project in camp/, at 10 ticks a second and with 100 gold.
 *
 * The keep (3 x 3) is at 16.5, 16.5. Ore is at 9.5, 15.5 and at 9.5, 17.5. The cells 22-23, 10-11
 * are solid. Nothing has a brain, so nothing moves. */
#pragma once

#include <muster/match.h>

typedef struct Camp {
    MusterRegistry *registry;
    MusterSource *source;
    MusterContent *content;
    MusterMatch *match;
} Camp;

/* `changes` is NULL, or PATH=VALUE assignments, one a line. */
Camp *camp_open(const char *changes);
Camp *camp_open_with_bot(const char *changes);
void camp_free(Camp *camp);

void camp_edit(Camp *camp, const char *changes);
void camp_run(Camp *camp, uint32_t ticks);

/* Sends the command and runs a tick. Returns the text of its refusal, or NULL. */
const char *camp_command(Camp *camp, MusterCommand command);
const char *camp_build(Camp *camp, const char *archetype, float x, float y);

float camp_value(Camp *camp, const char *formula);
MusterEntity camp_named(Camp *camp, const char *name);

/* The last entity of an archetype, which must exist. */
MusterFrameEntity camp_find(Camp *camp, const char *archetype);
float camp_value_of(Camp *camp, const char *archetype, const char *formula);

void camp_kill(Camp *camp, const char *archetype);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Camp, camp_free)
