#include "nav/flow_field.h"
#include "support/grids.h"
#include "support/textbook_path.h"

#include <muster/vector.h>

#define STRIDE 0.05f

static FlowField *begin(const NavGrid *grid, NavCell cell)
{
    FlowField *field = g_malloc0(flow_field_size(grid->width, grid->height));
    NavGoal goal = grid_goal_at(grid, cell);

    flow_field_begin(field, grid, &goal);
    return field;
}

static FlowField *build(const NavGrid *grid, NavCell cell)
{
    FlowField *field = begin(grid, cell);

    flow_field_advance(field, grid, NULL, UINT32_MAX);
    g_assert_false(flow_field_is_building(field));
    return field;
}

/* The cost of following the field as a point, or infinity if it gives no way. */
static double follow(const FlowField *field, const NavGrid *grid, NavCell start)
{
    MusterVec2 at = nav_grid_centre(grid, start);
    MusterVec2 direction;
    FlowAnswer answer;
    double cost = 0;

    while ((answer = flow_field_sample(field, grid, at, &direction)) == FLOW_ONWARD) {
        NavCost ground = nav_grid_cost(grid, nav_grid_locate(grid, at));
        g_assert_cmpuint(ground, !=, NAV_BLOCKED);
        g_assert_cmpfloat(cost, <, 10000);
        cost += (double)STRIDE * ground / NAV_PLAIN;
        at = muster_add(at, muster_scale(direction, STRIDE));
    }
    return answer == FLOW_ARRIVED ? cost : INFINITY;
}

static void test_follows_cheap_ways(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    double followed = 0;
    double cheapest = 0;

    for (int round = 0; round < 40; round++) {
        g_autoptr(NavGrid) grid = grid_scatter(random, 40, 90, 5, round % 2);
        g_autoptr(Textbook) textbook = textbook_new(grid);
        NavCell goal = grid_random_cell(random, grid);
        g_autofree FlowField *field = build(grid, goal);

        for (int i = 0; i < 30 && nav_grid_cost(grid, goal) != NAV_BLOCKED; i++) {
            NavCell start = grid_random_cell(random, grid);
            if (nav_grid_cost(grid, start) == NAV_BLOCKED)
                continue;

            double expected = textbook_cost(textbook, start, goal);
            double cost = follow(field, grid, start);
            g_assert_cmpint(cost == INFINITY, ==, expected == INFINITY);
            if (expected < INFINITY) {
                g_assert_cmpfloat(cost, <, 1.2 * expected + 2);
                followed += cost;
                cheapest += expected;
            }
        }
    }
    g_assert_cmpfloat(followed, <, cheapest);
}

static void test_open_ground(void)
{
    g_autoptr(NavGrid) grid = grid_scatter(NULL, 101, 0, 1, false);
    g_autofree FlowField *field = build(grid, (NavCell){50, 50});

    for (int degrees = 0; degrees < 360; degrees += 5) {
        MusterVec2 outward = muster_direction(muster_radians((float)degrees));
        MusterVec2 at = muster_add(muster_vec2(50.5f, 50.5f), muster_scale(outward, 45));
        MusterVec2 direction;

        g_assert_cmpint(flow_field_sample(field, grid, at, &direction), ==, FLOW_ONWARD);
        g_assert_cmpfloat(-muster_dot(direction, outward), >,
                          muster_direction(muster_radians(5)).x);
    }
}

static MusterVec2 heading_before_wall(const char *picture)
{
    g_autoptr(NavGrid) grid = grid_from_picture(picture);
    g_autofree FlowField *field = build(grid, (NavCell){2, 0});
    MusterVec2 direction;

    g_assert_cmpint(flow_field_sample(field, grid, muster_vec2(0.5f, 0.5f), &direction), ==,
                    FLOW_ONWARD);
    return direction;
}

static void test_breakable_wall(void)
{
    g_assert_cmpfloat(heading_before_wall(".7.\n.#.\n...").y, ==, 1);
    g_assert_cmpfloat(heading_before_wall(".7.\n.#.\n.#.\n.#.\n...").x, ==, 1);
}

static void test_slices(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(NavGrid) grid = grid_scatter(random, 40, 30, 4, true);
    size_t size = flow_field_size(40, 40);
    g_autofree FlowField *whole = build(grid, (NavCell){20, 20});
    g_autofree FlowField *sliced = begin(grid, (NavCell){20, 20});
    int slices = 0;

    for (; flow_field_is_building(sliced); slices++) {
        FlowField *copy = g_memdup2(sliced, size);
        g_free(sliced);
        sliced = copy;
        g_assert_cmpuint(flow_field_advance(sliced, grid, NULL, 37), <=, 37);
    }
    g_assert_cmpint(slices, >, 30);
    g_assert_cmpint(memcmp(sliced, whole, size), ==, 0);
}

static void test_old_field_serves(void)
{
    g_autoptr(NavGrid) grid = grid_from_picture("...........");
    g_autofree FlowField *field = begin(grid, (NavCell){0, 0});
    NavGoal other_end = grid_goal_at(grid, (NavCell){10, 0});
    MusterVec2 at = {8.5f, 0.5f};
    MusterVec2 direction;

    g_assert_cmpint(flow_field_sample(field, grid, at, &direction), ==, FLOW_UNKNOWN);
    flow_field_advance(field, grid, NULL, UINT32_MAX);

    flow_field_begin(field, grid, &other_end);
    while (flow_field_is_building(field)) {
        g_assert_cmpint(flow_field_sample(field, grid, at, &direction), ==, FLOW_ONWARD);
        g_assert_cmpfloat(direction.x, ==, -1);
        flow_field_advance(field, grid, NULL, 1);
    }
    flow_field_sample(field, grid, at, &direction);
    g_assert_cmpfloat(direction.x, ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/field/following it is as cheap as a path", test_follows_cheap_ways);
    g_test_add_func("/field/on open ground it points at the goal", test_open_ground);
    g_test_add_func("/field/a wall is breached when the way round is longer", test_breakable_wall);
    g_test_add_func("/field/a copy made between slices finishes the same", test_slices);
    g_test_add_func("/field/the last build serves until the next is done", test_old_field_serves);
    return g_test_run();
}
