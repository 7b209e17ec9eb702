#include "content/profile.h"
#include "content/settings.h"

static const MusterSetting behaviour_fields[] = {
    {.name = "weight",
     .type = MUSTER_SETTING_FORMULA,
     .label = N_("Weight"),
     .help = N_("How much the behaviour counts against the others"),
     .initial = "1",
     .max = 5,
     MUSTER_AT(Behaviour, weight)},
    {.name = "when",
     .type = MUSTER_SETTING_FORMULA,
     .label = N_("Only when"),
     .help = N_("The behaviour is off unless this holds"),
     MUSTER_AT(Behaviour, when)},
    MUSTER_FILTER_SETTINGS(Behaviour, filter, "any"),
    {0},
};

static const MusterSetting behaviour_setting = {
    .type = MUSTER_SETTING_VARIANT,
    .label = N_("Behaviour"),
    .family = FAMILY_BEHAVIOUR,
    .fields = behaviour_fields,
    .size = sizeof(Behaviour),
};

static const MusterChoice modes[] = {
    [PROFILE_VELOCITY] = {"velocity", N_("Velocity, for hordes")},
    [PROFILE_FORCE] = {"force", N_("Force, for vehicles")},
    {0},
};

static const MusterSetting profile_fields[] = {
    {EXTEND_ROW(MUSTER_REFERS_STEERING)},
    {DESCRIPTION_ROW},
    {.name = "mode",
     .type = MUSTER_SETTING_ENUM,
     .choices = modes,
     .label = N_("The sum is a"),
     .help = N_("Whether the behaviours' sum is the velocity, or accelerates a mass"),
     MUSTER_AT(Profile, mode)},
    {SENSORS_ROW},
    {.name = "behaviours",
     .type = MUSTER_SETTING_MAP,
     .element = &behaviour_setting,
     .refers = MUSTER_REFERS_BEHAVIOUR,
     .flags = MUSTER_SETTING_DECLARES,
     .label = N_("Behaviours"),
     .help = N_("The urges that are weighted and summed"),
     MUSTER_AT(Profile, behaviours)},
    {0},
};

const MusterSetting profile_setting = {
    .name = "steering",
    .type = MUSTER_SETTING_STRUCT,
    .label = N_("Steering profile"),
    .help = N_("How a unit moves among others"),
    .fields = profile_fields,
    .size = sizeof(Profile),
};
