/* A* that follows only one of the many equal ways across even ground: diagonal steps first, as in
 * jump point search. Most cells then have one successor, straight ahead, and runs of them are
 * crossed without the queue. Where the cost changes, every direction is tried. */
#include "nav/path.h"

#include <muster/vector.h>

/* 577 / 408 is the square root of 2 to within two millionths. */
#define STRAIGHT_WEIGHT 408u
#define DIAGONAL_WEIGHT 577u
#define PLAIN_STRAIGHT (2 * NAV_PLAIN * STRAIGHT_WEIGHT)
#define PLAIN_DIAGONAL (2 * NAV_PLAIN * DIAGONAL_WEIGHT)

/* A way in eight directions is at most this much longer than a straight line. */
#define OCTILE_STRETCH 1.0825

/* A run ends after this many cells, so that it does not cross the map away from the goal. */
#define LONGEST_RUN 12

/* A cell's record holds, from the top: the search's stamp, the cost of the way to the cell, whether
 * it is queued, and the direction of the last step. Stamps fall, so that any record of an earlier
 * search compares as dearer. */
#define RECORD_DIRECTION 7u
#define RECORD_QUEUED 8u
#define RECORD_FLAGS 15u
#define RECORD_COST_SHIFT 4
#define RECORD_STAMP_SHIFT 52
#define FIRST_STAMP 0xffeu

/* A queue key holds the estimate of the whole way and, to break ties, that of the rest. */
#define KEY_TOTAL_SHIFT 16
#define KEY_REST_SHIFT 12

/* Cells this much further off than the nearest count as nearest too. It lets in every side of a
 * building, and not its corners. */
#define EQUALLY_NEAR 0.15f

/* The search for the nearest reachable cell first looks this many tiles beyond the goal. */
#define FIRST_SLACK 4.0f

#define FIRST_CAPACITY 4096

/* Pricing a cell and trying all its neighbours is as much work as looking at this many more. */
#define WORK_OF_PRICING 3

/* A scout settles at most this many cells, and stops after the fewer of them in a row have not
 * raised its toll by a tile. */
#define MOST_SCOUTED 4096
#define SCOUT_PATIENCE 128

typedef struct Entry {
    uint64_t key;
    NavCell cell;
} Entry;

struct PathFinder {
    uint64_t *records;
    uint32_t record_count;
    uint64_t stamp;

    Entry *queue; /* a binary heap */
    size_t queued;
    size_t queue_capacity;
    GArray *cells;

    /* With a tariff: the cost of each cell that has a record of the present search. */
    const Tariff *tariff;
    NavCost *prices;

    /* The search outwards from the goal, of which the present one knows if it has an `entry_toll`:
     * the least that a way from beyond the scouted cells costs over its plain estimate. */
    PathFinder *scout;
    uint64_t entry_toll;
    bool is_scout;

    /* The present search. */
    const NavGrid *grid;
    NavGoal goal;
    NavRect goal_cells; /* around every cell in the goal */
    NavRect core;       /* around the goal's box */
    int64_t reach;      /* the most that the range can save on a way to the core */
    uint32_t work;
    uint32_t most_work;
};

PathFinder *path_finder_new(void)
{
    PathFinder *finder = g_new0(PathFinder, 1);

    finder->most_work = UINT32_MAX;
    finder->queue_capacity = FIRST_CAPACITY;
    finder->queue = g_new(Entry, FIRST_CAPACITY);
    finder->cells = g_array_sized_new(FALSE, FALSE, sizeof(NavCell), FIRST_CAPACITY);
    return finder;
}

void path_finder_free(PathFinder *finder)
{
    if (!finder)
        return;
    g_free(finder->records);
    g_free(finder->prices);
    path_finder_free(finder->scout);
    g_free(finder->queue);
    g_array_unref(finder->cells);
    g_free(finder);
}

void path_finder_set_limit(PathFinder *finder, uint32_t most_work)
{
    finder->most_work = most_work;
}

void path_finder_set_tariff(PathFinder *finder, const Tariff *tariff)
{
    finder->tariff = tariff;
}

