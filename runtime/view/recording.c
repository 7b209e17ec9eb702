#include "view/recording.h"

#include <sndfile.h>
#include <string.h>

struct Recording {
    GBytes *bytes;
    sf_count_t position;
    SF_INFO info;
    SNDFILE *file;
};

static sf_count_t get_length(void *data)
{
    return (sf_count_t)g_bytes_get_size(((Recording *)data)->bytes);
}

static sf_count_t get_position(void *data)
{
    return ((Recording *)data)->position;
}

static sf_count_t seek(sf_count_t offset, int whence, void *data)
{
    Recording *recording = data;
    sf_count_t length = get_length(data);
    sf_count_t origin = whence == SEEK_CUR ? recording->position : whence == SEEK_END ? length : 0;

    recording->position = origin + CLAMP(offset, -origin, length - origin);
    return recording->position;
}

static sf_count_t read_bytes(void *buffer, sf_count_t count, void *data)
{
    Recording *recording = data;
    const char *bytes = g_bytes_get_data(recording->bytes, NULL);

    count = MIN(count, get_length(data) - recording->position);
    if (count > 0)
        memcpy(buffer, bytes + recording->position, (size_t)count);
    recording->position += count;
    return count;
}

Recording *recording_open(GBytes *bytes)
{
    SF_VIRTUAL_IO access = {
        .get_filelen = get_length, .seek = seek, .read = read_bytes, .tell = get_position};
    g_autoptr(Recording) recording = g_new0(Recording, 1);

    recording->bytes = g_bytes_ref(bytes);
    recording->file = sf_open_virtual(&access, SFM_READ, &recording->info, recording);
    if (!recording->file || recording->info.channels > 2)
        return NULL;

    return g_steal_pointer(&recording);
}

void recording_free(Recording *recording)
{
    g_clear_pointer(&recording->file, sf_close);
    g_bytes_unref(recording->bytes);
    g_free(recording);
}

int recording_get_channels(const Recording *recording)
{
    return recording->info.channels;
}

int recording_get_rate(const Recording *recording)
{
    return recording->info.samplerate;
}

int64_t recording_count_frames(const Recording *recording)
{
    return recording->info.frames;
}

/* libsndfile does not scale a file of floats to integers, so every file is read as floats. */
int64_t recording_read(Recording *recording, int16_t *samples, int64_t frames)
{
    g_autofree float *levels = g_new(float, (size_t)(frames * recording->info.channels));
    int64_t read = sf_readf_float(recording->file, levels, frames);

    for (int64_t index = 0; index < read * recording->info.channels; index++)
        samples[index] = (int16_t)(CLAMP(levels[index], -1, 1) * INT16_MAX);
    return read;
}

void recording_rewind(Recording *recording)
{
    sf_seek(recording->file, 0, SEEK_SET);
}
