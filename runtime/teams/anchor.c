#include "teams/anchor.h"
#include "nav/line.h"
#include "nav/navigation.h"
#include "nav/place_goal.h"

#include <float.h>

/* In tiles. */
#define LEAST_CRUMB_GAP 0.4f

/* In tiles. Any point is this near to the centre of its cell. */
#define CELL_REACH 0.75f

/* How often it looks whether its way has become dearer, and how often for a cheaper one. */
#define LOOK_TICKS 6
#define BARGAIN_SECONDS 1.0f

static float measure_toll_left(const Anchor *anchor, const Tariff *tariff, MusterVec2 goal)
{
    MusterVec2 from = anchor->front.point;
    float toll = 0;

    for (uint32_t i = 0; i < MIN(anchor->waypoint_count, ANCHOR_WAYPOINTS); i++) {
        toll += tariff_measure_line(tariff, from, anchor->waypoints[i]);
        from = anchor->waypoints[i];
    }
    return anchor->is_whole ? toll + tariff_measure_line(tariff, from, goal) : toll;
}

static bool has_stale_fare(const World *world, Anchor *anchor, const Tariff *tariff,
                           MusterVec2 goal)
{
    uint32_t tick = world->clock->tick;

    return anchor->fare.kinds != (tariff ? tariff->kinds : 0) ||
           (tariff && tick % LOOK_TICKS == 0 &&
            fare_review(&anchor->fare, tariff, tick, measure_toll_left(anchor, tariff, goal),
                        true));
}

static bool needs_path(const Anchor *anchor, uint32_t terrain, MusterVec2 goal)
{
    float leeway = muster_max(1, muster_distance(anchor->front.point, goal) / 8);

    return anchor->terrain != terrain || anchor->waypoint_count > ANCHOR_WAYPOINTS ||
           (anchor->waypoint_count == 0 && !anchor->is_whole) ||
           !(muster_distance(anchor->goal, goal) <= leeway);
}

NavGrid *anchor_prepare_grid(World *world, float radius)
{
    Navigation *navigation = navigation_of(world);

    layers_refresh(&navigation->layers, &world->terrain);
    return layers_ensure(&navigation->layers, &world->terrain, nav_size_for_radius(radius), false);
}

/* Returns false if there is none. */
static bool find_path(World *world, Anchor *anchor, const Destination *destination, uint32_t *work)
{
    Navigation *navigation = navigation_of(world);
    const Extent *extent = &destination->extent;
    MusterVec2 from = anchor->front.point;
    int32_t size = nav_size_for_radius(destination->radius);
    float range = muster_max(destination->reach, CELL_REACH * (float)size);
    NavGoal goal = destination->target.kind == MUSTER_TARGET_PLACE
                       ? place_goal(world, destination->target.place, range)
                       : (NavGoal){muster_sub(extent->centre, extent->half_size),
                                   muster_add(extent->centre, extent->half_size), range};

    NavGrid *grid = anchor_prepare_grid(world, destination->radius);
    const Tariff *tariff = destination->tariff;
    MusterVec2 nearest = nav_goal_nearest(&goal, from);
    bool is_whole = true;

    anchor->waypoint_count = 0;
    if (!line_is_clear(grid, from, nearest, destination->radius, NAV_PLAIN) ||
        (tariff && !tariff_is_free(tariff, from, nearest))) {
        nav_grid_prepare(grid);
        path_finder_set_tariff(navigation->finder, tariff);

        Path path = path_find(navigation->finder, grid, nav_grid_find_footing(grid, from), &goal);

        path_finder_set_tariff(navigation->finder, NULL);
        *work = path.work;
        if (path.count == 0)
            return false;
        anchor->waypoint_count = line_pull_path(grid, tariff, &path, from, destination->radius,
                                                anchor->waypoints, ANCHOR_WAYPOINTS, &is_whole);
    }
    anchor->is_whole = is_whole;
    return true;
}