static void forget_records(PathFinder *finder, uint32_t count)
{
    if (finder->record_count < count) {
        finder->record_count = count;
        finder->records = g_renew(uint64_t, finder->records, count);
        g_clear_pointer(&finder->prices, g_free);
        finder->stamp = 0;
    }
    if (finder->tariff && !finder->prices)
        finder->prices = g_new(NavCost, finder->record_count);

    if (finder->stamp == 0) {
        memset(finder->records, 0xff, sizeof(uint64_t) * finder->record_count);
        finder->stamp = FIRST_STAMP;
    } else {
        finder->stamp--;
    }
}

static inline bool is_in_goal(const PathFinder *finder, NavCell cell)
{
    return nav_rect_contains(finder->goal_cells, cell) &&
           nav_goal_contains(&finder->goal, nav_grid_centre(finder->grid, cell));
}

static inline int64_t octile_distance(NavRect rect, NavCell cell)
{
    int64_t across = MAX(MAX(rect.low.x - cell.x, cell.x - rect.high.x + 1), 0);
    int64_t down = MAX(MAX(rect.low.y - cell.y, cell.y - rect.high.y + 1), 0);

    return MAX(across, down) * PLAIN_STRAIGHT +
           MIN(across, down) * (PLAIN_DIAGONAL - PLAIN_STRAIGHT);
}

static inline uint64_t estimate_rest(const PathFinder *finder, NavCell cell)
{
    int64_t rest = octile_distance(finder->goal_cells, cell);

    if (finder->reach > 0)
        rest = MAX(rest, octile_distance(finder->core, cell) - finder->reach);
    return (uint64_t)rest;
}

static inline uint64_t get_paid(uint64_t record)
{
    return record << (64 - RECORD_STAMP_SHIFT) >> (64 - RECORD_STAMP_SHIFT + RECORD_COST_SHIFT);
}

static inline bool has_record(const PathFinder *finder, uint32_t index)
{
    return finder->records[index] >> RECORD_STAMP_SHIFT == finder->stamp;
}

/* `total` orders the queue, and `rest` breaks its ties. */
static inline void push(PathFinder *finder, NavCell cell, uint64_t total, uint64_t rest)
{
    Entry entry = {total << KEY_TOTAL_SHIFT | rest >> KEY_REST_SHIFT, cell};
    Entry *queue = finder->queue;
    size_t place = finder->queued++;

    for (; place > 0 && entry.key < queue[(place - 1) / 2].key; place = (place - 1) / 2)
        queue[place] = queue[(place - 1) / 2];
    queue[place] = entry;
}

static inline NavCell pop(PathFinder *finder)
{
    Entry *queue = finder->queue;
    NavCell first = queue[0].cell;
    size_t count = --finder->queued;
    Entry last = queue[count];
    size_t place = 0;

    for (size_t child = 1; child < count; child = 2 * place + 1) {
        child += queue[child + 1].key < queue[child].key;
        if (queue[child].key >= last.key)
            break;
        queue[place] = queue[child];
        place = child;
    }
    queue[place] = last;
    return first;
}

/* Takes a step, and if it is straight, the run of steps that follows from it. */
static inline void advance(PathFinder *finder, NavCell cell, uint32_t index, uint32_t direction)
{
    const NavGrid *grid = finder->grid;
    uint64_t *records = finder->records;
    bool is_diagonal = direction & 1;
    uint64_t weight = (uint64_t)(is_diagonal ? DIAGONAL_WEIGHT : STRAIGHT_WEIGHT)
                      << RECORD_COST_SHIFT;
    int32_t step = grid->steps[direction];
    NavCell offset = nav_offsets[direction];
    uint64_t record = (records[index] & ~(uint64_t)RECORD_FLAGS) | direction;
    uint64_t cost = grid->costs[index + step];

    record += (grid->costs[index] + cost) * weight;
    for (uint32_t left = is_diagonal ? 0 : LONGEST_RUN;; left--) {
        index += step;
        cell = (NavCell){cell.x + offset.x, cell.y + offset.y};
        if ((record | RECORD_FLAGS) >= records[index])
            return;
        finder->work++;

        uint32_t shape = grid->shapes[index];
        if (left == 0 || (shape & NAV_SHAPE_STOP(direction)) || is_in_goal(finder, cell))
            break;
        records[index] = record;
        if (!(shape & 1u << direction))
            return;
        record += 2 * cost * weight;
    }

    uint64_t rest = estimate_rest(finder, cell);

    records[index] = record | RECORD_QUEUED;
    push(finder, cell, get_paid(record) + rest, rest);
}

