#include "runtime/view/studio.h"

#include <muster/vector.h>

static Studio *new_blank(MusterGraphicsApi api)
{
    Studio *studio = studio_new_with_api(api, 128, 128);

    studio_set_map(studio, 16, 16, "");
    return studio;
}

static void draw_alone(Studio *studio, MusterMark mark)
{
    muster_drawing_clear(studio->overlay);
    muster_drawing_add(studio->overlay, &mark);
    studio_draw_map(studio);
}

static void test_camera(void)
{
    MusterCamera camera = {.centre = {10, 20}, .zoom = 4, .size = {200, 100}};
    MusterVec2 corner = muster_camera_to_map(&camera, muster_vec2(0, 0));

    g_assert_cmpfloat(corner.x, ==, -15);
    g_assert_cmpfloat(corner.y, ==, 7.5f);

    muster_camera_zoom_at(&camera, 10, muster_vec2(0, 0));
    g_assert_cmpfloat_with_epsilon(camera.centre.x, -5, 1e-4);
    g_assert_cmpfloat_with_epsilon(camera.centre.y, 12.5, 1e-4);

    muster_camera_confine(&camera, muster_vec2(50, 8));
    g_assert_cmpfloat(camera.centre.x, ==, 10);
    g_assert_cmpfloat(camera.centre.y, ==, 4);

    muster_camera_fit(&camera, muster_vec2(50, 50));
    g_assert_cmpfloat(camera.zoom, ==, 2);
}

static void test_areas(void)
{
    static const MusterVec2 ell[] = {{1, 1}, {3, 1}, {3, 5}, {7, 5}, {7, 7}, {1, 7}};
    g_autoptr(Studio) studio = new_blank(MUSTER_GRAPHICS_ANY);

    draw_alone(studio,
               (MusterMark){MUSTER_MARK_RECTANGLE, .at = {5, 4}, .to = {2, 2}, .fill = WHITE});
    g_assert_cmpint(studio_count(studio, WHITE), ==, 6 * 64);

    draw_alone(studio, (MusterMark){MUSTER_MARK_POLYGON, .points = ell, .count = 6, .fill = WHITE});
    g_assert_cmpint(studio_count(studio, WHITE), ==, 20 * 64);

    draw_alone(studio, (MusterMark){MUSTER_MARK_CIRCLE, .at = {8, 8}, .radius = 5, .fill = WHITE});
    g_assert_cmpfloat_with_epsilon(studio_count(studio, WHITE), G_PI * 40 * 40, 50);

    draw_alone(studio, (MusterMark){MUSTER_MARK_SECTOR, .at = {8, 8}, .radius = 5,
                                    .angle = MUSTER_PI / 2, .arc = MUSTER_PI, .fill = WHITE});
    assert_colour(studio_get(studio, 8, 10), WHITE);
    assert_colour(studio_get(studio, 8, 6), BLACK);
}

static void test_text_beside(void)
{
    MusterMark label = {MUSTER_MARK_TEXT, MUSTER_MARK_BESIDE, .at = {8, 8}, .text = "Here",
                        .fill = WHITE};
    g_autoptr(Studio) studio = new_blank(MUSTER_GRAPHICS_ANY);

    for (int quarter = 0; quarter < 4; quarter++) {
        label.angle = (float)quarter * MUSTER_PI / 2;
        draw_alone(studio, label);

        MusterVec2 step = muster_scale(muster_direction(label.angle), 0.3f);
        assert_colour(studio_get(studio, 8 + step.x, 8 + step.y), WHITE);
        assert_colour(studio_get(studio, 8 - step.x, 8 - step.y), BLACK);
    }
}

static void test_text_wraps(void)
{
    MusterMark words = {MUSTER_MARK_TEXT, .at = {0.5f, 8}, .radius = 30, .fill = WHITE,
                        .text = "one two three four five six seven"};
    g_autoptr(Studio) studio = new_blank(MUSTER_GRAPHICS_ANY);

    draw_alone(studio, words);
    assert_colour(studio_get(studio, 5, 6), WHITE);
    assert_colour(studio_get(studio, 5, 10), WHITE);
    assert_colour(studio_get(studio, 11, 8), BLACK);
}

