#include "view/fields.h"

enum {
    TEXTURE_STEP = 256
};

/* One pixel for every `stride` cells from (x, y). Beyond the field, its edge repeats. Returns
 * whether anything shows. */
static bool sample(const MusterMark *field, MusterPicture *picture, int x, int y, int stride)
{
    Pixel pixels[UINT8_MAX + 1];
    uint32_t seen = 0;

    for (int value = 0; value <= UINT8_MAX; value++)
        pixels[value] = field_get_pixel(field, (uint8_t)value);

    for (int row = 0; row < picture->height; row++) {
        int line = CLAMP((y + row) * stride, 0, (int)field->rows - 1);
        const uint8_t *values = field->values + (size_t)line * field->columns;
        Pixel *to = picture_row(picture, row);

        for (int column = 0; column < picture->width; column++) {
            to[column] = pixels[values[CLAMP((x + column) * stride, 0, (int)field->columns - 1)]];
            seen |= to[column].bits;
        }
    }
    return seen != 0;
}

static int grow(int side, int needed)
{
    return MAX(side, (needed + TEXTURE_STEP - 1) / TEXTURE_STEP * TEXTURE_STEP);
}

void field_draw(const MusterMark *field, Painter *painter, const MusterCamera *camera,
                Texture *texture)
{
    Box whole = box_at(field->at, muster_vec2((float)field->columns, (float)field->rows));
    Box shown = box_intersect(whole, camera_get_view(camera));
    float stride = ceilf(1 / camera->zoom);
    Box part = {muster_scale(muster_sub(shown.low, field->at), 1 / stride),
                muster_scale(muster_sub(shown.high, field->at), 1 / stride)};
    MusterVec2 corner = {floorf(part.low.x) - 1, floorf(part.low.y) - 1};
    g_autoptr(MusterPicture) picture = NULL;

    if (box_is_empty(shown) || !field->values)
        return;

    part = (Box){muster_sub(part.low, corner), muster_sub(part.high, corner)};
    picture = muster_picture_new((int)part.high.x + 2, (int)part.high.y + 2);
    if (!sample(field, picture, (int)corner.x, (int)corner.y, (int)stride))
        return;

    painter_prepare_texture(painter, texture, grow(texture->width, picture->width),
                            grow(texture->height, picture->height),
                            field->flags & MUSTER_MARK_SMOOTH ? TEXTURE_SMOOTH : TEXTURE_SHARP);
    painter_upload(painter, texture, 0, 0, picture, (Area){0, 0, picture->width, picture->height});
    painter_draw_texture(painter, texture, camera_box_to_screen(camera, shown), part, true);
}
