#include "content/settings.h"
#include "brains/fsm/fsm.h"
#include "brains/fsm/reasons.h"

static const MusterSetting transition_fields[] = {
    {.name = "to",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_STATE,
     .flags = MUSTER_SETTING_REQUIRED,
     .label = N_("To"),
     .help = N_("The state to enter"),
     MUSTER_AT(Transition, to)},
    {.name = "when",
     .type = MUSTER_SETTING_FORMULA,
     .flags = MUSTER_SETTING_YES_OR_NO,
     .label = N_("When"),
     .help = N_("The reason to go. It can read state.time, state.done and state.failed."),
     .initial = "state.done",
     MUSTER_AT(Transition, when)},
    {0},
};

static const MusterSetting transition_setting = {
    .type = MUSTER_SETTING_STRUCT,
    .label = N_("Transition"),
    .fields = transition_fields,
    .size = sizeof(Transition),
};

static const MusterSetting state_fields[] = {
    {.name = "enter",
     STEPS_ROW,
     .label = N_("Enter"),
     .help = N_("Steps that run once, on entering"),
     MUSTER_AT(State, enter)},
    {.name = "transitions",
     .type = MUSTER_SETTING_LIST,
     .element = &transition_setting,
     .label = N_("Transitions"),
     .help = N_("Tried in order on every tick. The first that holds is taken."),
     MUSTER_AT(State, transitions)},
    {.name = "act",
     STEPS_ROW,
     .label = N_("Act"),
     .help = N_("Steps that repeat while in the state"),
     MUSTER_AT(State, act)},
    {.name = "exit",
     STEPS_ROW,
     .label = N_("Exit"),
     .help = N_("Steps that run once, on leaving"),
     MUSTER_AT(State, exit)},
    {.name = "steering",
     .type = MUSTER_SETTING_LIST,
     .element = REFERENCE_TO(MUSTER_REFERS_BEHAVIOUR),
     .label = N_("Steering"),
     .help = N_("Behaviours that this state switches on. One that any state lists is off in the "
                "other states."),
     MUSTER_AT(State, steering)},
    {.name = "brain",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_BRAIN,
     .label = N_("Runs brain"),
     .help = N_("A brain of any kind that decides and acts while in this state"),
     MUSTER_AT(State, brain)},
    {DIAGRAM_ROW},
    {.name = "label",
     .type = MUSTER_SETTING_STRING,
     .flags = MUSTER_SETTING_TRANSLATED | MUSTER_SETTING_ADVANCED,
     .label = N_("Label"),
     .help = N_("What players are told that it is doing, in place of its name"),
     MUSTER_AT(State, label)},
    {0},
};

static const MusterSetting state_setting = {
    .type = MUSTER_SETTING_STRUCT,
    .label = N_("State"),
    .fields = state_fields,
    .size = sizeof(State),
};

static const MusterSetting fsm_fields[] = {
    {.name = "initial",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_STATE,
     .label = N_("First state"),
     .flags = MUSTER_SETTING_FIRST_BY_NAME,
     .help = N_("The state to start in. Without it, the first by name."),
     MUSTER_AT(FsmBrain, initial)},
    {.name = "any",
     .type = MUSTER_SETTING_LIST,
     .element = &transition_setting,
     .label = N_("From any state"),
     .help = N_("Transitions that are tried first, and never re-enter the present state"),
     MUSTER_AT(FsmBrain, any)},
    {.name = "states",
     .type = MUSTER_SETTING_MAP,
     .element = &state_setting,
     .refers = MUSTER_REFERS_STATE,
     .flags = MUSTER_SETTING_DECLARES,
     .label = N_("States"),
     .help = N_("The agent is in exactly one of these"),
     MUSTER_AT(FsmBrain, states)},
    {DIAGRAM_PLACES_ROW},
    {0},
};

const BrainKind fsm_kind = {
    .info =
        {
            .id = "fsm",
            .label = N_("State machine"),
            .help = N_("Is in one state at a time, and leaves it by conditions"),
            MUSTER_SETTINGS(FsmBrain, fsm_fields),
            .runner_count = 1,
            .link = fsm_link,
            .decide = fsm_decide,
            .carry = fsm_carry,
            .stop = fsm_stop,
            .explain = fsm_explain,
            .inner = fsm_find_inner,
        },
};
