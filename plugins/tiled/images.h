/* Carries images between a project's assets and the files that Tiled's maps name. */
#pragma once

#include "tiled.h"

typedef struct Image {
    const char *name; /* the asset, or on export the file; NULL if there is no image */
    uint32_t width;
    uint32_t height;
} Image;

/* Copies the `image` of a tileset, tile or layer into assets/tiles/. `from` is the file that names
 * it. A colour key becomes transparency. A missing image gives a warning and a placeholder. */
Image image_import(MusterJob *job, const MusterValue *owner, const char *from);

/* Writes an asset as a PNG file within `folder`. `written` maps assets to their Image. */
Image image_export(MusterJob *job, const char *asset, const char *folder, GHashTable *written);
