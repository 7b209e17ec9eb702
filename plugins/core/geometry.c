/* Functions for formulas about directions and ways. Angles are in degrees, from +x towards +y. What
 * is asked about something that does not exist is not a number, so no comparison holds for it. */
#include "geometry.h"

static const MusterTravelTable *travel;

static const MusterVec2 nowhere = {NAN, NAN};

MusterVec2 centre_of(const MusterRange *range, MusterTarget target, MusterVec2 near)
{
    MusterBody body = {.position = nowhere};

    if (target.kind == MUSTER_TARGET_ENTITY)
        sim->body(range->context, target.entity, &body);
    else if (!sim->locate(range->context, target, near, &body.position))
        return nowhere;
    return body.position;
}

static MusterVec2 find_way(const MusterRange *range, uint32_t index, MusterTarget from,
                           MusterTarget to)
{
    MusterVec2 start = centre_of(range, from, range->positions[index]);

    return isnan(start.x) ? nowhere : muster_sub(centre_of(range, to, start), start);
}

static MusterVec2 find_heading(const MusterRange *range, MusterTarget target)
{
    MusterBody body = {.heading = nowhere};

    sim->body(range->context, muster_target_get_entity(target), &body);
    return body.heading;
}

static float measure_angle(MusterVec2 way)
{
    return isnan(way.x + way.y) ? NAN : muster_degrees_of(way);
}

static float measure_turn(MusterVec2 from, MusterVec2 to)
{
    return measure_angle(muster_vec2(muster_dot(from, to), muster_cross(from, to)));
}

static void call_facing(const MusterRange *range, const MusterValues *arguments,
                        MusterValues result)
{
    for (uint32_t i = 0; i < range->count; i++)
        result.numbers[i] = measure_angle(find_heading(range, arguments[0].targets[i]));
}

static void call_angle(const MusterRange *range, const MusterValues *arguments, MusterValues result)
{
    for (uint32_t i = 0; i < range->count; i++)
        result.numbers[i] =
            measure_angle(find_way(range, i, arguments[0].targets[i], arguments[1].targets[i]));
}

static void call_bearing(const MusterRange *range, const MusterValues *arguments,
                         MusterValues result)
{
    for (uint32_t i = 0; i < range->count; i++) {
        MusterTarget from = arguments[0].targets[i];

        result.numbers[i] = measure_turn(find_heading(range, from),
                                         find_way(range, i, from, arguments[1].targets[i]));
    }
}

static void call_angle_between(const MusterRange *range, const MusterValues *arguments,
                               MusterValues result)
{
    for (uint32_t i = 0; i < range->count; i++) {
        MusterTarget at = arguments[0].targets[i];

        result.numbers[i] = fabsf(measure_turn(find_way(range, i, at, arguments[1].targets[i]),
                                               find_way(range, i, at, arguments[2].targets[i])));
    }
}

static void call_dot(const MusterRange *range, const MusterValues *arguments, MusterValues result)
{
    for (uint32_t i = 0; i < range->count; i++) {
        MusterVec2 a = find_way(range, i, arguments[0].targets[i], arguments[1].targets[i]);
        MusterVec2 b = find_way(range, i, arguments[0].targets[i], arguments[2].targets[i]);

        result.numbers[i] =
            isnan(a.x + b.x)
                ? NAN
                : muster_clamp(muster_dot(muster_normalize(a), muster_normalize(b)), -1, 1);
    }
}

static MusterTarget step_from(const MusterRange *range, uint32_t index, MusterTarget from,
                              MusterVec2 direction, float tiles)
{
    MusterVec2 point =
        muster_add(centre_of(range, from, range->positions[index]), muster_scale(direction, tiles));

    return isfinite(point.x + point.y) ? muster_target_point(point) : muster_target_none();
}

static void call_point_at(const MusterRange *range, const MusterValues *arguments,
                          MusterValues result)
{
    const float *angles = arguments[1].numbers;
    MusterVec2 way = nowhere;

    for (uint32_t i = 0; i < range->count; i++) {
        if (i == 0 || angles[i] != angles[i - 1])
            way = muster_direction_of_degrees(angles[i]);
        result.targets[i] =
            step_from(range, i, arguments[0].targets[i], way, arguments[2].numbers[i]);
    }
}

static void call_towards(const MusterRange *range, const MusterValues *arguments,
                         MusterValues result)
{
    for (uint32_t i = 0; i < range->count; i++) {
        MusterTarget from = arguments[0].targets[i];
        MusterVec2 way = find_way(range, i, from, arguments[1].targets[i]);

        result.targets[i] =
            step_from(range, i, from, isnan(way.x) ? nowhere : muster_normalize(way),
                      arguments[2].numbers[i]);
    }
}

