/* Makes a program go wrong at each call by which it changes a file in the scratch folder. The test
 * must list 'depends': fault_points. */
#pragma once

#include "support/program.h"

typedef enum Fault {
    FAULT_KILL,
    FAULT_FULL_DISK,
} Fault;

typedef struct FaultTrial {
    const char *const *words;

    /* Puts the scratch folder as the program is to find it. */
    void (*prepare)(void *data);

    /* Judges what the program has left. It is first called after a run without a fault. */
    void (*judge)(const Outcome *outcome, void *data);
    void *data;
} FaultTrial;

/* Runs the program without a fault to learn its calls, and then once for each call with the fault
 * there. It fails the test if one of them is not reached. Under ASan it takes every seventh. */
void faults_try_each(const FaultTrial *trial, Fault fault);

/* Runs the program, and fails the test if a power cut at its end could lose a file or folder that
 * it made, or if one at any time could leave a renamed file without its content. Hidden folders'
 * files may be lost. */
void faults_assert_synced(const char *const *words);
