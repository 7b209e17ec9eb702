/* The only part of the view that talks to GL. Everything is a coloured quad cut from a texture, and
 * nearly everything from one atlas, so a frame is a few draw calls. Places are the framebuffer's
 * pixels, from its top left corner. */
#pragma once

#include <muster/vector.h>
#include <muster/view/renderer.h>

#include "view/pixels.h"

/* The longest side of a picture that the atlas takes. */
#define PATCH_MAX_SIDE 1536

typedef struct Painter Painter;

typedef struct Box {
    MusterVec2 low;
    MusterVec2 high;
} Box;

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

static inline Box box_at(MusterVec2 corner, MusterVec2 size)
{
    return (Box){corner, muster_add(corner, size)};
}

static inline Box box_around(MusterVec2 centre, MusterVec2 half)
{
    return (Box){muster_sub(centre, half), muster_add(centre, half)};
}

static inline Box box_between(MusterVec2 a, MusterVec2 b)
{
    return (Box){{muster_min(a.x, b.x), muster_min(a.y, b.y)},
                 {muster_max(a.x, b.x), muster_max(a.y, b.y)}};
}

static inline Box box_grow(Box box, float by)
{
    return (Box){{box.low.x - by, box.low.y - by}, {box.high.x + by, box.high.y + by}};
}

static inline MusterVec2 box_size(Box box)
{
    return muster_sub(box.high, box.low);
}

static inline MusterVec2 box_centre(Box box)
{
    return muster_scale(muster_add(box.low, box.high), 0.5f);
}

static inline bool box_overlaps(Box a, Box b)
{
    return a.low.x <= b.high.x && a.high.x >= b.low.x && a.low.y <= b.high.y && a.high.y >= b.low.y;
}

static inline bool box_contains(Box box, MusterVec2 point)
{
    return box_overlaps(box, (Box){point, point});
}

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
