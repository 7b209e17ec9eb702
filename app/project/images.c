#include "project/images.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <muster/package.h>

#define OTHER_FORMATS "\\.(svgz?|jpe?g|gif|bmp|tga|tiff?|webp)$"
#define MAX_IMAGE_SIDE 16384
#define ICON_SIDE 256

/* A drawing stays sharp up to this zoom, as far as the limit on its baked side allows. */
#define BEST_FACTOR 4
#define MAX_MAGNIFIED_SIDE 2048

typedef struct Sizing {
    bool is_icon;
    int factor; /* that was chosen */
} Sizing;

/* A size of zero makes the loader give up before it allocates. */
static void choose_size(GdkPixbufLoader *loader, int width, int height, Sizing *sizing)
{
    int longer = MAX(width, height);

    if (longer < 1 || longer > MAX_IMAGE_SIDE) {
        gdk_pixbuf_loader_set_size(loader, 0, 0);
    } else if (sizing->is_icon) {
        gdk_pixbuf_loader_set_size(loader, MAX(1, width * ICON_SIDE / longer),
                                   MAX(1, height * ICON_SIDE / longer));
    } else if (gdk_pixbuf_format_is_scalable(gdk_pixbuf_loader_get_format(loader))) {
        sizing->factor = CLAMP(MAX_MAGNIFIED_SIDE / longer, 1, BEST_FACTOR);
        gdk_pixbuf_loader_set_size(loader, width * sizing->factor, height * sizing->factor);
    }
}

static GBytes *convert(GBytes *image, Sizing sizing)
{
    g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new();

    /* A write that fails closes the loader. */
    g_signal_connect(loader, "size-prepared", G_CALLBACK(choose_size), &sizing);
    if ((g_bytes_get_size(image) > 0 && !gdk_pixbuf_loader_write_bytes(loader, image, NULL)) ||
        !gdk_pixbuf_loader_close(loader, NULL) || !gdk_pixbuf_loader_get_pixbuf(loader))
        return NULL;

    g_autofree char *factor = g_strdup_printf("%d", sizing.factor);
    char *png = NULL;
    size_t size = 0;

    if (!gdk_pixbuf_save_to_buffer(gdk_pixbuf_loader_get_pixbuf(loader), &png, &size, "png", NULL,
                                   sizing.factor > 1 ? MUSTER_BAKED_FACTOR_KEY : NULL, factor,
                                   NULL))
        return NULL;
    return g_bytes_new_take(png, size);
}

GBytes *images_bake(const char *name, GBytes *image)
{
    if (!g_regex_match_simple(OTHER_FORMATS, name, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        return NULL;
    return convert(image, (Sizing){.factor = 1});
}

GBytes *images_make_icon(GBytes *image)
{
    return convert(image, (Sizing){.is_icon = true, .factor = 1});
}
