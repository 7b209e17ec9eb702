/* The neighbour pass is written in lanes. The other loops treat each entity by itself, and are left
 * to the compiler's vectoriser. */
#include "steering/kernel.h"
#include "steering/lanes.h"

/* Where a vector's unused lanes stand, so that they have no neighbours. */
#define FAR_AWAY 1e9f

/* More than the rounding of a coordinate on the largest map. */
#define SEARCH_MARGIN 0.002f

/* The share of an overlap that is undone in a tick. Any more, and a packed crowd shakes. */
#define CONTACT_STIFFNESS 0.6f

/* A squeezed body has more and stiffer contacts, so each must count for less. */
#define SOFTENING 0.33f

#define PACKED_SPACING_IN_RADII 1.7f

/* The squeeze at which a body stops pressing on. It keeps those at the back of a crowd from
 * crushing those at the front. */
#define STALLING_SQUEEZE 0.6f

/* A body that is pushed back steps right by this share of the push, so that two never deadlock. */
#define SIDESTEP 0.3f

/* Slower than this, in tiles a second, a body keeps its heading. */
#define LEAST_TURNING_SPEED 0.05f

static void open_span(Span *span, const Member *members, float gap)
{
    uint32_t count = span->count;

    for (size_t i = 0; i < count; i++) {
        span->x[i] = members[i].position.x;
        span->y[i] = members[i].position.y;
        span->velocity_x[i] = members[i].velocity.x;
        span->velocity_y[i] = members[i].velocity.y;
    }
    for (size_t i = count; i < count + LANES; i++)
        span->x[i] = span->y[i] = span->velocity_x[i] = span->velocity_y[i] = 0;

    span->bounds = (Box){members[0].position, members[0].position};
    span->bunch_count = 0;
    for (uint32_t first = 0, next = 1; first < count; first = next++) {
        Box bounds = {members[first].position, members[first].position};
        uint32_t end = MIN(count, first + LANES);

        for (; next < end && fabsf(span->x[next] - span->x[next - 1]) < gap; next++)
            bounds = box_around(bounds, members[next].position);
        span->bunches[span->bunch_count++] = (Bunch){first, next - first, bounds};
        span->bounds = box_around(box_around(span->bounds, bounds.low), bounds.high);
    }
}

/* The squares of a meeting's distances. */
typedef struct Reaches {
    Lanes neighbour;
    Lanes avoidance;
    Lanes contact;
} Reaches;

typedef struct Tally {
    Lanes count;
    Lanes offset_x;
    Lanes offset_y;
    Lanes velocity_x;
    Lanes velocity_y;
    Lanes repulsion_x;
    Lanes repulsion_y;
    Lanes squeeze;
    Lanes push_x;
    Lanes push_y;
} Tally;

static inline Lanes inverse_of(Lanes square)
{
    return 1.0f / lanes_max(square, lanes_fill(KERNEL_LEAST_DISTANCE * KERNEL_LEAST_DISTANCE));
}

/* reach² / d² - 1 within the reach, and zero beyond it. */
static inline Lanes nearness(Lanes reach, Lanes inverse)
{
    return lanes_max(reach * inverse, lanes_fill(1.0f)) - 1.0f;
}

G_ALWAYS_INLINE static inline void tally_member(Tally *tally, Lanes x, Lanes y, const Member *other,
                                                const Reaches *reaches, bool flocks)
{
    Lanes offset_x = lanes_fill(other->position.x) - x;
    Lanes offset_y = lanes_fill(other->position.y) - y;
    Lanes square = offset_x * offset_x + offset_y * offset_y;
    Lanes inverse = inverse_of(square);
    Lanes squeeze = nearness(reaches->contact, inverse);

    tally->squeeze += squeeze;
    tally->push_x -= offset_x * squeeze;
    tally->push_y -= offset_y * squeeze;
    if (!flocks)
        return;

    LaneMask is_near = lanes_less(square, reaches->neighbour);
    Lanes repulsion = nearness(reaches->avoidance, inverse);

    tally->count += lanes_keep(is_near, lanes_fill(1.0f));
    tally->offset_x += lanes_keep(is_near, offset_x);
    tally->offset_y += lanes_keep(is_near, offset_y);
    tally->velocity_x += lanes_keep(is_near, lanes_fill(other->velocity.x));
    tally->velocity_y += lanes_keep(is_near, lanes_fill(other->velocity.y));
    tally->repulsion_x -= offset_x * repulsion;
    tally->repulsion_y -= offset_y * repulsion;
}

