#include "brains/doing.h"
#include "inspect/activity.h"
#include "inspect/watch.h"
#include "world/changes.h"

typedef struct Beginning {
    const BrainColumns *columns;
    uint32_t row;
    uint32_t activity;
    MusterEntity other;
    int64_t state_before; /* or -1 */
} Beginning;

static void announce(MusterContext *context, const void *payload)
{
    const Beginning *beginning = payload;
    const Table *table = beginning->columns->table;
    const Activity *activity = &beginning->columns->brain->activities[beginning->activity];
    bool is_state = activity->refers == MUSTER_REFERS_STATE;
    MusterEvent event = {
        .kind = is_state ? MUSTER_EVENT_STATE : MUSTER_EVENT_ACTION,
        .entity = table->entities[beginning->row],
        .other = beginning->other,
        .from = table->positions[beginning->row],
        .to = table->positions[beginning->row],
        .value = is_state ? (float)beginning->state_before : 0,
        .name = activity->name,
    };

    (*beginning->columns->tallies[beginning->activity])++;
    change_emit(context, &event);
}

void brain_begin(MusterContext *context, const BrainColumns *columns, uint32_t row,
                 uint32_t activity, MusterTarget target)
{
    const Activity *begun = &columns->brain->activities[activity];
    Beginning beginning = {columns, row, activity, muster_target_get_entity(target)};

    if (begun->refers == MUSTER_REFERS_STATE) {
        const Machine *machine = &table_machines(columns->table)[columns->brain->machine];

        beginning.state_before = machine->states[row] - 1;
        machine->states[row] = (uint16_t)(begun->state + 1);
        machine->progress[row] = (StateProgress){.entered = context->world->clock->tick};
    }

    activity_begin(context->world, (Found){columns->table, row}, columns->record_numbers[activity]);
    if (columns->tallies[activity])
        change_submit(context, announce, &beginning, sizeof beginning);

    Watch *watch = watch_of_row(context, columns, row);

    if (watch)
        watch_note_beginning(watch, context, columns, row, activity, target);
}

void brain_end(MusterContext *context, const BrainColumns *columns, uint32_t row, uint32_t activity,
               MusterEnding ending, MusterEnding verdict)
{
    Watch *watch = watch_of_row(context, columns, row);

    activity_end(context->world, (Found){columns->table, row}, verdict);
    if (watch)
        watch_note_end(watch, context->world, columns, activity, ending);
}

static uint32_t find_state(const Table *table, const Brain *brain, uint32_t row)
{
    uint16_t stored =
        brain->state_names.count ? table_machines(table)[brain->machine].states[row] : 0;

    return stored > 0 ? brain->state_activities[stored - 1] : MUSTER_NONE;
}

const Activity *entity_get_state(Found entity, uint32_t machine)
{
    const Brain *brain = entity.table->archetype->machines[machine];
    uint32_t activity =
        brain_kind(brain) ? find_state(entity.table, brain, entity.row) : MUSTER_NONE;

    return activity == MUSTER_NONE ? NULL : &brain->activities[activity];
}

MusterDoing brain_check_doing(const Brain *brain, MusterDoing doing)
{
    uint32_t length = 0;

    while (doing.plan && length < doing.plan_length && doing.plan[length] < brain->activity_count)
        length++;
    doing.plan_length = length;
    if (doing.activity >= brain->activity_count)
        doing.activity = MUSTER_NONE;
    if (doing.goal >= brain->activity_count)
        doing.goal = MUSTER_NONE;
    return doing;
}

MusterDoing brain_get_doing(MusterContext *context, const BrainColumns *columns, uint32_t row)
{
    const Brain *brain = columns->brain;
    MusterDoing doing = {find_state(columns->table, brain, row), MUSTER_NONE};

    if (!columns->kind->info.doing || !brain_is_running(columns, row))
        return doing;

    Rows self = world_rows(context, columns->table, &row);
    MusterAgents agent = agents_of_rows(columns, &self);

    columns->kind->info.doing(&agent, brain->variant.settings, &doing);
    return brain_check_doing(brain, doing);
}

uint32_t brain_list_branches(MusterContext *context, const BrainColumns *columns, uint32_t row,
                             MusterDoing *doings)
{
    Rows self = world_rows(context, columns->table, &row);
    MusterAgents agent = agents_of_rows(columns, &self);

    if (!columns->kind->info.branches) {
        doings[0] = brain_get_doing(context, columns, row);
        return 1;
    }

    for (uint32_t i = 0; i < MUSTER_BRAIN_MAX_BRANCHES; i++)
        doings[i] = (MusterDoing){MUSTER_NONE, MUSTER_NONE};

    uint32_t count = columns->kind->info.branches(&agent, columns->brain->variant.settings, doings);

    count = CLAMP(count, 1, MUSTER_BRAIN_MAX_BRANCHES);
    for (uint32_t i = 0; i < count; i++)
        doings[i] = brain_check_doing(columns->brain, doings[i]);
    return count;
}

const Brain *entity_get_doing(MusterContext *context, Found entity, MusterDoing *doing)
{
    for (uint32_t i = table_count_brains(entity.table); i > 0; i--) {
        const BrainColumns *columns = table_get_brain(entity.table, i - 1);

        *doing = brain_get_doing(context, columns, entity.row);
        if (doing->activity != MUSTER_NONE)
            return columns->brain;
    }
    return NULL;
}

const char *entity_name_activity(MusterContext *context, Found entity)
{
    MusterDoing doing;
    const Brain *brain = entity_get_doing(context, entity, &doing);

    return brain ? brain->activities[doing.activity].name : NULL;
}

uint32_t *brain_find_ready_tick(MusterContext *context, const BrainColumns *columns, uint32_t row,
                                uint32_t activity)
{
    Rows self = world_rows(context, columns->table, &row);
    MusterAgents agent = agents_of_rows(columns, &self);

    if (!columns->kind->info.ready_tick ||
        columns->brain->activities[activity].refers != MUSTER_REFERS_ACTION)
        return NULL;
    return columns->kind->info.ready_tick(&agent, columns->brain->variant.settings, activity);
}
