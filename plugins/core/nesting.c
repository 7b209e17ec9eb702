/* The step with which a brain of any kind runs another. */
#include "core.h"

typedef struct RunBrain {
    uint32_t brain;
} RunBrain;

static const MusterSetting run_brain_settings[] = {
    {.name = "brain",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_BRAIN,
     .flags = MUSTER_SETTING_REQUIRED,
     .label = MUSTER_TEXT("Brain"),
     .help = MUSTER_TEXT("It can be of any kind, and starts afresh each time"),
     MUSTER_AT(RunBrain, brain)},
    {0},
};

/* It always answers that it is running, as the host ends the step when the brain finishes. */
static void keep_running(const MusterRange *range, const void *settings, MusterStep *steps)
{
    for (uint32_t i = 0; i < range->count; i++)
        steps[i].status = MUSTER_STEP_RUNNING;
}

static const MusterExecutorInfo run_brain = {
    .size = sizeof(MusterExecutorInfo),
    .id = "core.run_brain",
    .label = MUSTER_TEXT("Run a brain"),
    .help = MUSTER_TEXT("Lets another brain decide and act, until it has done one job or failed"),
    MUSTER_SETTINGS(RunBrain, run_brain_settings),
    .flags = MUSTER_EXECUTOR_RUNS_BRAIN,
    .run = keep_running,
};

bool core_add_nesting(const MusterHost *host)
{
    return sim->add_executor(host, &run_brain);
}
