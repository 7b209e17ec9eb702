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

static Resolution choose_resolution(const Ground *ground, int width)
{
    Resolution resolution = {.pixels = 1, .cells = MUSTER_CHUNK_SIDE};

    while (resolution.cells > 1 && ground->size.x / (float)resolution.cells < (float)width)
        resolution.cells /= 2;
    if (resolution.cells == 1)
        resolution.pixels = (int)ceilf((float)width / muster_max(ground->size.x, 1));
    return resolution;
}

/* Halves an area of pixels until it finds the chunks in which the grounds differ. Returns whether
 * there was any. */
static bool paint_changes(Overview *overview, const Ground *ground, Resolution resolution,
                          Area area)
{
    int chunk = (int)MUSTER_CHUNK_SIDE * resolution.pixels / resolution.cells;
    int half = (MAX(area.width, area.height) / chunk + 1) / 2 * chunk;

    if (ground_has_same_tiles(overview->ground, ground, resolution, area))
        return false;

    if (MAX(area.width, area.height) <= chunk) {
        g_autoptr(MusterPicture) part = muster_picture_new(area.width, area.height);

        ground_paint(ground, ALL_DEPTHS, resolution, 0, part, area.x, area.y);
        for (int y = 0; y < area.height; y++)
            memcpy(picture_row(overview->finer, area.y + y) + area.x, picture_row(part, y),
                   (size_t)area.width * sizeof(Pixel));
        return true;
    }

    for (int y = area.y; y < area.y + area.height; y += half) {
        for (int x = area.x; x < area.x + area.width; x += half)
            paint_changes(overview, ground, resolution,
                          area_intersect(area, (Area){x, y, half, half}));
    }
    return true;
}

const MusterPicture *overview_follow(Overview *overview, Ground *ground, int width, int height)
{
    Resolution resolution = choose_resolution(ground, width);
    Area whole = {0, 0, MAX((int)ground->size.x * resolution.pixels / resolution.cells, 1),
                  MAX((int)ground->size.y * resolution.pixels / resolution.cells, 1)};
    bool has_changed = true;

    if (overview->ground && ground_is_alike(overview->ground, ground) &&
        overview->ground->size.x == ground->size.x && overview->ground->size.y == ground->size.y &&
        overview->picture->width == width && overview->picture->height == height) {
        has_changed = paint_changes(overview, ground, resolution, whole);
    } else {
        muster_picture_free(overview->finer);
        overview->finer = muster_picture_new(whole.width, whole.height);
        ground_paint(ground, ALL_DEPTHS, resolution, 0, overview->finer, 0, 0);
    }

    if (has_changed) {
        muster_picture_free(overview->picture);
        overview->picture = picture_resample(overview->finer, whole, width, height);
    }
    ground_ref(ground);
    g_clear_pointer(&overview->ground, ground_unref);
    overview->ground = ground;
    return overview->picture;
}

void overview_clear(Overview *overview)
{
    g_clear_pointer(&overview->ground, ground_unref);
    g_clear_pointer(&overview->finer, muster_picture_free);
    g_clear_pointer(&overview->picture, muster_picture_free);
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
    Overview overview = {0};
    MusterPicture *picture =
        picture_resample(overview_follow(&overview, scene->ground, area.width, area.height), area,
                         area.width, area.height);

    overview_clear(&overview);
    thumbnail_add_dots(picture, scene, NULL);
    return picture;
}
