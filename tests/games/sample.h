/* What is asked of every game that is a folder of documents. Folders are relative to tests/. */
#pragma once

#include "support/game.h"

Game *sample_load(const char *folder);

/* Tests, for g_test_add_data_func with the folder. */
void sample_has_no_warning(const void *folder);
void sample_scenarios_pass(const void *folder);

/* Takes a mechanism away with "PATH=VALUE", and fails the test unless the scenario notices. */
void sample_assert_scenario_notices(const char *folder, const char *change, const char *scenario);

/* Plays so many ticks on each of twenty seeds. `change` is "PATH=VALUE", or NULL. */
void sample_assert_nobody_stalls(const char *folder, const char *change, uint32_t ticks);

/* Starts a match with bots, and plays at most so many ticks. */
MusterOutcome sample_play(Game *game, uint64_t seed, uint32_t most_ticks);
