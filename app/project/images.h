/* Turning a project's images into PNG files, for machines that can read nothing else. Both give
 * NULL for what cannot be read as an image, which the view shows as a placeholder in any case. */
#pragma once

#include <glib.h>

/* NULL too unless `name` is that of an image in another format. */
GBytes *images_bake(const char *name, GBytes *image);

GBytes *images_make_icon(GBytes *image);
