#include "support/game.h"

#include <muster/vector.h>

static const char project[] =
    "{'project': {'teams': {'blue': {'enemies': ['red'], 'allies': ['green']}, 'green': {}, 'red': "
    "{}}},"
    " 'archetypes': {"
    "  'eye': {'stats': {'sight': 10}, 'sensors': {'s': {'radius': 'sight', 'every': 0}}},"
    "  'post': {'tags': ['thing'], 'stats': {'health': 10}, 'body': {'kind': 'static', 'solid': "
    "false}},"
    "  'caller': {'stats': {'health': 1}, 'triggers': {'call': {'when': 'time >= 1', 'do': "
    "[{'use': 'core.send', 'message': 'help', 'radius': 30, 'seconds': 2}]}}}},"
    " 'maps': {'field': {"
    "  'shapes': {'a': {'name': 'spot', 'kind': 'point', 'at': [20, 23]}, 'b': {'name': 'spot', "
    "'kind': 'point', 'at': [50, 50]}},"
    "  'entities': {"
    "   'me': {'archetype': 'eye', 'team': 'blue', 'at': [20, 20]},"
    "   'ahead': {'archetype': 'post', 'team': 'red', 'at': [28, 20.2], 'stats': {'health': 3}},"
    "   'aside': {'archetype': 'post', 'team': 'green', 'at': [23, 24]},"
    "   'behind': {'archetype': 'post', 'at': [18, 20]},"
    "   'caller': {'archetype': 'caller', 'team': 'blue', 'at': [45, 20]}}}}}";

#define SENSOR "archetypes.eye.sensors.s"

static float ask_with(const char *assignment, const char *formula)
{
    g_autoptr(Game) game = game_describe(project);

    game_set(game, assignment);
    game_start(game, NULL);
    return game_ask(game, "me", formula);
}

static void test_relation_tags_and_filter_choose_the_members(void)
{
    g_assert_cmpfloat(
        ask_with(SENSOR ".relation=any", "s.count == 3 and s == behind and s.distance == 2"), ==,
        1);
    g_assert_cmpfloat(ask_with(SENSOR ".relation=enemy", "s.count == 1 and s.health == 3"), ==, 1);
    g_assert_cmpfloat(ask_with(SENSOR ".relation=ally", "s.count == 1 and s.nearest == aside"), ==,
                      1);
    g_assert_cmpfloat(ask_with(SENSOR ".relation=neutral", "s.count == 1 and s == behind"), ==, 1);
    g_assert_cmpfloat(
        ask_with(SENSOR ".filter=target.health < sight", "s.count == 1 and s == ahead"), ==, 1);
    g_assert_cmpfloat(ask_with(SENSOR ".tags=['thing']", "s.count"), ==, 3);
}

static void test_with_no_member_the_distance_is_the_radius(void)
{
    g_assert_cmpfloat(
        ask_with(SENSOR ".tags=['caller']", "s.count == 0 and not s and s.distance == 10"), ==, 1);
}

/* `aside` is 53.1 degrees off the heading, and `ahead` 1.4. */
static void test_an_arc_sees_only_its_cone(void)
{
    g_assert_cmpfloat(ask_with(SENSOR ".arc=104", "s.count"), ==, 1);
    g_assert_cmpfloat(ask_with(SENSOR ".arc=108", "s.count"), ==, 2);
    g_assert_cmpfloat(ask_with(SENSOR ".arc=358", "s.count"), ==, 2);
}

static void test_opaque_tiles_stop_rays_and_sight_and_water_does_not(void)
{
    for (uint32_t tile = 1; tile <= 2; tile++) {
        g_autoptr(Game) game = game_describe(project);

        game_paint(game, 25, 18, 1, 4, tile);
        game_start(game, NULL);
        g_assert_cmpfloat(game_ask(game, "me", "s.count"), ==, 3);
        game_set(game, SENSOR ".line_of_sight=true");
        g_assert_cmpfloat(game_ask(game, "me", "s.count"), ==, tile == 1 ? 2 : 3);
        game_set(game, SENSOR "={'ray': true}");
        g_assert_cmpfloat(game_ask(game, "me", "s == ahead"), ==, tile == 1 ? 0 : 1);
        g_assert_cmpfloat(game_ask(game, "me", "s.count"), ==, tile == 1 ? 0 : 1);
    }
}

static void test_an_opaque_structure_does_not_stop_its_own_ray(void)
{
    g_autoptr(Game) game = game_describe(project);

    game_set(game, "archetypes.eye.body={'kind': 'static', 'opaque': true, 'footprint': [2, 2]}");
    game_set(game, SENSOR ".ray=true");
    game_start(game, NULL);
    g_assert_cmpfloat(game_ask(game, "me", "s == ahead"), ==, 1);
}

