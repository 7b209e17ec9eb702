#include "content/settings.h"
#include "content/step.h"

static const MusterSetting step_fields[] = {
    {.name = "when",
     .type = MUSTER_SETTING_FORMULA,
     .flags = MUSTER_SETTING_YES_OR_NO,
     .label = N_("Only when"),
     .help = N_("The step is skipped unless this holds"),
     MUSTER_AT(Step, when)},
    {.name = "target",
     .type = MUSTER_SETTING_TARGET,
     .label = N_("Target"),
     .help = N_("What the step acts on, in place of the action's or the trigger's target"),
     MUSTER_AT(Step, target)},
    {0},
};

const MusterSetting step_setting = {
    .type = MUSTER_SETTING_VARIANT,
    .label = N_("Step"),
    .family = FAMILY_EXECUTOR,
    .fields = step_fields,
    .size = sizeof(Step),
};

static const MusterChoice trigger_events[] = {
    [TRIGGER_FORMULA] = {"formula", N_("The condition becomes true")},
    [TRIGGER_START] = {"start", N_("The match starts")},
    [TRIGGER_SPAWN] = {"spawn", N_("Spawning")},
    [TRIGGER_DEATH] = {"death", N_("Death")},
    [TRIGGER_DAMAGE] = {"damage", N_("Taking damage")},
    [TRIGGER_TOUCH] = {"touch", N_("Touching")},
    [TRIGGER_ENTER] = {"enter", N_("Entering a region")},
    [TRIGGER_LEAVE] = {"leave", N_("Leaving a region")},
    [TRIGGER_MESSAGE] = {"message", N_("A message")},
    [TRIGGER_TIMER] = {"timer", N_("A timer")},
    {0},
};

static const MusterSetting trigger_fields[] = {
    {.name = "on",
     .type = MUSTER_SETTING_ENUM,
     .choices = trigger_events,
     .label = N_("On"),
     .help = N_("In an archetype, it is about that entity, and the target is the other party. In "
                "the project or a map, it is about any entity, which is the target."),
     MUSTER_AT(Trigger, on)},
    {.name = "when",
     .type = MUSTER_SETTING_FORMULA,
     .flags = MUSTER_SETTING_YES_OR_NO,
     .label = N_("Condition"),
     .help = N_("What must become true, or what must hold when the event occurs"),
     MUSTER_AT(Trigger, when)},
    MUSTER_FILTER_SETTINGS(Trigger, filter, "any"),
    {.name = "region",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_PLACE,
     .label = N_("Region"),
     .help = N_("The region that is entered or left"),
     MUSTER_AT(Trigger, region)},
    {.name = "message",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_MESSAGE,
     .label = N_("Message"),
     .help = N_("The message that is heard"),
     MUSTER_AT(Trigger, message)},
    {.name = "every",
     .type = MUSTER_SETTING_FLOAT,
     .label = N_("Timer"),
     .unit = N_("s"),
     .help = N_("The time from the start, or from spawning, and then between firings"),
     .initial = "1",
     .max = 86400,
     MUSTER_AT(Trigger, every)},
    {.name = "once",
     .type = MUSTER_SETTING_BOOL,
     .label = N_("Only once"),
     .help = N_("It fires the first time and never again"),
     MUSTER_AT(Trigger, once)},
    {.name = "do",
     STEPS_ROW,
     .label = N_("Do"),
     .help = N_("The steps to run, in order"),
     MUSTER_AT(Trigger, steps)},
    {0},
};

const MusterSetting trigger_setting = {
    .type = MUSTER_SETTING_STRUCT,
    .label = N_("Trigger"),
    .fields = trigger_fields,
    .size = sizeof(Trigger),
};

const MusterSetting stat_value_setting = {
    .type = MUSTER_SETTING_FLOAT,
    .label = N_("Value"),
    .help = N_("The stat's value at the start"),
    .size = sizeof(float),
};
