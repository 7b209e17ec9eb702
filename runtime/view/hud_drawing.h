/* Draws HUD elements where they have been laid out. */
#pragma once

#include "view/canvas.h"
#include "view/hud_layout.h"
#include "view/thumbnails.h"

#include <muster/shell.h>

typedef struct HudLook {
    float scale;
    MusterColour accent;
    uint32_t pointed; /* an element, or MUSTER_NONE */
    uint32_t pressed;
    Overview *minimap;
    const MusterShell *shell; /* knows what the keys are called */
} HudLook;

void hud_draw(Canvas *canvas, const MusterHud *hud, const GArray *boxes, const HudLook *look);

/* Explains the element at `index`, if it has a tooltip. */
void hud_draw_tooltip(Canvas *canvas, const MusterHud *hud, const GArray *boxes, uint32_t index,
                      float scale);

void minimap_draw(Overview *minimap, Canvas *canvas, Box box);
