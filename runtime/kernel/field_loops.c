/* A lane is one cell. All but the spreading is left to the compiler's vectoriser. */
#include "kernel/field_loops.h"
#include "kernel/lanes.h"

static void find_open(const uint8_t *restrict flags, uint32_t count, uint8_t walls,
                      uint8_t *restrict open)
{
    for (size_t i = 0; i < count; i++)
        open[i] = !(flags[i] & walls);
}

static inline void store(float *values, Lanes lanes)
{
    memcpy(values, &lanes, sizeof lanes);
}

/* Whether no wall lies in a patch or beside it. */
static inline bool is_all_open(const uint8_t *above, const uint8_t *here, const uint8_t *below)
{
    typedef uint64_t Words __attribute__((vector_size(16)));
    const uint64_t ones = 0x0101010101010101u;
    Words open = {ones, ones};

#pragma GCC unroll 4
    for (size_t i = 0; i < PATCH_WIDTH; i += sizeof open) {
        Words rows[3];

        memcpy(&rows[0], above + i, sizeof open);
        memcpy(&rows[1], here + i, sizeof open);
        memcpy(&rows[2], below + i, sizeof open);
        open &= rows[0] & rows[1] & rows[2];
    }
    return (open[0] & open[1]) == ones && here[-1] & here[PATCH_WIDTH];
}

/* The share of its own value that each cell keeps, or -1 for a wall. */
static inline void find_own_shares(const uint8_t *restrict above, const uint8_t *restrict here,
                                   const uint8_t *restrict below, float share, float kept,
                                   float *restrict shares)
{
    for (ptrdiff_t i = 0; i < PATCH_WIDTH; i++) {
        int8_t sides = (int8_t)((above[i] + below[i] + here[i - 1] + here[i + 1]) | (here[i] - 1));
        float count = sides;

        shares[i] = count < 0 ? -1 : kept - count * share;
    }
}

/* What is carried along a row, which is changed in place. */
typedef struct Pending {
    Lanes left; /* the next vector's neighbours on that side, as they were */
    Lanes most; /* the greatest size of a result in the patch */
} Pending;

/* Walls hold zero, so the sum need not leave them out. */
static inline void spread_lanes(const FieldRow *row, size_t x, Lanes share, Lanes own,
                                bool has_walls, Pending *pending)
{
    const Lanes faintest = lanes_fill(FIELD_FAINTEST);
    Lanes here = lanes_load(row->here + x);
    Lanes sum = (lanes_load(row->above + x) + lanes_load(row->below + x)) +
                (pending->left + lanes_load(row->here + x + 1));
    Lanes value = share * sum + own * here;

    if (has_walls)
        value = lanes_keep(lanes_less(lanes_fill(-1.0f), own), value);

    Lanes size = lanes_abs(value);

    pending->left = lanes_load(row->here + x + LANES - 1);
    pending->most = lanes_max(size, pending->most);
    store(row->above + x, here);
    store(row->here + x, lanes_keep(lanes_less(faintest, size), value));
}

static void spread(const FieldRow *given, float share, float kept)
{
    const FieldRow row = *given;
    const Lanes shares = lanes_fill(share);
    const Lanes own = lanes_fill(kept - 4 * share);
    float first[LANES] = {0};

    memcpy(first + 1, row.here, (LANES - 1) * sizeof *first);

    Pending pending = {lanes_load(first)};

    for (size_t patch = 0; patch < row.patch_count; patch++) {
        size_t x = patch * PATCH_WIDTH;
        float own_shares[PATCH_WIDTH];

        pending.most = lanes_fill(0.0f);
        if (is_all_open(row.open[0] + x, row.open[1] + x, row.open[2] + x)) {
#pragma GCC unroll 8
            for (size_t i = 0; i < PATCH_WIDTH; i += LANES)
                spread_lanes(&row, x + i, shares, own, false, &pending);
        } else {
            find_own_shares(row.open[0] + x, row.open[1] + x, row.open[2] + x, share, kept,
                            own_shares);
#pragma GCC unroll 8
            for (size_t i = 0; i < PATCH_WIDTH; i += LANES)
                spread_lanes(&row, x + i, shares, lanes_load(own_shares + i), true, &pending);
        }
        row.is_live[patch] |= lanes_any(lanes_less(lanes_fill(FIELD_FAINTEST), pending.most));
    }
}

static void add_cone(float *restrict row, const uint8_t *restrict counts, uint32_t count,
                     const Cone *given)
{
    const Cone cone = *given;

    for (int32_t i = 0; i < (int32_t)count; i++) {
        float across = muster_max(fabsf(cone.x + (float)i) - cone.half_width, 0);
        float distance = sqrtf(across * across + cone.y * cone.y);
        float height = cone.value * (1 - cone.falloff * distance / cone.radius);

        row[i] += counts[i] & (distance <= cone.radius) ? height : 0;
    }
}

static bool renew(float *restrict values, const float *restrict fresh, uint32_t count, float low,
                  float high, bool lingers)
{
    uint32_t changes = 0;

    for (size_t i = 0; i < count; i++) {
        float value = muster_clamp(fresh[i], low, high);

        value = lingers & (fabsf(values[i]) > fabsf(value)) ? values[i] : value;
        changes += value != values[i];
        values[i] = value;
    }
    return changes > 0;
}

const FieldLoops AT_THIS_WIDTH(field_loops) = {
    .find_open = find_open,
    .spread = spread,
    .add_cone = add_cone,
    .renew = renew,
};
