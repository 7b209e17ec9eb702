/* Draws scenes, into the host's GL context or into a picture. */
#pragma once

#include <muster/drawing.h>
#include <muster/view/camera.h>
#include <muster/view/scene.h>

MUSTER_BEGIN_DECLS

#define MUSTER_VIEW_ERROR (muster_view_error_quark())
GQuark muster_view_error_quark(void);

typedef enum MusterViewError {
    MUSTER_VIEW_ERROR_GRAPHICS, /* there is no GL that is good enough */
    MUSTER_VIEW_ERROR_TOO_LARGE,
} MusterViewError;

/* What the last drawing cost. */
typedef struct MusterRenderCounts {
    uint32_t draw_calls;
    uint32_t sprites;
    uint32_t points;       /* entities too distant for their sprites */
    uint64_t ground_bytes; /* uploaded for tile layers */
    uint64_t bytes;        /* uploaded in all */
    uint64_t reserved[4];
} MusterRenderCounts;

typedef struct MusterRenderer MusterRenderer;

/* The same GL context is current whenever a renderer is made, used or freed. */
MusterRenderer *muster_renderer_new(GError **error);
void muster_renderer_free(MusterRenderer *renderer);

/* The colour around the map and behind its empty cells. */
void muster_renderer_set_backdrop(MusterRenderer *renderer, MusterColour colour);

/* For debuggers: leaves out the marks that conceal, so that all that they hide is seen. */
void muster_renderer_lift_fog(MusterRenderer *renderer, bool is_lifted);

/* Fills the bound framebuffer, which has the camera's size times its scale. It needs no depth or
 * stencil buffer. `overlay` may be NULL. */
void muster_renderer_draw(MusterRenderer *renderer, MusterScene *scene, const MusterCamera *camera,
                          const MusterDrawing *overlay);

MusterRenderCounts muster_renderer_get_counts(const MusterRenderer *renderer);

/* A GL context, a framebuffer and a renderer that need no display. The context is current on the
 * calling thread until it is freed, so a program with a window uses it on another thread. */
typedef struct MusterOffscreen MusterOffscreen;

typedef enum MusterGraphicsApi {
    MUSTER_GRAPHICS_ANY,
    MUSTER_GRAPHICS_GL,
    MUSTER_GRAPHICS_GLES,
} MusterGraphicsApi;

MusterOffscreen *muster_offscreen_new(MusterGraphicsApi api, int width, int height, GError **error);
void muster_offscreen_free(MusterOffscreen *offscreen);
MusterRenderer *muster_offscreen_get_renderer(MusterOffscreen *offscreen);

/* What has been drawn. */
MusterPicture *muster_offscreen_read(MusterOffscreen *offscreen);

/* Draws a scene with no display and returns a PNG file's contents. With no camera it is the whole
 * map at its natural zoom, or as near to that as the limit on an image's size allows. */
GBytes *muster_scene_to_png(MusterScene *scene, const MusterCamera *camera, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MusterRenderer, muster_renderer_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MusterOffscreen, muster_offscreen_free)

MUSTER_END_DECLS
