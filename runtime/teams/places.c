#include "teams/places.h"
#include "world/clearance.h"

#define UNTANGLING_ROUNDS 8

/* In tiles. An obstacle that is shorter than twice this along the way is passed on both sides. */
#define ISLAND_REACH 2.5f

/* In tiles: how far a place that touches a wall is moved at a time. */
#define NUDGE 0.125f

/* Of the spacing: two places that walls have pressed nearer than this are in each other's way. */
#define CROWDED 0.9f

/* In tiles: how far a place keeps from dear ground, since a body strays from its place. */
#define TOLL_BERTH 1.0f

/* Each step of a wedge's arm, sideways and backwards, as a share of the spacing. */
#define WEDGE_STEP 0.75f

/* A place in the open. */
typedef struct Offset {
    float right;
    float back;
} Offset;

/* 0, 1, -1, 2, -2 and so on, or with `is_even` 0.5, -0.5, 1.5 and so on. */
static float alternate(uint32_t index, bool is_even)
{
    uint32_t steps = (index + 1) / 2;

    return (index % 2 ? (float)steps : -(float)steps) - (is_even ? 0.5f : 0);
}

static Offset find_in_block(const Formation *formation, uint32_t index)
{
    uint32_t width = (uint32_t)ceilf(sqrtf((float)formation->count));
    uint32_t row = index / width;
    uint32_t in_row = MIN(width, formation->count - row * width);

    return (Offset){alternate(index % width, in_row % 2 == 0),
                    (float)(row + formation->has_leader)};
}

static Offset find_in_circle(const Formation *formation, uint32_t index)
{
    float count = (float)formation->count;
    float radius = muster_max(count > 1 ? 0.5f / muster_direction(MUSTER_PI / count).y : 0, 1);
    MusterVec2 way =
        muster_direction(alternate(index, formation->count % 2 == 0) * 2 * MUSTER_PI / count);

    /* The way ahead is not known, so the ring keeps behind its anchor until it nears its target. */
    return (Offset){way.y * radius,
                    muster_min(radius, formation->way_left / formation->spacing / 2) -
                        way.x * radius};
}

/* In spacings. */
static Offset find_offset(const Formation *formation, uint32_t index)
{
    uint32_t rank = index + formation->has_leader;

    switch (formation->shape) {
    case MUSTER_FORMATION_LINE:
        return (Offset){alternate(rank, !formation->has_leader && formation->count % 2 == 0), 0};
    case MUSTER_FORMATION_COLUMN:
        return (Offset){0, (float)rank};
    case MUSTER_FORMATION_BLOCK:
        return find_in_block(formation, index);
    case MUSTER_FORMATION_CIRCLE:
        return find_in_circle(formation, index);
    default:
        return (Offset){WEDGE_STEP * alternate(rank, false),
                        WEDGE_STEP * fabsf(alternate(rank, false))};
    }
}

static float measure_half_width(const Formation *formation)
{
    float widest = 0;

    for (uint32_t i = 0; i < formation->count; i++)
        widest = muster_max(widest, fabsf(find_offset(formation, i).right));
    return widest * formation->spacing;
}

static bool is_open(const Terrain *terrain, MusterVec2 from, MusterVec2 to)
{
    return !terrain_raycast(terrain, from, to, MUSTER_CELL_BLOCKS_MOVING, NULL);
}

/* Whether only something small, such as a pillar, is between the way and the place. */
static bool is_past_an_island(const Terrain *terrain, Crumb on_way, MusterVec2 place)
{
    MusterVec2 ahead = muster_add(on_way.point, muster_scale(on_way.heading, ISLAND_REACH));
    MusterVec2 behind = muster_sub(on_way.point, muster_scale(on_way.heading, ISLAND_REACH));

    return is_open(terrain, behind, ahead) && is_open(terrain, ahead, place) &&
           is_open(terrain, behind, place);
}

static MusterVec2 turn_right(MusterVec2 heading)
{
    return muster_vec2(-heading.y, heading.x);
}

static void feel_for_walls(const Formation *formation, Anchor *anchor, const Terrain *terrain,
                           float half_width)
{
    const float thickest_island = 1.5f;
    MusterVec2 from = anchor->front.point;

    for (int side = 0; side < 2; side++) {
        MusterVec2 way = muster_scale(turn_right(anchor->front.heading), side ? 1 : -1);
        MusterRayHit hit;

        if (terrain_raycast(terrain, from,
                            muster_add(from, muster_scale(way, half_width + formation->radius)),
                            MUSTER_CELL_BLOCKS_MOVING, &hit) &&
            !is_past_an_island(terrain, anchor->front,
                               muster_add(hit.point, muster_scale(way, thickest_island))))
            anchor_note_wall(anchor, side, hit.distance - formation->radius);
    }
}

/* Nothing stops a body from stepping on dear ground, so the wings draw in before they get there. */
static void feel_for_tolls(const Tariff *tariff, Anchor *anchor, float reach)
{
    const int furthest_ahead = 4;
    const Crumb front = anchor->front;

    for (int side = 0; side < 2; side++) {
        MusterVec2 way = muster_scale(turn_right(front.heading), side ? 1 : -1);

        for (int ahead = 0; ahead <= furthest_ahead; ahead++) {
            MusterVec2 from = muster_add(front.point, muster_scale(front.heading, (float)ahead));
            float room = tariff_measure_room(tariff, front.point, from, way, reach);

            if (room < reach)
                anchor_note_wall(anchor, side, room - TOLL_BERTH + FUNNEL_SLOPE * (float)ahead);
        }
    }
}

