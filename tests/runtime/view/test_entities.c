#include "runtime/view/studio.h"

#include <muster/match.h>
#include <muster/vector.h>

#define MAGENTA 0xff00ffffu

/* `pawn` is a square in its team's colour. `arrow` is green behind and white ahead. */
static Studio *new_cast(int width, int height)
{
    Studio *studio = studio_new(width, height);

    studio_write_image(studio, "pawn.png", TILE_SIDE, 1, 1, (MusterColour[]){MAGENTA});
    studio_write_image(studio, "arrow.png", TILE_SIDE, 2, 1, (MusterColour[]){GREEN_TILE, WHITE});
    studio_set(studio, "archetypes.pawn", "{'sprite': {'image': 'pawn.png', 'team_colour': true}}");
    studio_set(studio, "archetypes.arrow", "{'sprite': {'image': 'arrow.png', 'size': [2, 2]}}");
    return studio;
}

static void place_crowd(Studio *studio, int side)
{
    MusterBuilder *crowd = muster_builder_new_map();
    g_autoptr(MusterValue) pawn =
        muster_value_from_json("{\"archetype\": \"pawn\", \"team\": \"red\"}", -1, NULL);

    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            g_autofree char *id = g_strdup_printf("%04d%04d", y, x);
            g_autoptr(MusterValue) at =
                muster_value_new_point(muster_vec2((float)x + 0.5f, (float)y + 0.5f));

            muster_builder_put(crowd, id, muster_value_with_member(pawn, "at", at));
        }
    }
    studio_set_map(studio, side, side, "");
    studio_set_value(studio, "maps.field.entities", muster_builder_finish(crowd));
}

static void test_order_and_colour(void)
{
    g_autoptr(Studio) studio = new_cast(32, 32);

    studio_set_map(studio, 4, 4,
                   "'entities': {'a': {'archetype': 'pawn', 'at': [1, 1.5], 'team': 'red'},"
                   "             'b': {'archetype': 'pawn', 'at': [1, 1], 'team': 'blue'}}");
    studio_draw_map(studio);
    g_assert_cmpint(studio_count(studio, RED_TILE), ==, 64);
    g_assert_cmpint(studio_count(studio, BLUE_TILE), ==, 32);

    studio_set(studio, "maps.field.entities.b.at", "[1, 2]");
    studio_draw_map(studio);
    g_assert_cmpint(studio_count(studio, RED_TILE), ==, 32);
    g_assert_cmpint(studio_count(studio, BLUE_TILE), ==, 64);
}

static void test_purple_stays(void)
{
    g_autoptr(Studio) studio = new_cast(32, 32);

    studio_set(studio, "archetypes.wizard", "{'sprite': {'image': 'pawn.png'}}");
    studio_set_map(studio, 4, 4,
                   "'entities': {'a': {'archetype': 'pawn', 'at': [1, 1], 'team': 'red'},"
                   "             'b': {'archetype': 'wizard', 'at': [3, 1], 'team': 'red'},"
                   "             'c': {'archetype': 'wizard', 'at': [3, 3]}}");
    studio_draw_map(studio);
    g_assert_cmpint(studio_count(studio, RED_TILE), ==, 64);
    g_assert_cmpint(studio_count(studio, MAGENTA), ==, 128);
}

static void test_facing(void)
{
    g_autoptr(Studio) studio = new_cast(32, 32);

    studio_set_map(studio, 4, 4,
                   "'entities': {'a': {'archetype': 'arrow', 'at': [2, 2], 'facing': 100}}");
    studio_draw_map(studio);
    assert_colour(studio_get(studio, 2.5f, 2), WHITE);

    studio_set(studio, "archetypes.arrow.sprite.turn", "mirror");
    studio_draw_map(studio);
    assert_colour(studio_get(studio, 2.5f, 2), GREEN_TILE);

    studio_set(studio, "archetypes.arrow.sprite.turn", "rotate");
    studio_draw_map(studio);
    assert_colour(studio_get(studio, 2, 2.5f), WHITE);
    assert_colour(studio_get(studio, 2, 1.5f), GREEN_TILE);
}

