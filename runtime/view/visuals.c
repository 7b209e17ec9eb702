#include "base/hash.h"
#include "view/canvas.h"

/* In a great battle, only the newest are drawn. Particles need some pixels a tile to be seen. */
enum {
    MAX_DRAWN = 400,
    MIN_PARTICLE_ZOOM = 6
};

/* An effect at one moment, on screen. */
typedef struct Moment {
    Canvas *canvas;
    const Visual *visual;
    const Effect *effect;
    float progress; /* from 0 to 1 */
    MusterVec2 from;
    MusterVec2 to;
    float size;
} Moment;

static const MusterVec2 UPRIGHT = {1, 0};

static float get_random(const Moment *moment, int site)
{
    return hash_to_unit(hash_add(moment->effect->seed, (uint64_t)site));
}

static float ease_out(float progress)
{
    return 1 - (1 - progress) * (1 - progress);
}

static Pixel get_pixel(const Moment *moment, float opacity)
{
    return pixel_from_colour(colour_fade(moment->visual->colour, opacity));
}

static MusterVec2 get_way(const Moment *moment)
{
    MusterVec2 way = muster_normalize(muster_sub(moment->to, moment->from));

    return way.x == 0 && way.y == 0 ? UPRIGHT : way;
}

/* Draws the visual's image, or a disc if it has none. */
static void draw_body(const Moment *moment, MusterVec2 centre, float width, MusterVec2 heading,
                      float opacity)
{
    Image *image = moment->visual->image;
    float aspect = image && image->width > 0 ? (float)image->height / (float)image->width : 1;

    if (image)
        canvas_draw_image(moment->canvas, image, centre, muster_vec2(width, width * aspect),
                          heading, get_pixel(moment, opacity));
    else
        shape_disc(moment->canvas->painter, box_centred(centre, muster_vec2(width / 2, width / 2)),
                   moment->visual->kind == VISUAL_STAIN, get_pixel(moment, opacity));
}

static void draw_beam(const Moment *moment)
{
    Painter *painter = moment->canvas->painter;
    float left = 1 - moment->progress;
    MusterVec2 flare = muster_scale(muster_vec2(1, 1), moment->size * 2.5f);

    if (moment->visual->image) {
        canvas_draw_image(moment->canvas, moment->visual->image,
                          box_centre((Box){moment->from, moment->to}),
                          muster_vec2(muster_distance(moment->from, moment->to), moment->size),
                          get_way(moment), get_pixel(moment, left));
        return;
    }
    shape_line(painter, moment->from, moment->to, (Pen){get_pixel(moment, left), moment->size});
    shape_line(painter, moment->from, moment->to,
               (Pen){pixel_from_colour(colour_fade(OPAQUE_WHITE, left * left)), moment->size / 3});
    shape_disc(painter, box_centred(moment->to, flare), true, get_pixel(moment, left));
}

static void draw_blast(const Moment *moment)
{
    Painter *painter = moment->canvas->painter;
    float full = moment->effect->radius > 0 ? moment->effect->radius * moment->canvas->camera.zoom
                                            : moment->size / 2;
    float radius = full * (0.35f + 0.65f * ease_out(moment->progress));
    float left = 1 - moment->progress * moment->progress;
    Box box = box_centred(moment->to, muster_vec2(radius, radius));

    if (moment->visual->image) {
        draw_body(moment, moment->to, 2 * radius,
                  muster_direction(get_random(moment, 0) * 2 * MUSTER_PI), left);
        return;
    }
    shape_disc(painter, box, true, get_pixel(moment, left));
    shape_ellipse(painter, box, 0, 2 * MUSTER_PI, (Pixel){0},
                  (Pen){get_pixel(moment, left), radius / 12});
}

static void draw_particles(const Moment *moment)
{
    const MusterCamera *camera = &moment->canvas->camera;
    float spread = moment->visual->spread * camera->zoom;
    float left = 1 - moment->progress * moment->progress;

    for (int each = 0; each < moment->visual->count && camera->zoom >= MIN_PARTICLE_ZOOM; each++) {
        MusterVec2 way = muster_direction(get_random(moment, 2 * each) * 2 * MUSTER_PI);
        float reach = spread * (0.4f + 0.6f * get_random(moment, 2 * each + 1));
        bool rises = moment->visual->kind == VISUAL_RISE;
        MusterVec2 flown =
            rises ? muster_vec2(way.x * spread / 2, -reach * moment->progress + way.y * spread / 4)
                  : muster_scale(way, reach * ease_out(moment->progress));

        draw_body(moment, muster_add(moment->to, flown), moment->size, rises ? UPRIGHT : way, left);
    }
}

static void draw_flight(const Moment *moment)
{
    float progress = moment->progress;
    MusterVec2 path = muster_sub(moment->to, moment->from);
    MusterVec2 at = muster_add(moment->from, muster_scale(path, progress));
    MusterVec2 heading = get_way(moment);

    if (moment->visual->kind == VISUAL_THROW) {
        shape_disc(moment->canvas->painter,
                   box_centred(at, muster_vec2(moment->size * 0.6f, moment->size * 0.3f)), true,
                   pixel_from_colour(0x00000080));
        at.y -= muster_length(path) * progress * (1 - progress);
        heading = muster_direction(progress * 4 * MUSTER_PI);
    }
    draw_body(moment, at, moment->size, heading, 1);
}

static void draw_moment(const Moment *moment)
{
    switch (moment->visual->kind) {
    case VISUAL_BEAM:
        draw_beam(moment);
        break;
    case VISUAL_BLAST:
        draw_blast(moment);
        break;
    case VISUAL_PARTICLES:
    case VISUAL_RISE:
        draw_particles(moment);
        break;
    case VISUAL_THROW:
    case VISUAL_SHOT:
        draw_flight(moment);
        break;
    case VISUAL_STAIN:
        draw_body(moment, moment->to, moment->size,
                  muster_direction(get_random(moment, 0) * 2 * MUSTER_PI),
                  4 * (1 - moment->progress));
        break;
    }
}

void canvas_draw_effects(Canvas *canvas, const EffectRing *ring)
{
    const MusterScene *scene = canvas->scene;
    Box view = camera_get_view(&canvas->camera);
    Moment moments[MAX_DRAWN];
    int count = 0;

    for (uint32_t age = 0; age < MIN(ring->started, MAX_EFFECTS) && count < MAX_DRAWN; age++) {
        const Effect *effect = &ring->effects[(ring->started - 1 - age) % MAX_EFFECTS];
        const Visual *visual = &scene->art.visuals[effect->visual];
        double elapsed = MAX(scene->time - effect->start, 0);
        Box box = box_grown(box_between(effect->from, effect->to),
                            visual->size + visual->spread + effect->radius);

        if (elapsed >= visual->seconds || !boxes_meet(box, view) ||
            (fog_conceals(canvas->fog, effect->from) && fog_conceals(canvas->fog, effect->to)))
            continue;

        moments[count++] = (Moment){
            .canvas = canvas,
            .visual = visual,
            .effect = effect,
            .progress = (float)elapsed / visual->seconds,
            .from = muster_camera_to_screen(&canvas->camera, effect->from),
            .to = muster_camera_to_screen(&canvas->camera, effect->to),
            .size = visual->size * canvas->camera.zoom,
        };
    }

    while (count > 0)
        draw_moment(&moments[--count]);
}
