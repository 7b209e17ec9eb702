/* Boxes, and a box cut into cells. */
#pragma once

#include <muster/vector.h>

typedef struct Box {
    MusterVec2 low;
    MusterVec2 high;
} Box;

/* It has no point, and a box around it and others is that of the others. */
#define BOX_EMPTY ((Box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline Box box_join(Box a, Box b)
{
    return (Box){{muster_min(a.low.x, b.low.x), muster_min(a.low.y, b.low.y)},
                 {muster_max(a.high.x, b.high.x), muster_max(a.high.y, b.high.y)}};
}

static inline Box box_around(Box box, MusterVec2 point)
{
    return box_join(box, (Box){point, point});
}

static inline Box box_grown(Box box, float margin)
{
    return (Box){{box.low.x - margin, box.low.y - margin},
                 {box.high.x + margin, box.high.y + margin}};
}

static inline bool boxes_meet(Box a, Box b)
{
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

/* Bands from the top down, each cut into columns. What is outside counts as in the nearest cell. */
typedef struct Cells {
    MusterVec2 low;
    MusterVec2 per_tile;
    uint32_t columns;
    uint32_t bands;
} Cells;

static inline uint32_t cells_column(const Cells *cells, float x)
{
    float column = (x - cells->low.x) * cells->per_tile.x;

    return (uint32_t)(int32_t)muster_clamp(column, 0, (float)(int32_t)(cells->columns - 1));
}

static inline uint32_t cells_band(const Cells *cells, float y)
{
    float band = (y - cells->low.y) * cells->per_tile.y;

    return (uint32_t)(int32_t)muster_clamp(band, 0, (float)(int32_t)(cells->bands - 1));
}
