/* Listens to the speaker through OpenAL Soft's driver that writes a file. */
#include "runtime/view/studio.h"
#include "view/sound.h"

#include <sndfile.h>

enum {
    RATE = 22050,
    PATIENCE_SECONDS = 120
};

typedef struct Loudness {
    double left;
    double right;
    int64_t frames; /* that are not silent */
} Loudness;

static char *recording;

static void write_tone(const Studio *studio, const char *asset, int frames)
{
    g_autofree char *file = g_build_filename(studio->folder, "assets", asset, NULL);
    SF_INFO info = {.samplerate = RATE, .channels = 1, .format = SF_FORMAT_WAV | SF_FORMAT_FLOAT};
    SNDFILE *tone = sf_open(file, SFM_WRITE, &info);

    for (int frame = 0; frame < frames; frame++)
        sf_write_float(tone, &(float){frame % 50 < 25 ? 0.5f : -0.5f}, 1);
    sf_close(tone);
}

/* The file is still growing, so its header says nothing yet. It is stereo, of 16 bits. */
static Loudness listen(void)
{
    enum {
        HEADER_SAMPLES = 128,
        AUDIBLE = 100
    };
    g_autofree int16_t *samples = NULL;
    Loudness loudness = {0};
    gsize size = 0;

    g_file_get_contents(recording, (char **)&samples, &size, NULL);
    for (gsize index = HEADER_SAMPLES; index + 1 < size / sizeof *samples; index += 2) {
        loudness.left += ABS(samples[index]);
        loudness.right += ABS(samples[index + 1]);
        loudness.frames += ABS(samples[index]) + ABS(samples[index + 1]) > AUDIBLE;
    }
    return loudness;
}

static Loudness wait_for(Speaker *speaker, int64_t frames)
{
    int64_t end = g_get_monotonic_time() + PATIENCE_SECONDS * G_TIME_SPAN_SECOND;

    while (listen().frames < frames) {
        g_assert_cmpint(g_get_monotonic_time(), <, end);
        speaker_advance(speaker, 1);
        g_usleep(10000);
    }
    return listen();
}

static void test_panning(void)
{
    g_autoptr(Studio) studio = studio_new(8, 8);
    Speaker *speaker = speaker_new();
    Loudness heard;

    write_tone(studio, "beep.wav", RATE / 10);
    studio_write(studio, "assets/broken.ogg", "no sound");
    speaker_set_volumes(speaker, 1, 1);
    speaker_play(speaker, studio->source, "missing.ogg", 1, 1);
    speaker_play(speaker, studio->source, "broken.ogg", 1, 1);
    speaker_play(speaker, studio->source, "beep.wav", 1, -1);

    heard = wait_for(speaker, RATE / 20);
    g_assert_cmpfloat(heard.left, >, 2 * heard.right);
    speaker_free(speaker);
}

/* The piece is shorter than a buffer, so twelve lengths of it have gone round the queue. */
static void test_music(void)
{
    g_autoptr(Studio) studio = studio_new(8, 8);
    Speaker *speaker = speaker_new();
    Loudness heard;

    write_tone(studio, "tune.wav", RATE / 40);
    speaker_set_volumes(speaker, 0, 1);
    speaker_set_music(speaker, studio->source, "tune.wav");

    heard = wait_for(speaker, 12 * RATE / 40);
    g_assert_cmpfloat_with_epsilon(heard.left / heard.right, 1, 0.05);
    speaker_free(speaker);
}

int main(int argc, char **argv)
{
    g_autofree char *folder = g_dir_make_tmp("muster-sound-XXXXXX", NULL);
    g_autofree char *settings = g_build_filename(folder, "alsoft.conf", NULL);
    g_autofree char *file = g_build_filename(folder, "heard.wav", NULL);
    g_autofree char *text = g_strdup_printf("drivers=wave\nchannels=stereo\nsample-type=int16\n"
                                            "frequency=%d\n[wave]\nfile=%s\n",
                                            RATE, file);
    int status = 0;

    recording = file;
    g_file_set_contents(settings, text, -1, NULL);
    g_setenv("ALSOFT_CONF", settings, TRUE);
    g_unsetenv("ALSOFT_DRIVERS");

    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sound/a-sound-on-the-left-is-heard-there", test_panning);
    g_test_add_func("/sound/music-repeats", test_music);
    status = g_test_run();

    remove(file);
    remove(settings);
    remove(folder);
    return status;
}
