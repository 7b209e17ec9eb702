/* The function table through which plugins reach the simulation. */
#pragma once

#include <muster/plugin.h>

extern const MusterSimulation host_simulation;
