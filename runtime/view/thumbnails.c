#include "view/thumbnails.h"

/* A shape's size in pixels, when its longer side is `size`. */
static Area fit(MusterVec2 shape, int size)
{
    float scale = (float)size / muster_max(muster_max(shape.x, shape.y), 0.001f);

    return (Area){.width = MAX((int)roundf(shape.x * scale), 1),
                  .height = MAX((int)roundf(shape.y * scale), 1)};
}

MusterVec2 muster_scene_get_sheet_size(MusterScene *scene, const char *tileset)
{
    const Tileset *tiles = scene->art.source ? art_get_tileset(&scene->art, tileset) : NULL;

    return tiles ? tileset_get_sheet_size(tiles) : muster_vec2(0, 0);
}

MusterVec2 muster_scene_get_tile_size(MusterScene *scene, const char *tileset, uint32_t number)
{
    const Tileset *tiles = scene->art.source ? art_get_tileset(&scene->art, tileset) : NULL;

    return tiles ? tileset_get_tile_size(tiles, number) : muster_vec2(0, 0);
}

MusterPicture *muster_scene_paint_tile(MusterScene *scene, const char *tileset, uint32_t number,
                                       int size)
{
    const Tileset *tiles = scene->art.source ? art_get_tileset(&scene->art, tileset) : NULL;
    Area area;

    if (!tiles)
        return picture_new_placeholder(size, size);

    area = fit(tileset_get_tile_size(tiles, number), size);
    return tileset_cut(tiles, number, area.width, area.height);
}

MusterPicture *muster_scene_paint_sprite(MusterScene *scene, const char *archetype,
                                         const char *team, int size)
{
    const Art *art = &scene->art;
    const Look *look = art->source ? art_get_look(art, art_find_archetype(art, archetype)) : NULL;
    Area area;

    if (!look)
        return picture_new_placeholder(size, size);

    area = fit(look->size, size);
    return look_paint(look, 0, art_get_team_colour(art, art_find_team(art, team)), area.width,
                      area.height);
}

MusterPicture *muster_scene_paint_image(MusterScene *scene, const char *asset, int size)
{
    Image *image = scene->art.source ? art_get_image(&scene->art, asset) : NULL;
    Area area;

    if (!image || image->width == 0)
        return picture_new_placeholder(size, size);

    area = fit(muster_vec2((float)image->width, (float)image->height), size);
    return image_cut(image, (Area){0, 0, image->width, image->height}, area.width, area.height);
}

MusterPicture *thumbnail_paint_ground(const Ground *ground, int width, int height)
{
    Resolution resolution = {.pixels = 1, .cells = MUSTER_CHUNK_SIDE};
    g_autoptr(MusterPicture) finer = NULL;

    while (resolution.cells > 1 && ground->size.x / (float)resolution.cells < (float)width)
        resolution.cells /= 2;
    if (resolution.cells == 1)
        resolution.pixels = (int)ceilf((float)width / muster_max(ground->size.x, 1));

    finer = muster_picture_new(MAX((int)ground->size.x * resolution.pixels / resolution.cells, 1),
                               MAX((int)ground->size.y * resolution.pixels / resolution.cells, 1));
    ground_paint(ground, ALL_DEPTHS, resolution, 0, finer, 0, 0);
    return picture_resample(finer, (Area){0, 0, finer->width, finer->height}, width, height);
}

void thumbnail_add_dots(MusterPicture *picture, const MusterScene *scene, const MusterMark *fog)
{
    float scale = (float)picture->width / muster_max(scene->ground->size.x, 1);
    float least = muster_max(roundf((float)MAX(picture->width, picture->height) / 100), 1);

    for (uint32_t index = 0; index < scene->entity_count; index++) {
        const MusterFrameEntity *entity = &scene->entities[index];
        const Look *look = art_get_look(&scene->art, entity->archetype);
        float side = muster_max(look->size.x * scale, least);
        MusterVec2 at = muster_scale(entity->position, scale);

        if (look->is_projectile || scene_is_hidden(scene, index) ||
            (!look->is_static && fog_conceals(fog, entity->position)))
            continue;
        picture_fill(picture,
                     (Area){(int)(at.x - side / 2 + 0.5f), (int)(at.y - side / 2 + 0.5f), (int)side,
                            (int)side},
                     pixel_from_colour(art_get_dot(&scene->art, look, entity->team)));
    }
}

MusterPicture *muster_scene_paint_overview(MusterScene *scene, int size)
{
    Area area = fit(scene->ground->size, size);
    MusterPicture *picture = thumbnail_paint_ground(scene->ground, area.width, area.height);

    thumbnail_add_dots(picture, scene, NULL);
    return picture;
}
