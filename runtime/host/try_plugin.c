/* muster-try-plugin: loads the plugin that is its standard input, so that if anything crashes it
 * is this program. Whether the plugin is then refused is for the parent to find out. */
#include "host/library.h"

#include <muster/registry.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#define PATIENCE_SECONDS 20

int main(void)
{
    /* A sanitizer's handlers would turn a crash into an ordinary exit. */
    signal(SIGSEGV, SIG_DFL);
    signal(SIGBUS, SIG_DFL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    alarm(PATIENCE_SECONDS);

    muster_registry_load_plugin(muster_registry_new(), "/proc/self/fd/0", NULL);
    _exit(LIBRARY_TRIAL_SURVIVED);
}
