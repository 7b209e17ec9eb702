#include "view/sound_file.h"

#include <sndfile.h>
#include <string.h>

struct SoundFile {
    GBytes *bytes;
    sf_count_t position;
    SF_INFO info;
    SNDFILE *decoder;
};

static sf_count_t get_length(void *data)
{
    return (sf_count_t)g_bytes_get_size(((SoundFile *)data)->bytes);
}

static sf_count_t get_position(void *data)
{
    return ((SoundFile *)data)->position;
}

static sf_count_t seek(sf_count_t offset, int whence, void *data)
{
    SoundFile *file = data;
    sf_count_t length = get_length(data);
    sf_count_t origin = whence == SEEK_CUR ? file->position : whence == SEEK_END ? length : 0;

    file->position = origin + CLAMP(offset, -origin, length - origin);
    return file->position;
}

static sf_count_t read_bytes(void *buffer, sf_count_t count, void *data)
{
    SoundFile *file = data;
    const char *bytes = g_bytes_get_data(file->bytes, NULL);

    count = MIN(count, get_length(data) - file->position);
    if (count > 0)
        memcpy(buffer, bytes + file->position, (size_t)count);
    file->position += count;
    return count;
}

SoundFile *sound_file_open(GBytes *bytes)
{
    SF_VIRTUAL_IO access = {
        .get_filelen = get_length, .seek = seek, .read = read_bytes, .tell = get_position};
    g_autoptr(SoundFile) file = g_new0(SoundFile, 1);

    file->bytes = g_bytes_ref(bytes);
    file->decoder = sf_open_virtual(&access, SFM_READ, &file->info, file);
    if (!file->decoder || file->info.channels > 2)
        return NULL;

    return g_steal_pointer(&file);
}

void sound_file_free(SoundFile *file)
{
    g_clear_pointer(&file->decoder, sf_close);
    g_bytes_unref(file->bytes);
    g_free(file);
}

int sound_file_get_channels(const SoundFile *file)
{
    return file->info.channels;
}

int sound_file_get_rate(const SoundFile *file)
{
    return file->info.samplerate;
}

int64_t sound_file_count_frames(const SoundFile *file)
{
    return file->info.frames;
}

/* libsndfile does not scale a file of floats to integers, so every file is read as floats. */
int64_t sound_file_read(SoundFile *file, int16_t *samples, int64_t frames)
{
    g_autofree float *levels = g_new(float, (size_t)(frames * file->info.channels));
    int64_t read = sf_readf_float(file->decoder, levels, frames);

    for (int64_t index = 0; index < read * file->info.channels; index++)
        samples[index] = (int16_t)(CLAMP(levels[index], -1, 1) * INT16_MAX);
    return read;
}

void sound_file_rewind(SoundFile *file)
{
    sf_seek(file->decoder, 0, SEEK_SET);
}
