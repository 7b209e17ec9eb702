#include "editor/graph/activity.h"

enum {
    /* Finding an event's entity takes a walk through the frame. */
    MOST_LOOKUPS = 8,
};

static const MusterValue *get_document(const MusterFrame *frame, const char *folder, const char *id)
{
    const MusterValue *tree = muster_source_get_merged(muster_content_get_source(frame->content));
    return muster_value_get_member(muster_value_get_member(tree, folder), id);
}

static bool runs_brain(const MusterFrame *frame, uint32_t archetype, const char *brain)
{
    const MusterValue *found =
        get_document(frame, "archetypes",
                     muster_content_get_name(frame->content, MUSTER_REFERS_ARCHETYPE, archetype));

    return g_str_equal(muster_value_get_string(muster_value_get_member(found, "brain"), ""), brain);
}

static bool is_agent_of(const MusterFrame *frame, MusterEntity entity, const char *brain)
{
    for (uint32_t i = 0; i < frame->entity_count && !muster_entity_is_none(entity); i++) {
        if (muster_entity_equal(frame->entities[i].entity, entity))
            return runs_brain(frame, frame->entities[i].archetype, brain);
    }
    return false;
}

GHashTable *activity_count(const MusterFrame *frame, const char *brain)
{
    GHashTable *counts = g_hash_table_new(g_str_hash, g_str_equal);
    uint32_t archetype = MUSTER_NONE;
    bool is_counted = false;

    for (uint32_t i = 0; frame && i < frame->entity_count; i++) {
        const MusterFrameEntity *entity = &frame->entities[i];
        if (entity->archetype != archetype) {
            archetype = entity->archetype;
            is_counted = runs_brain(frame, archetype, brain);
        }
        if (!is_counted || !entity->activity)
            continue;

        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, entity->activity));
        g_hash_table_insert(counts, (char *)entity->activity, GUINT_TO_POINTER(count + 1));
    }
    return counts;
}

const MusterEvent *activity_find_transition(const MusterFrame *frame, const char *brain,
                                            MusterEntity inspected)
{
    const MusterValue *states =
        muster_value_get_member(get_document(frame, "brains", brain), "states");
    bool is_about_one = states && is_agent_of(frame, inspected, brain);
    int lookups = 0;

    for (uint32_t i = frame->event_count; states && i-- > 0 && lookups < MOST_LOOKUPS;) {
        const MusterEvent *event = &frame->events[i];

        if (event->kind != MUSTER_EVENT_STATE || event->value < 0 ||
            !muster_value_get_member(states, event->name) ||
            (is_about_one && !muster_entity_equal(event->entity, inspected)))
            continue;

        lookups++;
        if (is_agent_of(frame, event->entity, brain))
            return event;
    }
    return NULL;
}
