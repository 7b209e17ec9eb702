#include "base/hash.h"
#include "base/pool.h"

#include <glib.h>
#include <muster/vector.h>

static void count_job(void *data, uint32_t job, uint32_t worker)
{
    uint32_t *runs = data;
    runs[job]++;
}

static void test_pool_runs_every_job_once(void)
{
    for (uint32_t size = 1; size <= 3; size++) {
        Pool *pool = pool_new(size);
        uint32_t runs[50] = {0};

        for (uint32_t count = 0; count <= 50; count++)
            pool_run(pool, count, count_job, runs);
        for (uint32_t job = 0; job < 50; job++)
            g_assert_cmpuint(runs[job], ==, 50 - job);
        pool_free(pool);
    }
}

static void test_direction_agrees_with_the_c_library(void)
{
    for (int degrees = -400; degrees <= 400; degrees++) {
        float angle = muster_radians((float)degrees);
        MusterVec2 direction = muster_direction(angle);

        g_assert_cmpfloat_with_epsilon(direction.x, cosf(angle), 1e-6);
        g_assert_cmpfloat_with_epsilon(direction.y, sinf(angle), 1e-6);
    }
}

static void test_random_numbers_fill_the_unit_range_evenly(void)
{
    int tenths[10] = {0};

    for (uint64_t i = 0; i < 100000; i++)
        tenths[(int)(hash_to_unit(hash_add(7, i)) * 10)]++;
    for (int i = 0; i < 10; i++)
        g_assert_cmpint(ABS(tenths[i] - 10000), <, 400);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/base/pool-runs-every-job-once", test_pool_runs_every_job_once);
    g_test_add_func("/base/direction-agrees-with-the-c-library",
                    test_direction_agrees_with_the_c_library);
    g_test_add_func("/base/random-numbers-fill-the-unit-range-evenly",
                    test_random_numbers_fill_the_unit_range_evenly);
    return g_test_run();
}
