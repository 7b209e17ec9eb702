/* In random buildings with crossing traffic, those who have a path arrive. `./dev bench traffic`
 * plays many more, and shows any one of them. */
#include "support/game.h"
#include "support/traffic.h"

static void test_those_who_have_a_path_arrive(void)
{
    Traffic total = {0};
    uint32_t jammed = 0;

    for (uint32_t seed = 1; seed <= 300; seed++) {
        uint32_t missing = total.agents - total.arrived;

        traffic_play(seed, &total, NULL);
        jammed += total.agents - total.arrived > missing;
    }

    /* A few buildings are too full to sort out in time, or have a body in them that fits nowhere
     * but in another's way. */
    g_test_message("%u of %u arrived, and in %u buildings not all", total.arrived, total.agents,
                   jammed);
    g_assert_cmpuint(total.agents, >, 5000);
    g_assert_cmpuint(jammed, <=, 8);
    g_assert_cmpfloat(total.arrived, >=, 0.995 * total.agents);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("traffic", those_who_have_a_path_arrive);
    return g_test_run();
}
