/* What part of a map a view shows. Screen places are the toolkit's logical pixels, from the view's
 * top left corner. A camera is a plain value. */
#pragma once

#include <muster/types.h>

MUSTER_BEGIN_DECLS

#define MUSTER_CAMERA_MIN_ZOOM (1.0f / 64)
#define MUSTER_CAMERA_MAX_ZOOM 512.0f

typedef struct MusterCamera {
    MusterVec2 centre; /* the place on the map in the middle of the view */
    float zoom;        /* pixels a tile */
    MusterVec2 size;   /* of the view */
    float scale;       /* the framebuffer's pixels to one logical pixel; zero means 1 */
} MusterCamera;

MusterVec2 muster_camera_to_map(const MusterCamera *camera, MusterVec2 on_screen);
MusterVec2 muster_camera_to_screen(const MusterCamera *camera, MusterVec2 on_map);

/* Moves the map by so many pixels, as a drag does. */
void muster_camera_pan(MusterCamera *camera, MusterVec2 pixels);

/* Sets the zoom, within the limits, and keeps in place what is under `on_screen`. */
void muster_camera_zoom_at(MusterCamera *camera, float zoom, MusterVec2 on_screen);

/* Shows the whole of a map, as large as it fits. */
void muster_camera_fit(MusterCamera *camera, MusterVec2 map_size);

/* Keeps the view inside the map, or centred on it where the map is the smaller. */
void muster_camera_confine(MusterCamera *camera, MusterVec2 map_size);

MUSTER_END_DECLS
