/* What of the ground is drawn below, among and above the entities, and how tilesets are cut. */
#include "runtime/view/studio.h"

#include <muster/match.h>

/* A white pawn, two cells wide and high, stands on red ground in the middle of a map of 4 x 4. */
static Studio *new_stage(const char *layer, const char *shapes)
{
    Studio *studio = studio_new(4 * TILE_SIDE, 4 * TILE_SIDE);
    g_autofree char *members =
        g_strdup_printf("'layers': [{'tiles': ['4*0', '4*0', '4*0', '4*0']}, %s], 'shapes': {%s},"
                        "'entities': {'a': {'archetype': 'pawn', 'at': [2, 2]}}",
                        layer, shapes);

    studio_write_image(studio, "pawn.png", TILE_SIDE, 1, 1, (MusterColour[]){WHITE});
    studio_set(studio, "archetypes.pawn", "{'sprite': {'image': 'pawn.png', 'size': [2, 2]}}");
    studio_set_map(studio, 4, 4, members);
    studio_draw_map(studio);
    return studio;
}

static void set_and_draw(Studio *studio, const char *path, const char *json)
{
    studio_set(studio, path, json);
    studio_draw_map(studio);
}

#define HEDGE "'tiles': ['4*-', '4*1', '4*-', '4*-']"

static void test_a_layer_above_hides_all_but_what_flies(void)
{
    g_autoptr(Studio) studio = new_stage("{" HEDGE "}", "");

    assert_colour(studio_get(studio, 1.5f, 1.5f), WHITE);

    set_and_draw(studio, "maps.field.layers.1.depth", "'above'");
    assert_colour(studio_get(studio, 1.5f, 1.5f), GREEN_TILE);
    assert_colour(studio_get(studio, 1.5f, 2.5f), WHITE);
    assert_colour(studio_get(studio, 0.5f, 0.5f), RED_TILE);

    set_and_draw(studio, "archetypes.pawn.sprite.level", "'air'");
    assert_colour(studio_get(studio, 1.5f, 1.5f), WHITE);
}

static void test_a_group_or_a_tile_can_be_above(void)
{
    g_autoptr(Studio) group =
        new_stage("{'kind': 'group', 'depth': 'above', 'layers': [{" HEDGE "}]}", "");

    assert_colour(studio_get(group, 1.5f, 1.5f), GREEN_TILE);

    set_and_draw(group, "maps.field.layers.1", "{'tiles': ['4*-', '2*1 2*2', '4*-', '4*-']}");
    set_and_draw(group, "tilesets.paint.tiles", "{'2': {'depth': 'above'}}");
    assert_colour(studio_get(group, 1.5f, 1.5f), WHITE);
    assert_colour(studio_get(group, 2.5f, 1.5f), BLUE_TILE);
}

static void test_a_sorted_tile_hides_only_who_stands_behind_it(void)
{
    g_autoptr(Studio) studio = new_stage("{'depth': 'sorted', " HEDGE "}", "");

    assert_colour(studio_get(studio, 1.5f, 1.5f), WHITE);
    assert_colour(studio_get(studio, 0.5f, 1.5f), GREEN_TILE);

    set_and_draw(studio, "maps.field.entities.a.at", "[2, 0.9]");
    assert_colour(studio_get(studio, 1.5f, 1.5f), GREEN_TILE);
    assert_colour(studio_get(studio, 1.5f, 0.5f), WHITE);
    g_assert_cmpint(studio_count(studio, GREEN_TILE), ==, 4 * TILE_SIDE * TILE_SIDE);

    /* From far off it is painted with the ground. */
    studio_aim(studio, 0, 0, 4);
    studio_draw_map(studio);
    assert_colour(studio_get(studio, 0.5f, 1.5f), GREEN_TILE);
}

static void test_tile_shapes_are_sorted_by_their_feet(void)
{
    g_autoptr(Studio) studio = new_stage(
        "{'kind': 'objects', 'name': 'trees', 'depth': 'sorted'}",
        "'a': {'kind': 'tile', 'tileset': 'paint', 'tile': 1, 'size': [2, 2], 'layer': 'trees'},"
        "'b': {'kind': 'tile', 'tileset': 'paint', 'tile': 2, 'at': [2, 2], 'size': [2, 2],"
        "      'layer': 'trees'}");

    assert_colour(studio_get(studio, 0.5f, 0.5f), GREEN_TILE);
    assert_colour(studio_get(studio, 1.5f, 1.5f), WHITE);
    assert_colour(studio_get(studio, 2.5f, 2.5f), BLUE_TILE);

    set_and_draw(studio, "maps.field.shapes.a.depth", "'above'");
    assert_colour(studio_get(studio, 1.5f, 1.5f), GREEN_TILE);
}

