/* These are left to the compiler's vectoriser. A lane is one cell. */
#include "kernel/field_loops.h"
#include "kernel/lanes.h"

static void find_open(const uint8_t *restrict flags, uint32_t count, uint8_t walls,
                      uint8_t *restrict open)
{
    for (size_t i = 0; i < count; i++)
        open[i] = !(flags[i] & walls);
}

static inline uint32_t bits_of(float value)
{
    uint32_t bits;

    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Zero unless `mask` has all its bits set. */
static inline float keep_masked(float value, uint32_t mask)
{
    uint32_t bits = bits_of(value) & mask;

    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Gives each cell the number of its open neighbours, or -1 for a wall. Returns whether all have
 * four. */
static inline bool count_sides(const uint8_t *restrict above, const uint8_t *restrict here,
                               const uint8_t *restrict below, int8_t *restrict sides)
{
    uint64_t words[PATCH_WIDTH / sizeof(uint64_t)];
    uint64_t unlike = 0;

    for (ptrdiff_t i = 0; i < PATCH_WIDTH; i++)
        sides[i] = (int8_t)((above[i] + below[i] + here[i - 1] + here[i + 1]) | (here[i] - 1));
    memcpy(words, sides, sizeof words);
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        unlike |= words[i] ^ 0x0404040404040404u;
    return unlike == 0;
}

/* Walls hold zero, so the sum need not leave them out. Without `sides`, there are none. Returns
 * whether any result is not zero. */
static inline bool spread_patch(const float *restrict above, const float *restrict here,
                                const float *restrict below, const int8_t *restrict sides,
                                float share, float kept, float *restrict result)
{
    uint32_t live = 0;

    for (ptrdiff_t i = 0; i < PATCH_WIDTH; i++) {
        int32_t open = sides ? sides[i] : 4;
        float sum = (above[i] + below[i]) + (here[i - 1] + here[i + 1]);
        float value = (here[i] + share * (sum - (float)open * here[i])) * kept;
        int32_t size = (int32_t)bits_of(fabsf(value));
        uint32_t mask = -(uint32_t)((size >= (int32_t)bits_of(FIELD_FAINTEST)) & (open >= 0));

        result[i] = keep_masked(value, mask);
        live |= mask;
    }
    return live;
}

static void spread(const FieldRow *given, float share, float kept)
{
    const FieldRow row = *given;

    for (size_t patch = 0; patch < row.patch_count; patch++) {
        size_t x = patch * PATCH_WIDTH;
        int8_t sides[PATCH_WIDTH];

        if (count_sides(row.open[0] + x, row.open[1] + x, row.open[2] + x, sides))
            row.is_live[patch] |= spread_patch(row.above + x, row.here + x, row.below + x, NULL,
                                               share, kept, row.result + x);
        else
            row.is_live[patch] |= spread_patch(row.above + x, row.here + x, row.below + x, sides,
                                               share, kept, row.result + x);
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

        row[i] += keep_masked(height, -(uint32_t)(counts[i] & (distance <= cone.radius)));
    }
}

static bool renew(float *restrict values, const float *restrict fresh, uint32_t count, float low,
                  float high, bool lingers)
{
    uint32_t differences = 0;

    for (size_t i = 0; i < count; i++) {
        float value = muster_clamp(fresh[i], low, high);
        uint32_t stays = -(uint32_t)(lingers & (fabsf(values[i]) > fabsf(value)));
        uint32_t bits = (bits_of(values[i]) & stays) | (bits_of(value) & ~stays);

        differences |= bits ^ bits_of(values[i]);
        memcpy(&values[i], &bits, sizeof bits);
    }
    return differences;
}

const FieldLoops AT_THIS_WIDTH(field_loops) = {
    .find_open = find_open,
    .spread = spread,
    .add_cone = add_cone,
    .renew = renew,
};
