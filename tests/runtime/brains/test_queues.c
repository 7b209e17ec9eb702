/* Taking turns at a reserved target, in each kind of brain. */
#include "runtime/brains/goap/play.h"

#include <muster/plugin.h>
#include <muster/tools/stalls.h>

#define JOB                                                                                        \
    "[{'use': 'core.add_stat', 'stat': 'begun'}, {'use': 'core.wait', 'seconds': 2},"              \
    " {'use': 'core.add_stat', 'stat': 'jobs'}]"
#define SENSORS "'sensors': {'benches': {'tags': ['bench'], 'radius': 50}}"
#define TAKE(target, child)                                                                        \
    "{'node': 'take', 'target': '" target "', 'queue': true, 'child': " child "}"
#define DO(steps) "{'node': 'do', 'do': " steps "}"

typedef struct Kind {
    const char *name;
    const char *brain;
} Kind;

static const Kind kinds[] = {
    {"tree", "{'kind': 'tree', " SENSORS ", 'root': " TAKE("benches", DO(JOB)) "}"},
    {"utility", "{'kind': 'utility', " SENSORS ", 'options': {'work': {'target': 'benches',"
                " 'queue': true, 'do': " JOB "}}}"},
    {"utility-without-queue",
     "{'kind': 'utility', " SENSORS ", 'options': {'work': {'target': 'benches',"
     " 'reserve': true, 'cooldown': 0.5, 'do': " JOB "}}}"},
    {"plugin", "{'kind': 'probe.customer', " SENSORS ", 'target': 'benches', 'do': " JOB "}"},
    {"goap", "{'kind': 'goap', " SENSORS ", 'goals': {'toil': {'state': {'worked': true}}},"
             " 'actions': {'work': {'effects': {'worked': true}, 'target': 'benches',"
             " 'queue': true, 'do': " JOB "}}}"},
};

static const char *const crew[] = {"a", "b", "c", "me"};

typedef struct Customer {
    const MusterFormula *target;
    const MusterFormula *away;
    bool barges_in;
    MusterList steps;
    uint32_t list;
} Customer;

static const MusterBrainTable *brains;
static const MusterQueueTable *queues;
static const MusterExplanationTable *why;

static void link_customer(MusterLinker *linker, void *settings)
{
    Customer *customer = settings;

    brains->add_activity(linker, &(MusterActivity){linker->path, "shop"});
    customer->list = brains->add_steps(
        linker, customer->steps, brains->join(linker, linker->path, "do"), customer->target,
        MUSTER_STEPS_RESERVE | (customer->barges_in ? 0 : MUSTER_STEPS_QUEUE));
}

static void shop(const MusterAgents *agents, const void *settings)
{
    const Customer *customer = settings;
    const MusterPursuit pursuit = {0, customer->target, true};
    uint8_t progress[MUSTER_RANGE_MAX];
    float away[MUSTER_RANGE_MAX];

    brains->progress(agents, 0, progress);
    brains->evaluate(agents, customer->away, away);
    for (uint32_t i = 0; i < agents->count; i++) {
        uint32_t row = agents->rows[i];
        MusterTarget target = queues->pick(agents, row, &pursuit, NULL, NULL);

        if (progress[i] & MUSTER_RUN_BUSY)
            queues->set_away(agents, row, 0, away[i] > 0);
        else if (target.kind != MUSTER_TARGET_NONE)
            brains->start(agents, row, 0, customer->list, target);
    }
}

static void explain(const MusterAgents *agent, const void *settings, MusterNode *node)
{
    const Customer *customer = settings;
    uint8_t progress;

    brains->progress(agent, 0, &progress);
    if (progress & MUSTER_RUN_FAILED)
        why->add(node,
                 &(MusterNodeInfo){brains->say_failure(node, agent, customer->list,
                                                       brains->failure(agent, agent->rows[0], 0))});
}

