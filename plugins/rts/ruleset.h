/* The simulation half: the ruleset, its blocks and its functions for formulas. */
#pragma once

#include <muster/plugin.h>

bool ruleset_register(const MusterHost *host);
