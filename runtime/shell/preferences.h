/* The person's options for one game, kept in a key file in its folder. */
#pragma once

#include "shell/keys.h"

#include <muster/shell.h>

/* What the file lacks, or has wrong, is the default. The language is an interned string. It moves
 * the keys that the person has moved. */
MusterPreferences preferences_load(const char *folder, Keys *keys);
bool preferences_save(const MusterPreferences *preferences, const Keys *keys, const char *folder,
                      GError **error);
