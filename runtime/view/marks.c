#include "base/hash.h"
#include "view/canvas.h"

/* These lengths are in logical pixels. */
enum {
    TEXT_SIZE = 13,
    TEXT_PADDING = 4,
    ARROW_HEAD = 8,
    MIN_GRID_ZOOM = 4,
    FULL_GRID_ZOOM = 12
};
enum {
    MAX_GHOST_PIXELS = 128,
    MAX_GHOST_TILES = 1 << 16
};

/* A mark, and the camera through which its own places come to the screen. */
typedef struct Placing {
    Canvas *canvas;
    const MusterMark *mark;
    MusterCamera camera;
    MusterVec2 at;
    MusterVec2 to;
    Pen pen;
    Pixel fill;
} Placing;

static Pixel get_tint(const MusterMark *mark)
{
    return pixel_from_colour(mark->fill ? mark->fill : OPAQUE_WHITE);
}

static void draw_arrow(const Placing *placing)
{
    MusterVec2 way = muster_sub(placing->at, placing->to);
    MusterVec2 back = muster_scale(
        muster_normalize(way), muster_min(ARROW_HEAD * placing->camera.scale + placing->pen.width,
                                          muster_length(way) / 2));
    MusterVec2 head[] = {muster_add(placing->to, muster_rotate(back, muster_direction(0.5f))),
                         placing->to,
                         muster_add(placing->to, muster_rotate(back, muster_direction(-0.5f)))};

    shape_line(placing->canvas->painter, placing->at, placing->to, placing->pen);
    shape_polyline(placing->canvas->painter, head, G_N_ELEMENTS(head), false,
                   (Pen){placing->pen.pixel, placing->pen.width});
}

static void draw_rectangle(const Placing *placing)
{
    Painter *painter = placing->canvas->painter;
    Box box = box_between(placing->at, placing->to);
    MusterVec2 corners[] = {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};

    if (!boxes_meet(box, painter_get_screen(painter)))
        return;

    shape_box(painter, box, placing->mark->fill);
    if (placing->pen.is_dashed)
        shape_polyline(painter, corners, G_N_ELEMENTS(corners), true, placing->pen);
    else
        shape_frame(painter, box, placing->pen.width, placing->mark->stroke);
}

static void draw_round(const Placing *placing)
{
    const MusterMark *mark = placing->mark;
    float radius = mark->radius * (mark->kind == MUSTER_MARK_HANDLE ? placing->camera.scale
                                                                    : placing->camera.zoom);
    Box box = mark->kind == MUSTER_MARK_ELLIPSE
                  ? box_between(placing->at, placing->to)
                  : box_centred(placing->at, muster_vec2(radius, radius));
    float arc = mark->kind == MUSTER_MARK_SECTOR ? mark->arc : 2 * MUSTER_PI;

    shape_ellipse(placing->canvas->painter, box, mark->angle - arc / 2, arc, placing->fill,
                  placing->pen);
}

static void draw_points(const Placing *placing)
{
    const MusterMark *mark = placing->mark;
    bool is_closed = mark->kind == MUSTER_MARK_POLYGON;
    uint32_t count = mark->points ? mark->count : 0;
    g_autofree MusterVec2 *points = g_new(MusterVec2, count);

    for (uint32_t index = 0; index < count; index++)
        points[index] = muster_camera_to_screen(&placing->camera, mark->points[index]);
    if (is_closed)
        shape_polygon(placing->canvas->painter, points, count, placing->fill);
    shape_polyline(placing->canvas->painter, points, count, is_closed, placing->pen);
}

/* From a point to the middle of a box that lies in a direction from it, wholly beyond the line that
 * crosses that direction at the point. */
static MusterVec2 stand_off(MusterVec2 half, float angle)
{
    MusterVec2 way = muster_direction(angle);

    return muster_scale(way, fabsf(way.x) * half.x + fabsf(way.y) * half.y);
}

