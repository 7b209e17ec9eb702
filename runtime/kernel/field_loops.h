/* Loops over the rows of a field. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A field's rows are a whole number of patches long. */
#define PATCH_WIDTH 64

/* A value no further from zero than this becomes zero, so that a field comes to rest and never
 * holds a denormal number. */
#define FIELD_FAINTEST 1e-6f

/* A stretch of one row. The cell before it counts as zero, and its `open` can be read one cell
 * beyond either end. */
typedef struct FieldRow {
    float *above; /* a copy, which gets the old values of `here` */
    float *here;  /* gets the results; a vector beyond it can be read, and starts with a zero */
    const float *below;

    /* 1 where a cell takes part and 0 for a wall, for the same three rows. */
    const uint8_t *open[3];

    uint8_t *is_live; /* by patch: it is set where a result is not zero */
    uint32_t patch_count;
} FieldRow;

/* A value round a box, as one row meets it. */
typedef struct Cone {
    float x; /* of the row's first cell, from the box's centre */
    float y; /* from the box's edge */
    float half_width;
    float radius; /* above zero */
    float value;
    float falloff; /* the share of the value that is lost at the radius */
} Cone;

typedef struct FieldLoops {
    /* 1 for each cell that has none of the MusterCellFlags in `walls`, and otherwise 0. */
    void (*find_open)(const uint8_t *flags, uint32_t count, uint8_t walls, uint8_t *open);

    /* A cell has `kept` of its value, less `share` of it for each open neighbour, and gets `share`
     * of theirs. A wall comes to hold zero. */
    void (*spread)(const FieldRow *row, float share, float kept);

    /* Cells whose `counts` is 0 are left alone. */
    void (*add_cone)(float *row, const uint8_t *counts, uint32_t count, const Cone *cone);

    /* Each value becomes the fresh one within the limits, unless it `lingers` and is further from
     * zero than that. Returns whether any has changed. */
    bool (*renew)(float *values, const float *fresh, uint32_t count, float low, float high,
                  bool lingers);
} FieldLoops;

extern const FieldLoops field_loops_scalar, field_loops_sse2, field_loops_avx2, field_loops_avx512;
