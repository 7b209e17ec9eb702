#include "fields/area.h"
#include "fields/fields.h"
#include "fields/sheet.h"
#include "world/changes.h"

typedef struct Deposit {
    uint32_t field;
    MusterTarget target;
    float radius;
    float amount;
    MusterDepositMode mode;
} Deposit;

static float combine(const Deposit *deposit, float value)
{
    if (deposit->mode == MUSTER_DEPOSIT_SET)
        return deposit->amount;
    return deposit->mode == MUSTER_DEPOSIT_RAISE ? muster_max(value, deposit->amount)
                                                 : value + deposit->amount;
}

static void apply_deposit(MusterContext *context, const void *payload)
{
    const Deposit *deposit = payload;
    const World *world = context->world;
    FieldSheet *sheet = field_sheet(world, deposit->field);
    bool has_changed = false;
    Area area;

    if (!area_open(world, deposit->target, deposit->radius, sheet->walls, &area))
        return;

    for (int32_t y = area.box.low_y; y < area.box.high_y; y++) {
        float *row = field_row(world, sheet, y);

        for (int32_t x = area.box.low_x; x < area.box.high_x; x++) {
            float value =
                muster_clamp(combine(deposit, row[x]), sheet->field->min, sheet->field->max);

            value = fabsf(value) > FIELD_FAINTEST ? value : 0;
            if (value != row[x] && area_contains(world, &area, x, y)) {
                row[x] = value;
                has_changed = true;
            }
        }
    }
    if (has_changed) {
        field_wake(world, sheet, area.box);
        sheet->progress->changes++;
    }
}

void change_deposit(MusterContext *context, uint32_t field, MusterTarget target, float radius,
                    float amount, MusterDepositMode mode)
{
    Deposit deposit = {field, target, radius, amount, mode};
    const FieldSheet *sheet = field_sheet(context->world, field);

    if (sheet && field_kind(sheet->field) != FIELD_DISTANCE && !isnan(amount) &&
        (amount != 0 || mode != MUSTER_DEPOSIT_ADD))
        change_submit(context, apply_deposit, &deposit, sizeof deposit);
}
