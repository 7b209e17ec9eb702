/* The descriptors of the runtime's documents, and the pieces that several of them share. */
#pragma once

#include "registry/families.h"

#include <glib/gi18n-lib.h>
#include <muster/tools/catalog.h>

extern const MusterSetting project_setting;
extern const MusterSetting map_setting;
extern const MusterSetting tileset_setting;
extern const MusterSetting archetype_setting;
extern const MusterSetting brain_setting;
extern const MusterSetting profile_setting;
extern const MusterSetting scenario_setting;

/* Elements of lists and maps. */
extern const MusterSetting step_setting;
extern const MusterSetting routine_setting;
extern const MusterSetting sensor_setting;
extern const MusterSetting trigger_setting;
extern const MusterSetting placement_setting;
extern const MusterSetting shape_setting;
extern const MusterSetting visual_setting;
extern const MusterSetting hud_item_setting;
extern const MusterSetting input_setting;
extern const MusterSetting stat_value_setting;

extern const MusterSetting sprite_fields[];
extern const MusterSetting camera_fields[];
extern const MusterSetting menu_fields[];

/* The element of a list of names. */
#define REFERENCE_TO(kind)                                                                         \
    &(const MusterSetting)                                                                         \
    {                                                                                              \
        .type = MUSTER_SETTING_REFERENCE, .refers = (kind), .size = sizeof(uint32_t)               \
    }

/* The members of rows that stand in several documents. */
#define STEPS_ROW .type = MUSTER_SETTING_LIST, .element = &step_setting

#define SENSORS_ROW                                                                                \
    .name = "sensors", .type = MUSTER_SETTING_MAP, .label = N_("Sensors"),                         \
    .help = N_("Named queries of the surroundings, for formulas and targets"),                     \
    .element = &sensor_setting, .refers = MUSTER_REFERS_SENSOR,                                    \
    .flags = MUSTER_SETTING_DECLARES | MUSTER_SETTING_LINKED

#define TRIGGERS_ROW                                                                               \
    .name = "triggers", .type = MUSTER_SETTING_MAP, .label = N_("Triggers"),                       \
    .help = N_("Steps that run when a formula becomes true or something happens"),                 \
    .element = &trigger_setting

#define EXTEND_ROW(kind)                                                                           \
    .name = "extend", .type = MUSTER_SETTING_REFERENCE, .refers = (kind), .label = N_("Based on"), \
    .help = N_("Inherits every setting of this one that is not given here")

/* `reader` is FOR_PLAYERS, whose texts are translated, or FOR_DESIGNERS. */
#define FOR_PLAYERS MUSTER_SETTING_TRANSLATED
#define FOR_DESIGNERS 0
#define DESCRIPTION_ROW(reader)                                                                    \
    .name = "description", .type = MUSTER_SETTING_STRING, .label = N_("Description"),              \
    .help = N_("What it is, in a sentence or two"), .flags = MUSTER_SETTING_MULTILINE | (reader)

#define LABEL_ROW                                                                                  \
    .name = "label", .type = MUSTER_SETTING_STRING, .label = N_("Label"),                          \
    .help = N_("The name that players see"), .flags = MUSTER_SETTING_TRANSLATED

#define EXTRAS_ROW                                                                                 \
    .name = "extras", .type = MUSTER_SETTING_BAG, .label = N_("Kept from the import"),             \
    .help = N_("What another editor's file said and Muster does not use, kept for exporting"),     \
    .flags = MUSTER_SETTING_HIDDEN

#define DIAGRAM_ROW                                                                                \
    .name = "diagram", .type = MUSTER_SETTING_POINT, .label = N_("Place in the diagram"),          \
    .help = N_("Where the editor draws it"), .flags = MUSTER_SETTING_HIDDEN

/* For the nodes of a brain's diagram that have no entry of their own. */
#define DIAGRAM_PLACES_ROW                                                                         \
    .name = "diagram", .type = MUSTER_SETTING_MAP,                                                 \
    .element = &(const MusterSetting){.type = MUSTER_SETTING_POINT},                               \
    .label = N_("Places in the diagram"),                                                          \
    .help = N_("Where the editor draws the nodes that have no settings of their own"),             \
    .flags = MUSTER_SETTING_HIDDEN

#define PROPERTIES_ROW                                                                             \
    .name = "properties", .type = MUSTER_SETTING_BAG, .label = N_("Properties"),                   \
    .help = N_("Your own data, which Muster keeps and does not read"),                             \
    .flags = MUSTER_SETTING_ADVANCED

/* Adds the documents and the commands. */
void settings_fill_catalog(MusterCatalog *catalog);