static void test_lines(void)
{
    MusterMark line = {MUSTER_MARK_LINE, .at = {-1e6f, 4}, .to = {1e6f, 4}, .stroke = WHITE,
                       .width = 2};
    g_autoptr(Studio) studio = new_blank(MUSTER_GRAPHICS_ANY);

    draw_alone(studio, line);
    g_assert_cmpint(studio_count(studio, WHITE), ==, 2 * 128);

    studio_aim(studio, 2, 2, 32);
    draw_alone(studio, line);
    g_assert_cmpint(studio_count(studio, WHITE), ==, 2 * 128);

    line.flags = MUSTER_MARK_DASHED;
    draw_alone(studio, line);
    g_assert_cmpfloat_with_epsilon(studio_count(studio, WHITE), 128, 16);
}

static void test_grid(void)
{
    MusterMark grid = {MUSTER_MARK_GRID, .to = {16, 16}, .stroke = WHITE};
    g_autoptr(Studio) studio = new_blank(MUSTER_GRAPHICS_ANY);

    studio_aim(studio, 0, 0, 16);
    draw_alone(studio, grid);
    g_assert_cmpint(studio_count(studio, WHITE), ==, 2 * 8 * 128 - 8 * 8);

    studio_aim(studio, 0, 0, 2);
    draw_alone(studio, grid);
    g_assert_cmpint(studio_count(studio, BLACK), ==, 32 * 32);
}

static void test_fields_and_ghosts(void)
{
    static const MusterColour palette[] = {0, RED_TILE, 0xffffff80};
    static const uint8_t values[] = {0, 1, 2, 9};
    const MusterCell cells[] = {MUSTER_CELL_EMPTY, muster_cell_make(0, 1)};
    g_autoptr(Studio) studio = new_blank(MUSTER_GRAPHICS_ANY);

    draw_alone(studio, (MusterMark){MUSTER_MARK_FIELD, .at = {3, 4}, .columns = 2, .rows = 2,
                                    .values = values, .palette = palette, .count = 3});
    assert_colour(studio_get(studio, 4.5f, 4.5f), RED_TILE);
    assert_colour(studio_get(studio, 3.5f, 5.5f), 0x808080ff);
    g_assert_cmpint(studio_count(studio, BLACK), ==, 128 * 128 - 2 * 64);

    draw_alone(studio, (MusterMark){MUSTER_MARK_TILES, .at = {3, 4}, .columns = 2, .rows = 1,
                                    .cells = cells, .fill = 0xffffff80});
    assert_colour(studio_get(studio, 4.5f, 4.5f), 0x008000ff);
    g_assert_cmpint(studio_count(studio, 0x008000ff), ==, 64);
}

/* Markup would leave nothing of the second text. */
static void test_text(void)
{
    MusterMark text = {MUSTER_MARK_TEXT, .at = {8, 8}, .text = "<b>", .stroke = WHITE, .width = 40};
    g_autoptr(Studio) studio = new_blank(MUSTER_GRAPHICS_ANY);
    int once = 0;

    draw_alone(studio, text);
    once = studio_count(studio, WHITE);
    g_assert_cmpint(once, >, 100);

    text.text = "<b>\n<b>";
    draw_alone(studio, text);
    g_assert_cmpfloat_with_epsilon(studio_count(studio, WHITE), 2 * once, once / 10.0);
}

/* Together the texts are several times the atlas. */
static void test_full_atlas(void)
{
    g_autoptr(Studio) studio = new_blank(MUSTER_GRAPHICS_ANY);

    muster_drawing_add(studio->overlay,
                       &(MusterMark){MUSTER_MARK_RECTANGLE, .to = {16, 1}, .fill = RED_TILE});
    for (int index = 0; index < 60; index++) {
        g_autofree char *text = g_strdup_printf("%d%20s%d", index, "", index);

        muster_drawing_add(studio->overlay, &(MusterMark){MUSTER_MARK_TEXT, .at = {8, 8},
                                                          .text = text, .width = 200});
    }
    muster_drawing_add(studio->overlay, &(MusterMark){MUSTER_MARK_RECTANGLE, .at = {0, 15},
                                                      .to = {16, 16}, .fill = BLUE_TILE});
    studio_draw_map(studio);
    g_assert_cmpuint(studio->counts.draw_calls, >, 2);
    g_assert_cmpint(studio_count(studio, RED_TILE), ==, 128 * 8);
    g_assert_cmpint(studio_count(studio, BLUE_TILE), ==, 128 * 8);
}