void formation_move(const Formation *formation, Anchor *anchor, const Terrain *terrain,
                    MusterVec2 point)
{
    float half_width = measure_half_width(formation);
    float room = muster_max(anchor_measure_room(anchor, 0, 0), anchor_measure_room(anchor, 1, 0));

    /* The wider that it is, the more slowly it wheels, so that its wings can keep up. */
    if (!anchor_move(anchor, point, muster_max(muster_min(half_width, room), 1) / 2,
                     (float)(formation->count + 1) * formation->spacing))
        return;

    feel_for_walls(formation, anchor, terrain, half_width);
    if (formation->tariff)
        feel_for_tolls(formation->tariff, anchor,
                       muster_min(half_width, MUSTER_SQUAD_MAX) + TOLL_BERTH);
}

/* The point on the line from `from` that is nearest to `to`, has room, and is before any wall. */
static MusterVec2 stop_at_walls(const Terrain *terrain, MusterVec2 from, MusterVec2 to,
                                float radius)
{
    MusterVec2 way = muster_normalize(muster_sub(to, from));
    MusterRayHit hit = {.distance = muster_distance(from, to)};

    terrain_raycast(terrain, from, to, MUSTER_CELL_BLOCKS_MOVING, &hit);
    for (int step = 0; (float)step * NUDGE < hit.distance; step++) {
        MusterVec2 point = muster_add(from, muster_scale(way, hit.distance - (float)step * NUDGE));

        if (clearance_fits(terrain, point, radius))
            return point;
    }
    return from;
}

/* `offset` is in tiles. Returns whether the place is where it would be in the open. */
static bool fit(const Formation *formation, const Anchor *anchor, const Terrain *terrain,
                Offset offset, Crumb *place)
{
    float beyond;
    Crumb on_way = anchor_look_back(anchor, offset.back, &beyond);
    MusterVec2 wanted = muster_sub(on_way.point, muster_scale(on_way.heading, beyond));
    float room = anchor_measure_room(anchor, offset.right > 0, offset.back);
    MusterVec2 aside =
        muster_scale(turn_right(on_way.heading), muster_clamp(offset.right, -room, room));

    on_way.point = stop_at_walls(terrain, on_way.point, wanted, formation->radius);
    *place = (Crumb){muster_add(on_way.point, aside), on_way.heading};

    if (!clearance_fits(terrain, place->point, formation->radius) ||
        !(is_open(terrain, on_way.point, place->point) ||
          is_past_an_island(terrain, on_way, place->point)))
        place->point = stop_at_walls(terrain, on_way.point, place->point, formation->radius);
    return fabsf(offset.right) <= room &&
           muster_distance(place->point, muster_add(wanted, aside)) < NUDGE / 2;
}

static bool is_crowded(const Formation *formation, const Anchor *anchor, const MusterVec2 *places,
                       uint32_t count, MusterVec2 place)
{
    float least = CROWDED * formation->spacing;

    for (uint32_t i = count; i-- > 0;) {
        MusterVec2 apart = muster_sub(places[i], place);

        if (muster_dot(apart, apart) < least * least)
            return true;
    }
    return formation->has_leader && muster_distance(anchor->front.point, place) < least;
}

/* A place that walls press into another falls back along the way, which in a door makes a file. */
void formation_lay_out(const Formation *formation, const Anchor *anchor, const Terrain *terrain,
                       MusterVec2 *places, MusterVec2 *facings)
{
    uint32_t tries_left = 8 * formation->count + 16;
    float rearmost = -INFINITY; /* of the places that have fallen back */
    bool is_squeezed = false;

    for (uint32_t i = 0; i < formation->count; i++) {
        Offset offset = find_offset(formation, i);
        Crumb place;

        offset = (Offset){offset.right * formation->spacing, offset.back * formation->spacing};
        is_squeezed |= !fit(formation, anchor, terrain, offset, &place);
        for (;
             is_squeezed && tries_left > 0 && is_crowded(formation, anchor, places, i, place.point);
             tries_left--) {
            offset.back = rearmost =
                muster_max(offset.back + formation->spacing / 2, rearmost - formation->spacing);
            fit(formation, anchor, terrain, offset, &place);
        }

        places[i] = place.point;
        facings[i] = formation->shape == MUSTER_FORMATION_CIRCLE
                         ? muster_normalize(muster_sub(place.point, anchor->front.point))
                         : place.heading;
    }
}

void places_untangle(const Terrain *terrain, const MusterVec2 *positions, const MusterVec2 *places,
                     uint32_t *choices, uint32_t count)
{
    bool has_swapped = true;

    for (int round = 0; round < UNTANGLING_ROUNDS && has_swapped; round++) {
        has_swapped = false;
        for (uint32_t i = 0; i < count; i++) {
            for (uint32_t j = 0; j < i; j++) {
                uint32_t choice = choices[i];

                if (muster_dot(muster_sub(positions[i], positions[j]),
                               muster_sub(places[choice], places[choices[j]])) < 0 &&
                    (!terrain || (is_open(terrain, positions[i], places[choices[j]]) &&
                                  is_open(terrain, positions[j], places[choice])))) {
                    choices[i] = choices[j];
                    choices[j] = choice;
                    has_swapped = true;
                }
            }
        }
    }
}
