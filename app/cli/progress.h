/* Long work: a line of progress on a terminal, and a clean stop on Ctrl+C. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

#define PROGRESS_INTERRUPTED_STATUS 130

/* From now on Ctrl+C and SIGTERM cancel the result instead of ending the program; a second one
 * ends it. The result is borrowed. */
GCancellable *progress_catch_interrupt(void);
bool progress_is_interrupted(void);

/* The same for work that may never look at the result, such as a plugin's endless loop: unless
 * progress_is_interrupted is called within so many seconds of the signal, the program ends. */
void progress_catch_interrupt_within(unsigned seconds);

/* Rewrites one line of standard error if that is a terminal, a few times a second at most, and not
 * at all for quick work. It is cheap enough to call on every tick. */
void progress_show(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Erases the line. Call it before printing a result. */
void progress_clear(void);
