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

/* The cells that a box touches. */
typedef struct Window {
    uint32_t first_column;
    uint32_t last_column;
    uint32_t first_band;
    uint32_t last_band;
} Window;

/* One of `count` cells along an axis. A lower limit that is a constant would make GCC branch. */
static inline uint32_t cell_along(float offset, float per_tile, uint32_t count)
{
    float last = (float)(int32_t)(count - 1);
    int32_t cell = (int32_t)muster_clamp(offset * per_tile, -last, last);

    return (uint32_t)(cell > 0 ? cell : 0);
}

static inline uint32_t cells_column(const Cells *cells, float x)
{
    return cell_along(x - cells->low.x, cells->per_tile.x, cells->columns);
}

static inline uint32_t cells_band(const Cells *cells, float y)
{
    return cell_along(y - cells->low.y, cells->per_tile.y, cells->bands);
}

static inline Window cells_window(const Cells *cells, Box box)
{
    return (Window){cells_column(cells, box.low.x), cells_column(cells, box.high.x),
                    cells_band(cells, box.low.y), cells_band(cells, box.high.y)};
}
