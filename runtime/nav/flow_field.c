/* The fast marching method. Unlike a search in eight directions it gives every angle, so a horde
 * crosses open ground as a front instead of gathering on eight spokes. */
#include "nav/flow_field.h"

#include <muster/plugin/range.h>
#include <muster/vector.h>

/* Distances are in 320ths of a plain cell. Past the last one, cells count as out of reach. */
#define DISTANCE_PER_COST 16u
#define FAR UINT32_MAX
#define LAST_DISTANCE (UINT32_MAX / 2)

/* The cells of the front wait in a ring of buckets, and leave one in any order. Its width, a
 * sixteenth of a plain cell, keeps the error that this causes to a few degrees. */
#define BUCKET_WIDTH 20u
#define BUCKET_COUNT 1024u

/* A cell's mark is one of these, or a heading: its quadrant, and how far across that it points. */
enum {
    MARK_UNSEEN,
    MARK_QUEUED,
    MARK_GOAL,
    MARK_FIRST_GATE, /* one for each of the four straight ways, if that leads into a gap */
    MARK_FIRST_HEADING = MARK_FIRST_GATE + NAV_DIRECTIONS / 2
};
#define HEADING_STEPS 61
#define HEADINGS_PER_QUADRANT (HEADING_STEPS + 1)
#define QUADRANT_LEFT 1
#define QUADRANT_UP 2

#define CELLS_CLEARED_PER_WORK 256

struct FlowField {
    uint32_t finished; /* builds; its lowest bit says which marks are being built */
    uint32_t queued;
    uint32_t bucket; /* counts on past the ring's end */
    uint32_t heads[BUCKET_COUNT];

    /* For each cell, its distance or, while it is queued, the next in its bucket. Two arrays of
     * marks follow. */
    uint32_t values[];
};

typedef struct March {
    FlowField *field;
    const NavGrid *grid;
    uint8_t *marks;
    const Tariff *tariff;
} March;

size_t flow_field_size(int32_t width, int32_t height)
{
    return sizeof(FlowField) + nav_grid_count(width, height) * (sizeof(uint32_t) + 2);
}

static uint8_t *get_marks(const FlowField *field, const NavGrid *grid, uint32_t build)
{
    size_t count = nav_grid_count(grid->width, grid->height);

    return (uint8_t *)(field->values + count) + (build & 1) * count;
}

bool flow_field_is_building(const FlowField *field)
{
    return field->queued > 0;
}

bool flow_field_is_whole(const FlowField *field)
{
    return field->finished > 0;
}

/* Queues a cell to be looked at when the front reaches `least`, or at the ring's end. */
static inline void enqueue(FlowField *field, uint32_t index, uint32_t least)
{
    uint32_t bucket =
        CLAMP(least / BUCKET_WIDTH, field->bucket + 1, field->bucket + BUCKET_COUNT - 1);
    uint32_t *head = &field->heads[bucket % BUCKET_COUNT];

    field->values[index] = *head;
    *head = index;
}

static inline void enqueue_neighbours(const March *march, uint32_t index)
{
    FlowField *field = march->field;

    for (int direction = 0; direction < NAV_DIRECTIONS; direction += 2) {
        uint32_t next = index + march->grid->steps[direction];
        uint32_t cost = march->grid->costs[next];
        if (march->marks[next] != MARK_UNSEEN || cost == NAV_BLOCKED)
            continue;

        /* A cell lies at least its cost over the square root of 2 beyond its nearest neighbour. */
        uint32_t least = field->values[index] + cost * DISTANCE_PER_COST * 7 / 10;
        march->marks[next] = MARK_QUEUED;
        field->queued++;
        enqueue(field, next, least);
    }
}

uint32_t flow_field_begin(FlowField *field, const NavGrid *grid, const NavGoal *goal)
{
    March march = {field, grid, get_marks(field, grid, field->finished)};
    NavRect rect = nav_goal_bounds(grid, goal);
    uint32_t count = nav_grid_count(grid->width, grid->height);
    uint32_t work = count / CELLS_CLEARED_PER_WORK;

    memset(march.marks, MARK_UNSEEN, count);
    memset(field->heads, 0, sizeof field->heads);
    field->queued = 0;
    field->bucket = 0;

    for (int32_t y = rect.low.y; y < rect.high.y; y++) {
        for (int32_t x = rect.low.x; x < rect.high.x; x++, work++) {
            if (nav_goal_contains(goal, nav_grid_centre(grid, (NavCell){x, y}))) {
                march.marks[nav_grid_index(grid, (NavCell){x, y})] = MARK_GOAL;
                field->values[nav_grid_index(grid, (NavCell){x, y})] = 0;
            }
        }
    }

    for (int32_t y = rect.low.y; y < rect.high.y; y++)
        for (int32_t x = rect.low.x; x < rect.high.x; x++)
            if (march.marks[nav_grid_index(grid, (NavCell){x, y})] == MARK_GOAL)
                enqueue_neighbours(&march, nav_grid_index(grid, (NavCell){x, y}));

    if (field->queued == 0)
        field->finished++;
    return work;
}

