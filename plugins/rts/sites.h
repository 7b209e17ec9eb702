/* Where a structure may stand: the grid that it snaps to, and the build rules. */
#pragma once

#include "game.h"
#include "verdict.h"

/* A longer drag is cut short. */
#define LINE_MAX_SITES 128

/* The centre nearest to `point` at which the archetype's footprint lies on whole cells. */
MusterVec2 site_snap(const Game *game, uint32_t archetype, MusterVec2 point);

/* The sites of a drag. Neighbours share an edge, so nothing slips between them. */
uint32_t site_line(const Game *game, uint32_t archetype, MusterVec2 from, MusterVec2 to,
                   MusterVec2 sites[LINE_MAX_SITES]);

/* The rules about what is there already. */
Verdict site_judge_ground(const Game *game, uint32_t archetype, MusterVec2 site);

/* All the rules about a snapped site, which leaves out only the price. */
Verdict site_judge(const Game *game, uint32_t archetype, MusterVec2 site);
