/* Vectors and angles that give the same bits on every machine. The C library's trigonometry does
 * not, so simulation code uses these. Angles are in radians, from +x towards +y. */
#pragma once

#include <math.h>
#include <muster/types.h>

#define MUSTER_PI 3.14159265f

static inline float muster_min(float a, float b)
{
    return a < b ? a : b;
}

static inline float muster_max(float a, float b)
{
    return a > b ? a : b;
}

static inline float muster_clamp(float value, float low, float high)
{
    return muster_min(muster_max(value, low), high);
}

/* What a formula's value means as a condition: true unless it is zero or "not a number". */
static inline bool muster_is_true(float value)
{
    return fabsf(value) > 0;
}

static inline float muster_radians(float degrees)
{
    return degrees * (MUSTER_PI / 180.0f);
}

static inline MusterVec2 muster_vec2(float x, float y)
{
    MusterVec2 vector = {x, y};
    return vector;
}

static inline MusterVec2 muster_add(MusterVec2 a, MusterVec2 b)
{
    return muster_vec2(a.x + b.x, a.y + b.y);
}

static inline MusterVec2 muster_sub(MusterVec2 a, MusterVec2 b)
{
    return muster_vec2(a.x - b.x, a.y - b.y);
}

static inline MusterVec2 muster_scale(MusterVec2 vector, float factor)
{
    return muster_vec2(vector.x * factor, vector.y * factor);
}

static inline float muster_dot(MusterVec2 a, MusterVec2 b)
{
    return a.x * b.x + a.y * b.y;
}

static inline float muster_cross(MusterVec2 a, MusterVec2 b)
{
    return a.x * b.y - a.y * b.x;
}

static inline float muster_length(MusterVec2 vector)
{
    return sqrtf(muster_dot(vector, vector));
}

static inline float muster_distance(MusterVec2 a, MusterVec2 b)
{
    return muster_length(muster_sub(a, b));
}

/* The zero vector stays zero. */
static inline MusterVec2 muster_normalize(MusterVec2 vector)
{
    float length = muster_length(vector);
    return length > 1e-12f ? muster_scale(vector, 1.0f / length) : muster_vec2(0, 0);
}

/* Shortens a vector that is longer than `most`. */
static inline MusterVec2 muster_limit(MusterVec2 vector, float most)
{
    float length = muster_length(vector);
    return length > most && length > 0 ? muster_scale(vector, most / length) : vector;
}

/* Turns a vector by the angle of the unit vector `turn`. */
static inline MusterVec2 muster_rotate(MusterVec2 vector, MusterVec2 turn)
{
    return muster_vec2(vector.x * turn.x - vector.y * turn.y,
                       vector.x * turn.y + vector.y * turn.x);
}

/* The unit vector at an angle: its cosine and sine, to within 1e-6 over a few turns. */
static inline MusterVec2 muster_direction(float angle)
{
    float quarters = floorf(angle * (2.0f / MUSTER_PI) + 0.5f);
    float rest = angle - quarters * (MUSTER_PI / 2.0f);
    float square = rest * rest;
    float sine = rest * (1 - square / 6 * (1 - square / 20 * (1 - square / 42)));
    float cosine = 1 - square / 2 * (1 - square / 12 * (1 - square / 30 * (1 - square / 56)));
    float quadrant = quarters - 4 * floorf(quarters / 4);

    if (quadrant == 1)
        return muster_vec2(-sine, cosine);
    if (quadrant == 2)
        return muster_vec2(-cosine, -sine);
    if (quadrant == 3)
        return muster_vec2(sine, -cosine);
    return muster_vec2(cosine, sine);
}

/* The same for an angle in degrees. It is exact at every right angle. */
static inline MusterVec2 muster_direction_of_degrees(float degrees)
{
    float quarters = floorf(degrees / 90 + 0.5f);
    float quadrant = quarters - 4 * floorf(quarters / 4);
    MusterVec2 turn = muster_vec2((float)((quadrant == 0) - (quadrant == 2)),
                                  (float)((quadrant == 1) - (quadrant == 3)));

    return muster_rotate(muster_direction(muster_radians(degrees - quarters * 90)), turn);
}

/* A vector's angle in degrees, above -180 and up to 180, to within 1e-4. It is exact at multiples
 * of 45, and 0 for the zero vector. */
static inline float muster_degrees_of(MusterVec2 vector)
{
    float across = fabsf(vector.x);
    float down = fabsf(vector.y);
    float slope = across + down == 0 ? 0 : muster_min(across, down) / muster_max(across, down);

    /* The series is short once the angle is within 22.5 degrees of 0 or 45. */
    float base = slope > 0.41421356f ? 45 : 0;
    float rest = base > 0 ? (slope - 1) / (slope + 1) : slope;
    float square = rest * rest;
    float series = 0;

    for (int odd = 13; odd > 0; odd -= 2)
        series = 1 / (float)odd - square * series;

    float degrees = base + rest * series * (180 / MUSTER_PI);
    degrees = down > across ? 90 - degrees : degrees;
    degrees = vector.x < 0 ? 180 - degrees : degrees;
    return vector.y < 0 && degrees < 180 ? -degrees : degrees;
}
