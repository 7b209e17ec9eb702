#pragma once

#include <muster/plugin/walls.h>

extern const MusterWallsTable host_walls;