static void test_picking(void)
{
    g_autoptr(Studio) studio = new_cast(64, 64);
    MusterSceneEntity found;

    studio_set_map(studio, 8, 8,
                   "'layers': [{'name': 'secret', 'kind': 'objects', 'visible': false}],"
                   "'entities': {'a': {'archetype': 'arrow', 'at': [2, 2]},"
                   "             'b': {'archetype': 'pawn', 'at': [2.6, 2]},"
                   "             'c': {'archetype': 'gone', 'at': [6, 6]},"
                   "             'd': {'archetype': 'pawn', 'at': [6, 2], 'layer': 'secret'}}");
    studio_draw_map(studio);
    g_assert_cmpuint(studio->counts.sprites, ==, 3);

    g_assert_true(muster_scene_pick(studio->scene, muster_vec2(2.7f, 2), 0, &found));
    g_assert_cmpstr(found.id, ==, "b");
    g_assert_true(muster_scene_pick(studio->scene, muster_vec2(6.6f, 6), 0.2f, &found));
    g_assert_cmpstr(found.archetype, ==, "gone");
    g_assert_false(muster_scene_pick(studio->scene, muster_vec2(6.6f, 6), 0, &found));
    g_assert_false(muster_scene_pick(studio->scene, muster_vec2(6, 2), 0, &found));

    g_assert_true(muster_scene_pick(studio->scene, muster_vec2(1.5f, 2), 0, &found));
    g_assert_cmpfloat(found.low.x, ==, 1);
}

/* Five tiles fit across the view, and the sprites of the sixth may reach into it. */
static void test_crowds(void)
{
    const int sides[] = {10, 200};

    for (size_t index = 0; index < G_N_ELEMENTS(sides); index++) {
        g_autoptr(Studio) studio = new_cast(100, 100);

        place_crowd(studio, sides[index]);
        studio_aim(studio, 0, 0, 20);
        studio_draw_map(studio);
        g_assert_cmpuint(studio->counts.sprites, ==, 6 * 6);
        g_assert_cmpuint(studio->counts.draw_calls, ==, 2);

        studio_aim(studio, 0, 0, 0.5f);
        studio_draw_map(studio);
        g_assert_cmpuint(studio->counts.sprites, ==, 0);
        g_assert_cmpuint(studio->counts.points, ==, sides[index] * sides[index]);
        g_assert_cmpuint(studio->counts.draw_calls, ==, 2);
        assert_colour(studio_get(studio, 5, 5), RED_TILE);
    }
}

static void test_fog(void)
{
    static const MusterColour palette[] = {0, 0x00000080};
    static const uint8_t values[] = {0, 1, 1};
    g_autoptr(Studio) studio = new_cast(24, 8);

    studio_set(studio, "archetypes.post", "{'extend': 'pawn', 'body': {'kind': 'static'}}");
    studio_set_map(studio, 3, 1,
                   "'entities': {'a': {'archetype': 'pawn', 'at': [0.5, 0.5], 'team': 'red'},"
                   "             'b': {'archetype': 'pawn', 'at': [1.5, 0.5], 'team': 'red'},"
                   "             'c': {'archetype': 'post', 'at': [2.5, 0.5], 'team': 'red'}}");
    muster_drawing_add(studio->overlay,
                       &(MusterMark){MUSTER_MARK_FIELD, MUSTER_MARK_CONCEALS, .columns = 3,
                                     .rows = 1, .values = values, .palette = palette, .count = 2});
    studio_draw_map(studio);
    assert_colour(studio_get(studio, 0.5f, 0.5f), RED_TILE);
    assert_colour(studio_get(studio, 1.5f, 0.5f), BLACK);
    assert_colour(studio_get(studio, 2.5f, 0.5f), 0x7f0000ff);

    muster_renderer_lift_fog(muster_offscreen_get_renderer(studio->offscreen), true);
    studio_draw_map(studio);
    assert_colour(studio_get(studio, 1.5f, 0.5f), RED_TILE);
    assert_colour(studio_get(studio, 2.5f, 0.5f), RED_TILE);
}

static MusterMatch *start_match(Studio *studio)
{
    g_autoptr(MusterContent) content = studio_compile(studio);
    g_autoptr(GError) error = NULL;
    MusterMatch *match = muster_match_new(content, &(MusterMatchOptions){.threads = 1}, &error);

    g_assert_no_error(error);
    return match;
}

static void step_and_draw(Studio *studio, MusterMatch *match, float blend)
{
    g_autoptr(MusterFrame) frame = NULL;

    muster_match_step(match);
    frame = muster_match_dup_frame(match);
    muster_scene_show_frame(studio->scene, frame, blend);
    studio_draw(studio);
}

