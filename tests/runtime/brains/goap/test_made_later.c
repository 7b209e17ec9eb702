/* Actions whose target an earlier action of the plan makes. */
#include "runtime/brains/goap/play.h"

#include <muster/tools/stalls.h>

#define MIND "brains.mind."
#define SAW MIND "actions.saw."
#define PICK MIND "actions.pick."
#define SPAWN "{'use': 'core.spawn', 'archetype': 'plank'}"

/* Nothing but `sawn` ties the two actions together, and sawing does nothing yet. */
static Game *describe(void)
{
    Game *game = game_describe(
        "{'archetypes': {'bench': {'body': {'kind': 'static'}, 'stats': {'cuts': 0}},"
        "   'plank': {'body': {'solid': false}},"
        "   'joiner': {'brain': 'mind', 'stats': {'held': 0}, 'vars': {'mark': 'none'}}},"
        " 'brains': {'mind': {'kind': 'goap',"
        "   'sensors': {'benches': {'tags': ['bench']}, 'planks': {'tags': ['plank']}},"
        "   'facts': {'holding': 'held'}, 'goals': {'supply': {'state': {'holding': true}}},"
        "   'actions': {'saw': {'target': 'benches', 'range': 1, 'effects': {'sawn': true}},"
        "     'pick': {'pre': {'sawn': true}, 'target': 'planks', 'range': 1,"
        "       'effects': {'holding': true}, 'do': [{'use': 'core.add_stat', 'stat': "
        "'held'}]}}}}}");

    place(game, "me", "joiner", "blue", 5, 5, "");
    place(game, "bench", "bench", "blue", 10.5, 5.5, "");
    return game;
}

typedef struct Shape {
    const char *name;
    const char *settings[4];
} Shape;

static const Shape shapes[] = {
    {"by-a-step", {SAW "do=[" SPAWN "]"}},
    {"by-a-step-with-no-fact", {SAW "do=[" SPAWN "]", SAW "effects={}", PICK "pre={}"}},
    {"by-a-trigger-on-a-message",
     {SAW "do=[{'use': 'core.send', 'message': 'cut'}]",
      "archetypes.bench.triggers.drop={'on': 'message', 'message': 'cut',"
      " 'do': [{'use': 'core.wait', 'seconds': 3}, " SPAWN "]}"}},
    {"by-a-trigger-on-a-stat",
     {SAW "do=[{'use': 'core.add_stat', 'stat': 'cuts', 'of': 'target'}]",
      "archetypes.bench.triggers.drop={'when': 'cuts > 0', 'do': [" SPAWN "]}"}},
    {"by-a-death",
     {SAW "do=[{'use': 'core.destroy', 'who': 'target'}]",
      "archetypes.bench.triggers.drop={'on': 'death', 'do': [" SPAWN "]}"}},
    {"as-a-fact-says",
     {MIND "facts.sawn='planks.count > 0'",
      "archetypes.bench.triggers.drop={'on': 'timer', 'every': 4, 'do': [" SPAWN "]}"}},
    {"in-a-var",
     {SAW "do=[{'use': 'core.set_var', 'var': 'mark', 'value': 'random_point(self, 4)'}]",
      PICK "target='mark'"}},
    {"two-actions-earlier",
     {SAW "do=[" SPAWN "]", PICK "pre={'rested': true}",
      MIND "actions.rest={'pre': {'sawn': true}, 'effects': {'rested': true},"
           " 'do': [{'use': 'core.wait'}]}"}},
    {"from-something-made-too",
     {SAW "do=[{'use': 'core.spawn', 'archetype': 'log'}]", "archetypes.log={}",
      MIND "sensors.logs={'tags': ['log']}",
      MIND "actions.split={'target': 'logs', 'range': 1, 'do': [" SPAWN "]}"}},
    {"with-a-cost-and-a-when-about-it",
     {SAW "do=[" SPAWN "]", PICK "cost='target.distance'", PICK "when='planks.distance < 3'"}},
};

static void is_made_and_used(const void *data)
{
    const Shape *shape = data;
    g_autoptr(Game) game = describe();

    for (size_t i = 0; i < G_N_ELEMENTS(shape->settings) && shape->settings[i]; i++)
        game_set(game, shape->settings[i]);
    start_inspected(game);
    game_step(game, 3);
    g_assert_true(is_told(game, "its target is still to be made"));
    g_assert_true(game_step_until(game, "me", "held", 70));
    g_assert_cmpuint(game_count(game, "actions.saw"), ==, 1);
}

static void test_nothing_is_planned_without_a_sign_that_a_target_will_come(void)
{
    g_autoptr(Game) game = describe();

    game_set(game, "project.triggers.rain={'on': 'timer', 'every': 50, 'do': [" SPAWN "]}");
    game_start(game, NULL);
    game_step(game, 50);
    g_assert_cmpuint(game_count(game, "actions.saw"), ==, 0);
}

static Game *describe_blunt_saw(void)
{
    Game *game = describe();

    game_set(game, SAW "do=[{'use': 'core.spawn', 'archetype': 'plank', 'when': 'false'}]");
    return game;
}

static void test_a_dearer_plan_follows_one_whose_target_never_came(void)
{
    g_autoptr(Game) game = describe_blunt_saw();

    game_set(game, MIND "actions.buy={'cost': 9, 'effects': {'holding': true},"
                        " 'do': [{'use': 'core.add_stat', 'stat': 'held'}]}");
    start_inspected(game);
    g_assert_true(game_step_until(game, "me", "held", 100));
    g_assert_cmpuint(game_count(game, "actions.saw"), ==, 1);
    g_assert_cmpuint(game_count(game, "actions.pick"), ==, 0);
}

static void test_one_with_no_other_plan_tries_ever_more_seldom_and_stalls(void)
{
    g_autoptr(Game) game = describe_blunt_saw();

    game_set(game, "archetypes.bench.triggers.gift={'when': 'time > 151', 'do': [" SPAWN "]}");
    game_start(game, NULL);
    game_step(game, 1500);

    /* Each try takes 6 s, and the rests of 1, 2, 4 ... 32 and 64 s end after 170 s. */
    g_assert_cmpuint(game_count(game, "actions.saw"), ==, 7);

    g_autoptr(GPtrArray) stalls = muster_match_dup_stalls(game->match);
    g_assert_cmpuint(stalls->len, >, 0);
    g_assert_true(game_step_until(game, "me", "held", 40));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_autofree char *name = g_strconcat("/made-later/", shapes[i].name, NULL);

        g_test_add_data_func(name, &shapes[i], is_made_and_used);
    }
    ADD_TEST("made-later", nothing_is_planned_without_a_sign_that_a_target_will_come);
    ADD_TEST("made-later", a_dearer_plan_follows_one_whose_target_never_came);
    ADD_TEST("made-later", one_with_no_other_plan_tries_ever_more_seldom_and_stalls);
    return g_test_run();
}