static void test_what_a_match_changes_is_drawn_at_its_depth(void)
{
    g_autoptr(Studio) studio =
        new_stage("{'name': 'Roof', 'depth': 'above', " HEDGE
                  "}, {'name': 'Bare'}, {'name': 'Props', 'depth': 'sorted'}",
                  "");

    studio_set(
        studio, "project.triggers",
        "{'go': {'when': 'true', 'do': [{'use': 'core.show_layer', 'layer': 'Roof', 'shown': "
        "false}, {'use': 'core.set_tile', 'target': 'point(1.5, 1.5)', 'radius': 1, 'tile': "
        "'paint:2', 'layer': 'Props'}, {'use': 'core.wait', 'seconds': 0.1}, {'use': "
        "'core.clear_tile', 'target': 'point(0, 1)', 'layer': 'Props'}]}}");

    g_autoptr(MusterContent) content = studio_compile(studio);
    g_autoptr(MusterMatch) match =
        muster_match_new(content, &(MusterMatchOptions){.threads = 1}, NULL);
    g_autoptr(MusterFrame) before = muster_match_dup_frame(match);

    muster_match_step(match);

    g_autoptr(MusterFrame) after = muster_match_dup_frame(match);

    muster_scene_show_frame(studio->scene, after, 1);
    studio_draw(studio);
    assert_colour(studio_get(studio, 3.5f, 1.5f), RED_TILE);
    assert_colour(studio_get(studio, 0.5f, 1.5f), BLUE_TILE);
    assert_colour(studio_get(studio, 1.5f, 1.5f), WHITE);

    for (int tick = 0; tick < 10; tick++)
        muster_match_step(match);

    g_autoptr(MusterFrame) later = muster_match_dup_frame(match);

    muster_scene_show_frame(studio->scene, later, 1);
    studio_draw(studio);
    assert_colour(studio_get(studio, 0.5f, 1.5f), RED_TILE);
    assert_colour(studio_get(studio, 1.5f, 0.5f), BLUE_TILE);

    muster_scene_show_frame(studio->scene, before, 1);
    studio_draw(studio);
    assert_colour(studio_get(studio, 0.5f, 1.5f), GREEN_TILE);
    g_assert_cmpint(studio_count(studio, BLUE_TILE), ==, 0);
}

static void test_a_colour_key_leaves_its_pixels_clear(void)
{
    g_autoptr(Studio) studio = new_stage("{'tiles': ['3 3*-', '4*-', '4*-', '4*-']}", "");

    assert_colour(studio_get(studio, 0.75f, 0.25f), GREEN_TILE);
    set_and_draw(studio, "tilesets.paint.colour_key", "'#00ff00'");
    assert_colour(studio_get(studio, 0.75f, 0.25f), RED_TILE);
    assert_colour(studio_get(studio, 0.25f, 0.75f), BLUE_TILE);
}

static void test_small_tiles_can_fill_their_cells(void)
{
    g_autoptr(Studio) studio = new_stage("{}", "");

    set_and_draw(studio, "maps.field.tile_size", "[32, 32]");
    assert_colour(studio_get(studio, 0.75f, 0.25f), BLACK);
    set_and_draw(studio, "tilesets.paint.fill_cells", "true");
    assert_colour(studio_get(studio, 0.75f, 0.25f), RED_TILE);
}

#define ADD(name) g_test_add_func("/view/depth/" #name, test_##name)

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD(a_layer_above_hides_all_but_what_flies);
    ADD(a_group_or_a_tile_can_be_above);
    ADD(a_sorted_tile_hides_only_who_stands_behind_it);
    ADD(tile_shapes_are_sorted_by_their_feet);
    ADD(what_a_match_changes_is_drawn_at_its_depth);
    ADD(a_colour_key_leaves_its_pixels_clear);
    ADD(small_tiles_can_fill_their_cells);
    return g_test_run();
}