static void draw_text(const Placing *placing)
{
    const MusterMark *mark = placing->mark;
    Canvas *canvas = placing->canvas;
    float padding = TEXT_PADDING * placing->camera.scale;
    TextStyle style = {.size = (mark->width > 0 ? mark->width : TEXT_SIZE) * placing->camera.scale,
                       .wrap = 2 * mark->radius * placing->camera.scale,
                       .is_bold = true,
                       .is_centred = true,
                       .is_outlined = !mark->fill};
    Box screen = painter_get_screen(canvas->painter);

    if (!box_contains(box_grown(screen, PATCH_MAX_SIDE / 2.0f), placing->at))
        return;

    MusterVec2 half = muster_scale(typesetter_measure(canvas->typesetter, mark->text, style), 0.5f);
    MusterVec2 plate = {half.x + padding * 1.5f, half.y + padding / 2};
    MusterVec2 centre = mark->flags & MUSTER_MARK_BESIDE
                            ? muster_add(placing->at, stand_off(plate, mark->angle))
                            : placing->at;

    if (mark->radius > 0 && box_contains(screen, placing->at))
        centre = muster_vec2(muster_clamp(centre.x, plate.x, screen.high.x - plate.x),
                             muster_clamp(centre.y, plate.y, screen.high.y - plate.y));

    Box box = box_centred(centre, half);

    if (!boxes_meet(box, screen))
        return;

    shape_rounded(canvas->painter, box_centred(centre, plate), padding, 0, mark->fill);
    typesetter_draw(canvas->typesetter, canvas->painter, mark->text, style, box.low, mark->stroke);
}

static void draw_grid(const Placing *placing)
{
    const MusterCamera *camera = &placing->camera;
    Box cells =
        box_intersect(box_between(placing->mark->at, placing->mark->to), camera_get_view(camera));
    Box shown = camera_box_to_screen(camera, cells);
    float width = muster_max(roundf(placing->pen.width), 1);
    float strength =
        (camera->zoom / camera->scale - MIN_GRID_ZOOM) / (FULL_GRID_ZOOM - MIN_GRID_ZOOM);
    MusterColour colour = colour_fade(placing->mark->stroke, strength);

    if (strength <= 0 || box_is_empty(cells))
        return;

    for (int x = (int)ceilf(cells.low.x); (float)x <= cells.high.x; x++) {
        float left = roundf(muster_camera_to_screen(camera, muster_vec2((float)x, 0)).x);

        shape_box(placing->canvas->painter,
                  (Box){{left, shown.low.y}, {left + width, shown.high.y}}, colour);
    }
    for (int y = (int)ceilf(cells.low.y); (float)y <= cells.high.y; y++) {
        float top = roundf(muster_camera_to_screen(camera, muster_vec2(0, (float)y)).y);

        shape_box(placing->canvas->painter, (Box){{shown.low.x, top}, {shown.high.x, top + width}},
                  colour);
    }
}

/* Draws one tile, enlarged to cover `side` by `side` cells. */
static void draw_tile(const Placing *placing, MusterCell cell, MusterVec2 corner, int side)
{
    const Ground *ground = placing->canvas->scene->ground;
    Painter *painter = placing->canvas->painter;
    int pixels = MIN(1 << g_bit_storage((gulong)placing->camera.zoom), MAX_GHOST_PIXELS);
    const Stamp *stamp = ground_get_stamp(ground, cell, pixels);
    uint64_t key = hash_add(hash_add(ground->style, cell), (uint64_t)pixels);
    float scale = (float)side / (float)pixels;
    Patch patch;

    if (!stamp)
        return;
    if (!painter_find(painter, key, &patch))
        patch = painter_store(painter, key, stamp->picture);

    corner = muster_add(corner, muster_scale(muster_vec2((float)stamp->x, (float)stamp->y), scale));
    painter_box(painter,
                camera_box_to_screen(&placing->camera,
                                     box_at(corner, muster_scale(box_size(patch), scale))),
                patch, get_tint(placing->mark));
}

