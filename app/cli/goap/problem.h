/* A stand-alone planning problem, read from a goap-problem file. */
#pragma once

#include <muster/planner.h>
#include <muster/value.h>

typedef struct Problem {
    MusterPlanDomain *domain; /* with one goal */
    int32_t *state;
    float *costs;
    bool counts;
    MusterPlanTravel travel; /* it has no sites unless the file has travel */
    GPtrArray *memory;       /* of those */
    MusterValue *document;
} Problem;

/* An error names the file and the place in it. */
Problem *problem_load(const char *file, GError **error);
void problem_free(Problem *problem);

const char *problem_get_action_name(const Problem *problem, uint32_t action);

/* The cost as it was written, which a float may not hold exactly. A negative one counts as 0. */
double problem_get_action_cost(const Problem *problem, uint32_t action);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Problem, problem_free)
