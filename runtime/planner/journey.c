#include "planner/journey.h"

#include <math.h>
#include <muster/vector.h>

float muster_plan_travel_cost(const MusterPlanTravel *travel, MusterPlanPoint from,
                              MusterPlanPoint to)
{
    double across = (double)to.x - from.x;
    double down = (double)to.y - from.y;
    double cost = sqrt(across * across + down * down) * travel->cost;

    return cost > 0 ? (float)MIN(cost, G_MAXFLOAT) : 0;
}

static float measure_approach(const MusterPlanTravel *travel, MusterPlanPoint from, uint32_t action)
{
    const MusterPlanSites *sites = &travel->sites[action];
    float least = INFINITY;

    for (uint32_t i = 0; i < sites->count; i++)
        least = muster_min(least, muster_plan_travel_cost(travel, from, sites->points[i]));
    return least;
}

static void add_waypoint(Journey *journey, uint32_t action)
{
    const MusterPlanSites *sites = &journey->travel->sites[action];
    uint32_t number = journey->waypoint_count++;

    journey->waypoint_of[action] = (uint8_t)number;
    journey->actions[number] = action;
    for (uint32_t other = 0; other <= number; other++) {
        float gap = INFINITY;

        for (uint32_t i = 0; i < sites->count; i++)
            gap = muster_min(
                gap, measure_approach(journey->travel, sites->points[i], journey->actions[other]));
        journey->gaps[number][other] = journey->gaps[other][number] = gap;
    }
}

void journey_begin(Journey *journey, const Task *task, const MusterPlanTravel *travel)
{
    journey->travel = travel;
    journey->waypoint_count = 0;
    if (!travel)
        return;

    BITS_FOR_EACH (action, task->active, task->domain->widths.actions) {
        journey->waypoint_of[action] = NO_WAYPOINT;
        if (travel->sites[action].count > 0 && journey->waypoint_count < MAX_WAYPOINTS)
            add_waypoint(journey, action);
    }
}

bool journey_is_at(const Journey *journey, uint32_t action, Word here)
{
    const MusterPlanSites *sites = journey->travel ? &journey->travel->sites[action] : NULL;

    for (uint32_t i = 0; sites && i < sites->count; i++) {
        if (point_pack(sites->points[i]) == here)
            return true;
    }
    return !sites || sites->count == 0;
}

/* A way through all the needed waypoints is a tree over them, so no shorter than the least. */
static double measure_tree(const Journey *journey, const Tally *tally, Widths widths)
{
    uint32_t outside[MAX_WAYPOINTS];
    float links[MAX_WAYPOINTS];
    uint32_t count = 0;
    double total = 0;
    float first = INFINITY;

    for (uint32_t i = 0; i < journey->waypoint_count; i++) {
        if (bits_has(tally->needed, journey->actions[i], widths.actions)) {
            links[count] = count == 0 ? 0 : INFINITY;
            outside[count++] = i;
            first = muster_min(first, journey->approaches[i]);
        }
    }
    if (count == 0)
        return 0;

    while (count > 0) {
        uint32_t nearest = 0;

        for (uint32_t i = 1; i < count; i++)
            nearest = links[i] < links[nearest] ? i : nearest;

        uint32_t joined = outside[nearest];

        total += links[nearest];
        outside[nearest] = outside[--count];
        links[nearest] = links[count];
        for (uint32_t i = 0; i < count; i++)
            links[i] = MIN(links[i], journey->gaps[joined][outside[i]]);
    }
    return total + first;
}

typedef struct Tracing {
    Journey *journey;
    const Task *task;
    const Tally *tally;
    const Word *state;
} Tracing;

static void extend_chain(Journey *journey, uint32_t action, double cost, uint8_t end)
{
    uint8_t own = journey->waypoint_of[action];

    if (own != NO_WAYPOINT) {
        cost += end == NO_WAYPOINT ? journey->approaches[own] : journey->gaps[end][own];
        end = own;
    }
    if (cost >= journey->chain_costs[action]) {
        journey->chain_costs[action] = cost;
        journey->chain_ends[action] = end;
    }
}

/* Finds the dearest travel that must come before an action's first use, through those that alone
 * give what it lacks. */
static void trace_chain(const Tracing *tracing, uint32_t action)
{
    Journey *journey = tracing->journey;
    Widths widths = tracing->task->domain->widths;

    if (bits_has(journey->traced, action, widths.actions))
        return;

    bits_add(journey->traced, action, widths.actions);
    journey->chain_costs[action] = 0;
    extend_chain(journey, action, 0, NO_WAYPOINT);
    BITS_FOR_EACH (atom, atom_set(tracing->task->domain->needs, action, widths), widths.atoms) {
        uint32_t giver = bits_has(tracing->state, atom, widths.atoms)
                             ? BITS_NONE
                             : tally_find_sole_giver(tracing->tally, tracing->task, atom);

        if (giver != BITS_NONE) {
            trace_chain(tracing, giver);
            extend_chain(journey, action, journey->chain_costs[giver], journey->chain_ends[giver]);
        }
    }
}

double journey_bound(Journey *journey, const Task *task, const Tally *tally, const Word *state,
                     Word here)
{
    Widths widths = task->domain->widths;

    if (journey->waypoint_count == 0)
        return 0;

    for (uint32_t i = 0; i < journey->waypoint_count; i++)
        journey->approaches[i] =
            measure_approach(journey->travel, point_unpack(here), journey->actions[i]);

    double bound = measure_tree(journey, tally, widths);

    bits_clear(journey->traced, widths.actions);
    BITS_FOR_EACH (action, tally->needed, widths.actions) {
        trace_chain(&(Tracing){journey, task, tally, state}, action);
        bound = MAX(bound, journey->chain_costs[action]);
    }
    return bound;
}
