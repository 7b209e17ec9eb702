#include "kernel/neighbour_loops.h"
#include "kernel/lanes.h"

/* Where a vector's unused lanes stand, so that they have no neighbours. */
#define FAR_AWAY 1e9f

/* More than the rounding of a coordinate on the largest map. */
#define SEARCH_MARGIN 0.002f

/* Nearer than this, two entities push each other no harder. */
#define LEAST_DISTANCE 0.01f

/* As many as fit in a vector, up to the first gap. */
static inline Bunch find_bunch(const Span *span, uint32_t first, float gap)
{
    const MusterVec2 *positions = span->positions + first;
    uint32_t most = MIN(span->count - first, LANES);

    if (most == LANES) {
        LaneVectors all = lanes_load_vectors(positions);
        Box bounds = {{lanes_least(all.x), lanes_least(all.y)},
                      {lanes_most(all.x), lanes_most(all.y)}};

        if (bounds.high.x - bounds.low.x < gap)
            return (Bunch){first, LANES, bounds};
    }

    Box bounds = {positions[0], positions[0]};
    uint32_t count = 1;

    for (; count < most && fabsf(positions[count].x - positions[count - 1].x) < gap; count++)
        bounds = box_around(bounds, positions[count]);
    return (Bunch){first, count, bounds};
}

static void open_span(Span *span, float gap)
{
    Box bounds = BOX_EMPTY;
    uint32_t count = 0;

    for (uint32_t first = 0; first < span->count; count++) {
        Bunch bunch = find_bunch(span, first, gap);

        span->bunches[count] = bunch;
        bounds = box_join(bounds, bunch.bounds);
        first += bunch.count;
    }
    span->bounds = bounds;
    span->bunch_count = count;
}

/* A meeting's distances, as the inner loop takes them. */
typedef struct Reaches {
    Lanes neighbour_square;
    Lanes avoidance_inverse; /* 1 / distance², as is the next */
    Lanes contact_inverse;
} Reaches;

/* Repulsions and contacts lack a factor of their reach², which is the same for all. */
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
    return 1.0f / lanes_max(square, lanes_fill(LEAST_DISTANCE * LEAST_DISTANCE));
}

/* 1 / d² - 1 / reach² within the reach, and zero beyond it. */
static inline Lanes nearness(Lanes inverse, Lanes reach_inverse)
{
    return lanes_max(inverse, reach_inverse) - reach_inverse;
}

G_ALWAYS_INLINE static inline void tally_member(Tally *tally, LaneVectors here, const Flock *flock,
                                                size_t member, const Reaches *reaches, bool flocks)
{
    Lanes offset_x = lanes_fill(flock->positions[member].x) - here.x;
    Lanes offset_y = lanes_fill(flock->positions[member].y) - here.y;
    Lanes square = offset_x * offset_x + offset_y * offset_y;
    Lanes inverse = inverse_of(square);
    Lanes squeeze = nearness(inverse, reaches->contact_inverse);

    tally->squeeze += squeeze;
    tally->push_x -= offset_x * squeeze;
    tally->push_y -= offset_y * squeeze;
    if (!flocks)
        return;

    LaneMask is_near = lanes_less(square, reaches->neighbour_square);
    Lanes repulsion = nearness(inverse, reaches->avoidance_inverse);

    tally->count += lanes_keep(is_near, lanes_fill(1.0f));
    tally->offset_x += lanes_keep(is_near, offset_x);
    tally->offset_y += lanes_keep(is_near, offset_y);
    tally->velocity_x += lanes_keep(is_near, lanes_fill(flock->velocities[member].x));
    tally->velocity_y += lanes_keep(is_near, lanes_fill(flock->velocities[member].y));
    tally->repulsion_x -= offset_x * repulsion;
    tally->repulsion_y -= offset_y * repulsion;
}

/* An entity meets itself like any other, which saves a test for each pair. */
G_ALWAYS_INLINE static inline void take_out_self(Tally *tally, const MusterVec2 *velocities,
                                                 LaneMask is_used, const Reaches *reaches)
{
    LaneVectors own = lanes_load_vectors(velocities);
    Lanes squeeze = nearness(inverse_of(lanes_fill(0.0f)), reaches->contact_inverse);

    tally->count -= lanes_keep(is_used, lanes_fill(1.0f));
    tally->velocity_x -= lanes_keep(is_used, own.x);
    tally->velocity_y -= lanes_keep(is_used, own.y);
    tally->squeeze -= lanes_keep(is_used, squeeze);
}

