/* Work on pictures, and on single pixels as they lie in memory. */
#pragma once

#include <muster/view/picture.h>

#define OPAQUE_WHITE 0xffffffffu

/* Four premultiplied bytes: R, G, B, A. */
typedef union Pixel {
    uint32_t bits;
    uint8_t channel[4];
} Pixel;

enum {
    RED,
    GREEN,
    BLUE,
    ALPHA
};

/* A rectangle of whole pixels or cells. */
typedef struct Area {
    int x;
    int y;
    int width;
    int height;
} Area;

/* a * b / 255, rounded. */
static inline uint8_t byte_multiply(uint32_t a, uint32_t b)
{
    uint32_t product = a * b + 128;
    return (uint8_t)((product + (product >> 8)) >> 8);
}

static inline Pixel pixel_from_colour(MusterColour colour)
{
    uint32_t alpha = colour & 0xff;
    return (Pixel){.channel = {byte_multiply(colour >> 24, alpha),
                               byte_multiply(colour >> 16 & 0xff, alpha),
                               byte_multiply(colour >> 8 & 0xff, alpha), (uint8_t)alpha}};
}

static inline Pixel pixel_multiply(Pixel a, Pixel b)
{
    for (int each = RED; each <= ALPHA; each++)
        a.channel[each] = byte_multiply(a.channel[each], b.channel[each]);
    return a;
}

/* Scales two channels at a time. */
static inline Pixel pixel_fade(Pixel pixel, uint32_t opacity)
{
    uint32_t even = (pixel.bits & 0x00ff00ff) * opacity + 0x00800080;
    uint32_t odd = (pixel.bits >> 8 & 0x00ff00ff) * opacity + 0x00800080;

    even = (even + (even >> 8 & 0x00ff00ff)) >> 8 & 0x00ff00ff;
    odd = (odd + (odd >> 8 & 0x00ff00ff)) & 0xff00ff00;
    return (Pixel){.bits = even | odd};
}

static inline Pixel pixel_over(Pixel top, Pixel under)
{
    return (Pixel){.bits = top.bits + pixel_fade(under, 255u - top.channel[ALPHA]).bits};
}

static inline Pixel *picture_row(const MusterPicture *picture, int y)
{
    return (Pixel *)(void *)picture->pixels + (size_t)y * (size_t)picture->width;
}

/* The colour with its opacity multiplied by `share`, which is from 0 to 1. */
MusterColour colour_fade(MusterColour colour, float share);
MusterColour colour_mix(MusterColour from, MusterColour to, float share);
MusterColour colour_multiply(MusterColour a, MusterColour b);

Area area_intersect(Area a, Area b);

void picture_fill(MusterPicture *picture, Area area, Pixel pixel);

/* Lays `top`, multiplied by `tint`, over `picture` with its corner at (x, y). */
void picture_blend(MusterPicture *picture, const MusterPicture *top, int x, int y, Pixel tint);

/* Part of a picture at another size. Each new pixel is the mean of what it covers, so nothing
 * outside the part bleeds in and enlarged pixels keep their edges. */
MusterPicture *picture_resample(const MusterPicture *picture, Area part, int width, int height);

/* The diagonal flip, which swaps x and y, comes first. */
MusterPicture *picture_flip(const MusterPicture *picture, bool diagonal, bool horizontal,
                            bool vertical);

bool picture_is_opaque(const MusterPicture *picture);

/* The mean colour of what is not transparent, made opaque. */
Pixel picture_get_mean(const MusterPicture *picture);

/* Replaces the magenta in each pixel with a team's colour. */
void picture_dye(MusterPicture *picture, MusterColour team);

/* Stands in for an image that is missing or cannot be read. */
MusterPicture *picture_new_placeholder(int width, int height);
