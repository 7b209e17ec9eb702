/* The readers that are fuzzed. libFuzzer drives them through libfuzzer.c, and test_fuzzers.c gives
 * each its seeds, its past findings and a few mutations on every test run. */
#pragma once

#include <muster/match.h>

/* The slot that saved games pass through. */
#define FUZZ_SAVE_FILE "automatic.save"

typedef struct Fuzzer {
    const char *name;

    /* Adds the GBytes to start from. They are made from the samples, so they never go stale. */
    void (*add_seeds)(GPtrArray *seeds);

    /* Reads any bytes, and uses what comes of them. Returns whether they were accepted. */
    bool (*attempt)(GBytes *input);

    /* A change that keeps the format's framing, or NULL. It may be absent. */
    GBytes *(*mutate)(GBytes *input, GRand *random);
} Fuzzer;

extern const Fuzzer document_fuzzer, formula_fuzzer, grid_fuzzer, package_fuzzer, replay_fuzzer,
    rows_fuzzer, save_fuzzer, tiled_fuzzer;

/* Ends with NULL. */
extern const Fuzzer *const fuzzers[];

const MusterRegistry *fuzz_get_registry(void);

/* Adds the files at a path from the source's root: one, or all under a folder that end so. */
void fuzz_add_files(GPtrArray *seeds, const char *path, const char *suffix);

/* Puts the bytes into a temporary file of this name, which the next call replaces. */
const char *fuzz_write_file(const char *name, GBytes *bytes);
GBytes *fuzz_read_file(const char *file);
const char *fuzz_get_folder(void);
void fuzz_remove_folder(void);

/* Small games that between them use every shipped plugin. Each has a map of another id. */
typedef struct Sample {
    const char *folder;
    const char *map;
    uint32_t ticks;     /* by when a match with bots is in full swing */
    const char *change; /* PATH=VALUE, or NULL */
} Sample;

/* Ends with one that has no folder. */
extern const Sample samples[];

/* Of the sample that has this map, or NULL. */
const MusterContent *fuzz_get_content(const char *map);

/* As UTF-8, which the strict reader of documents sees to. */
char *fuzz_dup_text(GBytes *input);

/* A file may ask for millions of entities, which is within the limits and merely slow. */
bool fuzz_is_crowded(const MusterMatch *match);

/* Changes one value of a JSON text. */
GBytes *fuzz_mutate_json(GBytes *input, GRand *random);

#define PICK(random, array) ((array)[g_rand_int_range(random, 0, G_N_ELEMENTS(array))])
