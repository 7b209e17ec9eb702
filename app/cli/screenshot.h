/* A picture of a match, drawn by the view without a display. */
#pragma once

#include <muster/match.h>

/* `file` has been through output_prepare. */
bool screenshot_save(MusterMatch *match, const char *file, GError **error);