static bool load(const MusterHost *host)
{
    static const MusterSetting fields[] = {
        {.name = "target",
         .type = MUSTER_SETTING_TARGET,
         .label = "Target",
         MUSTER_AT(Customer, target)},
        {.name = "away",
         .type = MUSTER_SETTING_FORMULA,
         .label = "Away",
         MUSTER_AT(Customer, away)},
        {.name = "barge",
         .type = MUSTER_SETTING_BOOL,
         .label = "Barge",
         MUSTER_AT(Customer, barges_in)},
        {.name = "do", MUSTER_STEPS_SETTING, .label = "Do", MUSTER_AT(Customer, steps)},
        {0},
    };
    static const MusterBrainInfo info = {
        .size = sizeof info,
        .id = "probe.customer",
        MUSTER_SETTINGS(Customer, fields),
        .runner_count = 1,
        .link = link_customer,
        .decide = shop,
        .explain = explain,
    };

    brains = host->get_table(MUSTER_BRAIN_TABLE);
    why = host->get_table(MUSTER_EXPLANATION_TABLE);
    queues = host->get_table(MUSTER_QUEUE_TABLE);
    return brains->add(host, &info);
}

/* Four workers and one bench. One that has `doom` dies as it begins its job. */
static Game *describe(const char *brain)
{
    static const MusterPlugin probe = {sizeof probe, MUSTER_PLUGIN_ABI, "probe", "Probe", load};
    Game *game = game_describe(
        "{'archetypes': {'bench': {'body': {'kind': 'static'}, 'stats': {'seats': 1},"
        "                          'capacity': 'seats'},"
        "   'worker': {'brain': 'mind', 'stats': {'begun': 0, 'jobs': 0, 'doom': 0, 'order': 0},"
        "     'triggers': {'end': {'when': 'doom and begun', 'do': [{'use': 'core.destroy'}]}}}}}");
    g_autofree char *assignment = g_strconcat("brains.mind=", brain, NULL);

    g_assert_true(muster_registry_add_plugin(game->registry, &probe, NULL));
    game_set(game, "project.plugins=['core', 'probe']");
    game_set(game, assignment);
    place(game, "bench", "bench", "blue", 20.5, 20.5, "");
    for (size_t i = 0; i < G_N_ELEMENTS(crew); i++)
        place(game, crew[i], "worker", "blue", 19 + (double)i, 22, "");
    return game;
}

static float sum(const Game *game, const char *formula)
{
    float total = 0;

    for (size_t i = 0; i < G_N_ELEMENTS(crew); i++)
        total += game_ask(game, crew[i], formula);
    return total;
}

/* Returns the most that were at work at once. Nobody is ever two jobs ahead of another. */
static float play_fairly(Game *game, uint32_t ticks)
{
    float most = 0;

    for (uint32_t tick = 0; tick < ticks; tick++) {
        game_step(game, 1);
        most = MAX(most, sum(game, "begun - jobs"));
        for (size_t i = 0; i < G_N_ELEMENTS(crew); i++)
            g_assert_cmpfloat(fabsf(game_ask(game, crew[i], "begun - me.begun")), <=, 1);
    }
    return most;
}

static void all_get_their_turn_and_none_stalls(const void *data)
{
    g_autoptr(Game) game = describe(((const Kind *)data)->brain);

    start_inspected(game);
    g_assert_cmpfloat(play_fairly(game, 30), ==, 1);
    g_assert_true(is_told(game, "Queue for bench, which takes 1"));
    g_assert_cmpfloat(play_fairly(game, 370), ==, 1);
    g_assert_cmpfloat(sum(game, "jobs"), >=, 16);

    g_autoptr(GPtrArray) stalls = muster_match_dup_stalls(game->match);
    g_assert_cmpuint(stalls->len, ==, 0);
}

static void a_target_takes_as_many_as_its_capacity(const void *data)
{
    g_autoptr(Game) game = describe(((const Kind *)data)->brain);

    game_start(game, NULL);
    g_assert_cmpfloat(play_fairly(game, 10), ==, 1);
    game_set(game, "archetypes.bench.stats.seats=3");
    for (int tick = 0; tick < 100; tick++) {
        game_step(game, 1);
        g_assert_cmpfloat(sum(game, "begun - jobs"), <=, 3);
    }
    g_assert_cmpfloat(sum(game, "jobs"), >=, 12);
}

