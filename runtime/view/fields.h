/* Marks that give each cell a colour, such as fog or heat. */
#pragma once

#include "view/painter.h"

/* Zero beyond the field. */
static inline uint8_t field_get_value(const MusterMark *field, MusterVec2 place)
{
    MusterVec2 cell = muster_sub(place, field->at);

    if (!(cell.x >= 0 && cell.y >= 0 && cell.x < (float)field->columns &&
          cell.y < (float)field->rows))
        return 0;
    return field->values[(size_t)cell.y * field->columns + (size_t)cell.x];
}

/* `fog` may be NULL. */
static inline bool fog_conceals(const MusterMark *fog, MusterVec2 place)
{
    return fog && field_get_value(fog, place) != 0;
}

static inline Pixel field_get_pixel(const MusterMark *field, uint8_t value)
{
    return pixel_from_colour(field->palette && value < field->count ? field->palette[value] : 0);
}

/* Uploads only the cells on screen, into a texture that the next field may reuse. */
void field_draw(const MusterMark *field, Painter *painter, const MusterCamera *camera,
                Texture *texture);
