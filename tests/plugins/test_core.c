#include "support/game.h"

static const char project[] =
    "{'project': {'resources': {'ore': {}}, 'input': {'right': {}}, 'visuals': {'spark': {}}, "
    "'camera': {'follow': 'unit'},"
    "  'hud': [{'value': 'ore + team.ore', 'maximum': 5}, {'when': 'ore > 0'}]},"
    " 'archetypes': {"
    "  'unit': {'brain': 'script', 'stats': {'speed': 5, 'ore': 0, 'health': 10}, 'ranges': "
    "{'ore': {'max': 'speed'}}, 'vars': {'memo': 'none'}},"
    "  'vein': {'body': {'kind': 'static'}, 'resource': {'kind': 'ore', 'amount': 8}}},"
    " 'brains': {'script': {'kind': 'fsm', 'initial': 'run', 'states': {'run': {'transitions': "
    "[{'to': 'over'}]}, 'over': {}}}},"
    " 'maps': {'next': {'width': 8, 'height': 8}, 'field': {"
    "  'shapes': {'s': {'name': 'beat', 'kind': 'polyline', 'at': [10, 10], 'points': [[0, 0], "
    "[10, 0], [10, 10]]}},"
    "  'entities': {"
    "   'me': {'archetype': 'unit', 'team': 'blue', 'at': [10, 10]},"
    "   'vein': {'archetype': 'vein', 'at': [30.5, 10.5]}}}}}";

static Game *play_steps(const char *steps, const char *assignment)
{
    Game *game = game_describe(project);
    g_autofree char *act = g_strconcat("brains.script.states.run.act=[", steps, "]", NULL);

    game_set(game, act);
    if (assignment)
        game_set(game, assignment);
    game_start(game, NULL);
    return game;
}

/* Runs the steps once, and then asks. */
static void check(const char *steps, const char *assignment, const char *formula)
{
    g_autoptr(Game) game = play_steps(steps, assignment);

    g_test_message("%s", steps);
    g_assert_true(game_step_until(game, "me", "state.over", 200));
    g_assert_cmpfloat(game_ask(game, "me", formula), ==, 1);
}

#define MINE "{'use': 'core.transfer', 'target': 'vein', 'into': 'ore'}"
#define DELIVER "{'use': 'core.transfer', 'from': 'self', 'to': 'team', 'stat': 'ore'}"

static void test_a_step_sees_what_the_one_before_did_on_the_same_tick(void)
{
    check("{'use': 'core.set_stat', 'stat': 'health', 'value': 3},"
          "{'use': 'core.add_stat', 'stat': 'health', 'value': 100, 'when': 'health > 3'},"
          "{'use': 'core.add_stat', 'stat': 'ore', 'of': 'team', 'value': 'health + time'}",
          NULL, "team.ore == 3");
}

static void test_stats_stay_finite_and_within_their_ranges(void)
{
    check("{'use': 'core.set_stat', 'stat': 'ore', 'value': 99}", NULL, "ore == 5");
    check("{'use': 'core.add_stat', 'stat': 'ore', 'value': -1}", NULL, "ore == 0");
    check("{'use': 'core.set_stat', 'stat': 'health', 'value': 'sqrt(-1)'}", NULL, "health == 10");
}

static void test_a_transfer_moves_what_there_is_and_what_fits(void)
{
    check(MINE, NULL, "ore == 5 and vein.amount == 3");
    check(MINE "," DELIVER "," MINE, NULL, "ore == 3 and team.ore == 5");
    check(MINE "," DELIVER, "archetypes.unit.ranges.ore={'min': 2, 'max': 5}",
          "ore == 2 and team.ore == 3");
}

static void test_a_node_is_finite_endless_or_regrowing(void)
{
    check(MINE "," DELIVER "," MINE, NULL, "not vein");
    check(MINE "," DELIVER "," MINE, "archetypes.vein.resource.endless=true",
          "ore == 5 and vein.amount == 8");
    check(MINE "," DELIVER "," MINE ", {'use': 'core.wait', 'seconds': 0.8}",
          "archetypes.vein.resource.regrow=2.5", "vein.amount == 2.5");
    check(MINE ", {'use': 'core.wait', 'seconds': 9}", "archetypes.vein.resource.regrow=2.5",
          "vein.amount == 8");
}

