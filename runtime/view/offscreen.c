#include <epoxy/egl.h>
#include <epoxy/gl.h>
#include <glib/gi18n-lib.h>
#include <muster/vector.h>
#include <muster/view/renderer.h>

#include "view/pixels.h"

/* A larger picture is drawn piece by piece. */
enum {
    PIECE_SIDE = 1024,
    MAX_PICTURE_SIDE = 16384
};

struct MusterOffscreen {
    EGLDisplay display;
    EGLContext context;
    GLuint framebuffer;
    GLuint storage;
    int width;
    int height;
    MusterRenderer *renderer;
};

static EGLDisplay open_display(void)
{
    EGLDisplay display = EGL_NO_DISPLAY;

    if (epoxy_has_egl() && epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless"))
        display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    return display && eglInitialize(display, NULL, NULL) ? display : EGL_NO_DISPLAY;
}

static EGLContext create_context(EGLDisplay display, MusterGraphicsApi api)
{
    static const EGLint core[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 2,
                                  EGL_NONE};
    static const EGLint embedded[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    EGLContext context = EGL_NO_CONTEXT;

    if (api != MUSTER_GRAPHICS_GLES && eglBindAPI(EGL_OPENGL_API))
        context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, core);
    if (!context && api != MUSTER_GRAPHICS_GL && eglBindAPI(EGL_OPENGL_ES_API))
        context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, embedded);
    return context;
}

static bool create_framebuffer(MusterOffscreen *offscreen, GError **error)
{
    glGenFramebuffers(1, &offscreen->framebuffer);
    glGenRenderbuffers(1, &offscreen->storage);
    glBindFramebuffer(GL_FRAMEBUFFER, offscreen->framebuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, offscreen->storage);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, offscreen->width, offscreen->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                              offscreen->storage);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
        return true;

    g_set_error(error, MUSTER_VIEW_ERROR, MUSTER_VIEW_ERROR_TOO_LARGE,
                _("The graphics driver cannot draw a picture of %d × %d pixels"), offscreen->width,
                offscreen->height);
    return false;
}

MusterOffscreen *muster_offscreen_new(MusterGraphicsApi api, int width, int height, GError **error)
{
    EGLDisplay display = open_display();
    EGLContext context = display ? create_context(display, api) : EGL_NO_CONTEXT;
    g_autoptr(MusterOffscreen) offscreen = NULL;

    if (!context || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
        g_set_error(error, MUSTER_VIEW_ERROR, MUSTER_VIEW_ERROR_GRAPHICS,
                    _("Drawing without a display needs Mesa's EGL, with OpenGL 3.2 or ES 3.0"));
        return NULL;
    }

    offscreen = g_new(MusterOffscreen, 1);
    *offscreen = (MusterOffscreen){display, context, .width = width, .height = height};
    if (create_framebuffer(offscreen, error))
        offscreen->renderer = muster_renderer_new(error);
    return offscreen->renderer ? g_steal_pointer(&offscreen) : NULL;
}

/* The display stays open, because every offscreen in the process shares it. */
void muster_offscreen_free(MusterOffscreen *offscreen)
{
    g_clear_pointer(&offscreen->renderer, muster_renderer_free);
    glDeleteFramebuffers(1, &offscreen->framebuffer);
    glDeleteRenderbuffers(1, &offscreen->storage);
    eglMakeCurrent(offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(offscreen->display, offscreen->context);
    g_free(offscreen);
}

MusterRenderer *muster_offscreen_get_renderer(MusterOffscreen *offscreen)
{
    return offscreen->renderer;
}

MusterPicture *muster_offscreen_read(MusterOffscreen *offscreen)
{
    MusterPicture *picture = muster_picture_new(offscreen->width, offscreen->height);

    /* GL counts rows from the bottom. */
    for (int y = 0; y < picture->height; y++)
        glReadPixels(0, picture->height - 1 - y, picture->width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     picture_row(picture, y));
    return picture;
}

static MusterPicture *draw_view(MusterScene *scene, const MusterCamera *camera, GError **error)
{
    float scale = camera->scale > 0 ? camera->scale : 1;
    g_autoptr(MusterOffscreen) offscreen =
        muster_offscreen_new(MUSTER_GRAPHICS_ANY, (int)roundf(camera->size.x * scale),
                             (int)roundf(camera->size.y * scale), error);

    if (!offscreen)
        return NULL;
    muster_renderer_draw(offscreen->renderer, scene, camera, NULL);
    return muster_offscreen_read(offscreen);
}

static MusterPicture *draw_whole_map(MusterScene *scene, GError **error)
{
    MusterVec2 size = muster_scene_get_size(scene);
    float zoom = muster_min(muster_scene_get_natural_zoom(scene),
                            floorf(MAX_PICTURE_SIDE / muster_max(muster_max(size.x, size.y), 1)));
    MusterCamera camera = {.zoom = zoom, .size = {PIECE_SIDE, PIECE_SIDE}};
    g_autoptr(MusterOffscreen) offscreen =
        muster_offscreen_new(MUSTER_GRAPHICS_ANY, PIECE_SIDE, PIECE_SIDE, error);
    MusterPicture *whole = NULL;

    if (!offscreen)
        return NULL;

    whole = muster_picture_new(MAX((int)(size.x * zoom), 1), MAX((int)(size.y * zoom), 1));
    muster_renderer_set_backdrop(offscreen->renderer, 0);
    for (int y = 0; y < whole->height; y += PIECE_SIDE) {
        for (int x = 0; x < whole->width; x += PIECE_SIDE) {
            g_autoptr(MusterPicture) piece = NULL;

            camera.centre.x = ((float)x + PIECE_SIDE / 2.0f) / zoom;
            camera.centre.y = ((float)y + PIECE_SIDE / 2.0f) / zoom;
            muster_renderer_draw(offscreen->renderer, scene, &camera, NULL);
            piece = muster_offscreen_read(offscreen);
            picture_blend(whole, piece, x, y, (Pixel){OPAQUE_WHITE});
        }
    }
    return whole;
}

GBytes *muster_scene_to_png(MusterScene *scene, const MusterCamera *camera, GError **error)
{
    g_autoptr(MusterPicture) picture =
        camera ? draw_view(scene, camera, error) : draw_whole_map(scene, error);

    return picture ? muster_picture_to_png(picture, error) : NULL;
}
