/* How a profile sums its behaviours, and what the host guarantees to a behaviour's author. */
#include "support/crowd.h"

typedef struct Constant {
    MusterVec2 result;
    float divisor;
} Constant;

static const MusterSetting constant_settings[] = {
    {.name = "result",
     .type = MUSTER_SETTING_POINT,
     .label = "Result",
     MUSTER_AT(Constant, result)},
    {.name = "divisor",
     .type = MUSTER_SETTING_FLOAT,
     .label = "Divisor",
     .initial = "1",
     MUSTER_AT(Constant, divisor)},
    {0},
};

static void constant(const MusterSteering *steering, const void *data, MusterVec2 *results)
{
    const Constant *settings = data;

    for (uint32_t i = 0; i < steering->range->count; i++)
        results[i] = muster_scale(settings->result, 1 / settings->divisor);
}

/* Its result is a hundredth of the number of times that it has run. */
static void count_calls(const MusterSteering *steering, const void *data, MusterVec2 *results)
{
    uint16_t *calls = steering->memory;

    for (uint32_t i = 0; i < steering->range->count; i++)
        results[i].x = (float)++calls[i] / 100;
}

static bool load(const MusterHost *host)
{
    const MusterBehaviourInfo infos[] = {
        {sizeof infos[0], "test.constant", "Constant", .settings = constant_settings,
         .settings_size = sizeof(Constant), .steer = constant},
        {sizeof infos[0], "test.counter", "Counter", .memory_size = sizeof(uint16_t),
         .steer = count_calls},
    };

    return host->simulation->add_behaviour(host, &infos[0]) &&
           host->simulation->add_behaviour(host, &infos[1]);
}

static const MusterPlugin plugin = {sizeof plugin, MUSTER_PLUGIN_ABI, "test", "Test", load};

#define crowd_with_plugin(...)                                                                     \
    crowd_new_with(&plugin, "project.plugins=['core','steering','test']", __VA_ARGS__, NULL)

#define TWO_URGES                                                                                  \
    "steering.test.behaviours={'east':{'use':'test.constant','result':[6,0],'weight':0.5},"        \
    "'south':{'use':'test.constant','result':[0,0.25],'weight':2}}"

#define DRIVEN_EAST                                                                                \
    "brains.driver={'kind':'fsm','initial':'go','states':{'go':{'act':[{'use':'core.drive','x':1}" \
    "]}}}",                                                                                        \
        "archetypes.mover.brain='driver'"

static MusterVec2 velocity_after(Crowd *owned, uint32_t ticks)
{
    g_autoptr(Crowd) crowd = owned;
    MusterEntity mover = crowd_put(crowd, "mover", 30, 30);

    crowd_run(crowd, ticks);
    return crowd_velocity(crowd, mover);
}

static void test_velocity(void)
{
    /* (6, 0) is cut to its weight of 0.5, and (0, 0.25) doubled. */
    assert_vector(velocity_after(crowd_with_plugin(TWO_URGES, "steering.test.drive=3"), 1), 1.5,
                  1.5);
    assert_vector(velocity_after(crowd_with_plugin(TWO_URGES, "steering.test.drive=100"), 1),
                  2.8284, 2.8284);
    assert_vector(velocity_after(crowd_with_plugin(TWO_URGES, "steering.test.top_speed=2"), 1), 1,
                  1);
}

static void test_smoothing(void)
{
    /* Each tick closes 0.05 / (0.15 + 0.05) of the gap to (2, 2). */
    assert_vector(velocity_after(crowd_with_plugin(TWO_URGES, "steering.test.smoothing=0.15"), 2),
                  0.875, 0.875);
}

static void test_force(void)
{
    const char *force = "steering.test.mode='force'";
    const char *heavy = "archetypes.mover.body.mass=2";

    /* The sum (3, 0.5), on a mass of 2, for a second. */
    assert_vector(velocity_after(crowd_with_plugin(TWO_URGES, force, heavy), 20), 1.5, 0.25);
    assert_vector(
        velocity_after(crowd_with_plugin(TWO_URGES, force, "steering.test.most_force=1"), 20),
        0.9864, 0.1644);
    g_assert_cmpfloat_with_epsilon(
        muster_length(velocity_after(crowd_with_plugin(TWO_URGES, force), 60)), 4, 1e-3);
}

static void test_orders(void)
{
    assert_vector(
        velocity_after(
            crowd_new(DRIVEN_EAST, "archetypes.mover={'brain':'driver','stats':{'speed':4}}"), 3),
        4, 0);

    /* Half of the order's (4, 0), and the behaviours' (0.5, 0.5) driven by 2. */
    assert_vector(velocity_after(crowd_with_plugin(DRIVEN_EAST, TWO_URGES, "steering.test.drive=2",
                                                   "steering.test.order_weight=0.5"),
                                 3),
                  3, 1);
}

