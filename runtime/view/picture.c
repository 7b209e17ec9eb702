#include <gdk-pixbuf/gdk-pixbuf.h>

#include "view/pixels.h"

MusterPicture *muster_picture_new(int width, int height)
{
    MusterPicture *picture = g_new(MusterPicture, 1);

    picture->width = width;
    picture->height = height;
    picture->pixels = g_malloc0_n((size_t)width * (size_t)height, sizeof(Pixel));
    return picture;
}

void muster_picture_free(MusterPicture *picture)
{
    if (picture)
        g_free(picture->pixels);
    g_free(picture);
}

static Pixel unpremultiply(Pixel pixel)
{
    uint32_t alpha = pixel.channel[ALPHA];

    for (int each = RED; each <= BLUE && alpha > 0 && alpha < 255; each++)
        pixel.channel[each] = (uint8_t)MIN((pixel.channel[each] * 255u + alpha / 2) / alpha, 255);
    return pixel;
}

GBytes *muster_picture_to_png(const MusterPicture *picture, GError **error)
{
    g_autoptr(MusterPicture) plain = muster_picture_new(picture->width, picture->height);
    g_autoptr(GdkPixbuf) pixbuf = NULL;
    char *bytes = NULL;
    gsize size = 0;

    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++)
            picture_row(plain, y)[x] = unpremultiply(picture_row(picture, y)[x]);
    }

    pixbuf = gdk_pixbuf_new_from_data(plain->pixels, GDK_COLORSPACE_RGB, TRUE, 8, plain->width,
                                      plain->height, plain->width * (int)sizeof(Pixel), NULL, NULL);
    if (!gdk_pixbuf_save_to_buffer(pixbuf, &bytes, &size, "png", error, "compression", "3", NULL))
        return NULL;
    return g_bytes_new_take(bytes, size);
}