/* From far away, a sample of the cells is as good as all of them. */
static void draw_tiles(const Placing *placing)
{
    const MusterMark *mark = placing->mark;
    Box view = box_grown(camera_get_view(&placing->camera),
                         (float)placing->canvas->scene->ground->reach + 1);
    Box shown =
        box_intersect((Box){muster_sub(view.low, mark->at), muster_sub(view.high, mark->at)},
                      (Box){.high = {(float)mark->columns, (float)mark->rows}});
    int stride = 0;

    if (box_is_empty(shown) || !mark->cells)
        return;

    stride = (int)ceilf(sqrtf(box_size(shown).x * box_size(shown).y / MAX_GHOST_TILES));
    for (int y = (int)shown.low.y; (float)y < shown.high.y; y += stride) {
        for (int x = (int)shown.low.x; (float)x < shown.high.x; x += stride)
            draw_tile(placing, mark->cells[(size_t)y * mark->columns + (size_t)x],
                      muster_add(mark->at, muster_vec2((float)x, (float)y)), stride);
    }
}

static void draw_picture(const Placing *placing)
{
    const MusterMark *mark = placing->mark;
    Art *art = &placing->canvas->scene->art;
    Box box = box_between(placing->at, placing->to);

    if (mark->kind == MUSTER_MARK_SPRITE)
        canvas_draw_sprite(placing->canvas, art_get_look(art, art_find_archetype(art, mark->text)),
                           0, art_find_team(art, mark->team), placing->at,
                           muster_direction(mark->angle), get_tint(mark));
    else
        canvas_draw_image(placing->canvas, art_get_image(art, mark->text), box_centre(box),
                          box_size(box), muster_direction(mark->angle), get_tint(mark));
}

static void draw_placed(const Placing *placing)
{
    const MusterMark *mark = placing->mark;
    Canvas *canvas = placing->canvas;

    switch (mark->kind) {
    case MUSTER_MARK_LINE:
        shape_line(canvas->painter, placing->at, placing->to, placing->pen);
        break;
    case MUSTER_MARK_ARROW:
        draw_arrow(placing);
        break;
    case MUSTER_MARK_RECTANGLE:
        draw_rectangle(placing);
        break;
    case MUSTER_MARK_ELLIPSE:
    case MUSTER_MARK_CIRCLE:
    case MUSTER_MARK_SECTOR:
    case MUSTER_MARK_HANDLE:
        draw_round(placing);
        break;
    case MUSTER_MARK_POLYLINE:
    case MUSTER_MARK_POLYGON:
        draw_points(placing);
        break;
    case MUSTER_MARK_TEXT:
        if (mark->text)
            draw_text(placing);
        break;
    case MUSTER_MARK_GRID:
        draw_grid(placing);
        break;
    case MUSTER_MARK_TILES:
        draw_tiles(placing);
        break;
    case MUSTER_MARK_SPRITE:
    case MUSTER_MARK_IMAGE:
        if (mark->text && canvas->scene->art.source)
            draw_picture(placing);
        break;
    case MUSTER_MARK_FIELD:
        field_draw(mark, canvas->painter, &placing->camera, &canvas->field_texture);
        break;
    }
}

void canvas_draw_mark(Canvas *canvas, const MusterMark *mark)
{
    MusterCamera camera = canvas->camera;

    if (mark->flags & MUSTER_MARK_ON_SCREEN) {
        camera.zoom = camera.scale;
        camera.centre = muster_scale(camera.size, 0.5f / camera.scale);
    } else if (!muster_entity_is_none(mark->follows)) {
        const MusterFrameEntity *followed = scene_find(canvas->scene, mark->follows);

        if (!followed)
            return;
        camera.centre = muster_sub(camera.centre, scene_get_position(canvas->scene, followed));
    }

    draw_placed(&(Placing){
        .canvas = canvas,
        .mark = mark,
        .camera = camera,
        .at = muster_camera_to_screen(&camera, mark->at),
        .to = muster_camera_to_screen(&camera, mark->to),
        .pen = {pixel_from_colour(mark->stroke), muster_max(mark->width, 1) * camera.scale,
                mark->flags & MUSTER_MARK_DASHED},
        .fill = pixel_from_colour(mark->fill),
    });
}
