#include "world/places.h"
#include "base/hash.h"
#include "world/targets.h"

#include <stdlib.h>

/* How often a random point is drawn again for being outside its region or in solid ground. */
enum {
    RANDOM_POINT_TRIES = 24
};

/* In tiles. A narrower gap is only rounding, as between two shapes that share an edge. */
#define THINNEST_REGION 0.001f

/* The places of one name. */
typedef struct Namesakes {
    const Place *first;
    const Place *end;
} Namesakes;

static Namesakes find_namesakes(const Map *map, uint32_t number)
{
    uint32_t low = 0;
    uint32_t high = map->place_count;

    while (low < high) {
        uint32_t middle = (low + high) / 2;

        if (map->places[middle].number < number)
            low = middle + 1;
        else
            high = middle;
    }
    while (high < map->place_count && map->places[high].number == number)
        high++;
    return (Namesakes){map->places + low, map->places + high};
}

int compare_placed(const void *a, const void *b)
{
    uint64_t first = ((const Placed *)a)->id;
    uint64_t second = ((const Placed *)b)->id;

    return (first > second) - (first < second);
}

MusterEntity world_find_placed(const World *world, const char *id)
{
    Placed wanted = {.id = hash_add_text(0, id)};
    const Placed *found = bsearch(&wanted, store_items(Placed, world->placed), world->placed->count,
                                  sizeof wanted, compare_placed);

    return found ? found->entity : (MusterEntity){0};
}

MusterTarget place_resolve(const World *world, uint32_t place)
{
    Namesakes all = find_namesakes(world->map, place);

    /* Placements come before shapes. */
    for (const Place *each = all.first; each < all.end; each++) {
        if (each->placement == MUSTER_NONE)
            return muster_target_place(place);

        MusterEntity entity =
            world_find_placed(world, world->map->placements.names[each->placement]);
        if (world_find(world, entity).table)
            return muster_target_entity(entity);
    }
    return muster_target_none();
}

static Namesakes find_shapes(const World *world, uint32_t place)
{
    Namesakes all = find_namesakes(world->map, place);

    while (all.first < all.end && all.first->placement != MUSTER_NONE)
        all.first++;
    return all;
}

const Place *place_get_shape(const World *world, uint32_t place, uint32_t index)
{
    Namesakes shapes = find_shapes(world, place);

    return index < shapes.end - shapes.first ? &shapes.first[index] : NULL;
}

bool place_shape_contains(const Place *shape, MusterVec2 point)
{
    bool is_inside = false;

    if (!shape->is_closed || point.x < shape->low.x || point.y < shape->low.y ||
        point.x > shape->high.x || point.y > shape->high.y)
        return false;

    for (uint32_t i = 0; i < shape->point_count; i++) {
        MusterVec2 a = shape->points[i];
        MusterVec2 b = shape->points[(i + 1) % shape->point_count];

        if ((a.y > point.y) != (b.y > point.y) &&
            point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x))
            is_inside = !is_inside;
    }
    return is_inside;
}

static bool shapes_contain(Namesakes shapes, MusterVec2 point)
{
    for (const Place *shape = shapes.first; shape < shapes.end; shape++) {
        if (place_shape_contains(shape, point))
            return true;
    }
    return false;
}

bool place_contains(const World *world, uint32_t place, MusterVec2 point)
{
    return shapes_contain(find_shapes(world, place), point);
}

Box place_get_bounds(const World *world, uint32_t place)
{
    Namesakes shapes = find_shapes(world, place);
    Box bounds = BOX_EMPTY;

    for (const Place *shape = shapes.first; shape < shapes.end; shape++)
        bounds = box_join(bounds, (Box){shape->low, shape->high});
    return bounds;
}

/* The share of the way at which it next meets an edge, beyond the share `after`, or else 1. */
static float find_next_edge(Namesakes shapes, MusterVec2 from, MusterVec2 to, float after)
{
    MusterVec2 way = muster_sub(to, from);
    float next = 1;

    for (const Place *shape = shapes.first; shape < shapes.end; shape++) {
        if (!shape->is_closed || way_passes_by(from, to, (Box){shape->low, shape->high}))
            continue;

        for (uint32_t i = 0; i < shape->point_count; i++) {
            MusterVec2 a = muster_sub(shape->points[i], from);
            MusterVec2 b = muster_sub(shape->points[(i + 1) % shape->point_count], from);
            float aside_a = muster_cross(way, a);
            float aside_b = muster_cross(way, b);

            if ((aside_a > 0) == (aside_b > 0) && (aside_a < 0) == (aside_b < 0))
                continue;

            float share = muster_cross(a, b) / (aside_b - aside_a);
            if (share > after && share < next)
                next = share;
        }
    }
    return next;
}

