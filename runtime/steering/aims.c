#include "steering/aims.h"
#include "world/stage.h"

static MusterList get_targets(const Behaviour *behaviour, const MusterSetting *setting)
{
    const void *value = (const char *)behaviour->variant.settings + setting->offset;

    if (setting->size > 0 && setting->type == MUSTER_SETTING_TARGET)
        return (MusterList){.items = value, .count = 1};
    if (setting->size > 0 && setting->type == MUSTER_SETTING_LIST && setting->element &&
        setting->element->type == MUSTER_SETTING_TARGET)
        return *(const MusterList *)value;
    return (MusterList){0};
}

bool aims_at(World *world, Found body, const Behaviour *behaviour, AimTest test, const void *data)
{
    const MusterBehaviourInfo *info = behaviour->variant.kind;
    MusterContext context = world->serial;
    Rows self = world_rows(&context, body.table, &body.row);

    /* A sensor that was read here would keep the reading, and so change the match. */
    context.is_read_only = true;
    for (const MusterSetting *setting = info->settings; setting && setting->name; setting++) {
        MusterList targets = get_targets(behaviour, setting);

        for (uint32_t i = 0; i < targets.count; i++) {
            MusterTarget target;

            formula_resolve(&self, ((const MusterFormula *const *)targets.items)[i], &target);
            if (test(world, target, data))
                return true;
        }
    }
    return false;
}
