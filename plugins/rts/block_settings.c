/* The descriptors of the blocks that the plugin adds to archetypes and maps. */
#include "settings.h"

static const MusterSetting offer_setting = {
.type = MUSTER_SETTING_REFERENCE, .refers = MUSTER_REFERS_ARCHETYPE, .label = MUSTER_TEXT("Archetype"), .size = sizeof(uint32_t),
};

static const MusterSetting gathering_fields[] = {
    {.name = "resource", .type = MUSTER_SETTING_REFERENCE, .refers = MUSTER_REFERS_RESOURCE, .label = MUSTER_TEXT("Resource"), .help = MUSTER_TEXT("What it takes from nodes"), MUSTER_AT(Gathering, resource)},
    {.name = "rate", .type = MUSTER_SETTING_FLOAT, .label = MUSTER_TEXT("Rate"), .unit = MUSTER_TEXT("a second"), .help = MUSTER_TEXT("What each node in reach yields"), .initial = "1", .max = 1000, MUSTER_AT(Gathering, rate)},
    {.name = "reach", .type = MUSTER_SETTING_FLOAT, .label = MUSTER_TEXT("Reach"), .unit = MUSTER_TEXT("tiles"), .help = MUSTER_TEXT("From its centre to the nodes that it draws on"), .initial = "5", .max = 64, MUSTER_AT(Gathering, reach)},
    {.name = "spacing", .type = MUSTER_SETTING_FLOAT, .label = MUSTER_TEXT("Spacing"), .unit = MUSTER_TEXT("tiles"), .help = MUSTER_TEXT("The least distance from its centre to that of another of its kind"), .initial = "7", .max = 256, MUSTER_AT(Gathering, spacing)},
    {0},
};

const MusterSetting role_fields[] = {
    {.name = "price", .type = MUSTER_SETTING_MAP, .refers = MUSTER_REFERS_RESOURCE, .element = &amount_setting, .label = MUSTER_TEXT("Price"), .help = MUSTER_TEXT("What it costs to build or train"), MUSTER_AT(Role, price)},
    {.name = "build_time", .type = MUSTER_SETTING_FLOAT, .label = MUSTER_TEXT("Build time"), .unit = MUSTER_TEXT("s"), .help = MUSTER_TEXT("How long it takes to rise, or to be trained"), .initial = "5", .max = 3600, MUSTER_AT(Role, build_time)},
    {.name = "key", .type = MUSTER_SETTING_STRING, .label = MUSTER_TEXT("Key"), .help = MUSTER_TEXT("The key that presses its button"), MUSTER_AT(Role, key)},
    {.name = "headquarters", .type = MUSTER_SETTING_BOOL, .label = MUSTER_TEXT("Headquarters"), .help = MUSTER_TEXT("The match is lost when the last one falls"), MUSTER_AT(Role, is_headquarters)},
    {.name = "dragged", .type = MUSTER_SETTING_BOOL, .label = MUSTER_TEXT("Placed by dragging"), .help = MUSTER_TEXT("A drag builds a line of it"), MUSTER_AT(Role, is_dragged)},
    {.name = "offers", .type = MUSTER_SETTING_LIST, .element = &offer_setting, .label = MUSTER_TEXT("Offers"), .help = MUSTER_TEXT("What its panel offers. Archetypes with a footprint are built, and the others trained."), MUSTER_AT(Role, offers)},
    {.name = "gathers", .type = MUSTER_SETTING_STRUCT, .fields = gathering_fields, .label = MUSTER_TEXT("Gathers"), .help = MUSTER_TEXT("Makes it collect a resource from the nodes around it"), MUSTER_AT(Role, gathers)},
    {0},
};

static const MusterChoice modes[] = {
[MODE_SURVIVAL] = {"survival", MUSTER_TEXT("Survival")},
[MODE_ENDLESS] = {"endless", MUSTER_TEXT("Endless")},
[MODE_STORY] = {"story", MUSTER_TEXT("Story")},
{0},
};