static void test_states(void)
{
    const char *brain =
        "brains.driver={'kind':'fsm','initial':'rest','states':{"
        "'rest':{'transitions':[{'to':'go','when':'time > 0.5'}]},'go':{'steering':['east']}}}";
    const char *has_brain = "archetypes.mover.brain='driver'";

    assert_vector(velocity_after(crowd_with_plugin(TWO_URGES, brain, has_brain), 5), 0, 2);
    assert_vector(velocity_after(crowd_with_plugin(TWO_URGES, brain, has_brain), 15), 2, 2);
}

static void test_not_finite(void)
{
    static const char *const spoilt[] = {
        "steering.test.behaviours.bad={'use':'test.constant','result':[1,1],'divisor':0}",
        "steering.test.behaviours.bad={'use':'test.constant','result':[0,0],'divisor':0}",
        "steering.test.behaviours.bad={'use':'test.constant','result':[1,0],'weight':'sqrt(-speed)'"
        "}",
    };

    for (size_t i = 0; i < G_N_ELEMENTS(spoilt); i++)
        assert_vector(velocity_after(crowd_with_plugin(TWO_URGES, spoilt[i]), 5), 2, 2);
}

static void test_memory(void)
{
    g_autoptr(Crowd) crowd = crowd_with_plugin(
        "steering.test.behaviours.count={'use':'test.counter','when':'self.y < 20'}");
    MusterEntity old = crowd_put(crowd, "mover", 10, 10);
    MusterEntity off = crowd_put(crowd, "mover", 10, 30);

    crowd_run(crowd, 5);
    MusterEntity young = crowd_put(crowd, "mover", 10, 5);
    crowd_table(crowd, "mover")->positions[1].y = 15;
    crowd_run(crowd, 2);

    assert_vector(crowd_force(crowd, old, "count"), 0.08, 0);
    assert_vector(crowd_force(crowd, young, "count"), 0.03, 0);
    assert_vector(crowd_force(crowd, off, "count"), 0.03, 0);
}

static void test_explaining(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(MusterDrawing) drawing = muster_drawing_new();
    g_autoptr(Crowd) crowd = crowd_new(
        "steering.test={'sensors':{'foes':{'relation':'enemy','every':1}},'behaviours':{"
        "'cohesion':{'use':'steering.cohesion'},'feelers':{'use':'steering.avoid_walls'},"
        "'follow':{'use':'steering.follow','goal':'foes'},'wander':{'use':'steering.wander'}}}");
    MusterEntity mover = crowd_put(crowd, "mover", 30, 30);
    uint32_t count;
    uint32_t feelers = 0;

    crowd_scatter(crowd, random, "mover", "blue", 20, muster_vec2(27, 27), 6);
    uint64_t before = muster_match_hash(crowd->match);
    g_autoptr(GArray) forces = muster_match_explain_steering(crowd->match, mover, drawing);
    const MusterMark *marks = muster_drawing_get_marks(drawing, &count);

    g_assert_cmpuint(muster_match_hash(crowd->match), ==, before);
    g_assert_cmpuint(forces->len, ==, 4);
    g_assert_cmpstr(g_array_index(forces, MusterSteeringForce, 1).name, ==, "feelers");
    for (uint32_t i = 0; i < count; i++)
        feelers += marks[i].kind == MUSTER_MARK_LINE &&
                   marks[i].stroke == g_array_index(forces, MusterSteeringForce, 1).colour;
    g_assert_cmpuint(feelers, ==, 3);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/profiles/velocity-mode-clamps-each-result-and-caps-the-sum", test_velocity);
    g_test_add_func("/profiles/smoothing-closes-a-share-of-the-gap-each-tick", test_smoothing);
    g_test_add_func("/profiles/force-mode-caps-only-the-sum-and-accelerates-a-mass", test_force);
    g_test_add_func("/profiles/an-order-moves-a-body-with-or-without-a-profile", test_orders);
    g_test_add_func("/profiles/a-state-switches-its-behaviours-on", test_states);
    g_test_add_func("/profiles/a-result-that-is-not-finite-counts-as-zero", test_not_finite);
    g_test_add_func("/profiles/each-entity-has-memory-that-rests-while-off", test_memory);
    g_test_add_func("/profiles/explaining-draws-feelers-and-changes-no-state", test_explaining);
    return g_test_run();
}
