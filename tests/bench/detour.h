/* DetourCrowd as a yardstick: agents on one open square, with separation and nothing else. */
#pragma once

#include <muster/types.h>

MUSTER_BEGIN_DECLS

typedef struct Detour Detour;

/* Each agent asks for its own velocity throughout. */
Detour *detour_new(const MusterVec2 *positions, const MusterVec2 *velocities, uint32_t count,
                   uint16_t side, float neighbour_radius);
void detour_free(Detour *detour);
void detour_step(Detour *detour, float seconds);

MUSTER_END_DECLS
