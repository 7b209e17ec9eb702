#include "project/images.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

#define MAX_IMAGE_SIDE 16384

bool images_needs_baking(const char *name)
{
    return g_regex_match_simple("\\.(svgz?|jpe?g|gif|bmp|tga|tiff?|webp)$", name,
                                G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* A size of zero makes the loader give up before it allocates. */
static void choose_size(GdkPixbufLoader *loader, int width, int height, const int *side)
{
    int longer = MAX(width, height);

    if (longer > MAX_IMAGE_SIDE)
        gdk_pixbuf_loader_set_size(loader, 0, 0);
    else if (*side > 0)
        gdk_pixbuf_loader_set_size(loader, MAX(1, width * *side / longer),
                                   MAX(1, height * *side / longer));
}

GBytes *images_to_png(GBytes *image, int side)
{
    g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new();
    char *png = NULL;
    size_t size = 0;

    /* A write that fails closes the loader. */
    g_signal_connect(loader, "size-prepared", G_CALLBACK(choose_size), &side);
    if ((g_bytes_get_size(image) > 0 && !gdk_pixbuf_loader_write_bytes(loader, image, NULL)) ||
        !gdk_pixbuf_loader_close(loader, NULL))
        return NULL;

    GdkPixbuf *pixbuf = gdk_pixbuf_loader_get_pixbuf(loader);
    return pixbuf && gdk_pixbuf_save_to_buffer(pixbuf, &png, &size, "png", NULL, NULL)
               ? g_bytes_new_take(png, size)
               : NULL;
}
