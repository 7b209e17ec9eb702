/* Small pictures of a whole map, for minimaps. */
#pragma once

#include "view/fields.h"
#include "view/scene.h"

MusterPicture *thumbnail_paint_ground(const Ground *ground, int width, int height);

/* Marks the entities on a picture of the whole map. `fog` may be NULL. */
void thumbnail_add_dots(MusterPicture *picture, const MusterScene *scene, const MusterMark *fog);
