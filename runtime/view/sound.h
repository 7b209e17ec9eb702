/* Plays a project's sounds and music through OpenAL. With no sound device it does nothing. */
#pragma once

#include <muster/source.h>

typedef struct Speaker Speaker;

Speaker *speaker_new(void);
void speaker_free(Speaker *speaker);

/* Each from 0 to 1. */
void speaker_set_volumes(Speaker *speaker, float sounds, float music);

/* `pan` runs from -1, on the left, to 1. An asset that cannot be read is silent. */
void speaker_play(Speaker *speaker, const MusterSource *source, const char *asset, float volume,
                  float pan);

/* Fades to another piece, which then repeats, or with "" to silence. */
void speaker_set_music(Speaker *speaker, const MusterSource *source, const char *asset);

/* Call it once a frame. */
void speaker_advance(Speaker *speaker, float seconds);
