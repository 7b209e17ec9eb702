/* The only part of the view that talks to GL. Everything is a coloured quad cut from a texture, and
 * nearly everything from one atlas, so a frame is a few draw calls. Places are the framebuffer's
 * pixels, from its top left corner. */
#pragma once

#include <muster/view/renderer.h>

#include "view/box.h"
#include "view/pixels.h"

/* The longest side of a picture that the atlas takes. */
#define PATCH_MAX_SIDE 1536

typedef struct Painter Painter;

/* Where a picture is in the atlas, in its pixels. It holds until the next picture is stored. */
typedef Box Patch;

/* A texture of its own, for what is too large or changes too often for the atlas. Zero is none. */
typedef struct Texture {
    uint32_t name;
    int width;
    int height;
} Texture;

typedef enum TextureStyle {
    TEXTURE_SHARP,
    TEXTURE_SMOOTH,
    TEXTURE_REPEATING, /* and smooth */
} TextureStyle;

Painter *painter_new(GError **error);
void painter_free(Painter *painter);

void painter_begin(Painter *painter, int width, int height, MusterColour backdrop);
void painter_end(Painter *painter);

Box painter_get_screen(const Painter *painter);
int painter_get_max_side(const Painter *painter);
MusterRenderCounts *painter_get_counts(Painter *painter);

/* A picture is known by a hash of everything that it was made from. */
bool painter_find(Painter *painter, uint64_t key, Patch *patch);
Patch painter_store(Painter *painter, uint64_t key, const MusterPicture *picture);

/* Corners go clockwise from the patch's top left. The patch is multiplied by the pixel, so one
 * with no alpha adds light. */
void painter_quad(Painter *painter, const MusterVec2 corners[4], Patch patch, Pixel pixel);
void painter_box(Painter *painter, Box box, Patch patch, Pixel pixel);
void painter_gradient(Painter *painter, Box box, MusterColour top, MusterColour bottom);

/* A patch that is white all over. */
Patch painter_get_white(Painter *painter);

/* Returns whether the texture is new, and so holds nothing yet. */
bool painter_prepare_texture(Painter *painter, Texture *texture, int width, int height,
                             TextureStyle style);

/* Copies part of a picture to (x, y) of a texture. */
void painter_upload(Painter *painter, const Texture *texture, int x, int y,
                    const MusterPicture *picture, Area part);

/* Draws `part` of a texture, given in its pixels. */
void painter_draw_texture(Painter *painter, const Texture *texture, Box box, Box part, bool blends);

void texture_clear(Texture *texture);
