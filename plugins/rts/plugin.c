/* Rules for games in which the player builds a base, and waves of enemies attack it. */
#include "client.h"
#include "ruleset.h"
#include "seat.h"

static bool load(const MusterHost *host)
{
    sim = host->simulation;
    ui = host->client;
    return ruleset_register(host) && client_register(host);
}

MUSTER_PLUGIN(RTS_PLUGIN, MUSTER_TEXT("Strategy"), load)