static void test_unsound_marks(void)
{
    const float oddities[] = {NAN, INFINITY, -1e30f, 0};
    g_autoptr(Studio) studio = new_blank(MUSTER_GRAPHICS_ANY);

    for (int kind = 0; kind <= MUSTER_MARK_FIELD + 1; kind++) {
        for (size_t index = 0; index < G_N_ELEMENTS(oddities); index++) {
            float odd = oddities[index];

            muster_drawing_add(studio->overlay,
                               &(MusterMark){kind, MUSTER_MARK_DASHED, .at = {odd, -40},
                                             .to = {-40, odd}, .radius = odd, .stroke = WHITE,
                                             .text = index ? "" : NULL, .columns = 5, .count = 5});
        }
    }
    muster_drawing_add(studio->overlay,
                       &(MusterMark){MUSTER_MARK_RECTANGLE, .to = {16, 16}, .fill = RED_TILE});
    studio_draw_map(studio);
    g_assert_cmpint(studio_count(studio, RED_TILE), ==, 128 * 128);
}

static MusterPicture *draw_medley(MusterGraphicsApi api)
{
    g_autoptr(Studio) studio = new_blank(api);

    studio_set_map(studio, 3, 2, "'layers': [{'tiles': ['3 1 3d', '2 3h 0']}]");
    studio_aim(studio, -0.3f, 0.1f, 37);
    muster_drawing_add(studio->overlay, &(MusterMark){MUSTER_MARK_CIRCLE, .at = {1, 1}, .radius = 1,
                                                      .stroke = WHITE, .fill = 0x00000080});
    muster_drawing_add(studio->overlay, &(MusterMark){MUSTER_MARK_TEXT, .at = {1.5f, 2.5f},
                                                      .text = "Añejo", .stroke = WHITE});
    studio_draw_map(studio);
    return g_steal_pointer(&studio->picture);
}

static void test_both_apis(void)
{
    g_autoptr(MusterPicture) core = draw_medley(MUSTER_GRAPHICS_GL);
    g_autoptr(MusterPicture) embedded = draw_medley(MUSTER_GRAPHICS_GLES);

    g_assert_true(pictures_are_equal(core, embedded));
}

static void test_scale(void)
{
    g_autoptr(Studio) studio = new_blank(MUSTER_GRAPHICS_ANY);

    studio->camera = (MusterCamera){.centre = {4, 4}, .zoom = 8, .size = {64, 64}, .scale = 2};
    draw_alone(studio, (MusterMark){MUSTER_MARK_RECTANGLE, MUSTER_MARK_ON_SCREEN, .at = {60, 0},
                                    .to = {64, 5}, .fill = WHITE});
    g_assert_cmpint(studio_count(studio, WHITE), ==, 8 * 10);
    assert_colour(picture_get(studio->picture, 127, 0), WHITE);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/marks/the-camera-zooms-about-the-pointer-and-keeps-to-the-map", test_camera);
    g_test_add_func("/marks/filled-shapes-cover-their-areas", test_areas);
    g_test_add_func("/marks/a-line-keeps-its-width-at-any-zoom", test_lines);
    g_test_add_func("/marks/the-grid-fades-away-when-far", test_grid);
    g_test_add_func("/marks/fields-and-ghost-tiles-land-on-their-cells", test_fields_and_ghosts);
    g_test_add_func("/marks/text-is-never-markup", test_text);
    g_test_add_func("/marks/a-full-atlas-loses-nothing", test_full_atlas);
    g_test_add_func("/marks/unsound-marks-do-not-disturb-the-next", test_unsound_marks);
    g_test_add_func("/marks/gl-and-gles-draw-the-same-pixels", test_both_apis);
    g_test_add_func("/marks/a-dense-screen-has-more-pixels-for-the-same-view", test_scale);
    g_test_add_func("/marks/text-beside-a-point-leaves-it-in-view", test_text_beside);
    g_test_add_func("/marks/text-with-a-radius-wraps-and-stays-in-view", test_text_wraps);
    return g_test_run();
}
