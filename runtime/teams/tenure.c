#include "teams/tenure.h"
#include "brains/doing.h"

static bool is_at(MusterContext *context, const BrainColumns *columns, uint32_t row,
                  uint32_t activity)
{
    Rows self = world_rows(context, columns->table, &row);
    MusterAgents agent = agents_of_rows(columns, &self);

    if (!brain_is_running(columns, row))
        return false;
    if (columns->kind->info.is_at)
        return columns->kind->info.is_at(&agent, columns->brain->variant.settings, activity);

    MusterDoing doing = brain_get_doing(context, columns, row);
    return doing.activity == activity || doing.goal == activity;
}

/* The innermost activity under way that is written round the setting at `path`. */
static uint32_t find_around(MusterContext *context, const BrainColumns *columns, uint32_t row,
                            const char *path)
{
    const Brain *brain = columns->brain;
    uint32_t found = MUSTER_NONE;
    size_t longest = 0;

    for (uint32_t i = 0; i < brain->activity_count; i++) {
        const char *own = brain->activities[i].path;

        if (strlen(own) > longest && strlen(own) < strlen(path) &&
            muster_path_is_within(path, own) && is_at(context, columns, row, i)) {
            longest = strlen(own);
            found = i;
        }
    }
    return found;
}

static uint32_t choose_activity(MusterContext *context, const BrainColumns *columns, uint32_t row,
                                const char *path, MusterTenure wish)
{
    MusterDoing doing = brain_get_doing(context, columns, row);
    uint32_t activity = path ? find_around(context, columns, row, path) : MUSTER_NONE;

    if (activity == MUSTER_NONE)
        activity = doing.activity;
    if (activity == MUSTER_NONE || wish == MUSTER_TENURE_ACTIVITY)
        return activity;

    uint32_t outer = find_around(context, columns, row, columns->brain->activities[activity].path);

    if (outer != MUSTER_NONE)
        return outer;
    return activity == doing.activity && doing.goal != MUSTER_NONE ? doing.goal : activity;
}

Tenure tenure_begin(MusterContext *context, Found entity, MusterTenure wish)
{
    const char *path = context->step_path;
    Tenure tenure = {0};

    /* A step that is written in none of its brains, such as a trigger's, goes by the innermost. */
    for (uint32_t i = 0; wish && i < table_count_brains(entity.table); i++) {
        const BrainColumns *columns = table_get_brain(entity.table, i);
        uint32_t activity = choose_activity(context, columns, entity.row, path, wish);

        if (activity == MUSTER_NONE)
            continue;

        tenure = (Tenure){name_number(columns->brain->activities[activity].path), (uint16_t)i,
                          (uint16_t)activity};
        if (path && muster_path_is_within(path, columns->brain->path))
            break;
    }
    return tenure;
}

const Activity *tenure_get_activity(Found entity, Tenure tenure)
{
    if (!tenure.path || tenure.brain >= table_count_brains(entity.table))
        return NULL;

    const Brain *brain = table_get_brain(entity.table, tenure.brain)->brain;
    const Activity *activity =
        tenure.activity < brain->activity_count ? &brain->activities[tenure.activity] : NULL;

    return activity && name_number(activity->path) == tenure.path ? activity : NULL;
}

static bool goes_on(World *world, Found entity, Tenure tenure)
{
    return tenure_get_activity(entity, tenure) &&
           is_at(&world->serial, table_get_brain(entity.table, tenure.brain), entity.row,
                 tenure.activity);
}

bool tenure_lasts(World *world, Found entity, Tenure *tenure)
{
    if (!tenure->path || goes_on(world, entity, *tenure))
        return true;

    /* An edit may have renumbered the activity, and several activities may share its path. */
    for (uint32_t brain = 0; brain < table_count_brains(entity.table); brain++) {
        for (uint32_t i = 0; i < table_get_brain(entity.table, brain)->brain->activity_count; i++) {
            *tenure = (Tenure){tenure->path, (uint16_t)brain, (uint16_t)i};
            if (goes_on(world, entity, *tenure))
                return true;
        }
    }
    return false;
}
