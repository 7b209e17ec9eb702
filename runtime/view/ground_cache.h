/* Keeps the part of the ground that is on screen in one texture, so that its layers are one
 * quad. The texture is a torus of pages. A page is painted when it scrolls in, when the zoom calls
 * for another resolution, or when a chunk or an animated tile on it changes. */
#pragma once

#include "view/ground.h"
#include "view/painter.h"

/* Zero is an empty cache. */
typedef struct GroundCache {
    Texture texture;
    GArray *pages;
    Resolution resolution;
    uint32_t depths;
    Ground *ground; /* the one that the pages show */
} GroundCache;

/* Draws what lies at a set of depths. The camera is in the framebuffer's pixels. */
void ground_cache_draw(GroundCache *cache, Painter *painter, Ground *ground, uint32_t depths,
                       const MusterCamera *camera, double time);

/* How finely the ground is painted at a zoom, in the framebuffer's pixels a cell. */
Resolution ground_choose_resolution(const Ground *ground, float zoom);

void ground_cache_clear(GroundCache *cache);