/* A scout takes the cells in the order of what their ways cost over the plain estimate. */
static uint64_t estimate_total(const PathFinder *finder, uint32_t index, uint64_t paid,
                               uint64_t rest)
{
    if (finder->is_scout)
        return paid - MIN(rest, paid);

    rest += finder->entry_toll;
    if (finder->entry_toll > 0 && has_record(finder->scout, index))
        rest = MIN(rest, get_paid(finder->scout->records[index]));
    return paid + rest;
}

/* Under a tariff no ground is known to be even, so every step goes through the queue. */
static void advance_paying(PathFinder *finder, NavCell cell, uint32_t index, uint32_t direction)
{
    uint64_t *records = finder->records;
    uint32_t next = index + (uint32_t)finder->grid->steps[direction];
    uint64_t weight = (uint64_t)(direction & 1 ? DIAGONAL_WEIGHT : STRAIGHT_WEIGHT)
                      << RECORD_COST_SHIFT;

    cell = (NavCell){cell.x + nav_offsets[direction].x, cell.y + nav_offsets[direction].y};
    if (!has_record(finder, next)) {
        finder->prices[next] = tariff_get_cost(finder->tariff, cell);
        finder->work += WORK_OF_PRICING;
    }

    uint64_t record = ((records[index] & ~(uint64_t)RECORD_FLAGS) | direction) +
                      (uint64_t)(finder->prices[index] + finder->prices[next]) * weight;

    if ((record | RECORD_FLAGS) < records[next]) {
        uint64_t rest = estimate_rest(finder, cell);

        finder->work++;
        records[next] = record | RECORD_QUEUED;
        push(finder, cell, estimate_total(finder, next, get_paid(record), rest), rest);
    }
}

/* The directions worth taking from a cell that was entered in `direction`. */
static inline uint32_t onward_moves(uint32_t shape, uint32_t direction)
{
    enum {
        AHEAD = 1,
        HALF_RIGHT = 2,
        RIGHT = 4,
        BACK_RIGHT = 8
    };
    enum {
        HALF_LEFT = 128,
        LEFT = 64,
        BACK_LEFT = 32
    };
    uint32_t moves = shape & NAV_SHAPE_MOVES;
    uint32_t turned = (moves | moves << NAV_DIRECTIONS) >> direction;
    uint32_t onward = AHEAD;

    if (shape & NAV_SHAPE_MIXED)
        return moves;

    if (direction & 1) {
        onward |= HALF_LEFT | HALF_RIGHT;
    } else {
        if ((turned & (RIGHT | BACK_RIGHT)) == RIGHT)
            onward |= RIGHT | HALF_RIGHT;
        if ((turned & (LEFT | BACK_LEFT)) == LEFT)
            onward |= LEFT | HALF_LEFT;
    }
    onward <<= direction;
    return (onward | onward >> NAV_DIRECTIONS) & moves;
}

static inline void make_room(PathFinder *finder)
{
    if (finder->queued + NAV_DIRECTIONS > finder->queue_capacity) {
        finder->queue_capacity *= 2;
        finder->queue = g_renew(Entry, finder->queue, finder->queue_capacity);
    }
}

static void expand_paying(PathFinder *finder, NavCell cell, uint32_t index)
{
    for (uint32_t moves = finder->grid->shapes[index] & NAV_SHAPE_MOVES; moves; moves &= moves - 1)
        advance_paying(finder, cell, index, (uint32_t)__builtin_ctz(moves));
}

