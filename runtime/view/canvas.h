/* One drawing in progress, and the passes that make it up. Its camera, and every place and length
 * on it, are in the framebuffer's pixels. */
#pragma once

#include "view/fields.h"
#include "view/ground_cache.h"
#include "view/scene.h"
#include "view/shapes.h"
#include "view/text.h"

/* Entities too distant for sprites are set into one picture by the processor, which is many times
 * faster than a software driver's points. Zero is empty. */
typedef struct Dots {
    MusterPicture *picture;
    Texture texture;
} Dots;

typedef struct Canvas {
    Painter *painter;
    Typesetter *typesetter;
    MusterScene *scene;
    MusterCamera camera;
    const MusterMark *fog; /* or NULL */

    /* Kept from one drawing to the next. */
    GroundCache below;
    GroundCache above;
    Dots dots;
    Texture field_texture;
    Texture minimap_texture;
    Texture backdrop_texture;
    uint64_t backdrop_hash;
} Canvas;

/* muster_renderer_draw in three steps, between which more can be drawn. Overlays may be NULL. */
Canvas *renderer_begin(MusterRenderer *renderer, MusterScene *scene, const MusterCamera *camera);
void renderer_draw_scene(MusterRenderer *renderer, const MusterDrawing *const *overlays,
                         size_t count);
void renderer_end(MusterRenderer *renderer);

/* With the parts of the ground that are among them and above them. */
void canvas_draw_entities(Canvas *canvas);
void canvas_draw_effects(Canvas *canvas, const EffectRing *ring);
void canvas_draw_mark(Canvas *canvas, const MusterMark *mark);

/* `centre` is on screen. `heading` is a unit vector. */
void canvas_draw_sprite(Canvas *canvas, const Look *look, int frame, uint32_t team,
                        MusterVec2 centre, MusterVec2 heading, Pixel tint);

/* The whole of an image, stretched to `size` and turned about its centre. */
void canvas_draw_image(Canvas *canvas, Image *image, MusterVec2 centre, MusterVec2 size,
                       MusterVec2 heading, Pixel tint);

/* A sprite's first frame, as large as fits a box and painted at just that size. */
void canvas_draw_icon(Canvas *canvas, const Look *look, uint32_t pose, uint32_t team, Box box,
                      Pixel tint);

/* Covers the screen with an image, and loses what does not fit. */
void canvas_draw_backdrop(Canvas *canvas, Image *image);