static const MusterSetting objective_fields[] = {
    {.name = "text", .type = MUSTER_SETTING_STRING, .flags = MUSTER_SETTING_TRANSLATED, .label = MUSTER_TEXT("Text"), .help = MUSTER_TEXT("What the player is to do"), MUSTER_AT(Objective, text)},
    {.name = "done", .type = MUSTER_SETTING_FORMULA, .label = MUSTER_TEXT("Done when"), .help = MUSTER_TEXT("Ticks it off. It is for a trigger to end the match."), MUSTER_AT(Objective, done)},
    {0},
};

static const MusterSetting objective_setting = {
.type = MUSTER_SETTING_STRUCT, .label = MUSTER_TEXT("Objective"), .fields = objective_fields, .size = sizeof(Objective),
};

static const MusterSetting garrison_fields[] = {
    {.name = "archetype", .type = MUSTER_SETTING_REFERENCE, .refers = MUSTER_REFERS_ARCHETYPE, .flags = MUSTER_SETTING_REQUIRED, .label = MUSTER_TEXT("Archetype"), .help = MUSTER_TEXT("What stands there"), MUSTER_AT(Garrison, archetype)},
    {.name = "along", .type = MUSTER_SETTING_REFERENCE, .refers = MUSTER_REFERS_PLACE, .flags = MUSTER_SETTING_REQUIRED, .label = MUSTER_TEXT("Along"), .help = MUSTER_TEXT("The route, or the region whose outline it follows"), MUSTER_AT(Garrison, along)},
    {.name = "count", .type = MUSTER_SETTING_INT, .label = MUSTER_TEXT("Count"), .help = MUSTER_TEXT("How many, evenly spaced"), .initial = "10", .min = 1, .max = 100000, MUSTER_AT(Garrison, count)},
    {0},
};

static const MusterSetting garrison_setting = {
.type = MUSTER_SETTING_STRUCT, .label = MUSTER_TEXT("Garrison"), .fields = garrison_fields, .size = sizeof(Garrison),
};

const MusterSetting mission_fields[] = {
    {.name = "mode", .type = MUSTER_SETTING_ENUM, .choices = modes, .label = MUSTER_TEXT("Mode"), .help = MUSTER_TEXT("Survival is won by outlasting the last wave. In the others the last wave repeats, and in a story triggers decide."), MUSTER_AT(Mission, mode)},
    {.name = "fog", .type = MUSTER_SETTING_BOOL, .label = MUSTER_TEXT("Fog of war"), .help = MUSTER_TEXT("Hides what the player has never seen, and dims what is not seen now"), .initial = "true", MUSTER_AT(Mission, has_fog)},
    {.name = "resources", .type = MUSTER_SETTING_MAP, .refers = MUSTER_REFERS_RESOURCE, .element = &amount_setting, .label = MUSTER_TEXT("Starting resources"), .help = MUSTER_TEXT("In place of the team's own"), MUSTER_AT(Mission, resources)},
    {.name = "objectives", .type = MUSTER_SETTING_LIST, .element = &objective_setting, .label = MUSTER_TEXT("Objectives"), .help = MUSTER_TEXT("Listed on the screen"), MUSTER_AT(Mission, objectives)},
    {.name = "waves", .type = MUSTER_SETTING_LIST, .element = &wave_setting, .label = MUSTER_TEXT("Waves"), .help = MUSTER_TEXT("In place of the ruleset's"), MUSTER_AT(Mission, waves)},
    {.name = "garrisons", .type = MUSTER_SETTING_LIST, .element = &garrison_setting, .flags = MUSTER_SETTING_ADVANCED, .label = MUSTER_TEXT("Garrisons"), .help = MUSTER_TEXT("Long lines of defenders that are there from the start"), MUSTER_AT(Mission, garrisons)},
    {0},
};