/* Each finds its own place in a line that is long enough to be counted once for all. */
static void a_long_line_serves_each_once_before_any_twice(const void *data)
{
    g_autoptr(Game) game = describe(((const Kind *)data)->brain);

    for (int i = 0; i < 60; i++) {
        g_autofree char *name = g_strdup_printf("w%d", i);

        place(game, name, "worker", "blue", 16 + i % 10, 24 + floor(i / 10.0), "");
    }
    game_set(game, "archetypes.bench.stats.seats=8");
    game_set(game, "archetypes.worker.stats.speed=8");
    game_set(game, "archetypes.worker.body={'solid': false}");
    game_set(game, "archetypes.worker.triggers={}");
    game_start(game, NULL);
    for (int tick = 0; tick < 320; tick += 10) {
        float least = INFINITY;
        float most = 0;
        float working = sum(game, "begun - jobs");

        for (int i = 0; i < 60; i++) {
            g_autofree char *name = g_strdup_printf("w%d", i);

            least = MIN(least, game_ask(game, name, "begun"));
            most = MAX(most, game_ask(game, name, "begun"));
            working += game_ask(game, name, "begun - jobs");
        }
        g_assert_cmpfloat(most - least, <=, 1);
        g_assert_cmpfloat(working, <=, 8);
        game_step(game, 10);
    }
    g_assert_cmpfloat(game_ask(game, NULL, "min(w0.jobs, w30.jobs, w59.jobs, me.jobs)"), >=, 1);
}

static void the_dead_leave_the_line(const void *data)
{
    g_autoptr(Game) game = describe(((const Kind *)data)->brain);

    for (size_t i = 0; i < 3; i++)
        place(game, crew[i], "worker", "blue", 19 + (double)i, 22, "'doom': 1");
    game_start(game, NULL);
    g_assert_true(game_step_until(game, "me", "jobs >= 2 and count(worker) == 1", 80));
}

static void the_line_outlasts_an_edit(const void *data)
{
    g_autoptr(Game) plain = describe(((const Kind *)data)->brain);
    g_autoptr(Game) edited = describe(((const Kind *)data)->brain);

    game_start(plain, NULL);
    game_start(edited, NULL);
    for (int round = 0; round < 8; round++) {
        g_autofree char *edit = g_strdup_printf("brains.mind.description='%d'", round);

        game_step(plain, 15);
        game_step(edited, 15);
        game_set(edited, edit);
        for (size_t i = 0; i < G_N_ELEMENTS(crew); i++)
            g_assert_cmpfloat(game_ask(edited, crew[i], "begun"), ==,
                              game_ask(plain, crew[i], "begun"));
    }
}

static void test_a_region_takes_as_many_as_its_capacity(void)
{
    g_autoptr(Game) game = describe("{'kind': 'tree', 'root': " TAKE("yard", DO(JOB)) "}");

    game_set(game, "maps.field.shapes.yard={'name': 'yard', 'at': [1, 1], 'size': [4, 4],"
                   " 'capacity': 2}");
    game_start(game, NULL);
    g_assert_cmpfloat(play_fairly(game, 100), ==, 2);
}

static void test_one_that_is_away_is_passed_and_keeps_its_place(void)
{
    g_autoptr(Game) game = describe(kinds[3].brain);

    game_set(game, "brains.mind.away='self == b and time < 3'");
    game_start(game, NULL);
    game_step(game, 30);
    g_assert_cmpfloat(game_ask(game, "c", "begun - b.begun"), ==, 1);
    game_step(game, 20);
    g_assert_cmpfloat(game_ask(game, "b", "begun - me.begun"), ==, 1);
}

static void test_a_lost_reservation_is_not_blamed_on_a_step(void)
{
    g_autoptr(Game) game = describe(kinds[3].brain);

    game_set(game, "brains.mind.barge=true");
    start_inspected(game);
    game_step(game, 1);
    g_assert_true(is_told(game, "Another agent was first to reserve its target."));
}

#define PAUSE DO("[{'use': 'core.wait'}]")

