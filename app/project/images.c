#include "project/images.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gi18n-lib.h>
#include <muster/limits.h>
#include <muster/package.h>

#define OTHER_SUFFIXES "svgz?|jpe?g|gif|bmp|tga|tiff?|webp"
#define OTHER_FORMATS "\\.(" OTHER_SUFFIXES ")$"
#define ALL_FORMATS "\\.(png|" OTHER_SUFFIXES ")$"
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

    if (longer < 1 || longer > MUSTER_MAX_IMAGE_SIDE) {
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

static bool is_named(const char *formats, const char *name)
{
    return g_regex_match_simple(formats, name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

GBytes *images_bake(const char *name, GBytes *image)
{
    if (!is_named(OTHER_FORMATS, name))
        return NULL;
    return convert(image, (Sizing){.factor = 1});
}

GBytes *images_make_icon(GBytes *image)
{
    return convert(image, (Sizing){.is_icon = true, .factor = 1});
}

static void note_side(GdkPixbufLoader *loader, int width, int height, int *longer)
{
    *longer = MAX(width, height);
    gdk_pixbuf_loader_set_size(loader, 0, 0);
}

static int measure(GBytes *image)
{
    g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new();
    int longer = 0;

    g_signal_connect(loader, "size-prepared", G_CALLBACK(note_side), &longer);
    if (g_bytes_get_size(image) == 0 || gdk_pixbuf_loader_write_bytes(loader, image, NULL))
        gdk_pixbuf_loader_close(loader, NULL);
    return longer;
}

/* The editor checks after every edit, and measuring a drawing means parsing it. */
static int measure_once(GBytes *image)
{
    static GHashTable *sides; /* by the image's checksum */
    G_LOCK_DEFINE_STATIC(sides);
    char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, image);
    void *side = NULL;

    G_LOCK(sides);
    if (!sides)
        sides = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (!g_hash_table_lookup_extended(sides, checksum, NULL, &side))
        side = GINT_TO_POINTER(measure(image));
    g_hash_table_insert(sides, checksum, side);
    G_UNLOCK(sides);
    return GPOINTER_TO_INT(side);
}

static bool check_side(int side, GError **error)
{
    if (side > MUSTER_MAX_IMAGE_SIDE) {
        g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_LIMIT,
                    _("The image is %d pixels long, which is past the limit of %d a side."), side,
                    MUSTER_MAX_IMAGE_SIDE);
    }
    return side <= MUSTER_MAX_IMAGE_SIDE;
}

bool images_check_size(const char *name, GBytes *image, GError **error)
{
    return !is_named(ALL_FORMATS, name) || check_side(measure_once(image), error);
}

static void report(MusterDiagnostics *problems, const char *asset, MusterDiagnostic problem)
{
    g_autofree char *name = g_utf8_make_valid(asset, -1);
    g_autofree char *file = g_build_filename("assets", name, NULL);

    problem.file = file;
    muster_diagnostics_add(problems, &problem);
}

void images_check(const MusterSource *source, MusterDiagnostics *problems)
{
    g_auto(GStrv) assets = muster_source_list_assets(source);

    for (char **asset = assets; *asset; asset++) {
        if (!is_named(ALL_FORMATS, *asset))
            continue;

        g_autoptr(GError) error = NULL;
        g_autoptr(GBytes) image = muster_source_read_asset(source, *asset, &error);
        int side = image ? measure_once(image) : 0;

        check_side(side, &error);
        if (error && g_error_matches(error, MUSTER_ERROR, MUSTER_ERROR_LIMIT))
            report(problems, *asset,
                   (MusterDiagnostic){.id = "too-large",
                                      .severity = MUSTER_SEVERITY_ERROR,
                                      .message = error->message});
        else if (side == 0)
            report(problems, *asset,
                   (MusterDiagnostic){
                       .id = "bad-image",
                       .severity = MUSTER_SEVERITY_WARNING,
                       .message =
                           _("This cannot be read as an image, so a placeholder shows instead.")});
    }
}