/* An entity meets itself like any other, which saves a test for each pair. */
static inline void take_out_self(Tally *tally, const Span *span, const Bunch *bunch,
                                 LaneMask is_used, const Reaches *reaches)
{
    tally->count -= lanes_keep(is_used, lanes_fill(1.0f));
    tally->velocity_x -= lanes_keep(is_used, lanes_load(span->velocity_x + bunch->first));
    tally->velocity_y -= lanes_keep(is_used, lanes_load(span->velocity_y + bunch->first));
    tally->squeeze -= lanes_keep(is_used, nearness(reaches->contact, inverse_of(lanes_fill(0.0f))));
}

static inline void hand_in(const Tally *tally, const Meeting *meeting, uint32_t place)
{
    for (uint32_t i = 0; i < meeting->sum_count; i++) {
        FlockSums *sums = meeting->sums[i];

        lanes_add_to(sums->count + place, tally->count);
        lanes_add_to(sums->offset_x + place, tally->offset_x);
        lanes_add_to(sums->offset_y + place, tally->offset_y);
        lanes_add_to(sums->velocity_x + place, tally->velocity_x);
        lanes_add_to(sums->velocity_y + place, tally->velocity_y);
        lanes_add_to(sums->repulsion_x + place, tally->repulsion_x / meeting->avoidance_radius);
        lanes_add_to(sums->repulsion_y + place, tally->repulsion_y / meeting->avoidance_radius);
    }

    lanes_add_to(meeting->contacts->squeeze + place, tally->squeeze * meeting->mass_share);
    lanes_add_to(meeting->contacts->push_x + place, tally->push_x * meeting->mass_share);
    lanes_add_to(meeting->contacts->push_y + place, tally->push_y * meeting->mass_share);
}

G_ALWAYS_INLINE static inline void meet_bunch(const Span *span, const Bunch *bunch, Box searched,
                                              const Meeting *meeting, const Reaches *reaches,
                                              bool flocks)
{
    static const float numbers[KERNEL_MOST_LANES] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                     8, 9, 10, 11, 12, 13, 14, 15};
    const Flocks *others = meeting->flocks;
    uint32_t first_column = flocks_column(others, searched.low.x);
    uint32_t end_column = flocks_column(others, searched.high.x) + 1;
    uint32_t last_band = flocks_band(others, searched.high.y);

    Lanes used = lanes_fill((float)(int32_t)bunch->count - 0.5f);
    LaneMask is_used = lanes_less(lanes_load(numbers), used);
    LaneMask is_unused = lanes_less(used, lanes_load(numbers));
    Lanes x = lanes_load(span->x + bunch->first) + lanes_keep(is_unused, lanes_fill(FAR_AWAY));
    Lanes y = lanes_load(span->y + bunch->first);
    Tally tally = {0};
    bool has_met = false;

    for (uint32_t band = flocks_band(others, searched.low.y); band <= last_band; band++) {
        const uint32_t *starts = flocks_starts(others, meeting->flock) + band * others->columns;
        const Member *other = others->members + starts[first_column];
        const Member *end = others->members + starts[end_column];

        has_met |= other < end;
        for (; other < end; other++)
            tally_member(&tally, x, y, other, reaches, flocks);
    }

    if (meeting->is_own)
        take_out_self(&tally, span, bunch, is_used, reaches);
    if (has_met)
        hand_in(&tally, meeting, span->first + bunch->first);
}

static void meet(const Span *span, const Meeting *meeting)
{
    bool flocks = meeting->sum_count > 0;
    float reach = muster_max(flocks ? meeting->neighbour_radius : 0, meeting->contact_distance) +
                  SEARCH_MARGIN;
    const Reaches reaches = {
        lanes_fill(meeting->neighbour_radius * meeting->neighbour_radius),
        lanes_fill(meeting->avoidance_radius * meeting->avoidance_radius),
        lanes_fill(meeting->contact_distance * meeting->contact_distance),
    };

    if (!boxes_meet(box_grown(span->bounds, reach), meeting->flocks->bounds))
        return;

    for (uint32_t i = 0; i < span->bunch_count; i++) {
        const Bunch *bunch = &span->bunches[i];
        Box searched = box_grown(bunch->bounds, reach);

        if (!boxes_meet(searched, meeting->flocks->bounds))
            continue;

        /* Each constant gives an inner loop of its own. */
        if (flocks)
            meet_bunch(span, bunch, searched, meeting, &reaches, true);
        else
            meet_bunch(span, bunch, searched, meeting, &reaches, false);
    }
}

