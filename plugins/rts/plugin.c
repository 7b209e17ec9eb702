/* Rules for games in which the player builds a base, and waves of enemies attack it. */
#include "game.h"
#include "ruleset.h"

static bool load(const MusterHost *host)
{
    sim = host->simulation;
    return ruleset_register(host);
}

MUSTER_PLUGIN(RTS_PLUGIN, MUSTER_TEXT("Strategy"), load)
