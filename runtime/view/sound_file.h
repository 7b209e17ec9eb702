/* A sound file in memory, decoded piece by piece by libsndfile. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct SoundFile SoundFile;

/* NULL unless the bytes are a sound. */
SoundFile *sound_file_open(GBytes *bytes);
void sound_file_free(SoundFile *file);

/* One or two. A file that has more is mixed down as it is read. */
int sound_file_get_channels(const SoundFile *file);
int sound_file_get_rate(const SoundFile *file);
int64_t sound_file_count_frames(const SoundFile *file);

/* Returns how many frames it has read, each a sample for every channel. */
int64_t sound_file_read(SoundFile *file, int16_t *samples, int64_t frames);
void sound_file_rewind(SoundFile *file);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SoundFile, sound_file_free)