/* The goal is in the start's region, so the queue never runs dry. */
static NavCell search(PathFinder *finder, NavCell start)
{
    const NavGrid *grid = finder->grid;
    NavCell cell = start;
    uint32_t index = nav_grid_index(grid, start);
    uint32_t moves = grid->shapes[index] & NAV_SHAPE_MOVES;

    finder->queued = 0;
    finder->records[index] = finder->stamp << RECORD_STAMP_SHIFT;
    if (finder->tariff)
        finder->prices[index] = tariff_get_cost(finder->tariff, start);

    while (!is_in_goal(finder, cell) && finder->work <= finder->most_work) {
        make_room(finder);
        if (finder->tariff)
            expand_paying(finder, cell, index);
        for (; moves && !finder->tariff; moves &= moves - 1)
            advance(finder, cell, index, (uint32_t)__builtin_ctz(moves));

        do {
            cell = pop(finder);
            index = nav_grid_index(grid, cell);
        } while (!(finder->records[index] & RECORD_QUEUED));

        finder->records[index] &= ~(uint64_t)RECORD_QUEUED;
        moves = onward_moves(grid->shapes[index], finder->records[index] & RECORD_DIRECTION);
    }
    return cell;
}

static NavCell previous_cell(const PathFinder *finder, NavCell cell)
{
    uint64_t record = finder->records[nav_grid_index(finder->grid, cell)];
    NavCell offset = nav_offsets[record & RECORD_DIRECTION];

    return (NavCell){cell.x - offset.x, cell.y - offset.y};
}

static Path trace(PathFinder *finder, NavCell start, NavCell end)
{
    uint32_t count = 1;

    for (NavCell cell = end; cell.x != start.x || cell.y != start.y; count++)
        cell = previous_cell(finder, cell);

    NavCell *cells = (void *)g_array_set_size(finder->cells, count)->data;
    cells[count - 1] = end;
    for (uint32_t i = count - 1; i > 0; i--)
        cells[i - 1] = previous_cell(finder, cells[i]);
    return (Path){cells, count, finder->work};
}

static NavGoal with_range(const NavGoal *goal, float range)
{
    NavGoal changed = *goal;

    changed.range = range;
    return changed;
}

/* The distance from the goal's box to the region's nearest cell, or to any that is in range. It is
 * infinite if there is none within `slack` of being in range. */
static float distance_to_region(PathFinder *finder, const NavGrid *grid, uint32_t region,
                                const NavGoal *goal, float slack)
{
    NavGoal wider = with_range(goal, goal->range + slack);
    NavRect rect = nav_goal_bounds(grid, &wider);
    float nearest = INFINITY;

    for (int32_t y = rect.low.y; y < rect.high.y; y++) {
        for (int32_t x = rect.low.x; x < rect.high.x; x++) {
            MusterVec2 centre = nav_grid_centre(grid, (NavCell){x, y});
            finder->work++;
            if (nav_grid_region(grid, nav_grid_index(grid, (NavCell){x, y})) != region ||
                !nav_goal_contains(&wider, centre))
                continue;
            if (nav_goal_contains(goal, centre))
                return goal->range;
            nearest = muster_min(nearest, muster_distance(centre, nav_goal_nearest(goal, centre)));
        }
    }
    return nearest;
}

static void aim(PathFinder *finder, const NavGrid *grid, const NavGoal *goal)
{
    /* The box grows to whole cells, so that none in the goal is further from it than the range. */
    MusterVec2 low = {goal->low.x - 0.5f, goal->low.y - 0.5f};
    MusterVec2 high = {goal->high.x + 0.5f, goal->high.y + 0.5f};
    NavCell last = nav_grid_locate(grid, high);

    finder->grid = grid;
    finder->goal = *goal;
    finder->goal_cells = nav_goal_bounds(grid, goal);
    finder->core = (NavRect){nav_grid_locate(grid, low), {last.x + 1, last.y + 1}};
    finder->reach = (int64_t)ceil(MIN(goal->range, (float)(grid->width + grid->height)) *
                                  OCTILE_STRETCH * PLAIN_STRAIGHT);
}

static void queue_goal_cells(PathFinder *scout)
{
    NavRect rect = scout->goal_cells;

    scout->queued = 0;
    for (NavCell cell = rect.low; cell.y < rect.high.y; cell.y++) {
        for (cell.x = rect.low.x; cell.x < rect.high.x; cell.x++) {
            uint32_t index = nav_grid_index(scout->grid, cell);

            if (scout->grid->costs[index] == NAV_BLOCKED || !is_in_goal(scout, cell))
                continue;
            scout->records[index] = scout->stamp << RECORD_STAMP_SHIFT | RECORD_QUEUED;
            scout->prices[index] = tariff_get_cost(scout->tariff, cell);
            make_room(scout);
            push(scout, cell, 0, 0);
        }
    }
}