static inline uint32_t settled_distance(const March *march, uint32_t index)
{
    return march->marks[index] >= MARK_GOAL ? march->field->values[index] : FAR;
}

/* The distance of a cell whose nearest neighbours across and down are at these distances. */
static inline uint32_t solve_distance(uint32_t across, uint32_t down, uint32_t crossing)
{
    uint32_t nearer = MIN(across, down);
    uint32_t gap = MAX(across, down) - nearer;

    if (gap >= crossing)
        return nearer + crossing;

    float root = sqrtf(2 * (float)crossing * (float)crossing - (float)gap * (float)gap);
    return nearer + (gap + (uint32_t)root + 1) / 2;
}

/* Whether the cell in a straight direction lies between two dearer ones. */
static bool leads_into_gap(const NavGrid *grid, uint32_t index, int direction)
{
    uint32_t next = index + grid->steps[direction];
    int32_t aside = grid->steps[(direction + 2) % NAV_DIRECTIONS];

    return grid->costs[next + aside] > grid->costs[next] &&
           grid->costs[next - aside] > grid->costs[next];
}

static inline uint8_t choose_mark(const NavGrid *grid, uint32_t index, uint32_t quadrant,
                                  uint32_t share)
{
    int across = quadrant & QUADRANT_LEFT ? 4 : 0;
    int down = quadrant & QUADRANT_UP ? 6 : 2;
    int direction = share == 0 ? across : down;

    if ((share == 0 || share == HEADING_STEPS) && leads_into_gap(grid, index, direction))
        return (uint8_t)(MARK_FIRST_GATE + direction / 2);
    return (uint8_t)(MARK_FIRST_HEADING + quadrant * HEADINGS_PER_QUADRANT + share);
}

/* Gives a queued cell its distance and heading, or else queues it for later. */
static inline bool settle(const March *march, uint32_t index)
{
    const NavGrid *grid = march->grid;
    uint32_t left = settled_distance(march, index - 1);
    uint32_t right = settled_distance(march, index + 1);
    uint32_t up = settled_distance(march, index - grid->stride);
    uint32_t down = settled_distance(march, index + grid->stride);
    uint32_t by_x = MIN(left, right);
    uint32_t by_y = MIN(up, down);
    NavCost cost = march->tariff ? tariff_get_cost(march->tariff, nav_grid_cell(grid, index))
                                 : grid->costs[index];
    uint32_t crossing = cost * DISTANCE_PER_COST;
    uint32_t front = (march->field->bucket + 1) * BUCKET_WIDTH;
    uint32_t distance = solve_distance(MIN(by_x, front), MIN(by_y, front), crossing);

    /* A neighbour that is not settled lies at the front or beyond, so this is the least. */
    if (distance > front) {
        enqueue(march->field, index, distance);
        return false;
    }

    uint32_t fall_x = distance - MIN(by_x, distance);
    uint32_t fall_y = distance - MIN(by_y, distance);
    uint32_t corner = index + (left < right ? -1 : 1) + (up < down ? -grid->stride : grid->stride);
    uint32_t fall = MAX(fall_x + fall_y, 1);
    uint32_t share = (fall_y * HEADING_STEPS + fall / 2) / fall;
    uint32_t quadrant = (left < right ? QUADRANT_LEFT : 0) | (up < down ? QUADRANT_UP : 0);

    /* Between the two neighbours lies an obstacle's corner, so go by the better of them. */
    if (march->marks[corner] < MARK_GOAL)
        share = fall_y > fall_x ? HEADING_STEPS : 0;

    march->field->values[index] = distance;
    march->marks[index] = choose_mark(grid, index, quadrant, share);
    return true;
}

