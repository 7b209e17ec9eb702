/* What the host does for a plugin's kind of brain. */
#include "support/game.h"

#include <muster/plugin.h>

static const MusterBrainTable *brains;

typedef struct Grabber {
    MusterList steps;
    uint32_t list;
} Grabber;

static const MusterSetting grabber_fields[] = {
    {.name = "do", MUSTER_STEPS_SETTING, MUSTER_AT(Grabber, steps)},
    {0},
};

static void link_grabber(MusterLinker *linker, void *settings)
{
    Grabber *grabber = settings;

    grabber->list =
        brains->add_steps(linker, grabber->steps, brains->join(linker, linker->path, "do"), NULL,
                          MUSTER_STEPS_RESERVE);
}

/* Every agent that is not busy asks for the same point, whoever has it. */
static void grab(const MusterAgents *agents, const void *settings)
{
    const Grabber *grabber = settings;
    uint8_t progress[MUSTER_RANGE_MAX];

    brains->progress(agents, 0, progress);
    for (uint32_t i = 0; i < agents->count; i++) {
        if (!(progress[i] & MUSTER_RUN_BUSY))
            brains->start(agents, agents->rows[i], 0, grabber->list,
                          muster_target_point(muster_vec2(5, 5)));
    }
}

/* Walks to a goal by itself, and runs another brain for as long as it is there. */
typedef struct Commuter {
    const MusterFormula *goal;
    uint32_t job;
    uint32_t inner;
} Commuter;

static const MusterSetting commuter_fields[] = {
    {.name = "goal", .type = MUSTER_SETTING_TARGET, MUSTER_AT(Commuter, goal)},
    {.name = "job",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_BRAIN,
     MUSTER_AT(Commuter, job)},
    {0},
};

static void link_commuter(MusterLinker *linker, void *settings)
{
    Commuter *commuter = settings;

    linker->travels = true;
    commuter->inner =
        brains->add_inner(linker, commuter->job, brains->join(linker, linker->path, "job"));
}

static void commute(const MusterAgents *agents, const void *settings)
{
    const Commuter *commuter = settings;
    MusterTarget goals[MUSTER_RANGE_MAX];

    brains->resolve(agents, commuter->goal, goals);
    for (uint32_t i = 0; i < agents->count; i++)
        *(uint8_t *)muster_agent_memory(agents, agents->rows[i]) =
            brains->approach(agents, agents->rows[i], goals[i], 1) == MUSTER_TRAVEL_ARRIVED;
}

static void find_jobs(const MusterAgents *agents, const void *settings, uint32_t *inner)
{
    const Commuter *commuter = settings;

    for (uint32_t i = 0; i < agents->count; i++)
        inner[i] = *(uint8_t *)muster_agent_memory(agents, agents->rows[i]) ? commuter->inner
                                                                            : MUSTER_NONE;
}

static bool load(const MusterHost *host)
{
    static const MusterBrainInfo grabber = {
        .size = sizeof grabber,
        .id = "probe.grabber",
        MUSTER_SETTINGS(Grabber, grabber_fields),
        .runner_count = 1,
        .link = link_grabber,
        .decide = grab,
        .proceed = grab,
    };
    static const MusterBrainInfo commuter = {
        .size = sizeof commuter,
        .id = "probe.commuter",
        MUSTER_SETTINGS(Commuter, commuter_fields),
        .memory_size = 1,
        .link = link_commuter,
        .decide = commute,
        .inner = find_jobs,
    };

    brains = host->get_table(MUSTER_BRAIN_TABLE);
    return brains->add(host, &grabber) && brains->add(host, &commuter);
}

static void start_with_probe(Game *game)
{
    static const MusterPlugin probe = {sizeof probe, MUSTER_PLUGIN_ABI, "probe", "Probe", load};

    g_assert_true(muster_registry_add_plugin(game->registry, &probe, NULL));
    game_set(game, "project.plugins=['core', 'probe']");
    game_start(game, NULL);
}

static void test_a_tick_ends_though_a_brain_keeps_asking_for_a_reserved_target(void)
{
    g_autoptr(Game) game = game_describe(
        "{'archetypes': {'robot': {'brain': 'mind', 'stats': {'grabs': 0}}},"
        " 'brains': {'mind': {'kind': 'probe.grabber', 'do': ["
        "     {'use': 'core.add_stat', 'stat': 'grabs'}, {'use': 'core.wait', 'seconds': 9}]}},"
        " 'maps': {'field': {'entities': {'a': {'archetype': 'robot', 'at': [10, 10]},"
        "                                 'b': {'archetype': 'robot', 'at': [20, 10]}}}}}");

    start_with_probe(game);
    game_step(game, 3);
    g_assert_cmpfloat(game_ask(game, "a", "grabs"), ==, 1);
    g_assert_cmpfloat(game_ask(game, "b", "grabs"), ==, 0);
}

static void test_a_kind_walks_and_runs_another_brain_without_a_step(void)
{
    g_autoptr(Game) game = game_describe(
        "{'archetypes': {'clerk': {'brain': 'day', 'stats': {'desk': 20, 'in': 0, 'out': 0}}},"
        " 'brains': {'day': {'kind': 'probe.commuter', 'goal': 'point(desk, 10)', 'job': 'work'},"
        "   'work': {'kind': 'fsm', 'states': {'busy': {"
        "     'enter': [{'use': 'core.add_stat', 'stat': 'in'}],"
        "     'exit': [{'use': 'core.add_stat', 'stat': 'out'}]}}}},"
        " 'maps': {'field': {'entities': {'a': {'archetype': 'clerk', 'at': [10, 10]}}}}}");

    game_paint(game, 15, 5, 1, 10, 1);
    start_with_probe(game);
    g_assert_true(game_step_until(game, "a", "in == 1", 100));
    g_assert_cmpfloat(game_ask(game, "a", "distance(point(20, 10))"), <=, 1);

    game_set(game, "archetypes.clerk.stats.desk=30");
    game_step(game, 5);
    g_assert_cmpfloat(game_ask(game, "a", "in == 1 and out == 1"), ==, 1);
    g_assert_true(game_step_until(game, "a", "in == 2", 100));
    g_assert_cmpfloat(game_ask(game, "a", "distance(point(30, 10))"), <=, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("kinds", a_tick_ends_though_a_brain_keeps_asking_for_a_reserved_target);
    ADD_TEST("kinds", a_kind_walks_and_runs_another_brain_without_a_step);
    return g_test_run();
}
