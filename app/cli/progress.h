/* Long work: a line of progress on a terminal, and a clean stop on Ctrl+C. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

#define PROGRESS_INTERRUPTED_STATUS 130

/* From now on Ctrl+C and SIGTERM cancel the result instead of ending the program; a second one
 * ends it. The result is borrowed. */
GCancellable *progress_catch_interrupt(void);
bool progress_is_interrupted(void);

/* Rewrites one line of standard error if that is a terminal, a few times a second at most, and not
 * at all for quick work. It is cheap enough to call on every tick. */
void progress_show(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Erases the line. Call it before printing a result. */
void progress_clear(void);
