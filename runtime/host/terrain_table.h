/* The table through which plugins read and change the map. */
#pragma once

#include <muster/plugin/terrain.h>

extern const MusterTerrainTable host_terrain;