uint32_t place_count_crossings(const World *world, uint32_t place, MusterVec2 from, MusterVec2 to,
                               bool was_inside)
{
    Namesakes shapes = find_shapes(world, place);
    MusterVec2 way = muster_sub(to, from);
    float edge = find_next_edge(shapes, from, to, 0);
    bool is_inside = was_inside;
    uint32_t count = 0;

    /* The middle of each stretch between two edges tells for the whole stretch. */
    for (float start = 0; edge < 1;) {
        MusterVec2 middle = muster_add(from, muster_scale(way, (start + edge) / 2));

        if ((edge - start) * muster_length(way) > THINNEST_REGION &&
            shapes_contain(shapes, middle) != is_inside) {
            is_inside = !is_inside;
            count++;
        }
        start = edge;
        edge = find_next_edge(shapes, from, to, start);
    }
    return count + (shapes_contain(shapes, to) != is_inside);
}

static MusterVec2 nearest_on_segment(MusterVec2 a, MusterVec2 b, MusterVec2 from)
{
    MusterVec2 along = muster_sub(b, a);
    float square = muster_dot(along, along);
    float share = square > 0 ? muster_dot(muster_sub(from, a), along) / square : 0;

    return muster_add(a, muster_scale(along, muster_clamp(share, 0, 1)));
}

bool place_nearest(const World *world, uint32_t place, MusterVec2 from, MusterVec2 *point)
{
    Namesakes shapes = find_shapes(world, place);
    float least = INFINITY;

    *point = from;
    if (place_contains(world, place, from))
        return true;

    for (const Place *shape = shapes.first; shape < shapes.end; shape++) {
        for (uint32_t i = 0; i < shape->point_count; i++) {
            uint32_t last = shape->is_closed ? 0 : i;
            uint32_t next = i + 1 < shape->point_count ? i + 1 : last;
            MusterVec2 near = nearest_on_segment(shape->points[i], shape->points[next], from);

            if (muster_distance(near, from) < least) {
                least = muster_distance(near, from);
                *point = near;
            }
        }
    }
    return shapes.first < shapes.end;
}

typedef struct Dice {
    const World *world;
    MusterEntity entity;
    uint32_t site;
    uint32_t throws;
} Dice;

static float throw_dice(Dice *dice)
{
    return world_random(dice->world, dice->entity, (uint32_t)hash_add(dice->site, dice->throws++));
}

static MusterVec2 draw_around(Dice *dice, MusterVec2 centre, float radius)
{
    float distance = radius * sqrtf(throw_dice(dice));
    MusterVec2 way = muster_direction(2 * MUSTER_PI * throw_dice(dice));

    return muster_add(centre, muster_scale(way, distance));
}

/* False if the point missed its region. */
static bool draw_in_place(Dice *dice, Namesakes shapes, float radius, MusterVec2 *point)
{
    const Place *shape =
        &shapes.first[(uint32_t)(throw_dice(dice) * (float)(shapes.end - shapes.first))];

    if (!shape->is_closed) {
        uint32_t corner = (uint32_t)(throw_dice(dice) * (float)shape->point_count);

        *point = draw_around(dice, shape->points[corner], radius);
        return true;
    }

    point->x = shape->low.x + throw_dice(dice) * (shape->high.x - shape->low.x);
    point->y = shape->low.y + throw_dice(dice) * (shape->high.y - shape->low.y);
    return place_shape_contains(shape, *point);
}

bool target_random_point(const World *world, MusterTarget target, float radius, MusterEntity entity,
                         uint32_t site, MusterVec2 *point)
{
    Dice dice = {world, entity, site};
    bool is_place = target.kind == MUSTER_TARGET_PLACE;
    Extent extent;

    if (!target_extent(world, target, muster_vec2(0, 0), &extent))
        return false;

    *point = extent.centre;
    for (int attempt = 0; attempt < RANDOM_POINT_TRIES; attempt++) {
        MusterVec2 drawn;

        if (!is_place)
            drawn = draw_around(&dice, extent.centre, radius);
        else if (!draw_in_place(&dice, find_shapes(world, target.place), radius, &drawn))
            continue;

        *point = terrain_confine(&world->terrain, drawn);
        if (!(terrain_flags(&world->terrain, (int32_t)point->x, (int32_t)point->y) &
              MUSTER_CELL_BLOCKS_MOVING))
            break;
    }
    return true;
}
