#include "nav/gauge.h"

#include <string.h>

/* The lengths of the steps. */
enum {
    STRAIGHT = 70,
    DIAGONAL = 99,
    KNIGHT = 157,
};

#define NO_LENGTH UINT32_MAX

typedef struct Visit {
    uint32_t length;
    uint32_t stamp; /* the gauge's if the cell has been reached, and one more once it is settled */
} Visit;

typedef struct Lead {
    uint32_t bound; /* the least that a way through it to the end can measure */
    uint32_t length;
    uint32_t index;
} Lead;

/* A cell of an end, and how far its centre is from the end itself. */
typedef struct Foothold {
    uint32_t index;
    uint32_t offset;
} Foothold;

struct Gauge {
    const NavGrid *grid;
    Visit *visits; /* by the grid's index */
    uint32_t stamp;
    GArray *leads;     /* of Lead, as a heap */
    GArray *regions;   /* of uint32_t: those of the first end's cells */
    GArray *footholds; /* of Foothold: those of the end that is asked about */
    NavRect aim;       /* round these */
};

Gauge *gauge_new(void)
{
    Gauge *gauge = g_new0(Gauge, 1);

    gauge->leads = g_array_new(false, false, sizeof(Lead));
    gauge->regions = g_array_new(false, false, sizeof(uint32_t));
    gauge->footholds = g_array_new(false, false, sizeof(Foothold));
    return gauge;
}

void gauge_free(Gauge *gauge)
{
    if (!gauge)
        return;
    g_free(gauge->visits);
    g_array_unref(gauge->leads);
    g_array_unref(gauge->regions);
    g_array_unref(gauge->footholds);
    g_free(gauge);
}

static void add_foothold(Gauge *gauge, const NavGoal *end, NavCell cell)
{
    MusterVec2 centre = nav_grid_centre(gauge->grid, cell);
    float gap = muster_distance(centre, nav_goal_nearest(end, centre));
    Foothold foothold = {nav_grid_index(gauge->grid, cell), (uint32_t)(gap * STRAIGHT + 0.5f)};
    NavRect *aim = &gauge->aim;

    if (nav_grid_cost(gauge->grid, cell) == NAV_BLOCKED)
        return;

    g_array_append_val(gauge->footholds, foothold);
    *aim = (NavRect){{MIN(aim->low.x, cell.x), MIN(aim->low.y, cell.y)},
                     {MAX(aim->high.x, cell.x + 1), MAX(aim->high.y, cell.y + 1)}};
}

static void list_footholds(Gauge *gauge, const NavGoal *end)
{
    const NavGrid *grid = gauge->grid;

    g_array_set_size(gauge->footholds, 0);
    gauge->aim = (NavRect){{INT32_MAX, INT32_MAX}, {0, 0}};

    if (end->range == 0) {
        NavCell own = nav_grid_find_footing(grid, end->low);
        uint32_t moves = grid->shapes[nav_grid_index(grid, own)];

        add_foothold(gauge, end, own);
        for (int i = 0; i < NAV_DIRECTIONS; i++) {
            if (moves >> i & 1)
                add_foothold(gauge, end,
                             (NavCell){own.x + nav_offsets[i].x, own.y + nav_offsets[i].y});
        }
        return;
    }

    NavRect rect = nav_goal_bounds(grid, end);

    for (NavCell cell = rect.low; cell.y < rect.high.y; cell.y++) {
        for (cell.x = rect.low.x; cell.x < rect.high.x; cell.x++) {
            if (nav_goal_contains(end, nav_grid_centre(grid, cell)))
                add_foothold(gauge, end, cell);
        }
    }
}

/* The length of the way to the aim over open ground. */
static uint32_t estimate(const Gauge *gauge, NavCell cell)
{
    NavRect aim = gauge->aim;
    int32_t across = MAX(MAX(aim.low.x - cell.x, cell.x + 1 - aim.high.x), 0);
    int32_t down = MAX(MAX(aim.low.y - cell.y, cell.y + 1 - aim.high.y), 0);
    uint32_t more = (uint32_t)MAX(across, down);
    uint32_t less = (uint32_t)MIN(across, down);

    return 2 * less <= more ? less * KNIGHT + (more - 2 * less) * STRAIGHT
                            : (more - less) * KNIGHT + (2 * less - more) * DIAGONAL;
}

static bool comes_before(Lead a, Lead b)
{
    return a.bound != b.bound ? a.bound < b.bound : a.length > b.length;
}

static void sink(GArray *heap, guint place, Lead lead)
{
    Lead *leads = (Lead *)(void *)heap->data;

    for (guint child; (child = 2 * place + 1) < heap->len; place = child) {
        child += child + 1 < heap->len && comes_before(leads[child + 1], leads[child]);
        if (!comes_before(leads[child], lead))
            break;
        leads[place] = leads[child];
    }
    leads[place] = lead;
}

static void push(GArray *heap, Lead lead)
{
    guint place = heap->len;
    Lead *leads = (Lead *)(void *)g_array_append_val(heap, lead)->data;

    for (; place > 0 && comes_before(lead, leads[(place - 1) / 2]); place = (place - 1) / 2)
        leads[place] = leads[(place - 1) / 2];
    leads[place] = lead;
}

