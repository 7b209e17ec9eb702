#include "match/command_values.h"
#include "match/match.h"

#include <math.h>

static MusterValue *entity_to_value(MusterEntity entity)
{
    MusterBuilder *pair = muster_builder_new_list();

    muster_builder_add(pair, muster_value_new_number(entity.slot));
    muster_builder_add(pair, muster_value_new_number(entity.generation));
    return muster_builder_finish(pair);
}

MusterValue *command_to_value(const MusterCommand *command)
{
    MusterBuilder *value = muster_builder_new_map();
    MusterBuilder *entities = muster_builder_new_list();

    for (uint32_t i = 0; i < command->entity_count; i++)
        muster_builder_add(entities, entity_to_value(command->entities[i]));

    muster_builder_put(value, "name", muster_value_new_string(command->name));
    muster_builder_put(value, "seat", muster_value_new_number(command->seat));
    muster_builder_put(value, "subject", muster_value_new_string(command->subject));
    muster_builder_put(value, "detail", muster_value_new_string(command->detail));
    muster_builder_put(value, "value", muster_value_new_float(command->value));
    muster_builder_put(value, "point", muster_value_new_point(command->point));
    muster_builder_put(value, "second_point", muster_value_new_point(command->second_point));
    muster_builder_put(value, "target", entity_to_value(command->target));
    muster_builder_put(value, "entities", muster_builder_finish(entities));
    return muster_builder_finish(value);
}

static uint32_t read_whole(const MusterValue *value)
{
    return (uint32_t)fmin(fmax(muster_value_get_number(value, 0), 0), UINT32_MAX);
}

static MusterEntity read_entity(const MusterMatch *match, const MusterValue *value)
{
    const char *name = muster_value_get_string(value, NULL);

    if (name)
        return muster_match_find_entity(match, name);
    return (MusterEntity){read_whole(muster_value_get_item(value, 0)),
                          read_whole(muster_value_get_item(value, 1))};
}

void command_send_value(MusterMatch *match, const MusterValue *value)
{
    const MusterValue *listed = muster_value_get_member(value, "entities");
    uint32_t count = (uint32_t)muster_value_get_count(listed);
    g_autofree MusterEntity *entities = g_new(MusterEntity, count);
    MusterCommand command = {
        .size = sizeof command,
        .seat = read_whole(muster_value_get_member(value, "seat")),
        .name = muster_value_get_string(muster_value_get_member(value, "name"), ""),
        .subject = muster_value_get_string(muster_value_get_member(value, "subject"), ""),
        .detail = muster_value_get_string(muster_value_get_member(value, "detail"), ""),
        .value = (float)muster_value_get_number(muster_value_get_member(value, "value"), 0),
        .point = muster_value_get_point(muster_value_get_member(value, "point"), (MusterVec2){0}),
        .second_point =
            muster_value_get_point(muster_value_get_member(value, "second_point"), (MusterVec2){0}),
        .target = read_entity(match, muster_value_get_member(value, "target")),
        .entities = entities,
        .entity_count = count,
    };

    for (uint32_t i = 0; i < count; i++)
        entities[i] = read_entity(match, muster_value_get_item(listed, i));
    match_queue_command(match, &command);
}
