/* The host's side of plugin/maps.h. */
#pragma once

#include <muster/plugin/maps.h>

extern const MusterMapsTable host_maps;
extern const MusterImportTable host_importing;
