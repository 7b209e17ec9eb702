#include "view/pixels.h"

#include <muster/vector.h>
#include <string.h>

MusterColour colour_fade(MusterColour colour, float share)
{
    float alpha = (float)(colour & 0xff) * muster_clamp(share, 0, 1);

    return (colour & 0xffffff00) | (uint32_t)(alpha + 0.5f);
}

MusterColour colour_mix(MusterColour from, MusterColour to, float share)
{
    MusterColour mixed = 0;

    for (int shift = 0; shift < 32; shift += 8) {
        float start = (float)(from >> shift & 0xff);
        float end = (float)(to >> shift & 0xff);

        mixed |= (uint32_t)(start + (end - start) * muster_clamp(share, 0, 1) + 0.5f) << shift;
    }
    return mixed;
}

MusterColour colour_multiply(MusterColour a, MusterColour b)
{
    return pixel_multiply((Pixel){.bits = a}, (Pixel){.bits = b}).bits;
}

Area area_intersect(Area a, Area b)
{
    int left = MAX(a.x, b.x);
    int top = MAX(a.y, b.y);
    int right = MIN(a.x + a.width, b.x + b.width);
    int bottom = MIN(a.y + a.height, b.y + b.height);

    return right > left && bottom > top ? (Area){left, top, right - left, bottom - top} : (Area){0};
}

static Area clip(const MusterPicture *picture, Area area)
{
    return area_intersect(area, (Area){0, 0, picture->width, picture->height});
}

void picture_fill(MusterPicture *picture, Area area, Pixel pixel)
{
    area = clip(picture, area);
    for (int y = 0; y < area.height; y++) {
        Pixel *row = picture_row(picture, area.y + y) + area.x;

        for (int x = 0; x < area.width; x++)
            row[x] = pixel;
    }
}

void picture_blend(MusterPicture *picture, const MusterPicture *top, int x, int y, Pixel tint)
{
    Area area = clip(picture, (Area){x, y, top->width, top->height});

    for (int row = area.y; row < area.y + area.height; row++) {
        const Pixel *from = picture_row(top, row - y) + (area.x - x);
        Pixel *to = picture_row(picture, row) + area.x;

        for (int column = 0; column < area.width; column++) {
            Pixel pixel = from[column];

            if (tint.bits != OPAQUE_WHITE)
                pixel = pixel_multiply(pixel, tint);
            if (pixel.channel[ALPHA] == 255)
                to[column] = pixel;
            else if (pixel.bits)
                to[column] = pixel_over(pixel, to[column]);
        }
    }
}

/* How much of old pixel `old` lies in new pixel `new`, where a line is old_count * new_count long.
 */
static int overlap(int old, int old_count, int new, int new_count)
{
    return MIN((old + 1) * new_count, (new + 1) * old_count) - MAX(old * new_count, new *old_count);
}

static Pixel average(const MusterPicture *picture, Area part, Area target)
{
    uint64_t total = (uint64_t)part.width * (uint64_t)part.height;
    uint64_t sums[4] = {0};
    Pixel mean;

    for (int y = target.y * part.height / target.height;
         y * target.height < (target.y + 1) * part.height; y++) {
        const Pixel *row = picture_row(picture, part.y + y) + part.x;
        uint64_t tall = (uint64_t)overlap(y, part.height, target.y, target.height);

        for (int x = target.x * part.width / target.width;
             x * target.width < (target.x + 1) * part.width; x++) {
            uint64_t weight = tall * (uint64_t)overlap(x, part.width, target.x, target.width);

            for (int each = RED; each <= ALPHA; each++)
                sums[each] += weight * row[x].channel[each];
        }
    }

    for (int each = RED; each <= ALPHA; each++)
        mean.channel[each] = (uint8_t)((sums[each] + total / 2) / total);
    return mean;
}

MusterPicture *picture_resample(const MusterPicture *picture, Area part, int width, int height)
{
    MusterPicture *result = muster_picture_new(width, height);

    part = clip(picture, part);
    for (int y = 0; y < height && part.width > 0; y++) {
        Pixel *row = picture_row(result, y);

        if (part.width == width && part.height == height) {
            memcpy(row, picture_row(picture, part.y + y) + part.x, sizeof *row * (size_t)width);
            continue;
        }
        for (int x = 0; x < width; x++)
            row[x] = average(picture, part, (Area){x, y, width, height});
    }
    return result;
}

MusterPicture *picture_flip(const MusterPicture *picture, bool diagonal, bool horizontal,
                            bool vertical)
{
    int width = diagonal ? picture->height : picture->width;
    int height = diagonal ? picture->width : picture->height;
    MusterPicture *result = muster_picture_new(width, height);

    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int across = horizontal ? width - 1 - x : x;
            int down = vertical ? height - 1 - y : y;

            picture_row(result, y)[x] =
                diagonal ? picture_row(picture, across)[down] : picture_row(picture, down)[across];
        }
    }
    return result;
}

static size_t count_pixels(const MusterPicture *picture)
{
    return (size_t)picture->width * (size_t)picture->height;
}

bool picture_is_opaque(const MusterPicture *picture)
{
    for (size_t index = 0; index < count_pixels(picture); index++) {
        if (picture_row(picture, 0)[index].channel[ALPHA] != 255)
            return false;
    }
    return true;
}

Pixel picture_get_mean(const MusterPicture *picture)
{
    uint64_t sums[4] = {0};
    Pixel mean;

    for (size_t index = 0; index < count_pixels(picture); index++) {
        for (int each = RED; each <= ALPHA; each++)
            sums[each] += picture_row(picture, 0)[index].channel[each];
    }

    for (int each = RED; each <= ALPHA; each++)
        mean.channel[each] = (uint8_t)(sums[each] * 255 / MAX(sums[ALPHA], 1));
    return mean;
}

void picture_dye(MusterPicture *picture, MusterColour team)
{
    /* Purples and pinks stay as they are: in magenta, red and blue are all but equal. */
    enum {
        TOLERANCE_DIVISOR = 8,
        TOLERANCE = 12
    };
    Pixel dye = pixel_from_colour(team | 0xff);

    for (size_t index = 0; index < count_pixels(picture); index++) {
        uint8_t *channel = picture_row(picture, 0)[index].channel;
        int magenta = MIN(channel[RED], channel[BLUE]) - channel[GREEN];

        if (magenta <= 0 ||
            ABS(channel[RED] - channel[BLUE]) > TOLERANCE + magenta / TOLERANCE_DIVISOR)
            continue;

        channel[RED] -= (uint8_t)magenta;
        channel[BLUE] -= (uint8_t)magenta;
        for (int each = RED; each <= BLUE; each++)
            channel[each] += byte_multiply((uint32_t)magenta, dye.channel[each]);
    }
}

MusterPicture *picture_new_placeholder(int width, int height)
{
    MusterPicture *picture = muster_picture_new(width, height);
    Pixel bright = pixel_from_colour(0xf02878ff);

    picture_fill(picture, (Area){0, 0, width, height}, pixel_from_colour(0x282028ff));
    picture_fill(picture, (Area){0, 0, width / 2, height / 2}, bright);
    picture_fill(picture, (Area){width / 2, height / 2, width, height}, bright);
    return picture;
}
