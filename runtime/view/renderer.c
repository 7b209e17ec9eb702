#include "view/canvas.h"
#include "view/props.h"

#define USUAL_BACKDROP 0x14161bffu

struct MusterRenderer {
    Canvas canvas;
    MusterColour backdrop;
    bool is_fog_lifted;
};

/* Marks are drawn in three passes. Fog lies between, over the entities and under the other marks.
 */
typedef enum Pass {
    PASS_UNDER,
    PASS_FOG,
    PASS_OVER
} Pass;

GQuark muster_view_error_quark(void)
{
    return g_quark_from_static_string("muster-view-error-quark");
}

MusterRenderer *muster_renderer_new(GError **error)
{
    Painter *painter = painter_new(error);
    MusterRenderer *renderer = NULL;

    if (!painter)
        return NULL;

    renderer = g_new0(MusterRenderer, 1);
    renderer->canvas.painter = painter;
    renderer->canvas.typesetter = typesetter_new();
    renderer->backdrop = USUAL_BACKDROP;
    return renderer;
}

void muster_renderer_free(MusterRenderer *renderer)
{
    Canvas *canvas = &renderer->canvas;

    ground_cache_clear(&canvas->below);
    ground_cache_clear(&canvas->above);
    texture_clear(&canvas->field_texture);
    texture_clear(&canvas->backdrop_texture);
    texture_clear(&canvas->minimap_texture);
    texture_clear(&canvas->dots.texture);
    muster_picture_free(canvas->dots.picture);
    typesetter_free(canvas->typesetter);
    painter_free(canvas->painter);
    g_free(renderer);
}

void muster_renderer_set_backdrop(MusterRenderer *renderer, MusterColour colour)
{
    renderer->backdrop = colour;
}

void muster_renderer_lift_fog(MusterRenderer *renderer, bool is_lifted)
{
    renderer->is_fog_lifted = is_lifted;
}

/* The map's corner falls on a whole pixel, so that panning does not make the tiles shimmer. */
static MusterCamera to_framebuffer(const MusterCamera *camera)
{
    float scale = camera->scale > 0 ? camera->scale : 1;
    float zoom = muster_clamp(camera->zoom, MUSTER_CAMERA_MIN_ZOOM, MUSTER_CAMERA_MAX_ZOOM) * scale;
    MusterVec2 size = {muster_max(roundf(camera->size.x * scale), 1),
                       muster_max(roundf(camera->size.y * scale), 1)};
    MusterVec2 centre = {(roundf(camera->centre.x * zoom - size.x / 2) + size.x / 2) / zoom,
                         (roundf(camera->centre.y * zoom - size.y / 2) + size.y / 2) / zoom};

    return (MusterCamera){centre, zoom, size, scale};
}

Canvas *renderer_begin(MusterRenderer *renderer, MusterScene *scene, const MusterCamera *camera)
{
    Canvas *canvas = &renderer->canvas;

    canvas->scene = scene;
    canvas->camera = to_framebuffer(camera);
    canvas->fog = NULL;
    painter_begin(canvas->painter, (int)canvas->camera.size.x, (int)canvas->camera.size.y,
                  renderer->backdrop);
    return canvas;
}

static Pass get_pass(const MusterMark *mark)
{
    if (mark->kind == MUSTER_MARK_FIELD && mark->flags & MUSTER_MARK_CONCEALS && mark->values)
        return PASS_FOG;
    return mark->flags & MUSTER_MARK_UNDER ? PASS_UNDER : PASS_OVER;
}

/* The first pass also finds the fog, which the entities need. */
static void draw_marks(Canvas *canvas, const MusterDrawing *const *overlays, size_t count,
                       Pass pass)
{
    for (size_t overlay = 0; overlay < count; overlay++) {
        uint32_t length = 0;
        const MusterMark *marks =
            overlays[overlay] ? muster_drawing_get_marks(overlays[overlay], &length) : NULL;

        for (uint32_t index = 0; index < length; index++) {
            if (pass == PASS_UNDER && get_pass(&marks[index]) == PASS_FOG)
                canvas->fog = &marks[index];
            if (get_pass(&marks[index]) == pass)
                canvas_draw_mark(canvas, &marks[index]);
        }
    }
}

static void draw_sensors(Canvas *canvas)
{
    const MusterFrame *frame = canvas->scene->frame;

    for (uint32_t index = 0; frame && index < frame->sensor_count; index++) {
        const MusterFrameSensor *sensor = &frame->sensors[index];
        const MusterFrameEntity *entity = scene_find(canvas->scene, sensor->entity);
        MusterMark mark = {
            .kind = MUSTER_MARK_POLYGON,
            .follows = sensor->entity,
            .fill = sensor->colour,
            .points = sensor->outline,
            .count = G_N_ELEMENTS(sensor->outline),
        };

        if (entity && !fog_conceals(canvas->fog, entity->position))
            canvas_draw_mark(canvas, &mark);
    }
}

void renderer_draw_scene(MusterRenderer *renderer, const MusterDrawing *const *overlays,
                         size_t count)
{
    Canvas *canvas = &renderer->canvas;
    MusterScene *scene = canvas->scene;
    uint32_t flat = 1u << DEPTH_BELOW |
                    (props_are_shown(canvas) ? 0 : scene->ground->depths & 1u << DEPTH_SORTED);

    /* While a map is edited, what is marked on its ground must not be lost under the roofs. */
    bool lifts_marks = !scene->frame && scene->ground->depths > 1u << DEPTH_BELOW;

    ground_cache_draw(&canvas->below, canvas->painter, scene->ground, flat, &canvas->camera,
                      scene->time);
    canvas_draw_effects(canvas, &scene->effects.stains);
    if (!lifts_marks)
        draw_marks(canvas, overlays, count, PASS_UNDER);
    if (renderer->is_fog_lifted)
        canvas->fog = NULL;
    draw_sensors(canvas);
    canvas_draw_entities(canvas);
    if (lifts_marks)
        draw_marks(canvas, overlays, count, PASS_UNDER);
    canvas_draw_effects(canvas, &scene->effects.flying);
    if (!renderer->is_fog_lifted)
        draw_marks(canvas, overlays, count, PASS_FOG);
    draw_marks(canvas, overlays, count, PASS_OVER);
}

void renderer_end(MusterRenderer *renderer)
{
    painter_end(renderer->canvas.painter);
}

void muster_renderer_draw(MusterRenderer *renderer, MusterScene *scene, const MusterCamera *camera,
                          const MusterDrawing *overlay)
{
    renderer_begin(renderer, scene, camera);
    renderer_draw_scene(renderer, &overlay, 1);
    renderer_end(renderer);
}

MusterRenderCounts muster_renderer_get_counts(const MusterRenderer *renderer)
{
    return *painter_get_counts(renderer->canvas.painter);
}