uint32_t flow_field_advance(FlowField *field, const NavGrid *grid, const Tariff *tariff,
                            uint32_t budget)
{
    March march = {field, grid, get_marks(field, grid, field->finished), tariff};
    uint32_t count = nav_grid_count(grid->width, grid->height);
    uint32_t work = 0;

    if (field->queued == 0)
        return 0;

    for (; work < budget && field->queued > 0; work++) {
        uint32_t *head = &field->heads[field->bucket % BUCKET_COUNT];
        uint32_t index = *head;

        /* The field may come from a damaged file, so its links are not trusted. */
        if (index == 0 || index >= count) {
            field->bucket++;
            continue;
        }

        *head = field->values[index];
        if (grid->costs[index] == NAV_BLOCKED) {
            march.marks[index] = MARK_UNSEEN;
            field->queued--;
        } else if (settle(&march, index)) {
            field->queued--;
            if (field->values[index] < LAST_DISTANCE)
                enqueue_neighbours(&march, index);
        }
    }

    if (field->queued == 0)
        field->finished++;
    return work;
}

static MusterVec2 decode_heading(int mark)
{
    int quadrant = (mark - MARK_FIRST_HEADING) / HEADINGS_PER_QUADRANT;
    int down = (mark - MARK_FIRST_HEADING) % HEADINGS_PER_QUADRANT;
    int across = HEADING_STEPS - down;

    return muster_normalize(muster_vec2((float)(quadrant & QUADRANT_LEFT ? -across : across),
                                        (float)(quadrant & QUADRANT_UP ? -down : down)));
}

/* By mark; zero for those that are not headings. */
static MusterVec2 headings[UINT8_MAX + 1];

__attribute__((constructor)) static void fill_headings(void)
{
    for (int mark = MARK_FIRST_HEADING; mark < MARK_FIRST_HEADING + 4 * HEADINGS_PER_QUADRANT;
         mark++)
        headings[mark] = decode_heading(mark);
}

/* A body may stand where its square does not quite fit. It heads for the nearest cell that does. */
static bool find_way_out(const uint8_t *marks, const NavGrid *grid, MusterVec2 position,
                         MusterVec2 *direction)
{
    NavCell cell = nav_grid_locate(grid, position);
    float nearest = INFINITY;

    for (int i = 0; i < NAV_DIRECTIONS; i++) {
        NavCell next = {cell.x + nav_offsets[i].x, cell.y + nav_offsets[i].y};
        MusterVec2 way = muster_sub(nav_grid_centre(grid, next), position);
        if (marks[nav_grid_index(grid, next)] >= MARK_GOAL && muster_length(way) < nearest) {
            nearest = muster_length(way);
            *direction = muster_normalize(way);
        }
    }
    return nearest < INFINITY;
}

FlowAnswer flow_field_sample(const FlowField *field, const NavGrid *grid, MusterVec2 position,
                             MusterVec2 *direction)
{
    const uint8_t *marks = get_marks(field, grid, MAX(field->finished, 1) - 1);
    uint32_t index = nav_grid_index(grid, nav_grid_locate(grid, position));

    if (marks[index] >= MARK_FIRST_HEADING) {
        *direction = headings[marks[index]];
        return FLOW_ONWARD;
    }

    /* Two who went straight on, side by side, would hold each other out of the gap for ever. */
    if (marks[index] >= MARK_FIRST_GATE) {
        NavCell gap =
            nav_grid_cell(grid, index + grid->steps[2 * (marks[index] - MARK_FIRST_GATE)]);

        *direction = muster_normalize(muster_sub(nav_grid_centre(grid, gap), position));
        return FLOW_ONWARD;
    }
    if (marks[index] == MARK_GOAL)
        return FLOW_ARRIVED;
    if (grid->costs[index] == NAV_BLOCKED && find_way_out(marks, grid, position, direction))
        return FLOW_ONWARD;
    return field->finished ? FLOW_NO_WAY : FLOW_UNKNOWN;
}

bool flow_field_sample_all(const FlowField *field, const NavGrid *grid, const PointLoops *loops,
                           const MusterVec2 *positions, uint32_t count,
                           MusterVec2 *restrict directions)
{
    const uint8_t *marks = get_marks(field, grid, MAX(field->finished, 1) - 1);
    const uint8_t *first_mark = marks + nav_grid_index(grid, (NavCell){0, 0});
    float shift = (float)(grid->size - 1) / 2;
    const Cells cells = {{shift, shift}, {1, 1}, (uint32_t)grid->width, (uint32_t)grid->height};
    uint32_t indices[MUSTER_RANGE_MAX];
    uint8_t found[MUSTER_RANGE_MAX];
    uint8_t least = UINT8_MAX;

    loops->locate(&cells, (uint32_t)grid->stride, positions, count, indices);
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        found[i] = first_mark[indices[i]];
        directions[i] = headings[found[i]];
    }

    for (size_t i = 0; i < count; i++)
        least = MIN(least, found[i]);
    return least >= MARK_FIRST_HEADING;
}
