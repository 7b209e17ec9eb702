#include "view/text.h"

#include <pango/pangocairo.h>

#include "base/hash.h"

#define FONT_FAMILIES "Cantarell,sans-serif"

enum {
    MAX_MEASURES = 4096,
    MAX_TEXT_SIZE = 256
};

typedef struct Measure {
    uint64_t key;
    MusterVec2 size;
} Measure;

struct Typesetter {
    PangoLayout *layout;
    GHashTable *measures;
};

Typesetter *typesetter_new(void)
{
    Typesetter *typesetter = g_new0(Typesetter, 1);
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    cairo_font_options_t *options = cairo_font_options_create();

    /* Coloured fringes would be wrong over a map, and whole pixels space small letters badly. */
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_context_set_round_glyph_positions(context, FALSE);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);

    typesetter->layout = pango_layout_new(context);
    g_object_unref(context);
    pango_layout_set_wrap(typesetter->layout, PANGO_WRAP_WORD_CHAR);
    typesetter->measures = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    return typesetter;
}

void typesetter_free(Typesetter *typesetter)
{
    g_object_unref(typesetter->layout);
    g_hash_table_unref(typesetter->measures);
    g_free(typesetter);
}

static int get_size(TextStyle style)
{
    return (int)muster_clamp(roundf(style.size), 1, MAX_TEXT_SIZE);
}

/* Room for the outline, and for letters that overhang. */
static int get_margin(TextStyle style)
{
    return 2 + get_size(style) / 8;
}

static int get_wrap(TextStyle style)
{
    int most = PATCH_MAX_SIDE - 2 * get_margin(style);

    return style.wrap > 0 ? (int)muster_min(style.wrap, (float)most) : most;
}

static uint64_t get_key(const char *text, TextStyle style)
{
    int traits[] = {get_size(style), get_wrap(style), style.is_bold, style.is_centred,
                    style.is_outlined};

    return hash_add_text(hash_add_bytes(0, traits, sizeof traits), text);
}

static PangoRectangle lay_out(Typesetter *typesetter, const char *text, TextStyle style)
{
    g_autoptr(PangoFontDescription) font = pango_font_description_new();
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    PangoLayout *layout = typesetter->layout;
    PangoRectangle extent;

    pango_font_description_set_family_static(font, FONT_FAMILIES);
    pango_font_description_set_absolute_size(font, get_size(style) * PANGO_SCALE);
    pango_font_description_set_weight(font,
                                      style.is_bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_layout_set_font_description(layout, font);
    pango_layout_set_width(layout, get_wrap(style) * PANGO_SCALE);
    pango_layout_set_alignment(layout, style.is_centred ? PANGO_ALIGN_CENTER : PANGO_ALIGN_LEFT);
    pango_layout_set_text(layout, valid, -1);
    pango_layout_get_pixel_extents(layout, NULL, &extent);
    return extent;
}

MusterVec2 typesetter_measure(Typesetter *typesetter, const char *text, TextStyle style)
{
    uint64_t key = get_key(text, style);
    Measure *measure = g_hash_table_lookup(typesetter->measures, &key);

    if (!measure) {
        PangoRectangle extent = lay_out(typesetter, text, style);

        if (g_hash_table_size(typesetter->measures) >= MAX_MEASURES)
            g_hash_table_remove_all(typesetter->measures);
        measure = g_new(Measure, 1);
        *measure = (Measure){key, {(float)extent.width, (float)extent.height}};
        g_hash_table_add(typesetter->measures, measure);
    }
    return measure->size;
}

/* White, so that one picture serves every colour. */
static MusterPicture *paint(Typesetter *typesetter, const char *text, TextStyle style)
{
    PangoRectangle extent = lay_out(typesetter, text, style);
    int margin = get_margin(style);
    MusterPicture *picture = muster_picture_new(MIN(extent.width + 2 * margin, PATCH_MAX_SIDE),
                                                MIN(extent.height + 2 * margin, PATCH_MAX_SIDE));
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data(picture->pixels, CAIRO_FORMAT_ARGB32, picture->width,
                                            picture->height, picture->width * (int)sizeof(Pixel));
    cairo_t *cairo = cairo_create(surface);

    cairo_translate(cairo, margin - extent.x, margin - extent.y);
    if (style.is_outlined) {
        pango_cairo_layout_path(cairo, typesetter->layout);
        cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
        cairo_set_line_width(cairo, margin);
        cairo_set_source_rgba(cairo, 0, 0, 0, 0.8);
        cairo_stroke(cairo);
    }
    cairo_set_source_rgb(cairo, 1, 1, 1);
    pango_cairo_show_layout(cairo, typesetter->layout);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);

    for (int index = 0; index < picture->width * picture->height; index++) {
        Pixel *pixel = picture_row(picture, 0) + index;

        pixel->bits = GUINT32_TO_BE(pixel->bits << 8 | pixel->bits >> 24);
    }
    return picture;
}

void typesetter_draw(Typesetter *typesetter, Painter *painter, const char *text, TextStyle style,
                     MusterVec2 corner, MusterColour colour)
{
    uint64_t key = get_key(text, style);
    float margin = (float)get_margin(style);
    Patch patch;

    if (!painter_find(painter, key, &patch)) {
        g_autoptr(MusterPicture) picture = paint(typesetter, text, style);

        patch = painter_store(painter, key, picture);
    }

    corner = muster_vec2(roundf(corner.x) - margin, roundf(corner.y) - margin);
    painter_box(painter, box_at(corner, box_size(patch)), patch, pixel_from_colour(colour));
}
