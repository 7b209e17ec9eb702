/* A tileset's tiles as pictures, cut and flipped at whatever size the ground is painted. */
#pragma once

#include <muster/cell.h>

#include "view/images.h"

typedef struct Tileset Tileset;

/* Where a part of the ground is drawn, against the entities. A set of them has a bit for each. */
typedef enum Depth {
    DEPTH_BELOW,
    DEPTH_SORTED,
    DEPTH_ABOVE,
    DEPTH_COUNT
} Depth;

#define ALL_DEPTHS ((1u << DEPTH_COUNT) - 1)

/* The `depth` of a layer, a tile or a shape. */
Depth depth_read(const MusterValue *settings);

/* A stretch of time, in seconds. */
typedef struct Period {
    double start;
    double end;
} Period;

/* A tile as it is painted. A large tile extends up and to the right of its cell. */
typedef struct Stamp {
    MusterPicture *picture;
    int x; /* from the cell's top left corner */
    int y;
    bool is_opaque;
} Stamp;

/* One that the project lacks is all placeholders. The images outlive every use but the unref. */
Tileset *tileset_new(const MusterSource *source, Images *images, const char *id);
Tileset *tileset_ref(Tileset *tileset);
void tileset_unref(Tileset *tileset);

/* Whether it was made from the document that the source has under its id. */
bool tileset_is_current(const Tileset *tileset, const MusterSource *source);

/* Differs when the document or one of its images does. */
uint64_t tileset_get_hash(const Tileset *tileset);

bool tileset_is_animated(const Tileset *tileset);

Depth tileset_get_depth(const Tileset *tileset, uint32_t number);

/* The set of the depths that its tiles have. */
uint32_t tileset_get_depths(const Tileset *tileset);

/* The cell as it shows at a time. It narrows `period` to how long that holds. */
MusterCell tileset_animate(const Tileset *tileset, MusterCell cell, double time, Period *period);

/* In the tileset's own pixels. */
MusterVec2 tileset_get_tile_size(const Tileset *tileset, uint32_t number);
MusterVec2 tileset_get_sheet_size(const Tileset *tileset);
MusterPicture *tileset_cut(const Tileset *tileset, uint32_t number, int width, int height);

/* The tile of a cell with its flips, at the size that it has once it is flipped. */
MusterPicture *tileset_cut_flipped(const Tileset *tileset, MusterCell cell, int width, int height);

/* How many cells beyond its own a tile may cover, when a cell is `cell_size` of its pixels. */
int tileset_get_reach(const Tileset *tileset, MusterVec2 cell_size);

/* With a cell painted `pixels` wide. A stamp lasts until the tileset is trimmed. */
const Stamp *tileset_get_stamp(Tileset *tileset, MusterCell cell, MusterVec2 cell_size, int pixels);

/* Forgets its stamps if they have grown large. */
void tileset_trim(Tileset *tileset);
