/* Opens plugins' libraries. None is ever closed, because compiled content and frames point into it
 * and may outlive the registry. */
#pragma once

#include <glib.h>
#include <muster/plugin.h>

/* The program that tries a library, in the folder of the shipped plugins, and its exit status if
 * it lives through that. */
#define LIBRARY_TRIAL_PROGRAM "muster-try-plugin"
#define LIBRARY_TRIAL_SURVIVED 42

const MusterPlugin *library_open_file(const char *file, GError **error);

/* Opens a private copy, once it has been tried in a child process. The same bytes give the same
 * entry again. */
const MusterPlugin *library_open_copy(GBytes *content, GError **error);