MusterTravel anchor_find_step(World *world, Anchor *anchor, const Destination *destination,
                              float stride, int64_t *work_left, MusterVec2 *next)
{
    MusterVec2 from = anchor->front.point;
    MusterVec2 goal = extent_nearest(&destination->extent, from);
    uint32_t terrain = (uint32_t)world->terrain.hash | 1;
    const Tariff *tariff = destination->tariff;

    *next = from;
    if (muster_distance(from, goal) <= destination->reach + 1e-3f)
        return MUSTER_TRAVEL_ARRIVED;

    if (needs_path(anchor, terrain, goal) || has_stale_fare(world, anchor, tariff, goal)) {
        anchor->terrain = 0;
        if (*work_left <= 0)
            return MUSTER_TRAVEL_MOVING;

        uint32_t work = 0;
        bool has_way = find_path(world, anchor, destination, &work);

        *work_left -= work;
        if (!has_way)
            return MUSTER_TRAVEL_UNREACHABLE;
        anchor->terrain = terrain;
        anchor->goal = goal;
        anchor->fare =
            tariff ? fare_open(tariff,
                               world->clock->tick + content_ticks(world->content, BARGAIN_SECONDS),
                               work, measure_toll_left(anchor, tariff, goal))
                   : (Fare){0};
    }

    if (anchor->waypoint_count > 0) {
        *next = muster_add(from, muster_limit(muster_sub(anchor->waypoints[0], from), stride));
        if (muster_distance(anchor->waypoints[0], from) <= stride)
            memmove(anchor->waypoints, anchor->waypoints + 1,
                    --anchor->waypoint_count * sizeof *anchor->waypoints);
        return MUSTER_TRAVEL_MOVING;
    }

    MusterVec2 ahead = muster_add(from, muster_limit(muster_sub(goal, from), stride));

    if (!terrain_raycast(&world->terrain, from, ahead, MUSTER_CELL_BLOCKS_MOVING, NULL)) {
        *next = ahead;
        return MUSTER_TRAVEL_MOVING;
    }

    /* A wall on the last stretch means that the goal has moved behind it, or lies in it. */
    anchor->terrain = 0;
    return muster_distance(from, goal) <= destination->reach + 2 * CELL_REACH &&
                   muster_distance(anchor->goal, goal) == 0
               ? MUSTER_TRAVEL_ARRIVED
               : MUSTER_TRAVEL_MOVING;
}

static MusterVec2 turn_towards(MusterVec2 heading, MusterVec2 way, float angle)
{
    MusterVec2 turn = muster_direction(muster_min(angle, MUSTER_PI));

    if (muster_dot(heading, way) >= turn.x)
        return way;

    turn.y = muster_cross(heading, way) < 0 ? -turn.y : turn.y;
    return muster_normalize(muster_rotate(heading, turn));
}

bool anchor_move(Anchor *anchor, MusterVec2 point, float turning_radius, float depth)
{
    MusterVec2 step = muster_sub(point, anchor->front.point);
    uint32_t count = MIN(anchor->crumb_count, ANCHOR_CRUMBS - 1);

    if (!(muster_length(step) > 1e-4f))
        return false;

    if (count == 0 || muster_distance(anchor->trail[0].point, anchor->front.point) >=
                          muster_max(LEAST_CRUMB_GAP, depth / (ANCHOR_CRUMBS - 1))) {
        memmove(anchor->trail + 1, anchor->trail, count * sizeof *anchor->trail);
        anchor->trail[0] = anchor->front;
        anchor->crumb_count = count + 1;
    }
    anchor->front = (Crumb){point, turn_towards(anchor->front.heading, muster_normalize(step),
                                                muster_length(step) / turning_radius)};
    return true;
}

static MusterVec2 mix(MusterVec2 from, MusterVec2 to, float share)
{
    return muster_add(from, muster_scale(muster_sub(to, from), share));
}

Crumb anchor_look_back(const Anchor *anchor, float distance, float *beyond)
{
    Crumb crumb = anchor->front;

    for (uint32_t i = 0; distance > 0 && i < MIN(anchor->crumb_count, ANCHOR_CRUMBS); i++) {
        Crumb older = anchor->trail[i];
        float gap = muster_distance(crumb.point, older.point);

        if (gap > distance) {
            *beyond = 0;
            return (Crumb){mix(crumb.point, older.point, distance / gap),
                           muster_normalize(mix(crumb.heading, older.heading, distance / gap))};
        }
        distance -= gap;
        crumb = older;
    }
    *beyond = distance;
    return crumb;
}

bool anchor_turns_back(const Anchor *anchor, MusterVec2 direction)
{
    const float least_cosine = 0.7f;
    float beyond;
    Crumb crumb = anchor_look_back(anchor, 1, &beyond);
    MusterVec2 behind = muster_sub(crumb.point, muster_scale(crumb.heading, beyond));

    return muster_dot(muster_normalize(muster_sub(behind, anchor->front.point)), direction) >
           least_cosine;
}

static void narrow(float *kept, float room)
{
    if (*kept == 0 || room < *kept)
        *kept = muster_max(room, FLT_EPSILON);
}

void anchor_note_wall(Anchor *anchor, int side, float room)
{
    narrow(&anchor->front.room[side], room);
    if (anchor->crumb_count > 0)
        narrow(&anchor->trail[0].room[side], room);
}

float anchor_measure_room(const Anchor *anchor, int side, float distance)
{
    const Crumb *crumb = &anchor->front;
    float least = INFINITY;

    for (uint32_t i = 0; distance > -least / FUNNEL_SLOPE; i++) {
        if (crumb->room[side] > 0)
            least = muster_min(least, crumb->room[side] + FUNNEL_SLOPE * fabsf(distance));
        if (i >= MIN(anchor->crumb_count, ANCHOR_CRUMBS))
            break;

        distance -= muster_distance(crumb->point, anchor->trail[i].point);
        crumb = &anchor->trail[i];
    }
    return least;
}