/* A goal often lies deep in what a tariff makes dear. A search that did not know of that toll would
 * try every way on the map that costs less, before it paid. Returns the `entry_toll`. */
static uint64_t scout_from_goal(PathFinder *finder)
{
    const NavGrid *grid = finder->grid;
    NavRect rect = finder->goal_cells;
    uint64_t toll = 0;
    uint64_t noted = 0;

    if (!finder->tariff || finder->tariff->has_discount ||
        (rect.high.x - rect.low.x) * (rect.high.y - rect.low.y) > MOST_SCOUTED)
        return 0;
    if (!finder->scout)
        finder->scout = path_finder_new();

    PathFinder *scout = finder->scout;

    scout->is_scout = true;
    scout->tariff = finder->tariff;
    scout->work = 0;
    aim(scout, grid, &finder->goal);
    forget_records(scout, nav_grid_count(grid->width, grid->height));
    queue_goal_cells(scout);

    size_t patience = SCOUT_PATIENCE + scout->queued;

    for (size_t settled = 0; scout->queued > 0 && settled < MIN(patience, MOST_SCOUTED);) {
        toll = scout->queue[0].key >> KEY_TOTAL_SHIFT;
        if (toll > noted + PLAIN_STRAIGHT) {
            noted = toll;
            patience = MAX(patience, settled + SCOUT_PATIENCE);
        }

        NavCell cell = pop(scout);
        uint32_t index = nav_grid_index(grid, cell);

        if (scout->records[index] & RECORD_QUEUED) {
            scout->records[index] &= ~(uint64_t)RECORD_QUEUED;
            make_room(scout);
            expand_paying(scout, cell, index);
            settled++;
        }
    }
    finder->work += scout->work;
    return toll;
}

Path path_find_near(PathFinder *finder, const NavGrid *grid, NavCell start, const NavGoal *goal,
                    float slack)
{
    uint32_t region = nav_grid_region(grid, nav_grid_index(grid, start));

    finder->work = 0;
    float range = region ? distance_to_region(finder, grid, region, goal, slack) : INFINITY;
    if (range == INFINITY)
        return (Path){.work = finder->work};

    NavGoal reachable = with_range(goal, range > goal->range ? range + EQUALLY_NEAR : range);
    aim(finder, grid, &reachable);
    forget_records(finder, nav_grid_count(grid->width, grid->height));
    finder->entry_toll = scout_from_goal(finder);

    NavCell end = search(finder, start);
    return is_in_goal(finder, end) ? trace(finder, start, end) : (Path){.work = finder->work};
}

Path path_find_nearest(PathFinder *finder, const NavGrid *grid, NavCell start, const NavGoal *goal)
{
    MusterVec2 from = nav_grid_centre(grid, start);
    float furthest = muster_distance(from, nav_goal_nearest(goal, from)) + 1;
    uint32_t work = 0;

    /* The nearest cell is mostly close to the goal, so the search for it widens by steps. */
    for (float slack = FIRST_SLACK;; slack *= 2) {
        Path path = path_find_near(finder, grid, start, goal, slack);

        path.work = work += path.work;
        if (path.count > 0 || work > finder->most_work || !(slack < furthest))
            return path;
    }
}

Path path_find(PathFinder *finder, const NavGrid *grid, NavCell start, const NavGoal *goal)
{
    return path_find_near(finder, grid, start, goal, 0);
}

static double step_length(const NavCell *from)
{
    return from[0].x != from[1].x && from[0].y != from[1].y ? G_SQRT2 : 1;
}

double path_length(const Path *path)
{
    double length = 0;

    for (uint32_t i = 0; i + 1 < path->count; i++)
        length += step_length(&path->cells[i]);
    return length;
}

double path_cost(const Path *path, const NavGrid *grid)
{
    double cost = 0;

    for (uint32_t i = 0; i + 1 < path->count; i++)
        cost += step_length(&path->cells[i]) *
                (nav_grid_cost(grid, path->cells[i]) + nav_grid_cost(grid, path->cells[i + 1]));
    return cost / (2 * NAV_PLAIN);
}
