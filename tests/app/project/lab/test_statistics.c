#include "project/lab/statistics.h"

#include <glib.h>
#include <math.h>

/* Wilson's ends are the shares from which the observed one is 1.96 standard errors away. */
static void test_wilson(void)
{
    for (uint32_t count = 1; count <= 60; count++) {
        for (uint32_t wins = 0; wins <= count; wins++) {
            LabEstimate rate = lab_estimate_share(wins, count);
            double share = (double)wins / count;

            g_assert_cmpfloat(rate.value, ==, share);
            g_assert_cmpfloat_with_epsilon(share - rate.low,
                                           1.96 * sqrt(rate.low * (1 - rate.low) / count), 1e-4);
            g_assert_cmpfloat_with_epsilon(rate.high - share,
                                           1.96 * sqrt(rate.high * (1 - rate.high) / count), 1e-4);
            g_assert_cmpfloat(rate.low, <, rate.high);
        }
    }
}

/* The mean is 5 and the variance 32 / 7, and the tables give t = 2.365. */
static void test_mean(void)
{
    static const double values[] = {2, 4, 4, NAN, 4, 5, 5, 7, 9};
    LabEstimate mean = lab_estimate_mean(values, G_N_ELEMENTS(values));

    g_assert_cmpuint(mean.count, ==, 8);
    g_assert_cmpfloat_with_epsilon(mean.value, 5, 1e-12);
    g_assert_cmpfloat_with_epsilon(mean.high - 5, 2.365 * sqrt(32.0 / 7 / 8), 0.005);
    g_assert_cmpfloat(lab_estimate_mean(values, 1).high, ==, 2);
    g_assert_true(isnan(lab_estimate_mean(&values[3], 1).value));
}

static void test_sign_test(void)
{
    for (uint32_t coins = 0; coins <= 12; coins++) {
        for (uint32_t heads = 0; heads <= coins; heads++) {
            uint32_t as_uneven = 0;

            for (uint32_t throw = 0; throw < 1u << coins; throw ++) {
                uint32_t ones = (uint32_t)__builtin_popcount(throw);
                as_uneven += MIN(ones, coins - ones) <= MIN(heads, coins - heads);
            }
            g_assert_cmpfloat_with_epsilon(lab_sign_test(heads, coins - heads),
                                           (double)as_uneven / (1u << coins), 1e-12);
        }
    }

    /* Two standard deviations out, once corrected for continuity. */
    g_assert_cmpfloat_with_epsilon(lab_sign_test(5101, 4900), 0.0455, 0.0005);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/statistics/wilson-ends-solve-the-score-equation", test_wilson);
    g_test_add_func("/statistics/a-mean-has-students-interval", test_mean);
    g_test_add_func("/statistics/the-sign-test-agrees-with-counting-all-throws", test_sign_test);
    return g_test_run();
}
