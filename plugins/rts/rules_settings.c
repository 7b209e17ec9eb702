/* The descriptors of the ruleset. */
#include "settings.h"

const MusterSetting amount_setting = {
.type = MUSTER_SETTING_FLOAT, .label = MUSTER_TEXT("Amount"), .max = 1e6, .size = sizeof(float),
};

static const MusterSetting var_setting = {
.type = MUSTER_SETTING_REFERENCE, .refers = MUSTER_REFERS_VAR, .label = MUSTER_TEXT("Var"), .size = sizeof(uint32_t),
};

static const MusterSetting tag_setting = {
.type = MUSTER_SETTING_REFERENCE, .refers = MUSTER_REFERS_TAG, .label = MUSTER_TEXT("Tag"), .size = sizeof(uint32_t),
};

static const MusterSetting group_fields[] = {
    {.name = "archetype", .type = MUSTER_SETTING_REFERENCE, .refers = MUSTER_REFERS_ARCHETYPE, .flags = MUSTER_SETTING_REQUIRED, .label = MUSTER_TEXT("Archetype"), .help = MUSTER_TEXT("What comes"), MUSTER_AT(WaveGroup, archetype)},
    {.name = "count", .type = MUSTER_SETTING_FORMULA, .label = MUSTER_TEXT("Count"), .help = MUSTER_TEXT("How many come. It can grow with wave()."), .initial = "10", .max = 500, MUSTER_AT(WaveGroup, count)},
    {0},
};

static const MusterSetting group_setting = {
.type = MUSTER_SETTING_STRUCT, .label = MUSTER_TEXT("Group"), .fields = group_fields, .size = sizeof(WaveGroup),
};

static const MusterSetting wave_fields[] = {
    {.name = "planning", .type = MUSTER_SETTING_FLOAT, .label = MUSTER_TEXT("Planning time"), .unit = MUSTER_TEXT("s"), .help = MUSTER_TEXT("How long the clock runs before this wave"), .initial = "60", .max = 3600, MUSTER_AT(Wave, planning)},
    {.name = "fronts", .type = MUSTER_SETTING_INT, .label = MUSTER_TEXT("Fronts"), .help = MUSTER_TEXT("How many of the spawn regions it comes from, chosen by chance. At 0, all of them."), .max = 64, MUSTER_AT(Wave, fronts)},
    {.name = "groups", .type = MUSTER_SETTING_LIST, .element = &group_setting, .label = MUSTER_TEXT("Groups"), .help = MUSTER_TEXT("The attackers"), MUSTER_AT(Wave, groups)},
    {.name = "reward", .type = MUSTER_SETTING_MAP, .refers = MUSTER_REFERS_RESOURCE, .element = &amount_setting, .label = MUSTER_TEXT("Reward"), .help = MUSTER_TEXT("What the defenders get for outlasting it"), MUSTER_AT(Wave, reward)},
    {0},
};

const MusterSetting wave_setting = {
.type = MUSTER_SETTING_STRUCT, .label = MUSTER_TEXT("Wave"), .fields = wave_fields, .size = sizeof(Wave),
};

static const MusterSetting aim_fields[] = {
    MUSTER_FILTER_SETTINGS(Order, aim, "ally"),
    {0},
};

