/* Shares out a square among rectangles, on shelves, and remembers each by a key. Nothing is ever
 * taken out: a full atlas is replaced. */
#pragma once

#include "view/pixels.h"

typedef struct Atlas Atlas;

Atlas *atlas_new(int side);
void atlas_free(Atlas *atlas);

const Area *atlas_find(const Atlas *atlas, uint64_t key);

/* NULL when there is no room. */
const Area *atlas_add(Atlas *atlas, uint64_t key, int width, int height);
