/* A sound file in memory, decoded piece by piece by libsndfile. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct Recording Recording;

/* NULL unless the bytes are a sound in one or two channels. */
Recording *recording_open(GBytes *bytes);
void recording_free(Recording *recording);

int recording_get_channels(const Recording *recording);
int recording_get_rate(const Recording *recording);
int64_t recording_count_frames(const Recording *recording);

/* Returns how many frames it has read, each a sample for every channel. */
int64_t recording_read(Recording *recording, int16_t *samples, int64_t frames);
void recording_rewind(Recording *recording);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recording, recording_free)
