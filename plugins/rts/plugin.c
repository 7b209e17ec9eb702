/* Rules for games in which the player builds a base, and waves of enemies attack it. */
#include "checks.h"
#include "client.h"
#include "commands.h"
#include "overlays.h"
#include "ruleset.h"
#include "seat.h"
#include "survey.h"

static bool load(const MusterHost *host)
{
    sim = host->simulation;
    ui = host->client;
    authoring = host->authoring;
    maps_api = host->get_table(MUSTER_MAPS_TABLE);

    return ruleset_register(host) && commands_register(host) && client_register(host) &&
           checks_register(host) && overlays_register(host);
}

MUSTER_PLUGIN(RTS_PLUGIN, MUSTER_TEXT("Strategy"), load)
