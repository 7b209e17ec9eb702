/* Five potters, a chain of fifteen recipes, and one kiln. Whoever opens the kiln during a firing
 * cracks the pot that is in it, so the potters do well to take turns. */
#include "games/sample.h"

#include <muster/tools/stalls.h>

#define WORKSHOP "games/workshop"
#define ACTIONS "brains.crafter.actions."

enum {
    FIVE_MINUTES = 9000
};

static void test_it_makes_more_with_reservations_than_without(void)
{
    g_autoptr(Game) orderly = sample_load(WORKSHOP);
    g_autoptr(Game) jostling = sample_load(WORKSHOP);

    game_set(jostling, ACTIONS "fire_bisque.queue=false");
    game_set(jostling, ACTIONS "fire_glaze.queue=false");
    sample_play(orderly, 1, FIVE_MINUTES);
    sample_play(jostling, 1, FIVE_MINUTES);

    g_assert_cmpfloat(game_ask(orderly, NULL, "team.cracked"), ==, 0);
    g_assert_cmpfloat(game_ask(jostling, NULL, "team.cracked"), >, 0);
    g_assert_cmpfloat(game_ask(jostling, NULL, "team.sold"), >, 0);
    g_assert_cmpfloat(game_ask(orderly, NULL, "team.sold"), >,
                      1.25 * game_ask(jostling, NULL, "team.sold"));

    g_autoptr(GPtrArray) stalls = muster_match_dup_stalls(orderly->match);
    g_assert_cmpuint(stalls->len, ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/workshop/has-no-warning", WORKSHOP, sample_has_no_warning);
    ADD_TEST("workshop", it_makes_more_with_reservations_than_without);
    return g_test_run();
}
