/* The search, against made-up games whose win rate is a known curve. */
#include "project/lab/tuning.h"
#include "support/scratch.h"

#include <math.h>

typedef struct Curve {
    double (*rate)(double value);
    GRand *random;
    uint64_t next_seed;
    bool is_whole;
} Curve;

static bool play(LabProbe *probes, uint32_t count, uint32_t after, void *data, GError **error)
{
    Curve *curve = data;

    for (LabProbe *probe = probes; probe < probes + count; probe++) {
        g_assert_cmpuint(probe->first_seed, >=, curve->next_seed);
        g_assert_true(probe->value >= 0 && probe->value <= 20);
        g_assert_true(!curve->is_whole || probe->value == floor(probe->value));

        curve->next_seed = probe->first_seed + probe->seeds;
        for (; probe->matches < probe->seeds; probe->matches++)
            probe->victories += g_rand_double(curve->random) < curve->rate(probe->value);
    }
    return true;
}

static MusterValue *tune(double (*rate)(double), bool is_whole, guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(LabExperiment) experiment = lab_experiment_new_blank();
    g_autofree char *plan =
        g_strdup_printf("{\"path\": \"x\", \"low\": 0, \"high\": 20, \"whole\": %s, "
                        "\"win_rate\": 0.66, \"first_seed\": 1, \"seeds\": 100}",
                        is_whole ? "true" : "false");

    experiment->plan = parse_json(plan);
    return lab_tune(experiment, play, &(Curve){rate, random, 1, is_whole}, NULL);
}

static double get(const MusterValue *finding, const char *key)
{
    return muster_value_get_number(muster_value_get(finding, key), NAN);
}

static double rising(double value)
{
    return value / 20;
}

static double falling_steeply(double value)
{
    return 1 / (1 + exp(2 * (value - 13)));
}

static double levelling_off(double value)
{
    return 0.3 + 0.5 * exp(-value / 4);
}

static double hump(double value)
{
    return 0.9 - pow(value - 10, 2) / 125;
}

static double too_low(double value)
{
    return 0.1 + value / 60;
}

static double jumping(double value)
{
    return value > 7.3;
}

static void test_curves(void)
{
    double (*const curves[])(double) = {rising, falling_steeply, levelling_off, hump};

    for (size_t i = 0; i < G_N_ELEMENTS(curves); i++) {
        uint32_t close = 0;
        uint32_t reached = 0;

        for (guint32 seed = 0; seed < 200; seed++) {
            g_autoptr(MusterValue) finding = tune(curves[i], false, seed);

            close += fabs(curves[i](get(finding, "value")) - 0.66) < 0.05;
            reached += get(finding, "low") <= 0.66 && get(finding, "high") >= 0.66;
        }
        g_test_message("curve %zu: %u close, %u reached", i, close, reached);
        g_assert_cmpuint(close, >=, 190);
        g_assert_cmpuint(reached, >=, 190);
    }
}

static void test_whole_numbers(void)
{
    g_autoptr(MusterValue) finding = tune(rising, true, 1);

    assert_json(finding, "value", "13");
    assert_json(finding, "status", "\"reached\"");
}

static void test_out_of_range(void)
{
    uint32_t near_the_top = 0;

    for (guint32 seed = 0; seed < 200; seed++) {
        g_autoptr(MusterValue) finding = tune(too_low, false, seed);

        assert_json(finding, "status", "\"out_of_range\"");
        near_the_top += get(finding, "value") >= 15;
    }
    g_assert_cmpuint(near_the_top, >=, 190);
}

static void test_jump(void)
{
    g_autoptr(MusterValue) finding = tune(jumping, false, 1);

    assert_json(finding, "status", "\"missed\"");
    g_assert_cmpfloat_with_epsilon(get(finding, "value"), 7.3, 0.3);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tuning/nineteen-of-twenty-searches-end-within-five-points", test_curves);
    g_test_add_func("/tuning/a-whole-number-stays-whole", test_whole_numbers);
    g_test_add_func("/tuning/a-range-that-falls-short-is-said-to", test_out_of_range);
    g_test_add_func("/tuning/a-jump-past-the-rate-is-no-success", test_jump);
    return g_test_run();
}
