/* Runs programs as a user does: with no display, in the scratch folder, and with the test's own
 * configuration. The test must list 'depends': muster_cli. */
#pragma once

#include "support/scratch.h"

#include <gio/gio.h>

typedef struct Outcome {
    int status; /* minus the signal's number, if one ended the program */
    char *out;
    char *err;
} Outcome;

void outcome_free(Outcome *outcome);

const char *program_get_muster(void);

/* `words` starts with the program. Its output goes to pipes. */
GSubprocess *program_start(const char *const *words);
Outcome *program_finish(GSubprocess *process);

/* Fails the test unless the program ends with `status`. */
Outcome *program_run(int status, const char *const *words);

/* The same, for a program that prints JSON, and for one whose output does not matter. */
MusterValue *program_ask(int status, const char *const *words);
void program_expect(int status, const char *const *words);

/* Installs Muster under a temporary folder, which it returns. The test must depend on `programs`.
 */
char *program_install(void);

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define run_muster(status, ...) program_run(status, WORDS(program_get_muster(), __VA_ARGS__))
#define ask_muster(status, ...)                                                                    \
    program_ask(status, WORDS(program_get_muster(), __VA_ARGS__, "--json"))
#define expect_muster(status, ...) program_expect(status, WORDS(program_get_muster(), __VA_ARGS__))

/* Expects status 1, and a message on standard error that has `part` in it. */
#define expect_refusal(part, ...)                                                                  \
    do {                                                                                           \
        g_autoptr(Outcome) refused_ = run_muster(1, __VA_ARGS__);                                  \
        assert_mentions(refused_->err, part);                                                      \
    } while (0)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outcome, outcome_free)
