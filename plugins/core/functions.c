/* Functions for formulas, and a source for sensors. */
#include "core.h"

static void call_round(const MusterRange *range, const MusterValues *arguments, MusterValues result)
{
    for (uint32_t i = 0; i < range->count; i++)
        result.numbers[i] = floorf(arguments[0].numbers[i] + 0.5f);
}

static void call_point(const MusterRange *range, const MusterValues *arguments, MusterValues result)
{
    for (uint32_t i = 0; i < range->count; i++)
        result.targets[i] =
            muster_target_point(muster_vec2(arguments[0].numbers[i], arguments[1].numbers[i]));
}

static void call_speed_of(const MusterRange *range, const MusterValues *arguments,
                          MusterValues result)
{
    for (uint32_t i = 0; i < range->count; i++) {
        MusterBody body = {0};

        sim->body(range->context, muster_target_get_entity(arguments[0].targets[i]), &body);
        result.numbers[i] = muster_length(body.velocity);
    }
}

static void call_ahead(const MusterRange *range, const MusterValues *arguments, MusterValues result)
{
    for (uint32_t i = 0; i < range->count; i++) {
        MusterVec2 step = muster_scale(range->headings[i], arguments[0].numbers[i]);

        result.targets[i] = muster_target_point(muster_add(range->positions[i], step));
    }
}

static void call_away(const MusterRange *range, const MusterValues *arguments, MusterValues result)
{
    for (uint32_t i = 0; i < range->count; i++) {
        MusterVec2 here = range->positions[i];
        MusterVec2 there;

        result.targets[i] = muster_target_none();
        if (sim->locate(range->context, arguments[0].targets[i], here, &there)) {
            MusterVec2 way = muster_normalize(muster_sub(here, there));

            result.targets[i] =
                muster_target_point(muster_add(here, muster_scale(way, arguments[1].numbers[i])));
        }
    }
}

static const MusterFunctionInfo functions[] = {
    {sizeof(MusterFunctionInfo), "round", MUSTER_TEXT("The nearest whole number"), "n", false,
     call_round},
    {sizeof(MusterFunctionInfo), "point", MUSTER_TEXT("The point at x, y"), "nn", true, call_point},
    {sizeof(MusterFunctionInfo), "speed_of", MUSTER_TEXT("How fast an entity is moving"), "t",
     false, call_speed_of},
    {sizeof(MusterFunctionInfo), "ahead", MUSTER_TEXT("The point so many tiles ahead"), "n", true,
     call_ahead},
    {sizeof(MusterFunctionInfo), "away",
     MUSTER_TEXT("The point so many tiles further from something"), "tn", true, call_away},
};

typedef struct Points {
    uint32_t place;
} Points;

static const MusterSetting points_settings[] = {
    {.name = "place",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_PLACE,
     .flags = MUSTER_SETTING_REQUIRED,
     .label = MUSTER_TEXT("Place"),
     .help = MUSTER_TEXT("The name that the map's points or routes share"),
     MUSTER_AT(Points, place)},
    {0},
};

static uint32_t find_more_points(MusterContext *context, const void *settings, MusterEntity entity,
                                 uint32_t skipped, MusterTarget *found)
{
    MusterTarget place = muster_target_place(((const Points *)settings)->place);
    uint32_t found_count = 0;
    uint32_t count = 0;
    bool is_closed = false;
    const MusterVec2 *points;

    for (uint32_t shape = 0; (points = sim->shape(context, place, shape, &count, &is_closed));
         shape++) {
        for (uint32_t i = skipped; i < count && found_count < MUSTER_RANGE_MAX; i++)
            found[found_count++] = muster_target_point(points[i]);
        if (found_count == MUSTER_RANGE_MAX)
            break;
        skipped = skipped > count ? skipped - count : 0;
    }
    return found_count;
}

static uint32_t find_points(MusterContext *context, const void *settings, MusterEntity entity,
                            MusterTarget *found)
{
    return find_more_points(context, settings, entity, 0, found);
}

static const MusterSensorInfo points_source = {
    .size = sizeof(MusterSensorInfo),
    .id = "core.points",
    .label = MUSTER_TEXT("Points on the map"),
    .help = MUSTER_TEXT("Senses the points of named shapes, such as hiding places"),
    MUSTER_SETTINGS(Points, points_settings),
    .find = find_points,
    .find_more = find_more_points,
};

bool core_add_each_function(const MusterHost *host, const MusterFunctionInfo *infos, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!sim->add_function(host, &infos[i]))
            return false;
    }
    return true;
}

bool core_add_functions(const MusterHost *host)
{
    return core_add_each_function(host, functions, sizeof functions / sizeof *functions) &&
           core_add_geometry(host) && sim->add_sensor(host, &points_source);
}
