/* Route following: from point to point of one of the map's shapes, starting at the nearest. */
#include "behaviours.h"

typedef enum RouteEnd {
    ROUTE_STOPS,
    ROUTE_TURNS_BACK,
    ROUTE_STARTS_OVER,
} RouteEnd;

typedef struct Route {
    const MusterFormula *route;
    float reach;
    uint32_t end; /* RouteEnd */
} Route;

typedef struct Progress {
    uint32_t place; /* the route that `leg` belongs to */
    uint32_t leg;   /* past the number of points, it counts the way back */
} Progress;

static const MusterChoice ends[] = {
    [ROUTE_STOPS] = {"stop", MUSTER_TEXT("Stop")},
    [ROUTE_TURNS_BACK] = {"turn_back", MUSTER_TEXT("Turn back")},
    [ROUTE_STARTS_OVER] = {"start_over", MUSTER_TEXT("Start over")},
    {0},
};

static const MusterSetting route_settings[] = {
    {.name = "route",
     .type = MUSTER_SETTING_TARGET,
     .label = MUSTER_TEXT("Route"),
     .help = MUSTER_TEXT("A route on the map, or a var that holds one"),
     .flags = MUSTER_SETTING_REQUIRED,
     MUSTER_AT(Route, route)},
    {.name = "reach",
     .type = MUSTER_SETTING_FLOAT,
     .label = MUSTER_TEXT("Reach"),
     .unit = MUSTER_TEXT("tiles"),
     .help = MUSTER_TEXT("How near it comes to a point before it makes for the next"),
     .initial = "1",
     .min = 0.05,
     .max = 20,
     MUSTER_AT(Route, reach)},
    {.name = "end",
     .type = MUSTER_SETTING_ENUM,
     .choices = ends,
     .label = MUSTER_TEXT("At the end"),
     .help = MUSTER_TEXT("What it does at the last point. A closed route has none."),
     MUSTER_AT(Route, end)},
    {0},
};

static uint32_t nearest_point(const MusterVec2 *points, uint32_t count, MusterVec2 position)
{
    uint32_t nearest = 0;

    for (uint32_t i = 1; i < count; i++) {
        if (muster_distance(points[i], position) < muster_distance(points[nearest], position))
            nearest = i;
    }
    return nearest;
}

static MusterVec2 point_of_leg(const MusterVec2 *points, uint32_t count, uint32_t leg)
{
    return points[leg < count ? leg : 2 * (count - 1) - leg];
}

static MusterVec2 follow_route(const MusterSteering *steering, uint32_t index,
                               const Route *settings, MusterTarget route)
{
    Progress *progress = (Progress *)steering->memory + index;
    MusterVec2 position = steering->range->positions[index];
    uint32_t count = 0;
    bool is_closed = false;
    const MusterVec2 *points = sim->shape(steering->range->context, route, 0, &count, &is_closed);

    if (!points || count == 0)
        return muster_vec2(0, 0);

    RouteEnd end = is_closed ? ROUTE_STARTS_OVER : settings->end;
    uint32_t legs = end == ROUTE_TURNS_BACK && count > 1 ? 2 * (count - 1) : count;
    if (progress->place != route.place || progress->leg >= legs)
        *progress = (Progress){route.place, nearest_point(points, count, position)};

    /* A fast body must not step over a point's reach. */
    float reach = muster_max(settings->reach, steering->top_speeds[index] * steering->seconds);
    bool is_last = legs == 1 || (end == ROUTE_STOPS && progress->leg == legs - 1);
    if (!is_last && muster_distance(position, point_of_leg(points, count, progress->leg)) <= reach)
        progress->leg = (progress->leg + 1) % legs;

    MusterVec2 point = point_of_leg(points, count, progress->leg);
    draw_circle(steering, point, reach);
    return is_last ? steer_to_rest(steering, index, point, reach)
                   : steer_towards(steering, index, point);
}

static void follow_routes(const MusterSteering *steering, const void *data, MusterVec2 *results)
{
    const Route *settings = data;
    MusterTarget routes[MUSTER_RANGE_MAX];

    sim->resolve(steering->range, settings->route, routes);
    for (uint32_t i = 0; i < steering->range->count; i++) {
        if (steering->weights[i] != 0 && routes[i].kind == MUSTER_TARGET_PLACE)
            results[i] = follow_route(steering, i, settings, routes[i]);
    }
}

const MusterBehaviourInfo route_info = {
    .size = sizeof(MusterBehaviourInfo),
    .id = "steering.route",
    .label = MUSTER_TEXT("Route following"),
    .help = MUSTER_TEXT("Goes from point to point of a route"),
    .settings = route_settings,
    .settings_size = sizeof(Route),
    .memory_size = sizeof(Progress),
    .steer = follow_routes,
};
