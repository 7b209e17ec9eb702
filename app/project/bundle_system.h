/* What a bundle takes from the system that it is made on. Each adds the files that it copies to
 * `borrowed`, an array of strings, so that their licence notices can follow. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Copies the libraries that `program` loads, directly or not, into `folder`. It leaves out those
 * that must be the playing machine's own: the system's C and C++ libraries, GL and the display
 * server's. */
bool bundle_copy_libraries(const char *program, const char *folder, GPtrArray *borrowed,
                           GError **error);

/* Copies the regular and the bold face of the HUD's font, with a fonts.conf that knows only them.
 */
bool bundle_copy_fonts(const char *folder, GPtrArray *borrowed, GError **error);

/* Copies the notices of the Debian packages that the files belong to. */
bool bundle_copy_notices(const GPtrArray *borrowed, const char *folder, GStrvBuilder *warnings,
                         GError **error);
