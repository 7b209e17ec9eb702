/* Behaviour tests: a scenario sets up a situation, plays it, and checks its expectations. */
#pragma once

#include <muster/match.h>

MUSTER_BEGIN_DECLS

typedef struct MusterScenarioResult {
    bool ok;
    uint32_t tick;  /* of the first failure, or else the last one played */
    GStrv failures; /* a sentence each: what was expected, and what happened instead */
} MusterScenarioResult;

/* Fails only if there is no such scenario, or it cannot be set up. */
MusterScenarioResult *muster_scenario_run(const MusterContent *content, const char *id,
                                          GError **error);
void muster_scenario_result_free(MusterScenarioResult *result);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MusterScenarioResult, muster_scenario_result_free)

MUSTER_END_DECLS
