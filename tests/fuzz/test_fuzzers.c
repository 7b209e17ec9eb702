#include "fuzz/fuzz.h"
#include "support/scratch.h"

static GPtrArray *new_inputs(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
}

static GBytes *change_a_byte(GBytes *input, GRand *random)
{
    gsize size = g_bytes_get_size(input);
    uint8_t *bytes = g_memdup2(g_bytes_get_data(input, NULL), size);

    bytes[g_rand_int_range(random, 0, (gint32)size)] = (uint8_t)g_rand_int(random);
    return g_bytes_new_take(bytes, size);
}

static void test_seeds(const void *data)
{
    const Fuzzer *fuzzer = data;
    g_autoptr(GPtrArray) seeds = new_inputs();
    g_autoptr(GRand) random = g_rand_new_with_seed(g_test_thorough() ? g_test_rand_int() : 1);
    int trials = g_test_thorough() ? 20000 : TRIALS(100);

    fuzzer->add_seeds(seeds);
    g_assert_cmpuint(seeds->len, >, 0);
    for (guint i = 0; i < seeds->len; i++)
        g_assert_true(fuzzer->attempt(seeds->pdata[i]));

    for (int trial = 0; trial < trials; trial++) {
        GBytes *seed = seeds->pdata[trial % seeds->len];
        g_autoptr(GBytes) changed =
            fuzzer->mutate ? fuzzer->mutate(seed, random) : change_a_byte(seed, random);

        if (changed)
            fuzzer->attempt(changed);
    }
}

/* found/NAME holds the inputs that once broke the fuzzer NAME's reader. */
static void test_findings(void)
{
    for (size_t i = 0; fuzzers[i]; i++) {
        g_autoptr(GPtrArray) findings = new_inputs();
        g_autofree char *folder = g_build_filename("tests/fuzz/found", fuzzers[i]->name, NULL);

        fuzz_add_files(findings, folder, "");
        for (guint each = 0; each < findings->len; each++)
            fuzzers[i]->attempt(findings->pdata[each]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; fuzzers[i]; i++) {
        g_autofree char *name =
            g_strdup_printf("/fuzz/%s/seeds-are-read-and-mutants-do-no-harm", fuzzers[i]->name);

        g_test_add_data_func(name, fuzzers[i], test_seeds);
    }
    g_test_add_func("/fuzz/past-findings-do-no-harm", test_findings);

    int status = g_test_run();

    fuzz_remove_folder();
    return status;
}