static const MusterSetting order_fields[] = {
    {.name = "name", .type = MUSTER_SETTING_STRING, .flags = MUSTER_SETTING_REQUIRED, .label = MUSTER_TEXT("Name"), .help = MUSTER_TEXT("What commands and scenarios call it"), MUSTER_AT(Order, name)},
    {.name = "label", .type = MUSTER_SETTING_STRING, .flags = MUSTER_SETTING_TRANSLATED, .label = MUSTER_TEXT("Label"), .help = MUSTER_TEXT("The text on its button"), MUSTER_AT(Order, label)},
    {.name = "description", .type = MUSTER_SETTING_STRING, .flags = MUSTER_SETTING_TRANSLATED, .label = MUSTER_TEXT("Description"), .help = MUSTER_TEXT("Tells the player what to right-click"), MUSTER_AT(Order, description)},
    {.name = "icon", .type = MUSTER_SETTING_REFERENCE, .refers = MUSTER_REFERS_IMAGE, .label = MUSTER_TEXT("Icon"), .help = MUSTER_TEXT("The picture on its button"), MUSTER_AT(Order, icon)},
    {.name = "key", .type = MUSTER_SETTING_STRING, .label = MUSTER_TEXT("Key"), .help = MUSTER_TEXT("The key that presses its button"), MUSTER_AT(Order, key)},
    {.name = "takers", .type = MUSTER_SETTING_LIST, .element = &tag_setting, .label = MUSTER_TEXT("Taken by"), .help = MUSTER_TEXT("Only units with one of these tags take it. With none, all do."), MUSTER_AT(Order, takers)},
    {.name = "aim", .type = MUSTER_SETTING_STRUCT, .fields = aim_fields, .label = MUSTER_TEXT("Aimed at"), .help = MUSTER_TEXT("The entities that it can be aimed at. Without tags, it is aimed at the ground."), .size = sizeof(Order)},
    {.name = "sets", .type = MUSTER_SETTING_LIST, .element = &var_setting, .label = MUSTER_TEXT("Sets"), .help = MUSTER_TEXT("The unit's vars that come to hold what it is aimed at, for the brain to act on"), MUSTER_AT(Order, sets)},
    {.name = "origin", .type = MUSTER_SETTING_REFERENCE, .refers = MUSTER_REFERS_VAR, .label = MUSTER_TEXT("Remembers the start in"), .help = MUSTER_TEXT("The var that comes to hold the place where the unit stood"), MUSTER_AT(Order, origin)},
    {0},
};

static const MusterSetting order_setting = {
.type = MUSTER_SETTING_STRUCT, .label = MUSTER_TEXT("Order"), .fields = order_fields, .size = sizeof(Order),
};

static const MusterSetting gauge_fields[] = {
    {.name = "stat", .type = MUSTER_SETTING_REFERENCE, .refers = MUSTER_REFERS_STAT, .flags = MUSTER_SETTING_REQUIRED, .label = MUSTER_TEXT("Stat"), .help = MUSTER_TEXT("The stat that the bar shows"), MUSTER_AT(Gauge, stat)},
    {.name = "icon", .type = MUSTER_SETTING_REFERENCE, .refers = MUSTER_REFERS_IMAGE, .label = MUSTER_TEXT("Icon"), .help = MUSTER_TEXT("Stands before the bar"), MUSTER_AT(Gauge, icon)},
    {.name = "label", .type = MUSTER_SETTING_STRING, .flags = MUSTER_SETTING_TRANSLATED, .label = MUSTER_TEXT("Label"), .help = MUSTER_TEXT("The tooltip of the bar"), MUSTER_AT(Gauge, label)},
    {.name = "colour", .type = MUSTER_SETTING_COLOUR, .label = MUSTER_TEXT("Colour"), .help = MUSTER_TEXT("Of the bar"), .initial = "#57e389", MUSTER_AT(Gauge, colour)},
    {0},
};

static const MusterSetting gauge_setting = {
.type = MUSTER_SETTING_STRUCT, .label = MUSTER_TEXT("Gauge"), .fields = gauge_fields, .size = sizeof(Gauge),
};

