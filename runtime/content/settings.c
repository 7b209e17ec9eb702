#include "content/settings.h"
#include "content/brain.h"
#include "content/commands.h"
#include "content/field.h"

static const MusterSetting brain_fields[] = {
    {EXTEND_ROW(MUSTER_REFERS_BRAIN)},
    {DESCRIPTION_ROW(FOR_DESIGNERS)},
    {SENSORS_ROW},
    {.name = "always",
     STEPS_ROW,
     .label = N_("Always"),
     .help = N_("Steps that repeat whatever else the agent is doing"),
     MUSTER_AT(Brain, always)},
    {0},
};

const MusterSetting brain_setting = {
    .name = "brain",
    .type = MUSTER_SETTING_VARIANT,
    .label = N_("Brain"),
    .help = N_("How a unit decides what to do"),
    .family = FAMILY_BRAIN,
    .fields = brain_fields,
    .size = sizeof(Brain),
};

static const MusterDocumentKind documents[] = {
    {"project", &project_setting, MUSTER_REFERS_NOTHING},
    {"maps", &map_setting, MUSTER_REFERS_MAP},
    {"tilesets", &tileset_setting, MUSTER_REFERS_TILESET},
    {"archetypes", &archetype_setting, MUSTER_REFERS_ARCHETYPE},
    {"brains", &brain_setting, MUSTER_REFERS_BRAIN},
    {"steering", &profile_setting, MUSTER_REFERS_STEERING},
    {"scenarios", &scenario_setting, MUSTER_REFERS_SCENARIO},
};

void settings_fill_catalog(MusterCatalog *catalog)
{
    for (size_t i = 0; i < G_N_ELEMENTS(documents); i++)
        muster_catalog_add_document(catalog, &documents[i]);

    muster_catalog_set_family_key(catalog, FAMILY_BRAIN, "kind");
    commands_fill_catalog(catalog);
    fields_fill_catalog(catalog);
}