static Lead pop(GArray *heap)
{
    Lead first = g_array_index(heap, Lead, 0);
    Lead last = g_array_index(heap, Lead, heap->len - 1);

    if (g_array_set_size(heap, heap->len - 1)->len > 0)
        sink(heap, 0, last);
    return first;
}

static void reach(Gauge *gauge, NavCell cell, uint32_t length)
{
    uint32_t index = nav_grid_index(gauge->grid, cell);
    Visit *visit = &gauge->visits[index];

    if (visit->stamp >= gauge->stamp && visit->length <= length)
        return;

    *visit = (Visit){length, gauge->stamp};
    push(gauge->leads, (Lead){length + estimate(gauge, cell), length, index});
}

static void settle(Gauge *gauge, Lead lead)
{
    const NavGrid *grid = gauge->grid;
    NavCell cell = nav_grid_cell(grid, lead.index);
    uint32_t moves = grid->shapes[lead.index];

    gauge->visits[lead.index].stamp = gauge->stamp + 1;
    for (int i = 0; i < NAV_DIRECTIONS; i++) {
        NavCell next = {cell.x + nav_offsets[i].x, cell.y + nav_offsets[i].y};

        if (!(moves >> i & 1))
            continue;
        reach(gauge, next, lead.length + (i % 2 ? DIAGONAL : STRAIGHT));

        /* A knight's move is a straight step and a diagonal one, if they can go in either order. */
        uint32_t onward = i % 2 ? 0 : moves & grid->shapes[lead.index + grid->steps[i]];

        for (int side = 1; onward && side < NAV_DIRECTIONS; side += NAV_DIRECTIONS - 2) {
            int turn = (i + side) % NAV_DIRECTIONS;

            if (onward >> turn & 1)
                reach(gauge, (NavCell){next.x + nav_offsets[turn].x, next.y + nav_offsets[turn].y},
                      lead.length + KNIGHT);
        }
    }
}

static bool has_region(const Gauge *gauge, uint32_t index)
{
    for (guint i = 0; i < gauge->regions->len; i++) {
        if (g_array_index(gauge->regions, uint32_t, i) == nav_grid_region(gauge->grid, index))
            return true;
    }
    return false;
}

void gauge_start(Gauge *gauge, const NavGrid *grid, const NavGoal *end)
{
    if (!gauge->visits || gauge->stamp > UINT32_MAX - 4) {
        g_free(gauge->visits);
        gauge->visits = g_new0(Visit, nav_grid_count(grid->width, grid->height));
        gauge->stamp = 0;
    }

    gauge->grid = grid;
    gauge->stamp += 2;
    g_array_set_size(gauge->leads, 0);
    g_array_set_size(gauge->regions, 0);

    list_footholds(gauge, end);
    for (guint i = 0; i < gauge->footholds->len; i++) {
        Foothold foothold = g_array_index(gauge->footholds, Foothold, i);

        reach(gauge, nav_grid_cell(grid, foothold.index), foothold.offset);
        if (!has_region(gauge, foothold.index))
            g_array_append_vals(gauge->regions, &(uint32_t){nav_grid_region(grid, foothold.index)},
                                1);
    }
}

/* Orders the leads for a new aim, and drops those that have been overtaken. */
static void take_aim(Gauge *gauge)
{
    GArray *heap = gauge->leads;
    guint kept = 0;

    for (guint i = 0; i < heap->len; i++) {
        Lead lead = g_array_index(heap, Lead, i);

        lead.bound = lead.length + estimate(gauge, nav_grid_cell(gauge->grid, lead.index));
        if (gauge->visits[lead.index].length == lead.length)
            g_array_index(heap, Lead, kept++) = lead;
    }

    g_array_set_size(heap, kept);
    for (guint i = kept / 2; i-- > 0;)
        sink(heap, i, g_array_index(heap, Lead, i));
}

/* The shortest way to a settled foothold. `is_final` gets whether no other can still be settled. */
static uint32_t find_best(const Gauge *gauge, bool *is_final)
{
    uint32_t best = NO_LENGTH;

    *is_final = true;
    for (guint i = 0; i < gauge->footholds->len; i++) {
        Foothold foothold = g_array_index(gauge->footholds, Foothold, i);
        Visit visit = gauge->visits[foothold.index];

        if (visit.stamp > gauge->stamp)
            best = MIN(best, visit.length + foothold.offset);
        else if (has_region(gauge, foothold.index))
            *is_final = false;
    }
    return best;
}

float gauge_measure(Gauge *gauge, const NavGoal *end)
{
    bool is_final;

    list_footholds(gauge, end);

    uint32_t best = find_best(gauge, &is_final);

    if (!is_final)
        take_aim(gauge);

    /* The few cells round a point are all settled, so that the next to ask there finds them so. */
    while (!is_final && gauge->leads->len > 0 &&
           (end->range == 0 || g_array_index(gauge->leads, Lead, 0).bound < best)) {
        Lead lead = pop(gauge->leads);

        if (gauge->visits[lead.index].length != lead.length)
            continue;
        settle(gauge, lead);
        if (lead.bound == lead.length)
            best = find_best(gauge, &is_final);
    }
    return best == NO_LENGTH ? INFINITY : (float)best / STRAIGHT;
}