static const MusterSetting wish_fields[] = {
    {.name = "archetype", .type = MUSTER_SETTING_REFERENCE, .refers = MUSTER_REFERS_ARCHETYPE, .flags = MUSTER_SETTING_REQUIRED, .label = MUSTER_TEXT("Archetype"), .help = MUSTER_TEXT("What to build or train"), MUSTER_AT(Wish, archetype)},
    {.name = "count", .type = MUSTER_SETTING_FORMULA, .label = MUSTER_TEXT("Count"), .help = MUSTER_TEXT("How many of it the bot wants in all"), .initial = "1", .max = 50, MUSTER_AT(Wish, count)},
    {.name = "distance", .type = MUSTER_SETTING_FLOAT, .label = MUSTER_TEXT("Distance"), .unit = MUSTER_TEXT("tiles"), .help = MUSTER_TEXT("How far from the headquarters, towards the coming wave, it is built or posted"), .initial = "8", .max = 100, MUSTER_AT(Wish, distance)},
    {0},
};

static const MusterSetting wish_setting = {
.type = MUSTER_SETTING_STRUCT, .label = MUSTER_TEXT("Wish"), .fields = wish_fields, .size = sizeof(Wish),
};

static const MusterSetting look_fields[] = {
    {.name = "scaffold", .type = MUSTER_SETTING_REFERENCE, .refers = MUSTER_REFERS_IMAGE, .label = MUSTER_TEXT("Scaffold"), .help = MUSTER_TEXT("Covers a structure while it rises"), MUSTER_AT(Look, scaffold)},
    {.name = "squad_icon", .type = MUSTER_SETTING_REFERENCE, .refers = MUSTER_REFERS_IMAGE, .label = MUSTER_TEXT("Squad icon"), .help = MUSTER_TEXT("The picture on the buttons of squads"), MUSTER_AT(Look, squad_icon)},
    {.name = "founded", .type = MUSTER_SETTING_REFERENCE, .refers = MUSTER_REFERS_VISUAL, .label = MUSTER_TEXT("Founded"), .help = MUSTER_TEXT("Shows where a structure is placed"), MUSTER_AT(Look, founded)},
    {.name = "finished", .type = MUSTER_SETTING_REFERENCE, .refers = MUSTER_REFERS_VISUAL, .label = MUSTER_TEXT("Finished"), .help = MUSTER_TEXT("Shows where a structure or unit becomes ready"), MUSTER_AT(Look, finished)},
    {.name = "order_sound", .type = MUSTER_SETTING_REFERENCE, .refers = MUSTER_REFERS_SOUND, .label = MUSTER_TEXT("Order sound"), .help = MUSTER_TEXT("Confirms an order"), MUSTER_AT(Look, order_sound)},
    {.name = "refusal_sound", .type = MUSTER_SETTING_REFERENCE, .refers = MUSTER_REFERS_SOUND, .label = MUSTER_TEXT("Refusal sound"), .help = MUSTER_TEXT("Plays when a command is refused"), MUSTER_AT(Look, refusal_sound)},
    {.name = "wave_sound", .type = MUSTER_SETTING_REFERENCE, .refers = MUSTER_REFERS_SOUND, .label = MUSTER_TEXT("Wave sound"), .help = MUSTER_TEXT("Announces a wave"), MUSTER_AT(Look, wave_sound)},
    {.name = "cleared_sound", .type = MUSTER_SETTING_REFERENCE, .refers = MUSTER_REFERS_SOUND, .label = MUSTER_TEXT("Cleared sound"), .help = MUSTER_TEXT("Plays when a wave has been outlasted"), MUSTER_AT(Look, cleared_sound)},
    {.name = "defence_music", .type = MUSTER_SETTING_REFERENCE, .refers = MUSTER_REFERS_SOUND, .label = MUSTER_TEXT("Defence music"), .help = MUSTER_TEXT("Plays during a wave, in place of the map's music"), MUSTER_AT(Look, defence_music)},
    {.name = "gauges", .type = MUSTER_SETTING_LIST, .element = &gauge_setting, .label = MUSTER_TEXT("Gauges"), .help = MUSTER_TEXT("The bars of a selected entity"), MUSTER_AT(Look, gauges)},
    {0},
};