static void test_a_ring_of_agents_that_wait_for_each_other_gets_on(void)
{
    g_autoptr(Game) game = describe("{'kind': 'tree', 'root': " TAKE(
        "left", "{'node': 'sequence', 'children': [" PAUSE ", " TAKE("right", DO(JOB)) "]}") "}");

    game_set(game, "archetypes.worker.vars={'left': 'none', 'right': 'none'}");
    for (size_t i = 0; i < G_N_ELEMENTS(crew); i++) {
        g_autofree char *bench = g_strdup_printf("bench%zu", i);
        g_autofree char *vars =
            g_strdup_printf("maps.field.entities.%s.vars={'left': '%s', 'right': 'bench%zu'}",
                            crew[i], bench, (i + 1) % G_N_ELEMENTS(crew));

        place(game, bench, "bench", "blue", 30.5 + 2 * (double)i, 20.5, "");
        game_set(game, vars);
    }
    game_start(game, NULL);
    g_assert_true(game_step_until(game, "me", "jobs and a.jobs and b.jobs and c.jobs", 200));
}

static void test_so_does_a_pair_whose_plans_wait_within_a_tree(void)
{
    g_autoptr(Game) game = describe("{'kind': 'tree', 'root': " TAKE(
        "left", DO("[{'use': 'core.run_brain', 'brain': 'inner'}]")) "}");

    game_set(game, "brains.inner={'kind': 'goap', 'goals': {'toil': {'state': {'worked': true}}},"
                   " 'actions': {'work': {'effects': {'worked': true}, 'target': 'right',"
                   " 'queue': true, 'do': " JOB "}}}");
    game_set(game, "archetypes.worker.vars={'left': 'none', 'right': 'none'}");
    place(game, "other", "bench", "blue", 30.5, 20.5, "");
    game_set(game, "maps.field.entities.a.vars={'left': 'bench', 'right': 'other'}");
    game_set(game, "maps.field.entities.me.vars={'left': 'other', 'right': 'bench'}");
    game_start(game, NULL);
    g_assert_true(game_step_until(game, "me", "jobs > 1 and a.jobs > 1", 200));
}

static void test_a_target_that_two_runners_hold_is_free_when_both_have_ended(void)
{
    g_autoptr(Game) game = describe("{'kind': 'tree', 'root': " TAKE(
        "bench", "{'node': 'sequence', 'children': [" TAKE("bench", PAUSE) ", " DO(JOB) "]}") "}");

    game_start(game, NULL);
    g_assert_cmpfloat(play_fairly(game, 130), ==, 1);
    g_assert_cmpfloat(sum(game, "jobs"), ==, 4);
}

static void test_a_capacity_that_reads_the_surroundings_is_refused(void)
{
    g_autoptr(Game) game = describe(kinds[0].brain);

    game_set(game, "archetypes.bench.capacity='count(worker)'");

    g_autoptr(MusterDiagnostics) found = game_diagnose(game);
    g_assert_cmpstr(muster_diagnostics_get(found, 0)->id, ==, "bad-capacity");
}

#define ADD_FOR_KINDS(sentence)                                                                    \
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {                                             \
        g_autofree char *name = g_strdup_printf("/queues/%s/" #sentence, kinds[i].name);           \
        g_test_add_data_func(name, &kinds[i], sentence);                                           \
    }

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_FOR_KINDS(all_get_their_turn_and_none_stalls)
    ADD_FOR_KINDS(a_target_takes_as_many_as_its_capacity)
    ADD_FOR_KINDS(a_long_line_serves_each_once_before_any_twice)
    ADD_FOR_KINDS(the_dead_leave_the_line)
    ADD_FOR_KINDS(the_line_outlasts_an_edit)
    ADD_TEST("queues", a_region_takes_as_many_as_its_capacity);
    ADD_TEST("queues", one_that_is_away_is_passed_and_keeps_its_place);
    ADD_TEST("queues", a_ring_of_agents_that_wait_for_each_other_gets_on);
    ADD_TEST("queues", so_does_a_pair_whose_plans_wait_within_a_tree);
    ADD_TEST("queues", a_lost_reservation_is_not_blamed_on_a_step);
    ADD_TEST("queues", a_target_that_two_runners_hold_is_free_when_both_have_ended);
    ADD_TEST("queues", a_capacity_that_reads_the_surroundings_is_refused);
    return g_test_run();
}