static void call_sin(const MusterRange *range, const MusterValues *arguments, MusterValues result)
{
    for (uint32_t i = 0; i < range->count; i++)
        result.numbers[i] = muster_direction_of_degrees(arguments[0].numbers[i]).y;
}

static void call_cos(const MusterRange *range, const MusterValues *arguments, MusterValues result)
{
    for (uint32_t i = 0; i < range->count; i++)
        result.numbers[i] = muster_direction_of_degrees(arguments[0].numbers[i]).x;
}

static void call_walk_distance(const MusterRange *range, const MusterValues *arguments,
                               MusterValues result)
{
    travel->walk_distances(range, arguments[0].targets, arguments[1].targets, result.numbers);
}

/* A structure's own cells are no wall between it and anything else. */
static MusterVec2 step_outside(const MusterRange *range, MusterTarget target, MusterVec2 centre,
                               MusterVec2 other)
{
    const float margin = 0.01f;
    MusterBody body = {0};

    sim->body(range->context, muster_target_get_entity(target), &body);
    if (body.footprint.x == 0)
        return centre;

    MusterVec2 low = muster_sub(centre, muster_scale(body.footprint, 0.5f));
    MusterVec2 high = muster_add(centre, muster_scale(body.footprint, 0.5f));
    return muster_vec2(muster_clamp(other.x, floorf(low.x) - margin, ceilf(high.x) + margin),
                       muster_clamp(other.y, floorf(low.y) - margin, ceilf(high.y) + margin));
}

static void call_wall_distance(const MusterRange *range, const MusterValues *arguments,
                               MusterValues result)
{
    for (uint32_t i = 0; i < range->count; i++) {
        MusterVec2 from = centre_of(range, arguments[0].targets[i], range->positions[i]);
        MusterVec2 to = isnan(from.x) ? nowhere : centre_of(range, arguments[1].targets[i], from);
        MusterRayHit hit = {.distance = INFINITY};

        if (!isnan(to.x))
            sim->raycast(range->context, step_outside(range, arguments[0].targets[i], from, to),
                         step_outside(range, arguments[1].targets[i], to, from),
                         MUSTER_CELL_BLOCKS_SIGHT, &hit);
        result.numbers[i] = hit.distance;
    }
}

static const MusterFunctionInfo functions[] = {
    {sizeof(MusterFunctionInfo), "core.facing", MUSTER_TEXT("The angle at which an entity faces"),
     "s", false, call_facing},
    {sizeof(MusterFunctionInfo), "core.angle",
     MUSTER_TEXT("The angle of the way from one thing to another"), "st", false, call_angle},
    {sizeof(MusterFunctionInfo), "core.bearing",
     MUSTER_TEXT("How far an entity must turn right to face something"), "st", false, call_bearing},
    {sizeof(MusterFunctionInfo), "core.angle_between",
     MUSTER_TEXT("The angle between the ways to two things"), "stt", false, call_angle_between},
    {sizeof(MusterFunctionInfo), "core.dot",
     MUSTER_TEXT("The dot product of the directions to two things"), "stt", false, call_dot},
    {sizeof(MusterFunctionInfo), "core.point_at",
     MUSTER_TEXT("The point at an angle and a distance from something"), "snn", true,
     call_point_at},
    {sizeof(MusterFunctionInfo), "core.towards",
     MUSTER_TEXT("The point so many tiles from one thing towards another"), "stn", true,
     call_towards},
    {sizeof(MusterFunctionInfo), "core.sin", MUSTER_TEXT("The sine of an angle in degrees"), "n",
     false, call_sin},
    {sizeof(MusterFunctionInfo), "core.cos", MUSTER_TEXT("The cosine of an angle in degrees"), "n",
     false, call_cos},
    {sizeof(MusterFunctionInfo), "core.walk_distance",
     MUSTER_TEXT("The length of the shortest way on foot"), "st", false, call_walk_distance},
    {sizeof(MusterFunctionInfo), "core.wall_distance",
     MUSTER_TEXT("How far it is to the first opaque thing on the line to something"), "st", false,
     call_wall_distance},
};

bool core_add_geometry(const MusterHost *host)
{
    travel = host->get_table(MUSTER_TRAVEL_TABLE);
    return core_add_each_function(host, functions, sizeof functions / sizeof *functions);
}