/* It flies two tiles a tick, so in the second tick it goes from 3 to 5. */
static void test_interpolation(void)
{
    g_autoptr(Studio) studio = new_cast(64, 16);
    g_autoptr(MusterMatch) match = NULL;

    studio_set(studio, "project.tick_rate", "2");
    studio_set(studio, "archetypes.pawn.body", "{'kind': 'projectile', 'speed': 4}");
    studio_set_map(studio, 8, 2,
                   "'entities': {'a': {'archetype': 'pawn', 'at': [1, 1], 'team': 'red'}}");
    match = start_match(studio);
    muster_drawing_add(studio->overlay,
                       &(MusterMark){MUSTER_MARK_RECTANGLE, .at = {0, 0.5f}, .to = {1, 1},
                                     .fill = WHITE,
                                     .follows = muster_match_find_entity(match, "a")});
    muster_match_step(match);
    step_and_draw(studio, match, 0.25f);

    assert_colour(studio_get(studio, 3.1f, 1), RED_TILE);
    assert_colour(studio_get(studio, 3.9f, 1), RED_TILE);
    g_assert_cmpint(studio_count(studio, RED_TILE), ==, 64);
    assert_colour(studio_get(studio, 3.6f, 1.75f), WHITE);
    assert_colour(studio_get(studio, 3.4f, 1.75f), BLACK);
}

static void set_health(MusterMatch *match, float health)
{
    MusterEntity entity = muster_match_find_entity(match, "a");

    muster_match_send(match, &(MusterCommand){sizeof(MusterCommand), .name = MUSTER_COMMAND_SET,
                                              .subject = "health", .value = health,
                                              .entities = &entity, .entity_count = 1});
}

/* At half life the bar is yellow and half of 0.6 tiles long. The stain lasts ten ticks. */
static void test_life_and_death(void)
{
    g_autoptr(Studio) studio = new_cast(80, 80);
    g_autoptr(MusterMatch) match = NULL;

    studio_set(studio, "project.tick_rate", "10");
    studio_set(studio, "project.visuals",
               "{'splat': {'kind': 'stain', 'image': 'arrow.png', 'size': 1, 'seconds': 1}}");
    studio_set(studio, "archetypes.pawn.stats", "{'health': 10}");
    studio_set(studio, "archetypes.pawn.sprite.death", "splat");
    studio_set_map(studio, 2, 2, "'entities': {'a': {'archetype': 'pawn', 'at': [1, 1]}}");
    studio_aim(studio, 0, 0, 40);
    match = start_match(studio);

    set_health(match, 5);
    step_and_draw(studio, match, 1);
    g_assert_cmpint(studio_count(studio, 0xf6d32dff), ==, 12 * 3);

    set_health(match, 0);
    step_and_draw(studio, match, 1);
    g_assert_cmpuint(studio->counts.sprites, ==, 0);
    g_assert_cmpint(studio_count(studio, GREEN_TILE), >, 300);

    for (int tick = 0; tick < 10; tick++)
        step_and_draw(studio, match, 1);
    g_assert_cmpint(studio_count(studio, BLACK), ==, 80 * 80);
}

static void test_poses(void)
{
    g_autoptr(Studio) studio = new_cast(32, 32);
    g_autoptr(MusterMatch) match = NULL;

    studio_write_image(studio, "moods.png", TILE_SIDE, 1, 2, (MusterColour[]){GREEN_TILE, WHITE});
    studio_set(studio, "archetypes.pawn",
               "{'stats': {'health': 10}, 'sprite': {'image': 'moods.png', 'poses': 2,"
               " 'pose': '9 - health', 'life_bar': false}}");
    studio_set_map(studio, 4, 4, "'entities': {'a': {'archetype': 'pawn', 'at': [1, 1]}}");
    match = start_match(studio);

    /* A pose of -1 shows the first row, and one of 7 the last. */
    step_and_draw(studio, match, 1);
    g_assert_cmpint(studio_count(studio, GREEN_TILE), ==, 64);

    set_health(match, 2);
    step_and_draw(studio, match, 1);
    g_assert_cmpint(studio_count(studio, WHITE), ==, 64);
}

