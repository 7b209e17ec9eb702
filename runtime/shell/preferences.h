/* The person's options for one game, kept in a key file in its folder. */
#pragma once

#include <muster/shell.h>

/* What the file lacks, or has wrong, is the default. The language is an interned string. */
MusterPreferences preferences_load(const char *folder);
bool preferences_save(const MusterPreferences *preferences, const char *folder, GError **error);
