/* The step that changes a field. */
#include "core.h"

typedef struct Deposit {
    uint32_t field;
    const MusterFormula *amount;
    const MusterFormula *radius;
    uint32_t mode;
} Deposit;

/* The modes of a MusterDepositMode come first. */
enum {
    ADD_PER_SECOND = MUSTER_DEPOSIT_RAISE + 1
};

static const MusterChoice modes[] = {
    [MUSTER_DEPOSIT_ADD] = {"add", MUSTER_TEXT("Add it")},
    [MUSTER_DEPOSIT_SET] = {"set", MUSTER_TEXT("Set to it")},
    [MUSTER_DEPOSIT_RAISE] = {"raise", MUSTER_TEXT("Raise to it")},
    [ADD_PER_SECOND] = {"per_second", MUSTER_TEXT("Add it per second")},
    {0},
};

static const MusterSetting deposit_settings[] = {
    {.name = "field",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_FIELD,
     .flags = MUSTER_SETTING_REQUIRED,
     .label = MUSTER_TEXT("Field"),
     .help = MUSTER_TEXT("The field that it changes"),
     MUSTER_AT(Deposit, field)},
    {.name = "amount",
     .type = MUSTER_SETTING_FORMULA,
     .label = MUSTER_TEXT("Amount"),
     .help = MUSTER_TEXT("For each cell"),
     .initial = "1",
     .max = 10,
     MUSTER_AT(Deposit, amount)},
    {.name = "mode",
     .type = MUSTER_SETTING_ENUM,
     .choices = modes,
     .label = MUSTER_TEXT("How"),
     .help =
         MUSTER_TEXT("Per second, it adds one tick's share, for a step that runs on every tick"),
     MUSTER_AT(Deposit, mode)},
    {.name = "radius",
     .type = MUSTER_SETTING_FORMULA,
     .label = MUSTER_TEXT("Radius"),
     .unit = MUSTER_TEXT("tiles"),
     .help = MUSTER_TEXT("How far it reaches beyond the cells that the target covers"),
     .initial = "0",
     .max = 20,
     MUSTER_AT(Deposit, radius)},
    {0},
};

static void run_deposit(const MusterRange *range, const void *settings, MusterStep *steps)
{
    const Deposit *deposit = settings;
    bool is_rate = deposit->mode == ADD_PER_SECOND;
    float share = is_rate ? 1 / (float)sim->match(range->context).tick_rate : 1;
    float amounts[MUSTER_RANGE_MAX];
    float radii[MUSTER_RANGE_MAX];

    sim->evaluate(range, deposit->amount, amounts);
    sim->evaluate(range, deposit->radius, radii);
    for (uint32_t i = 0; i < range->count; i++) {
        MusterTarget at =
            range->is_aimed ? range->targets[i] : muster_target_entity(range->entities[i]);

        fields->deposit(range->context, deposit->field, at, radii[i], amounts[i] * share,
                        is_rate ? MUSTER_DEPOSIT_ADD : (MusterDepositMode)deposit->mode);
    }
}

static const MusterExecutorInfo deposit_info = {
    .size = sizeof(MusterExecutorInfo),
    .id = "core.deposit",
    .label = MUSTER_TEXT("Deposit"),
    .help = MUSTER_TEXT("Changes a field where the entity stands, or at the step's own target"),
    MUSTER_SETTINGS(Deposit, deposit_settings),
    .flags = MUSTER_EXECUTOR_NEEDS_ENTITY | MUSTER_EXECUTOR_CHANGES_FIELD,
    .run = run_deposit,
};

bool core_add_deposit(const MusterHost *host)
{
    return sim->add_executor(host, &deposit_info);
}
