/* The parts of the ground that are sorted among the entities. Each is a quad of its own. */
#pragma once

#include "view/canvas.h"

typedef struct Prop {
    float foot;      /* how far down the map it stands */
    uint32_t number; /* keeps the layers' order between props that stand level */
    const Layer *layer;
    MusterCell cell; /* of a layer of tiles, as it shows at this time */
    MusterGridCell place;
} Prop;

/* Whether the camera is near enough. From further off they are painted flat with the ground. */
bool props_are_shown(const Canvas *canvas);

/* The Prop of each on screen, from the top of the map down. */
GArray *props_list(const Canvas *canvas);

void prop_draw(Canvas *canvas, const Prop *prop);
