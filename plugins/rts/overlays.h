/* What the map editor can lay over a map: buildable ground, the horde's flow, gatherers' yield. */
#pragma once

#include <muster/plugin.h>

bool overlays_register(const MusterHost *host);
