/* Turning a project's images into PNG files, for machines that can read nothing else. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Whether a file's name is that of an image in another format. */
bool images_needs_baking(const char *name);

/* `side` is the length in pixels of the longer side, or zero for the image's own. NULL for what is
 * no image, which the view shows as a placeholder in any case. */
GBytes *images_to_png(GBytes *image, int side);
