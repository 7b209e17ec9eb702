/* Gives libFuzzer the fuzzer that MUSTER_FUZZER names. The last argument is the corpus's folder,
 * into which the seeds go, or else one input to try. */
#include "fuzz/fuzz.h"

#include <stdlib.h>

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

static const Fuzzer *fuzzer;

static void write_seeds(const char *corpus)
{
    g_autoptr(GPtrArray) seeds = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);

    fuzzer->add_seeds(seeds);
    for (guint i = 0; i < seeds->len; i++) {
        g_autofree char *file = g_strdup_printf("%s/seed-%u", corpus, i);

        g_file_set_contents(file, g_bytes_get_data(seeds->pdata[i], NULL),
                            (gssize)g_bytes_get_size(seeds->pdata[i]), NULL);
    }
}

int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    const char *last = (*argv)[*argc - 1];

    for (size_t i = 0; fuzzers[i]; i++) {
        if (g_strcmp0(fuzzers[i]->name, g_getenv("MUSTER_FUZZER")) == 0)
            fuzzer = fuzzers[i];
    }
    if (!fuzzer) {
        g_printerr("The fuzzers are:\n");
        for (size_t i = 0; fuzzers[i]; i++)
            g_printerr("  %s\n", fuzzers[i]->name);
        exit(2);
    }

    /* The plugins load now, so that libFuzzer counts their coverage from the start. */
    fuzz_get_registry();
    atexit(fuzz_remove_folder);
    if (g_file_test(last, G_FILE_TEST_IS_DIR))
        write_seeds(last);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) input = g_bytes_new_static(data, size);

    fuzzer->attempt(input);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GBytes) input = g_bytes_new(data, size);
    g_autoptr(GBytes) changed =
        fuzzer->mutate && g_rand_int_range(random, 0, 4) > 0 ? fuzzer->mutate(input, random) : NULL;

    if (!changed || g_bytes_get_size(changed) > room)
        return LLVMFuzzerMutate(data, size, room);

    memcpy(data, g_bytes_get_data(changed, NULL), g_bytes_get_size(changed));
    return g_bytes_get_size(changed);
}
