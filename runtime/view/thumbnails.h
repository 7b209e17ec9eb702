/* Small pictures of a whole map, for minimaps. */
#pragma once

#include "view/fields.h"
#include "view/scene.h"

/* A picture of a whole ground that is kept up to date. Zero is empty. */
typedef struct Overview {
    Ground *ground;       /* that it shows */
    MusterPicture *finer; /* at a resolution at which grounds are painted */
    MusterPicture *picture;
} Overview;

/* Paints again only the chunks in which this ground differs from the last. */
const MusterPicture *overview_follow(Overview *overview, Ground *ground, int width, int height);
void overview_clear(Overview *overview);

/* Marks the entities on a picture of the whole map. `fog` may be NULL. */
void thumbnail_add_dots(MusterPicture *picture, const MusterScene *scene, const MusterMark *fog);
