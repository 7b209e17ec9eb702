#include "nav/line.h"
#include "support/grids.h"
#include "support/textbook_path.h"

#include <muster/vector.h>

static Path find(PathFinder *finder, const NavGrid *grid, NavCell start, NavCell end)
{
    NavGoal goal = grid_goal_at(grid, end);

    return path_find(finder, grid, start, &goal);
}

static NavGrid *derive(const NavGrid *cells, int32_t size)
{
    NavGrid *grid = nav_grid_new(cells->width, cells->height, size);

    nav_grid_derive(grid, cells, nav_grid_bounds(cells));
    nav_grid_prepare(grid);
    return grid;
}

static void assert_path(const NavGrid *grid, const Path *path, double expected)
{
    if (expected == INFINITY) {
        g_assert_cmpuint(path->count, ==, 0);
        return;
    }

    g_assert_cmpuint(path->count, >, 0);
    g_assert_cmpfloat_with_epsilon(path_cost(path, grid), expected, 1e-3);
    for (uint32_t i = 1; i < path->count; i++) {
        NavCell from = path->cells[i - 1];
        NavCell to = path->cells[i];
        g_assert_cmpint(MAX(abs(to.x - from.x), abs(to.y - from.y)), ==, 1);
        g_assert_cmpuint(nav_grid_cost(grid, (NavCell){from.x, to.y}), !=, NAV_BLOCKED);
        g_assert_cmpuint(nav_grid_cost(grid, (NavCell){to.x, from.y}), !=, NAV_BLOCKED);
    }
}

/* Fills boxes of a field at random, one of them round the goal. */
static void scatter_values(GRand *random, float *values, int32_t side, NavCell goal)
{
    memset(values, 0, (size_t)(side * side) * sizeof *values);
    for (int i = 0; i < 8; i++) {
        NavCell centre = i == 0 ? goal
                                : (NavCell){g_rand_int_range(random, 0, side),
                                            g_rand_int_range(random, 0, side)};
        int32_t reach = g_rand_int_range(random, 0, 9);
        float value = (float)g_rand_double_range(random, -0.2, 1);

        for (int32_t y = MAX(centre.y - reach, 0); y < MIN(centre.y + reach, side); y++)
            for (int32_t x = MAX(centre.x - reach, 0); x < MIN(centre.x + reach, side); x++)
                values[y * side + x] = value;
    }
}