G_ALWAYS_INLINE static inline void hand_in(const Tally *tally, const Meeting *meeting, size_t place)
{
    float avoidance = meeting->avoidance_radius;
    float contact = meeting->contact_distance * meeting->contact_distance * meeting->mass_share;
    ContactSums *contacts = meeting->contacts;

    for (uint32_t i = 0; i < meeting->sum_count; i++) {
        FlockSums *sums = meeting->sums[i];

        lanes_add_to(sums->count + place, tally->count);
        lanes_add_to(sums->offset_x + place, tally->offset_x);
        lanes_add_to(sums->offset_y + place, tally->offset_y);
        lanes_add_to(sums->velocity_x + place, tally->velocity_x);
        lanes_add_to(sums->velocity_y + place, tally->velocity_y);
        lanes_add_to(sums->repulsion_x + place, tally->repulsion_x * avoidance);
        lanes_add_to(sums->repulsion_y + place, tally->repulsion_y * avoidance);
        sums->is_used = true;
    }

    lanes_add_to(contacts->squeeze + place, tally->squeeze * contact);
    lanes_add_to(contacts->push_x + place, tally->push_x * contact);
    lanes_add_to(contacts->push_y + place, tally->push_y * contact);
}

G_ALWAYS_INLINE static inline void meet_bunch(const Span *span, const Bunch *bunch, Box searched,
                                              const Meeting *meeting, const Reaches *reaches,
                                              bool flocks)
{
    static const float numbers[KERNEL_MOST_LANES] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                     8, 9, 10, 11, 12, 13, 14, 15};
    const Flock *flock = &meeting->flock;
    uint32_t first_column = cells_column(&flock->cells, searched.low.x);
    uint32_t end_column = cells_column(&flock->cells, searched.high.x) + 1;
    uint32_t last_band = cells_band(&flock->cells, searched.high.y);

    Lanes used = lanes_fill((float)(int32_t)bunch->count - 0.5f);
    LaneMask is_used = lanes_less(lanes_load(numbers), used);
    LaneMask is_unused = lanes_less(used, lanes_load(numbers));
    LaneVectors here = lanes_load_vectors(span->positions + bunch->first);
    Tally tally = {0};
    bool has_met = false;

    here.x = lanes_keep(is_used, here.x) + lanes_keep(is_unused, lanes_fill(FAR_AWAY));
    here.y = lanes_keep(is_used, here.y);
    for (uint32_t band = cells_band(&flock->cells, searched.low.y); band <= last_band; band++) {
        const uint32_t *starts = flock->starts + band * flock->cells.columns;
        size_t member = starts[first_column];
        size_t end = starts[end_column];

        has_met |= member < end;
        for (; member < end; member++)
            tally_member(&tally, here, flock, member, reaches, flocks);
    }

    if (meeting->is_own)
        take_out_self(&tally, span->velocities + bunch->first, is_used, reaches);
    if (has_met)
        hand_in(&tally, meeting, span->first + bunch->first);
}

static void meet(const Span *span, const Meeting *meeting)
{
    bool flocks = meeting->sum_count > 0;
    float reach = muster_max(flocks ? meeting->neighbour_radius : 0, meeting->contact_distance) +
                  SEARCH_MARGIN;

    if (!boxes_meet(box_grown(span->bounds, reach), meeting->flock.bounds))
        return;

    const Reaches reaches = {
        lanes_fill(meeting->neighbour_radius * meeting->neighbour_radius),
        inverse_of(lanes_fill(meeting->avoidance_radius * meeting->avoidance_radius)),
        inverse_of(lanes_fill(meeting->contact_distance * meeting->contact_distance)),
    };

    for (uint32_t i = 0; i < span->bunch_count; i++) {
        const Bunch *bunch = &span->bunches[i];
        Box searched = box_grown(bunch->bounds, reach);

        if (!boxes_meet(searched, meeting->flock.bounds))
            continue;

        /* Each constant gives an inner loop of its own. */
        if (flocks)
            meet_bunch(span, bunch, searched, meeting, &reaches, true);
        else
            meet_bunch(span, bunch, searched, meeting, &reaches, false);
    }
}

static void take_means(FlockSums *restrict sums, uint32_t count, FlockMeans *restrict means)
{
    for (size_t i = 0; i < count; i++) {
        float share = 1 / muster_max(sums->count[i], 1);

        means->counts[i] = sums->count[i];
        means->centres[i].x = sums->offset_x[i] * share;
        means->centres[i].y = sums->offset_y[i] * share;
        means->velocities[i].x = sums->velocity_x[i] * share;
        means->velocities[i].y = sums->velocity_y[i] * share;
        means->repulsions[i].x = sums->repulsion_x[i];
        means->repulsions[i].y = sums->repulsion_y[i];

        sums->count[i] = sums->offset_x[i] = sums->offset_y[i] = 0;
        sums->velocity_x[i] = sums->velocity_y[i] = 0;
        sums->repulsion_x[i] = sums->repulsion_y[i] = 0;
    }
    sums->is_used = false;
}

const NeighbourLoops AT_THIS_WIDTH(neighbour_loops) = {
    .open_span = open_span,
    .meet = meet,
    .take_means = take_means,
};