static void test_joins(void)
{
    g_autoptr(Studio) studio = new_cast(64, 32);
    MusterColour shades[16];

    for (uint32_t pose = 0; pose < G_N_ELEMENTS(shades); pose++)
        shades[pose] = pose << 28 | BLUE_TILE;
    studio_write_image(studio, "fence.png", TILE_SIDE, 1, 16, shades);
    studio_set(studio, "archetypes.fence",
               "{'body': {'kind': 'static', 'footprint': [1, 1]},"
               " 'sprite': {'image': 'fence.png', 'poses': 16, 'joins': 'wood'}}");
    studio_set(studio, "archetypes.gate", "{'extend': 'fence', 'body': {'footprint': [3, 1]}}");
    studio_set(studio, "archetypes.pipe", "{'extend': 'fence', 'sprite': {'joins': 'steel'}}");
    studio_set_map(studio, 12, 4,
                   "'entities': {'a': {'archetype': 'fence', 'at': [1.5, 1.5]},"
                   "             'b': {'archetype': 'fence', 'at': [1.5, 2.5]},"
                   "             'c': {'archetype': 'gate', 'at': [3.5, 1.5]},"
                   "             'd': {'archetype': 'pipe', 'at': [0.5, 2.5]},"
                   "             'e': {'archetype': 'fence', 'at': [7.5, 2.5]},"
                   "             'f': {'archetype': 'fence', 'at': [8.5, 2.5]}}");

    /* The map is drawn as it was placed, and then as it is played. The last fence is out of view.
     */
    studio_draw_map(studio);
    for (int round = 0; round < 2; round++) {
        g_autoptr(MusterMatch) match = start_match(studio);

        assert_colour(studio_get(studio, 1.5f, 1.5f), shades[2 + 4]);
        assert_colour(studio_get(studio, 1.5f, 2.5f), shades[1]);
        assert_colour(studio_get(studio, 3.5f, 1.5f), shades[8]);
        assert_colour(studio_get(studio, 0.5f, 2.5f), shades[0]);
        assert_colour(studio_get(studio, 7.5f, 2.5f), shades[2]);
        step_and_draw(studio, match, 1);
    }
}

static void test_shown_sensor(void)
{
    g_autoptr(Studio) studio = new_cast(96, 96);
    g_autoptr(MusterMatch) match = NULL;

    studio_set(studio, "archetypes.pawn.sensors",
               "{'eyes': {'radius': 7, 'arc': 90, 'line_of_sight': true, 'colour': '#0000ff'},"
               " 'ears': {}}");
    studio_set(studio, "archetypes.pillar", "{'body': {'kind': 'static', 'opaque': true}}");
    studio_set_map(studio, 12, 12,
                   "'entities': {'a': {'archetype': 'pawn', 'at': [2.5, 6.5]},"
                   "             'b': {'archetype': 'pillar', 'at': [5.5, 6.5]}}");
    match = start_match(studio);
    step_and_draw(studio, match, 1);

    assert_colour(studio_get(studio, 4.5f, 6.5f), BLUE_TILE);
    assert_colour(studio_get(studio, 7.5f, 9.5f), BLUE_TILE);
    assert_colour(studio_get(studio, 7.5f, 6.5f), BLACK); /* behind the pillar */
    assert_colour(studio_get(studio, 4.5f, 9.5f), BLACK); /* beside the cone */
    assert_colour(studio_get(studio, 9.5f, 9.5f), BLACK); /* too far */
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/entities/the-lower-is-in-front-in-its-team-colour", test_order_and_colour);
    g_test_add_func("/entities/purple-stays-unless-team-colour-is-asked-for", test_purple_stays);
    g_test_add_func("/entities/a-sprite-mirrors-or-rotates-to-its-facing", test_facing);
    g_test_add_func("/entities/picking-finds-the-nearest-that-shows", test_picking);
    g_test_add_func("/entities/draw-calls-do-not-depend-on-the-crowd", test_crowds);
    g_test_add_func("/entities/fog-hides-what-moves-and-dims-what-stands", test_fog);
    g_test_add_func("/entities/movement-and-marks-blend-between-ticks", test_interpolation);
    g_test_add_func("/entities/hurt-shows-a-bar-and-death-a-visual", test_life_and_death);
    g_test_add_func("/entities/a-formula-chooses-the-pose", test_poses);
    g_test_add_func("/entities/neighbours-of-one-kind-join-up", test_joins);
    g_test_add_func("/entities/a-coloured-sensor-shows-what-it-covers", test_shown_sensor);
    return g_test_run();
}
