/* How far a sample can be trusted. Every interval is of 95%. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A difference is more than chance when chance alone gives one as large less often than this. */
#define LAB_SIGNIFICANCE 0.05

typedef struct LabEstimate {
    uint32_t count; /* with none, the value is NAN */
    double value;
    double low;
    double high;
} LabEstimate;

/* Wilson's score interval. */
LabEstimate lab_estimate_share(uint32_t successes, uint32_t count);

/* Student's interval. Values that are not finite are left out, and one alone has no interval: its
 * `low` and `high` are itself. */
LabEstimate lab_estimate_mean(const double *values, uint32_t count);

/* The exact two-sided sign test: how often fair coins split at least this unevenly. On pairs of
 * wins and losses it is McNemar's test. */
double lab_sign_test(uint32_t higher, uint32_t lower);
