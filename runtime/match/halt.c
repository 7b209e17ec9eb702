#include "match/halt.h"

#include <glib/gi18n-lib.h>
#include <muster/registry.h>
#include <signal.h>
#include <stdatomic.h>
#include <ucontext.h>
#include <unistd.h>

/* Programs ignore this signal unless they ask for it, and debuggers pass it on. */
#define HALT_SIGNAL SIGURG

/* A loop that mostly calls the host is seldom caught in the plugin itself, hence the many tries. */
enum {
    TRY_MICROSECONDS = 2000,
    TRIES_OF_GRACE = 1000,
    TRIES = 6000,
};

struct Halt {
    pthread_t thread;
    pthread_t runner;
    const Pool *pool;
    atomic_bool is_called_off;
};

static const char *_Atomic caught_plugin;

static const void *get_instruction(const ucontext_t *context)
{
    // NOLINTBEGIN(performance-no-int-to-ptr): the register holds an address.
#if defined(__x86_64__)
    return (const void *)context->uc_mcontext.gregs[REG_RIP];
#elif defined(__aarch64__)
    return (const void *)context->uc_mcontext.pc;
#else
    return NULL;
#endif
    // NOLINTEND(performance-no-int-to-ptr)
}

static void sleep_if_in_plugin(int number, siginfo_t *info, void *context)
{
    const char *plugin = muster_find_plugin_at(get_instruction(context));

    if (!plugin)
        return;

    atomic_store(&caught_plugin, plugin);
    for (;;)
        pause();
}

static void *keep_trying(void *data)
{
    Halt *halt = data;
    struct sigaction action = {.sa_sigaction = sleep_if_in_plugin,
                               .sa_flags = SA_SIGINFO | SA_RESTART};

    for (int try = 0; try < TRIES && !atomic_load(&halt->is_called_off); try++) {
        const char *plugin = atomic_exchange(&caught_plugin, NULL);

        if (plugin)
            g_message(_("The plugin “%s” never returned, so its match was halted."), plugin);
        if (try == TRIES_OF_GRACE)
            sigaction(HALT_SIGNAL, &action, NULL);
        if (try >= TRIES_OF_GRACE) {
            pthread_kill(halt->runner, HALT_SIGNAL);
            pool_signal_workers(halt->pool, HALT_SIGNAL);
        }
        g_usleep(TRY_MICROSECONDS);
    }
    return NULL;
}

Halt *halt_begin(const MusterMatch *match, pthread_t runner)
{
    Halt *halt = g_new0(Halt, 1);

    halt->runner = runner;
    halt->pool = match->pool;
    if (pthread_create(&halt->thread, NULL, keep_trying, halt) != 0)
        g_clear_pointer(&halt, g_free);
    return halt;
}

void halt_call_off(Halt *halt)
{
    atomic_store(&halt->is_called_off, true);
    pthread_join(halt->thread, NULL);
    g_free(halt);
}