static void take_means(const FlockSums *restrict sums, uint32_t count, FlockMeans *restrict means)
{
    for (size_t i = 0; i < count; i++) {
        float share = 1 / muster_max(sums->count[i], 1);

        means->centres[i].x = sums->offset_x[i] * share;
        means->centres[i].y = sums->offset_y[i] * share;
        means->velocities[i].x = sums->velocity_x[i] * share;
        means->velocities[i].y = sums->velocity_y[i] * share;
        means->repulsions[i].x = sums->repulsion_x[i];
        means->repulsions[i].y = sums->repulsion_y[i];
    }
}

static void add_results(MusterSteeringMode mode, const MusterVec2 *restrict results,
                        const float *restrict weights, uint32_t count, MusterVec2 *restrict sums)
{
    float counted = mode == MUSTER_STEERING_VELOCITY ? 1 : 0;

    for (size_t i = 0; i < count; i++) {
        float x = results[i].x;
        float y = results[i].y;
        float square = x * x + y * y;
        float factor = weights[i] / sqrtf(muster_max(square * counted, 1));

        sums[i].x += square < INFINITY ? x * factor : 0;
        sums[i].y += square < INFINITY ? y * factor : 0;
    }
}

static void limit(MusterVec2 *restrict vectors, const float *restrict most, uint32_t count)
{
    for (size_t i = 0; i < count; i++) {
        float x = vectors[i].x;
        float y = vectors[i].y;
        float length = sqrtf(x * x + y * y);
        float factor = muster_min(most[i] / length, 1);

        /* What is all but at rest comes to rest. */
        bool is_kept = (length > 1e-5f) & (length < INFINITY);

        vectors[i].x = is_kept ? x * factor : 0;
        vectors[i].y = is_kept ? y * factor : 0;
    }
}

static void give_way(const ContactSums *restrict contacts, const MusterVec2 *restrict velocities,
                     float radius, float seconds, uint32_t count, Motion *restrict motions)
{
    float per_spacing = 1 / (PACKED_SPACING_IN_RADII * radius);

    for (size_t i = 0; i < count; i++) {
        float x = velocities[i].x;
        float y = velocities[i].y;
        float per_speed = 1 / sqrtf(muster_max(x * x + y * y, 1e-6f));
        float squeeze = contacts->squeeze[i];
        float forwards = (contacts->push_x[i] * x + contacts->push_y[i] * y) * per_speed;

        /* What presses from behind does not hold a body up, and what is ahead counts double. */
        float held = squeeze - forwards * per_spacing;
        float stalled = muster_clamp(held / STALLING_SQUEEZE, 0, 1) * seconds;

        float stiffness = CONTACT_STIFFNESS / 2 / (1 + squeeze * SOFTENING);
        float push_x = contacts->push_x[i] * stiffness;
        float push_y = contacts->push_y[i] * stiffness;
        float aside = SIDESTEP * muster_max(-forwards, 0) * stiffness * per_speed;

        motions[i].velocity.x = x;
        motions[i].velocity.y = y;
        motions[i].shove.x = push_x - x * stalled - y * aside;
        motions[i].shove.y = push_y - y * stalled + x * aside;
    }
}

static void take_directions(const Motion *restrict motions, uint32_t count,
                            MusterVec2 *restrict directions)
{
    for (size_t i = 0; i < count; i++) {
        float x = motions[i].velocity.x;
        float y = motions[i].velocity.y;
        float speed = sqrtf(x * x + y * y);
        float factor = speed < LEAST_TURNING_SPEED ? 0 : 1 / speed;

        directions[i].x = x * factor;
        directions[i].y = y * factor;
    }
}

const Kernel KERNEL = {
    .name = KERNEL_NAME,
    .open_span = open_span,
    .meet = meet,
    .take_means = take_means,
    .add_results = add_results,
    .limit = limit,
    .give_way = give_way,
    .take_directions = take_directions,
};
