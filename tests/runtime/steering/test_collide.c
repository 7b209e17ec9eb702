/* A circle among blocked cells, on terrain that is drawn by hand or scattered at random. */
#include "steering/collide.h"

#include <string.h>

#define SIDE 16
#define CLOSE 1e-3

typedef struct Ground {
    Terrain terrain;
    uint8_t flags[SIDE * SIDE];
} Ground;

/* # is a solid tile and B a structure. The rest of the square is open. */
static const Terrain *ground_draw(Ground *ground, const char *const *rows)
{
    *ground = (Ground){.terrain = {.width = SIDE, .height = SIDE, .flags = ground->flags}};

    for (size_t y = 0; rows[y]; y++) {
        for (size_t x = 0; rows[y][x]; x++) {
            if (rows[y][x] != '.')
                ground->flags[y * SIDE + x] =
                    rows[y][x] == '#' ? MUSTER_CELL_SOLID : MUSTER_CELL_BUILT_ON;
        }
    }
    return &ground->terrain;
}

#define DRAW(ground, ...) ground_draw(ground, (const char *const[]){__VA_ARGS__, NULL})

static void test_slide(void)
{
    Ground ground;
    const Terrain *terrain = DRAW(&ground, "...#", "...#", "...B", "...#", "...#");
    Slide slide = collide_slide(terrain, muster_vec2(2, 1), muster_vec2(2, 3), 0.4f);

    g_assert_cmpfloat_with_epsilon(slide.position.x, 2.6, CLOSE);
    g_assert_cmpfloat_with_epsilon(slide.position.y, 4, CLOSE);
    g_assert_cmpfloat_with_epsilon(slide.normal.x, -1, CLOSE);
}

static void test_corner(void)
{
    Ground ground;
    Slide slide = collide_slide(DRAW(&ground, "."), muster_vec2(3, 2), muster_vec2(-90, -90), 0.4f);

    g_assert_cmpfloat_with_epsilon(slide.position.x, 0.4, CLOSE);
    g_assert_cmpfloat_with_epsilon(slide.position.y, 0.4, CLOSE);
}

static void test_gap(void)
{
    Ground ground;
    const Terrain *terrain = DRAW(&ground, "...#", "...#", "....", "...#", "...#");
    MusterVec2 from = {1, 2.55f};
    MusterVec2 step = {5, 0};

    g_assert_cmpfloat(collide_slide(terrain, from, step, 0.5f).position.x, >, 5);
    g_assert_cmpfloat(collide_slide(terrain, from, step, 0.6f).position.x, <, 3);
}

static void test_buried(void)
{
    Ground ground;
    const Terrain *terrain = DRAW(&ground, "BBBB", "BBBB", "BBBB", "BBBB", "BBBB");
    Slide slide = collide_slide(terrain, muster_vec2(2.5f, 1.5f), muster_vec2(0, 0), 0.4f);

    g_assert_cmpfloat_with_epsilon(slide.position.x, 4.4, CLOSE);
    g_assert_cmpfloat_with_epsilon(slide.position.y, 1.5, CLOSE);
}

/* Marks the cells that can be reached by steps across open edges. */
static void flood(const Terrain *terrain, int32_t x, int32_t y, bool *is_reached)
{
    if (terrain_flags(terrain, x, y) || is_reached[y * SIDE + x])
        return;

    is_reached[y * SIDE + x] = true;
    flood(terrain, x + 1, y, is_reached);
    flood(terrain, x - 1, y, is_reached);
    flood(terrain, x, y + 1, is_reached);
    flood(terrain, x, y - 1, is_reached);
}

static float clearance(const Terrain *terrain, MusterVec2 point)
{
    float least = INFINITY;

    for (int32_t y = -1; y <= SIDE; y++) {
        for (int32_t x = -1; x <= SIDE; x++) {
            MusterVec2 nearest = {muster_clamp(point.x, (float)x, (float)x + 1),
                                  muster_clamp(point.y, (float)y, (float)y + 1)};

            if (terrain_flags(terrain, x, y))
                least = muster_min(least, muster_distance(nearest, point));
        }
    }
    return least;
}

static void rush_about(GRand *random, const Terrain *terrain, float radius)
{
    bool is_reached[SIDE * SIDE] = {0};
    MusterVec2 position = {8, 8};

    flood(terrain, 8, 8, is_reached);
    for (int i = 0; i < 200; i++) {
        float length = (float)g_rand_double_range(random, 0, i % 2 ? 0.3 : 12);
        float eighths = i % 3 ? (float)g_rand_double_range(random, 0, 8)
                              : (float)g_rand_int_range(random, 0, 8);
        MusterVec2 step = muster_scale(muster_direction(eighths * MUSTER_PI / 4), length);

        if (collide_is_clear(terrain, position, muster_add(position, step), radius))
            position = muster_add(position, step);
        else
            position = collide_slide(terrain, position, step, radius).position;

        g_assert_cmpfloat(clearance(terrain, position), >=, muster_max(radius - 0.02f, 0));
        g_assert_true(is_reached[(int32_t)position.y * SIDE + (int32_t)position.x]);
    }
}

static void test_never_inside(void)
{
    static const float radii[] = {0.01f, 0.1f, 0.35f, 0.5f, 0.9f};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (size_t round = 0; round < 100; round++) {
        Ground ground;
        const Terrain *terrain = DRAW(&ground, ".");

        for (size_t cell = 0; cell < sizeof ground.flags; cell++)
            ground.flags[cell] = g_rand_double(random) < 0.35 ? MUSTER_CELL_SOLID : 0;
        memset(&ground.flags[7 * SIDE + 7], 0, 2);
        memset(&ground.flags[8 * SIDE + 7], 0, 2);
        rush_about(random, terrain, radii[round % G_N_ELEMENTS(radii)]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/collide/a-body-slides-along-a-wall", test_slide);
    g_test_add_func("/collide/a-body-stops-in-the-corner-of-the-map", test_corner);
    g_test_add_func("/collide/a-body-passes-a-gap-only-if-it-fits", test_gap);
    g_test_add_func("/collide/a-buried-body-goes-to-the-nearest-open-cell", test_buried);
    g_test_add_func("/collide/no-step-enters-or-crosses-a-wall", test_never_inside);
    return g_test_run();
}