static void test_entities_are_remembered_converted_moved_made_and_destroyed(void)
{
    check("{'use': 'core.set_var', 'var': 'memo', 'value': 'vein'}", NULL, "memo == vein");
    check("{'use': 'core.change_team', 'who': 'self', 'team': 'red'}",
          "project.teams.red.stats={'ore': 4}", "team.ore == 4");
    check("{'use': 'core.teleport', 'to': 'point(3, 4)'}", NULL, "self.x == 3 and self.y == 4");
    check("{'use': 'core.spawn', 'archetype': 'vein', 'count': 3, 'target': 'point(50, 50)', "
          "'spread': 5}",
          NULL, "count(vein) == 4");
    check("{'use': 'core.destroy', 'who': 'target', 'target': 'vein'}", NULL, "count(vein) == 0");
}

static void test_moving_steps_arrive_and_turn(void)
{
    check("{'use': 'core.move', 'target': 'vein'}", NULL, "distance(vein) <= 0.61 and time > 3.8");
    check("{'use': 'core.move', 'target': 'random_point(ahead(20), 3)'}", NULL,
          "distance(point(30, 10)) < 3.6");
    check("{'use': 'core.face', 'turn': 90}", "archetypes.unit.body.turn_rate=90",
          "ahead(1).y > 10.99 and time >= 1");
    check("{'use': 'core.patrol', 'target': 'beat', 'once': true, 'pause': 1}", NULL,
          "distance(point(20, 20)) <= 0.5 and time > 5.5");
}

static void test_a_patrol_goes_to_and_fro_on_an_open_route(void)
{
    g_autoptr(Game) game = play_steps("{'use': 'core.patrol', 'target': 'beat'}", NULL);

    g_assert_true(game_step_until(game, "me", "self.y > 19", 50));
    g_assert_true(game_step_until(game, "me", "self.x > 19 and self.y < 11", 25));
    g_assert_true(game_step_until(game, "me", "self.x < 11", 25));
}

static void test_input_drives_an_entity(void)
{
    g_autoptr(Game) game =
        play_steps("", "brains.script.always=[{'use': 'core.drive', 'x': 'input.right'}]");
    MusterCommand press = {sizeof press, .name = MUSTER_COMMAND_INPUT, .subject = "right",
                           .value = 1};

    game_step(game, 5);
    muster_match_send(game->match, &press);
    game_step(game, 10);
    g_assert_cmpfloat_with_epsilon(game_ask(game, "me", "self.x"), 15, 0.001);
}

static void test_a_frame_carries_the_hud_the_texts_and_the_next_map(void)
{
    g_autoptr(Game) game =
        play_steps(MINE ", {'use': 'core.text', 'text': 'Rich <&>'}, {'use': 'core.visual', "
                        "'visual': 'spark'}, {'use': 'core.next_map', 'map': 'next'}",
                   NULL);
    g_autoptr(MusterFrame) before = muster_match_dup_frame(game->match);

    game_step(game, 1);

    g_autoptr(MusterFrame) frame = muster_match_dup_frame(game->match);
    const MusterEvent *last = &frame->events[frame->event_count - 1];

    g_assert_false(before->hud[1].shown);
    g_assert_true(frame->hud[1].shown);
    g_assert_cmpfloat(frame->hud[0].value, ==, 5);
    g_assert_cmpfloat(frame->followed->position.x, ==, 10);
    g_assert_cmpstr(last[-1].name, ==, "Rich <&>");
    g_assert_cmpint(last->kind, ==, MUSTER_EVENT_VISUAL);
    g_assert_cmpint(frame->outcome, ==, MUSTER_OUTCOME_VICTORY);
    g_assert_cmpstr(frame->next_map, ==, "next");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("core", a_step_sees_what_the_one_before_did_on_the_same_tick);
    ADD_TEST("core", stats_stay_finite_and_within_their_ranges);
    ADD_TEST("core", a_transfer_moves_what_there_is_and_what_fits);
    ADD_TEST("core", a_node_is_finite_endless_or_regrowing);
    ADD_TEST("core", entities_are_remembered_converted_moved_made_and_destroyed);
    ADD_TEST("core", moving_steps_arrive_and_turn);
    ADD_TEST("core", a_patrol_goes_to_and_fro_on_an_open_route);
    ADD_TEST("core", input_drives_an_entity);
    ADD_TEST("core", a_frame_carries_the_hud_the_texts_and_the_next_map);
    return g_test_run();
}