const MusterSetting rules_fields[] = {
    {.name = "horde", .type = MUSTER_SETTING_REFERENCE, .refers = MUSTER_REFERS_TEAM, .flags = MUSTER_SETTING_REQUIRED, .label = MUSTER_TEXT("Horde"), .help = MUSTER_TEXT("The team that waves are on"), MUSTER_AT(Rules, horde)},
    {.name = "spawn", .type = MUSTER_SETTING_REFERENCE, .refers = MUSTER_REFERS_PLACE, .label = MUSTER_TEXT("Spawn regions"), .help = MUSTER_TEXT("The name of the regions that waves come from. Each region is one front."), MUSTER_AT(Rules, spawn)},
    {.name = "waves", .type = MUSTER_SETTING_LIST, .element = &wave_setting, .label = MUSTER_TEXT("Waves"), .help = MUSTER_TEXT("The waves of every map that has none of its own"), MUSTER_AT(Rules, waves)},
    {.name = "patience", .type = MUSTER_SETTING_FLOAT, .flags = MUSTER_SETTING_ADVANCED, .label = MUSTER_TEXT("Patience"), .unit = MUSTER_TEXT("s"), .help = MUSTER_TEXT("When nobody has been hurt for this long, the rest of a wave withdraws"), .initial = "120", .min = 1, .max = 3600, MUSTER_AT(Rules, patience)},
    {.name = "build_reach", .type = MUSTER_SETTING_FLOAT, .label = MUSTER_TEXT("Building reach"), .unit = MUSTER_TEXT("tiles"), .help = MUSTER_TEXT("A new structure must be this near to one of the player's others"), .initial = "14", .min = 1, .max = 4096, MUSTER_AT(Rules, build_reach)},
    {.name = "refund", .type = MUSTER_SETTING_FLOAT, .label = MUSTER_TEXT("Refund"), .help = MUSTER_TEXT("The share of its price that demolishing an undamaged structure gives back"), .initial = "0.5", .max = 1, MUSTER_AT(Rules, refund)},
    {.name = "start_radius", .type = MUSTER_SETTING_FLOAT, .label = MUSTER_TEXT("Start radius"), .unit = MUSTER_TEXT("tiles"), .help = MUSTER_TEXT("The ground this near to the headquarters is known from the start, and must hold a node of each resource"), .initial = "30", .max = 4096, MUSTER_AT(Rules, start_radius)},
    {.name = "sight", .type = MUSTER_SETTING_REFERENCE, .refers = MUSTER_REFERS_STAT, .label = MUSTER_TEXT("Sight stat"), .help = MUSTER_TEXT("The stat that says how far an entity clears the fog"), MUSTER_AT(Rules, sight)},
    {.name = "squad", .type = MUSTER_SETTING_REFERENCE, .refers = MUSTER_REFERS_STAT, .label = MUSTER_TEXT("Squad stat"), .help = MUSTER_TEXT("The stat that holds the number of a unit's squad, or 0"), MUSTER_AT(Rules, squad)},
    {.name = "orders", .type = MUSTER_SETTING_LIST, .element = &order_setting, .label = MUSTER_TEXT("Orders"), .help = MUSTER_TEXT("What units can be told to do. The first is the default."), MUSTER_AT(Rules, orders)},
    {.name = "order_vars", .type = MUSTER_SETTING_LIST, .element = &var_setting, .label = MUSTER_TEXT("Order vars"), .help = MUSTER_TEXT("The vars that each new order empties first"), MUSTER_AT(Rules, order_vars)},
    {.name = "bot", .type = MUSTER_SETTING_LIST, .element = &wish_setting, .label = MUSTER_TEXT("Bot"), .help = MUSTER_TEXT("What the bot buys, most wanted first"), MUSTER_AT(Rules, bot)},
    {.name = "look", .type = MUSTER_SETTING_STRUCT, .fields = look_fields, .label = MUSTER_TEXT("Look and sound"), .help = MUSTER_TEXT("How the rules show themselves"), MUSTER_AT(Rules, look)},
    {0},
};
