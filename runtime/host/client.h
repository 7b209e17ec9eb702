/* Runs a ruleset's client half, and serves its function table. */
#pragma once

#include <muster/plugin.h>

extern const MusterClientApi host_client;
