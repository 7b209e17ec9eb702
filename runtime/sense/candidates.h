/* Evaluates a query's formulas for many candidates of one asker at once. */
#pragma once

#include "world/world.h"

/* A reader for rows that are all one entity, each with another target. What does not depend on the
 * target it reads once, and it gives each target random numbers of its own. */
typedef struct CandidateReader {
    FormulaReader reader;
    uint32_t draw; /* its random numbers change with this, and not with the tick */
} CandidateReader;

CandidateReader candidate_reader(uint32_t draw);

/* In [0, 1). */
float candidate_luck(const Rows *self, MusterTarget candidate, uint32_t draw, uint32_t site);

/* `self` is one entity, and there are at most MUSTER_RANGE_MAX candidates. */
void candidates_evaluate(const Rows *self, const MusterFormula *formula, uint32_t draw,
                         const MusterTarget *candidates, uint32_t count, float *numbers);