static void test_tariffs(void)
{
    enum {
        SIDE = 48
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    g_autoptr(PathFinder) finder = path_finder_new();
    float values[SIDE * SIDE];

    for (int round = 0; round < 100; round++) {
        g_autoptr(NavGrid) grid = grid_scatter(random, SIDE, 30, 6, true);
        g_autoptr(NavGrid) priced = nav_grid_new(SIDE, SIDE, 1);
        NavCell start = grid_random_cell(random, grid);
        NavCell end = grid_random_cell(random, grid);
        float weight = round % 5 == 0 ? -0.6f : (float)round;
        Tariff tariff = {grid, 1, {values}, {weight}, SIDE, weight < 0};

        scatter_values(random, values, SIDE, end);
        for (NavCell cell = {0}; cell.y < SIDE; cell.y++) {
            for (cell.x = 0; cell.x < SIDE; cell.x++) {
                if (nav_grid_cost(grid, cell) != NAV_BLOCKED)
                    nav_grid_set(priced, cell, tariff_get_cost(&tariff, cell));
            }
        }

        g_autoptr(Textbook) textbook = textbook_new(priced);
        double expected = textbook_cost(textbook, start, end);

        path_finder_set_tariff(finder, &tariff);
        Path path = find(finder, grid, start, end);
        g_assert_true((path.count > 0) == (expected < INFINITY));
        if (path.count > 0)
            g_assert_cmpfloat_with_epsilon(path_cost(&path, priced), expected,
                                           1e-5 * (1 + expected));
    }
}

static void test_goal_within_a_toll(void)
{
    enum {
        SIDE = 256
    };
    static float values[SIDE * SIDE];
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(PathFinder) finder = path_finder_new();
    g_autoptr(NavGrid) grid = grid_scatter(random, SIDE, 0, 1, false);

    for (int32_t y = 0; y < SIDE; y++) {
        for (int32_t x = 0; x < SIDE; x++)
            values[y * SIDE + x] = hypot(x - 128, y - 128) <= 12;
    }
    path_finder_set_tariff(finder, &(Tariff){grid, 1, {values}, {50}, SIDE});

    /* Trying every way that costs less than the toll would look at each cell of the map. */
    Path path = find(finder, grid, (NavCell){90, 120}, (NavCell){128, 128});
    g_assert_cmpuint(path.count, >, 0);
    g_assert_cmpuint(path.work, <, SIDE * SIDE / 2);
}

static void test_corners(void)
{
    g_autoptr(PathFinder) finder = path_finder_new();
    g_autoptr(NavGrid) shut = grid_from_picture(".#\n#.");
    g_autoptr(NavGrid) bend = grid_from_picture(".#\n..");

    g_assert_cmpuint(find(finder, shut, (NavCell){0, 0}, (NavCell){1, 1}).count, ==, 0);
    Path path = find(finder, bend, (NavCell){0, 0}, (NavCell){1, 1});
    g_assert_cmpfloat(path_length(&path), ==, 2);
}

static void test_slow_ground(void)
{
    g_autoptr(PathFinder) finder = path_finder_new();
    g_autoptr(NavGrid) deep = grid_from_picture(".999.\n.###.\n.....");
    g_autoptr(NavGrid) shallow = grid_from_picture(".222.\n.###.\n.....");

    Path path = find(finder, deep, (NavCell){0, 0}, (NavCell){4, 0});
    g_assert_cmpfloat(path_length(&path), ==, 8);
    path = find(finder, shallow, (NavCell){0, 0}, (NavCell){4, 0});
    g_assert_cmpfloat(path_length(&path), ==, 4);
    g_assert_cmpfloat(path_cost(&path, shallow), ==, 7);
}

static void test_body_size(void)
{
    g_autoptr(PathFinder) finder = path_finder_new();
    g_autoptr(NavGrid) cells = grid_from_picture("......\n"
                                                 "......\n"
                                                 ".###..\n"
                                                 "......\n"
                                                 "......");
    g_autoptr(NavGrid) wide = derive(cells, nav_size_for_radius(0.7f));
    g_autoptr(NavGrid) huge = derive(cells, nav_size_for_radius(1.2f));

    Path path = find(finder, cells, (NavCell){0, 0}, (NavCell){0, 3});
    g_assert_cmpfloat(path_length(&path), ==, 3);
    path = find(finder, wide, (NavCell){0, 0}, (NavCell){0, 3});
    g_assert_cmpfloat(path_length(&path), ==, 4 + 3 + 4);
    g_assert_cmpuint(find(finder, huge, (NavCell){0, 0}, (NavCell){0, 3}).count, ==, 0);
}

/* More searches than the finder has stamps, while the map changes under a derived grid. */
static void test_against_textbook(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(PathFinder) finder = path_finder_new();

    for (int round = 0; round < 120; round++) {
        int32_t largest = 1 + round % 5;
        g_autoptr(NavGrid) cells =
            grid_scatter(random, 32, 160 / largest / largest, largest, round % 2);
        g_autoptr(NavGrid) grid = derive(cells, round % 3 ? 1 : 2);

        for (int query = 0; query < 60; query++) {
            NavCell changed = grid_random_cell(random, cells);
            nav_grid_set(cells, changed, query % 2 ? NAV_PLAIN : NAV_BLOCKED);
            nav_grid_derive(grid, cells, (NavRect){changed, {changed.x + 1, changed.y + 1}});
            nav_grid_prepare(grid);

            g_autoptr(NavGrid) fresh = derive(cells, grid->size);
            g_autoptr(Textbook) textbook = textbook_new(fresh);
            NavCell start = grid_random_cell(random, grid);
            NavCell end = grid_random_cell(random, grid);
            Path path = find(finder, grid, start, end);
            assert_path(fresh, &path, textbook_cost(textbook, start, end));
        }
    }
}

static void test_goal_with_range(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(PathFinder) finder = path_finder_new();

    for (int round = 0; round < 150; round++) {
        g_autoptr(NavGrid) cells = grid_scatter(random, 20, 14, 4, true);
        g_autoptr(NavGrid) grid = derive(cells, 1 + round % 2);
        g_autoptr(Textbook) textbook = textbook_new(grid);
        NavCell start = grid_random_cell(random, grid);
        MusterVec2 low = {(float)g_rand_double_range(random, -3, 22), (float)round / 7};
        NavGoal goal = {low, muster_add(low, muster_vec2((float)(round % 3), 1.3f)),
                        (float)g_rand_double_range(random, 0, 6)};
        double best = INFINITY;

        for (int32_t i = 0; i < 20 * 20; i++)
            if (nav_goal_contains(&goal, nav_grid_centre(grid, (NavCell){i % 20, i / 20})))
                best = fmin(best, textbook_cost(textbook, start, (NavCell){i % 20, i / 20}));

        Path path = path_find(finder, grid, start, &goal);
        assert_path(grid, &path, best);
    }
}

static void test_unreachable_is_cheap(void)
{
    g_autoptr(PathFinder) finder = path_finder_new();
    g_autoptr(NavGrid) grid = grid_from_picture("........###\n"
                                                "........#..\n"
                                                "........###");

    Path near = find(finder, grid, (NavCell){0, 1}, (NavCell){1, 1});
    Path none = find(finder, grid, (NavCell){0, 1}, (NavCell){9, 1});
    g_assert_cmpuint(none.count, ==, 0);
    g_assert_cmpuint(none.work, <=, near.work);
}

/* Walks in small steps, and returns the length. */
static float assert_walk_is_clear(const NavGrid *cells, MusterVec2 from, MusterVec2 to,
                                  float radius)
{
    for (int step = 0; step <= 100; step++) {
        MusterVec2 at = muster_add(from, muster_scale(muster_sub(to, from), (float)step / 100));
        for (int turn = 0; turn < 16; turn++) {
            MusterVec2 way = muster_direction((float)turn * MUSTER_PI / 8);
            MusterVec2 rim = muster_add(at, muster_scale(way, radius - 0.03f));
            g_assert_cmpuint(nav_grid_cost(cells, nav_grid_locate(cells, rim)), !=, NAV_BLOCKED);
        }
    }
    return muster_distance(from, to);
}

static void test_pulled_paths(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_autoptr(PathFinder) finder = path_finder_new();
    double by_cells = 0;
    double pulled = 0;

    for (int round = 0; round < 200; round++) {
        float radius = round % 2 ? 0.4f : 0.9f;
        g_autoptr(NavGrid) cells = grid_scatter(random, 40, 25, 5, false);
        g_autoptr(NavGrid) grid = derive(cells, nav_size_for_radius(radius));
        NavCell start = grid_random_cell(random, grid);
        Path path = find(finder, grid, start, grid_random_cell(random, grid));
        MusterVec2 points[64] = {nav_grid_centre(grid, start)};
        bool is_whole = false;
        if (path.count == 0)
            continue;

        uint32_t count =
            line_pull_path(grid, NULL, &path, points[0], radius, points + 1, 63, &is_whole);
        g_assert_true(is_whole);
        for (uint32_t i = 0; i < count; i++)
            pulled += assert_walk_is_clear(cells, points[i], points[i + 1], radius);
        by_cells += path_length(&path);
    }
    g_assert_cmpfloat(pulled, <, 0.97 * by_cells);
}

static void test_pulling_avoids_slow_ground(void)
{
    g_autoptr(PathFinder) finder = path_finder_new();
    g_autoptr(NavGrid) grid = grid_from_picture(".999.\n.999.\n.....");
    Path path = find(finder, grid, (NavCell){0, 0}, (NavCell){4, 0});
    MusterVec2 points[8];
    bool is_whole = false;

    line_pull_path(grid, NULL, &path, muster_vec2(0.5f, 0.5f), 0.3f, points, 8, &is_whole);
    g_assert_cmpfloat(points[0].x, ==, 0.5f);
    g_assert_cmpfloat(points[0].y, >=, 1.5f);
}

/* Gives each open cell 1 + the index of the first cell of its region, by flooding. */
static void flood(const NavGrid *grid, uint32_t *labels, uint32_t first)
{
    g_autoptr(GArray) stack = g_array_new(false, false, sizeof(uint32_t));

    labels[first] = first + 1;
    g_array_append_val(stack, first);
    while (stack->len > 0) {
        uint32_t index = g_array_index(stack, uint32_t, stack->len - 1);

        g_array_set_size(stack, stack->len - 1);
        for (int direction = 0; direction < NAV_DIRECTIONS; direction += 2) {
            uint32_t next = index + grid->steps[direction];

            if (grid->costs[next] != NAV_BLOCKED && !labels[next]) {
                labels[next] = first + 1;
                g_array_append_val(stack, next);
            }
        }
    }
}

static void assert_regions(const NavGrid *grid)
{
    uint32_t count = nav_grid_count(grid->width, grid->height);
    g_autofree uint32_t *labels = g_new0(uint32_t, count);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

    for (uint32_t i = 0; i < count; i++) {
        uint32_t region = nav_grid_region(grid, i);

        if (region && !labels[i]) {
            g_assert_true(g_hash_table_add(seen, GUINT_TO_POINTER(region)));
            flood(grid, labels, i);
        }
        g_assert_true((region == 0) == (grid->costs[i] == NAV_BLOCKED));
        g_assert_true(!region || region == nav_grid_region(grid, labels[i] - 1));
    }
}

/* Near three fifths open, single cells join and split large regions. It starts as a chessboard,
 * which has the most parts that a square can. */
static void test_regions_follow_changes(void)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(7);
    g_autoptr(NavGrid) grid = nav_grid_new(70, 65, 1);

    for (int32_t i = 0; i < 70 * 65; i++)
        nav_grid_set(grid, (NavCell){i % 70, i / 70},
                     (i % 70 + i / 70) % 2 ? NAV_BLOCKED : NAV_PLAIN);
    for (int round = 0; round < 300; round++) {
        nav_grid_prepare(grid);
        assert_regions(grid);
        for (int i = round % 20 == 0 ? 2000 : round % 4; i >= 0; i--) {
            NavCell cell = {g_rand_int_range(dice, 0, 70), 0};

            cell.y = g_rand_int_range(dice, 0, 65);
            nav_grid_set(grid, cell, g_rand_double(dice) < 0.6 ? NAV_PLAIN : NAV_BLOCKED);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/path/paths that pay a tariff cost what a textbook search finds",
                    test_tariffs);
    g_test_add_func("/path/a goal within a toll takes no search of the map",
                    test_goal_within_a_toll);
    g_test_add_func("/path/no corner is cut", test_corners);
    g_test_add_func("/path/slow ground is crossed only when that is cheaper", test_slow_ground);
    g_test_add_func("/path/a wide body takes the wide gap", test_body_size);
    g_test_add_func("/path/costs match a textbook search as maps change", test_against_textbook);
    g_test_add_func("/path/regions match a flood as cells open and shut",
                    test_regions_follow_changes);
    g_test_add_func("/path/the cheapest cell in range of a box is found", test_goal_with_range);
    g_test_add_func("/path/an unreachable goal takes no search", test_unreachable_is_cheap);
    g_test_add_func("/path/pulled paths are shorter and touch no wall", test_pulled_paths);
    g_test_add_func("/path/pulling keeps off slow ground", test_pulling_avoids_slow_ground);
    return g_test_run();
}
