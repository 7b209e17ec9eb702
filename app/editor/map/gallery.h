/* Labelled pictures under headings, of which one is chosen.
 *
 * Signals
 *   chosen (const char *id)   The user has picked one. */
#pragma once

#include <adwaita.h>
#include <muster/view.h>

enum {
    MAP_GALLERY_PICTURE_SIZE = 44
};

#define MAP_TYPE_GALLERY (map_gallery_get_type())
G_DECLARE_FINAL_TYPE(MapGallery, map_gallery, MAP, GALLERY, AdwBin)

/* `advice` shows while it is empty. */
GtkWidget *map_gallery_new(const char *advice);

void map_gallery_clear(MapGallery *self);

/* A heading that differs from the last starts a section. It takes over the picture. */
void map_gallery_add(MapGallery *self, const char *heading, const char *id, const char *label,
                     MusterPicture *picture);

/* `id` may be NULL. */
void map_gallery_show_choice(MapGallery *self, const char *id);
