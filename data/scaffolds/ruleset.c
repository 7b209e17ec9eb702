/* A ruleset, for the project's `ruleset` setting: {"use": "@ID@.hold_out", "seconds": 60}.
 * Its simulation half decides the match, and its client half shows the time that is left. */
#include <muster/plugin.h>
#include <stdio.h>

static const MusterSimulation *sim;
static const MusterClientApi *client_api;

typedef struct HoldOut {
    float seconds;
} HoldOut;

static const MusterSetting hold_out_settings[] = {
    {.name = "seconds",
     .type = MUSTER_SETTING_FLOAT,
     .label = "Hold out for",
     .unit = "s",
     .help = "The first team wins after this long",
     .initial = "60",
     .min = 1,
     .max = 3600,
     MUSTER_AT(HoldOut, seconds)},
    {0},
};

static float get_seconds_left(MusterContext *context, const HoldOut *rules)
{
    MusterMatchInfo match = sim->match(context);
    return rules->seconds - (float)match.tick / (float)match.tick_rate;
}

static void tick(MusterContext *context, const void *settings)
{
    if (get_seconds_left(context, settings) <= 0)
        sim->finish(context, MUSTER_OUTCOME_VICTORY, MUSTER_NONE);
}

static void present(MusterClient *client)
{
    char text[32];
    MusterHudElement label = {.kind = MUSTER_HUD_LABEL, .anchor = MUSTER_ANCHOR_TOP, .text = text};

    snprintf(text, sizeof text, "%d s", (int)get_seconds_left(client->context, client->settings));
    client_api->show(client, &label);
}

static const MusterSystemInfo hold_out_info = {
    .size = sizeof(MusterSystemInfo),
    .id = "@ID@.hold_out",
    .label = "Hold out",
    .help = "Win by lasting until the time is up",
    .settings = hold_out_settings,
    .settings_size = sizeof(HoldOut),
    .tick = tick,
};

static const MusterClientInfo client_info = {
    .size = sizeof(MusterClientInfo),
    .ruleset = "@ID@.hold_out",
    .present = present,
};

static bool load(const MusterHost *host)
{
    sim = host->simulation;
    client_api = host->client;
    return sim->add_ruleset(host, &hold_out_info) && client_api->add_client(host, &client_info);
}

MUSTER_PLUGIN("@ID@", "@ID@", load)
