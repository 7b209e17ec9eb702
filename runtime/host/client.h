/* Runs a ruleset's client half, and serves its function table. */
#pragma once

#include "host/translation.h"

#include <muster/drawing.h>
#include <muster/hud_list.h>
#include <muster/match.h>

extern const MusterClientApi host_client;
extern const MusterSeatTable host_seat;

/* All that a client half has said in one turn. It is immutable once it is returned. */
typedef struct Presentation {
    MusterDrawing *marks;
    MusterHud *hud;
    GPtrArray *sounds;
    bool has_look;
    MusterVec2 look_at;
    char *music;   /* NULL for the map's own */
    char *summary; /* or NULL */
    float speed;
} Presentation;

void presentation_free(Presentation *presentation);

/* One seat's state. It belongs to the thread that has the match. */
typedef struct ClientHalf ClientHalf;

/* `memories` is NULL, or what client_half_dup_memories gave. */
ClientHalf *client_half_new(GVariant *memories);
void client_half_free(ClientHalf *half);

/* From now on its commands are dropped, for a seat that a bot has. */
void client_half_mute(ClientHalf *half);

/* Of type a{say}. */
GVariant *client_half_dup_memories(const ClientHalf *half);

/* Gives the inputs to the match's ruleset, and then has it present. Of `view`, the size, context,
 * settings and team are filled in here. A ruleset with no client half presents nothing. */
Presentation *client_half_run(ClientHalf *half, MusterMatch *match, const MusterClient *view,
                              const GArray *inputs, const Translation *translation);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Presentation, presentation_free)