static void test_a_delayed_sensor_reports_the_past(void)
{
    g_autoptr(Game) game = game_describe(project);
    MusterCommand arrive = {sizeof arrive, .name = MUSTER_COMMAND_SPAWN, .subject = "post",
                            .point = {21, 20}};

    game_set(game, SENSOR ".delay=0.5");
    game_start(game, NULL);
    game_step(game, 5);
    g_assert_cmpfloat(game_ask(game, "me", "s.count"), ==, 0);
    game_step(game, 1);
    g_assert_cmpfloat(game_ask(game, "me", "s.count"), ==, 3);

    muster_match_send(game->match, &arrive);
    game_step(game, 5);
    g_assert_cmpfloat(game_ask(game, "me", "s.count == 3 and s.distance == 2"), ==, 1);
    game_step(game, 1);
    g_assert_cmpfloat(game_ask(game, "me", "s.count == 4 and s.distance == 1"), ==, 1);
}

static void test_a_message_has_a_sender_a_place_a_radius_and_a_lifetime(void)
{
    g_autoptr(Game) game = game_describe(project);

    game_set(game, SENSOR ".message=help");
    game_start(game, NULL);
    game_step(game, 10);
    g_assert_cmpfloat(game_ask(game, "me", "s.count"), ==, 0);
    game_step(game, 1);
    g_assert_cmpfloat(game_ask(game, "me", "s == caller and s.place.x == 45 and s.distance == 25"),
                      ==, 1);
    game_step(game, 21);
    g_assert_cmpfloat(game_ask(game, "me", "s.count"), ==, 0);

    game_set(game, "archetypes.caller.triggers.call.do.0.radius=24");
    game_start(game, NULL);
    g_assert_false(game_step_until(game, "me", "s.count", 40));
}

static void test_a_plugins_source_takes_the_place_of_entities(void)
{
    g_assert_cmpfloat(ask_with(SENSOR ".source={'use': 'core.points', 'place': 'spot'}",
                               "s.count == 1 and s.y == 23"),
                      ==, 1);
}

static void test_counts_and_distances_match_brute_force(void)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(3);
    g_autoptr(Game) game = game_play("{'archetypes': {'eye': {'body': {'solid': false}, 'sensors': "
                                     "{'s': {'radius': 4.5, 'relation': 'enemy'}}}}}");

    for (int i = 0; i < 600; i++) {
        MusterVec2 point = {(float)g_rand_double_range(dice, 1, 63),
                            (float)g_rand_double_range(dice, 1, 40)};
        MusterCommand spawn = {sizeof spawn, .name = MUSTER_COMMAND_SPAWN, .subject = "eye",
                               .detail = i % 3 ? "red" : "blue", .point = point};

        muster_match_send(game->match, &spawn);
    }
    game_step(game, 1);

    g_autoptr(MusterFrame) frame = muster_match_dup_frame(game->match);
    for (const MusterFrameEntity *self = frame->entities;
         self < frame->entities + frame->entity_count; self++) {
        float count = 0;
        float least = 4.5f;
        float sensed = -1;

        for (const MusterFrameEntity *other = frame->entities;
             other < frame->entities + frame->entity_count; other++) {
            float distance = muster_distance(self->position, other->position);

            if (other->team != self->team && distance <= 4.5f) {
                count++;
                least = MIN(least, distance);
            }
        }
        muster_match_evaluate(game->match, self->entity, "s.count", &sensed, NULL);
        g_assert_cmpfloat(sensed, ==, count);
        muster_match_evaluate(game->match, self->entity, "s.distance", &sensed, NULL);
        g_assert_cmpfloat(sensed, ==, least);
    }
    g_assert_cmpuint(frame->entity_count, ==, 600);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("sensors", relation_tags_and_filter_choose_the_members);
    ADD_TEST("sensors", with_no_member_the_distance_is_the_radius);
    ADD_TEST("sensors", an_arc_sees_only_its_cone);
    ADD_TEST("sensors", opaque_tiles_stop_rays_and_sight_and_water_does_not);
    ADD_TEST("sensors", an_opaque_structure_does_not_stop_its_own_ray);
    ADD_TEST("sensors", a_delayed_sensor_reports_the_past);
    ADD_TEST("sensors", a_message_has_a_sender_a_place_a_radius_and_a_lifetime);
    ADD_TEST("sensors", a_plugins_source_takes_the_place_of_entities);
    ADD_TEST("sensors", counts_and_distances_match_brute_force);
    return g_test_run();
}
