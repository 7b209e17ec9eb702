#include "host/field_table.h"
#include "fields/fields.h"
#include "host/steering.h"
#include "nav/travel.h"
#include "world/stage.h"

static float read_field(MusterContext *context, uint32_t field, MusterTarget target,
                        MusterVec2 from)
{
    return field_read(context->world, field, target, from);
}

static void sample(MusterContext *context, uint32_t field, const MusterVec2 *points, uint32_t count,
                   float *values)
{
    field_sample(context->world, field, points, count, values);
}

static void pay(const MusterRange *range, MusterList path_costs)
{
    travel_pay(rows_of_range(range), path_costs);
}

const MusterFieldTable host_fields = {
    .size = sizeof(MusterFieldTable),
    .read = read_field,
    .sample = sample,
    .deposit = change_deposit,
    .pay = pay,
    .flow = host_flow_paying,
    .price = host_price,
};
