/* A game's own folder in the user's data folder, for its options, progress and saved games. */
#pragma once

#include <muster/source.h>

/* A game that has no folder yet gets a copy of the one that its title names, if there is one, since
 * that is where games of format version 1 keep their files. */
char *folder_prepare(const MusterSource *source);

/* Makes the folder, and replaces the file whole or not at all. */
bool folder_write(const char *folder, const char *name, const void *bytes, size_t size,
                  GError **error);

/* A key file whose `group` has its `version`. It is empty if it is absent or damaged, and NULL if
 * its version is above `newest`. */
GKeyFile *folder_read_keys(const char *folder, const char *name, const char *group, int newest,
                           GError **error);
bool folder_write_keys(const char *folder, const char *name, GKeyFile *file, GError **error);
