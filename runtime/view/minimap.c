#include "view/hud_drawing.h"
#include "view/thumbnails.h"

#define VIEW_COLOUR 0xffffffe0u

enum {
    MAX_SIDE = 1024
};

static void add_fog(MusterPicture *picture, const MusterMark *fog, MusterVec2 map_size)
{
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            MusterVec2 place = {((float)x + 0.5f) * map_size.x / (float)picture->width,
                                ((float)y + 0.5f) * map_size.y / (float)picture->height};
            Pixel *pixel = picture_row(picture, y) + x;

            *pixel = pixel_over(field_get_pixel(fog, field_get_value(fog, place)), *pixel);
        }
    }
}

static void outline_view(Canvas *canvas, Box box)
{
    Box view = camera_get_view(&canvas->camera);
    float scale = box_size(box).x / muster_max(canvas->scene->ground->size.x, 1);
    Box outline = box_intersect(box, (Box){muster_add(box.low, muster_scale(view.low, scale)),
                                           muster_add(box.low, muster_scale(view.high, scale))});

    if (!box_is_empty(outline))
        shape_frame(canvas->painter, outline, canvas->camera.scale, VIEW_COLOUR);
}

void minimap_draw(Overview *minimap, Canvas *canvas, Box box)
{
    Ground *ground = canvas->scene->ground;
    Area area = {.width = (int)muster_clamp(box_size(box).x, 1, MAX_SIDE),
                 .height = (int)muster_clamp(box_size(box).y, 1, MAX_SIDE)};
    Box part = {.high = {(float)area.width, (float)area.height}};
    g_autoptr(MusterPicture) picture = NULL;

    picture = picture_resample(overview_follow(minimap, ground, area.width, area.height), area,
                               area.width, area.height);
    thumbnail_add_dots(picture, canvas->scene, canvas->fog);
    if (canvas->fog)
        add_fog(picture, canvas->fog, ground->size);

    painter_prepare_texture(canvas->painter, &canvas->minimap_texture, area.width, area.height,
                            TEXTURE_SHARP);
    painter_upload(canvas->painter, &canvas->minimap_texture, 0, 0, picture, area);
    painter_draw_texture(canvas->painter, &canvas->minimap_texture, box, part, true);
    outline_view(canvas, box);
}
