#include "cli/progress.h"

#include <glib-unix.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#define REDRAW_MICROSECONDS 250000
#define ERASE_LINE "\r\033[K"

static GCancellable *interruption;
static atomic_uint patience = G_MAXUINT;
static atomic_bool is_noticed;
static int64_t next_redraw;
static bool is_shown;

static gboolean end_unless_noticed(void *unused)
{
    if (!atomic_load(&is_noticed))
        _exit(PROGRESS_INTERRUPTED_STATUS);
    return G_SOURCE_REMOVE;
}

static gboolean on_signal(void *context)
{
    if (g_cancellable_is_cancelled(interruption))
        _exit(PROGRESS_INTERRUPTED_STATUS);

    g_cancellable_cancel(interruption);
    if (atomic_load(&patience) != G_MAXUINT) {
        g_autoptr(GSource) timer = g_timeout_source_new(1000 * atomic_load(&patience));

        g_source_set_callback(timer, end_unless_noticed, NULL, NULL);
        g_source_attach(timer, context);
    }
    return G_SOURCE_CONTINUE;
}

/* A command has no main loop of its own in which to hear of a signal. */
static void *serve_signals(void *context)
{
    for (;;)
        g_main_context_iteration(context, TRUE);
    return NULL;
}

GCancellable *progress_catch_interrupt(void)
{
    static const int signals[] = {SIGINT, SIGTERM};

    if (interruption)
        return interruption;

    interruption = g_cancellable_new();
    GMainContext *context = g_main_context_new();

    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        g_autoptr(GSource) source = g_unix_signal_source_new(signals[i]);
        g_source_set_callback(source, on_signal, context, NULL);
        g_source_attach(source, context);
    }
    g_thread_unref(g_thread_new("signals", serve_signals, context));
    return interruption;
}

void progress_catch_interrupt_within(unsigned seconds)
{
    atomic_store(&patience, seconds);
    progress_catch_interrupt();
}

bool progress_is_interrupted(void)
{
    bool is_interrupted = g_cancellable_is_cancelled(interruption);

    if (is_interrupted)
        atomic_store(&is_noticed, true);
    return is_interrupted;
}

void progress_show(const char *format, ...)
{
    int64_t now = g_get_monotonic_time();
    if (now < next_redraw)
        return;

    bool is_first = next_redraw == 0;
    next_redraw = now + REDRAW_MICROSECONDS;
    if (is_first || !isatty(STDERR_FILENO))
        return;

    va_list arguments;
    va_start(arguments, format);
    fputs(ERASE_LINE, stderr);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    is_shown = true;
}

void progress_clear(void)
{
    if (is_shown)
        fputs(ERASE_LINE, stderr);
    is_shown = false;
}
