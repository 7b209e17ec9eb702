#include "steps/triggers.h"
#include "steps/polling.h"
#include "world/changes.h"

/* Triggers cause events, which fire triggers. A chain longer than this within a tick is cut. */
enum {
    MAX_CHAIN = 32
};

static bool is_about_a_region(const Trigger *trigger)
{
    return trigger->on == TRIGGER_ENTER || trigger->on == TRIGGER_LEAVE;
}

static Watch *add_watch(Table *table, const Trigger *trigger)
{
    Watch *watch = &table->triggers->watches[table->triggers->count++];

    watch->trigger = trigger;
    watch->number = name_number(trigger->name);
    return watch;
}

static void add_own_watches(World *world, Table *table, MusterList triggers)
{
    bool is_director = table == world_director(world);

    for (uint32_t i = 0; i < triggers.count; i++) {
        const Trigger *trigger = &list_items(Trigger, triggers)[i];
        Watch *watch = add_watch(table, trigger);
        ColumnSpec fired = {arena_printf(world->arena, "trigger.%s.fired", trigger->name),
                            sizeof(uint8_t)};

        if (trigger->once)
            table_add_column(table, &fired, &watch->has_fired);
        if (trigger_is_polled(trigger, table->archetype) &&
            !(is_director && is_about_a_region(trigger)))
            polling_attach(world, table, watch);
    }
}

static void add_director_watches(World *world, Table *table)
{
    const struct TriggerColumns *director = world_director(world)->triggers;

    for (const Watch *owner = director->watches; owner < director->watches + director->count;
         owner++) {
        if (is_about_a_region(owner->trigger) &&
            archetype_passes(table->archetype, &owner->trigger->filter)) {
            Watch *watch = add_watch(table, owner->trigger);

            watch->owner = owner;
            polling_attach(world, table, watch);
        }
    }
}

void triggers_attach(World *world)
{
    MusterList of_project = world->content->project.triggers;
    MusterList of_map = world->map->triggers;

    for (uint32_t i = 0; i <= world->table_count; i++) {
        Table *table = &world->tables[i];
        size_t most = (size_t)table->archetype->triggers.count + of_project.count + of_map.count;

        table->triggers = arena_array(world->arena, struct TriggerColumns, 1);
        table->triggers->watches = arena_array(world->arena, Watch, most);
    }

    add_own_watches(world, world_director(world), of_project);
    add_own_watches(world, world_director(world), of_map);
    for (uint32_t i = 0; i < world->table_count; i++) {
        add_own_watches(world, &world->tables[i], world->tables[i].archetype->triggers);
        add_director_watches(world, &world->tables[i]);
    }
    runs_attach(world);
}

/* Something that happened, as one of its parties learns of it. */
typedef struct Occurrence {
    TriggerEvent kind;
    Found other;
    MusterTarget target;
    uint32_t message;
} Occurrence;

static void fire_all(World *world, Found owner, const Occurrence *occurrence)
{
    const struct TriggerColumns *columns = owner.table->triggers;

    for (const Watch *watch = columns->watches; watch < columns->watches + columns->count;
         watch++) {
        const Trigger *trigger = watch->trigger;

        if (trigger->on == occurrence->kind &&
            (trigger->on != TRIGGER_MESSAGE || trigger->message == occurrence->message) &&
            trigger_accepts(world, trigger, owner, occurrence->other))
            trigger_fire(world, watch, owner, occurrence->target);
    }
}

static Occurrence involving(const World *world, TriggerEvent kind, MusterEntity other)
{
    return (Occurrence){kind, world_find_any(world, other), muster_target_entity(other)};
}

static void fire_for_entity(World *world, TriggerEvent kind, const MusterEvent *event)
{
    Occurrence own = involving(world, kind, event->other);
    Occurrence overall = involving(world, kind, event->entity);

    fire_all(world, overall.other, &own);
    fire_all(world, (Found){world_director(world), 0}, &overall);
}

static bool listens(const Table *table, uint32_t message)
{
    for (uint32_t i = 0; i < table->triggers->count; i++) {
        const Trigger *trigger = table->triggers->watches[i].trigger;

        if (trigger->on == TRIGGER_MESSAGE && trigger->message == message)
            return true;
    }
    return false;
}

static void fire_for_message(World *world, const MusterEvent *event)
{
    Occurrence heard = involving(world, TRIGGER_MESSAGE, event->entity);

    heard.message = name_number(event->name);
    if (!world_find(world, event->entity).table)
        heard.target = muster_target_point(event->from);

    for (uint32_t i = 0; i < world->table_count; i++) {
        Table *table = &world->tables[i];
        uint32_t count = listens(table, heard.message) ? table->count : 0;

        for (uint32_t row = 0; row < count; row++) {
            if (!(table->flags[row] & ENTITY_DEAD) &&
                !muster_entity_equal(table->entities[row], event->entity) &&
                muster_distance(table->positions[row], event->from) <= event->value)
                fire_all(world, (Found){table, row}, &heard);
        }
    }
    fire_all(world, (Found){world_director(world), 0}, &heard);
}

static void fire_for_event(World *world, MusterEvent event)
{
    if (event.kind == MUSTER_EVENT_SPAWN)
        fire_for_entity(world, TRIGGER_SPAWN, &event);
    else if (event.kind == MUSTER_EVENT_DEATH)
        fire_for_entity(world, TRIGGER_DEATH, &event);
    else if (event.kind == MUSTER_EVENT_DAMAGE)
        fire_for_entity(world, TRIGGER_DAMAGE, &event);
    else if (event.kind == MUSTER_EVENT_MESSAGE)
        fire_for_message(world, &event);
}

/* Returns how many of the tick's events have then been dealt with. */
static guint fire_for_events(World *world, guint first)
{
    for (int link = 0; link < MAX_CHAIN && first < world->events->len; link++) {
        for (guint end = world->events->len; first < end; first++)
            fire_for_event(world, g_array_index(world->events, MusterEvent, first));
    }
    return world->events->len;
}

void triggers_start(World *world)
{
    Occurrence start = {TRIGGER_START};

    for (uint32_t i = 0; i <= world->table_count; i++) {
        Table *table = &world->tables[i];
        uint32_t count = table->triggers->count > 0 ? table->count : 0;

        for (uint32_t row = 0; row < count; row++)
            fire_all(world, (Found){table, row}, &start);
    }
    fire_for_events(world, 0);
}

void triggers_run(World *world)
{
    guint dealt_with = fire_for_events(world, 0);

    polling_run(world);
    fire_for_events(world, dealt_with);
}

static void apply_landing(MusterContext *context, const void *payload)
{
    const Landing *landing = payload;
    Occurrence striking = involving(context->world, TRIGGER_TOUCH, landing->victim);
    Occurrence struck = involving(context->world, TRIGGER_TOUCH, landing->projectile);

    if (world_find(context->world, landing->projectile).table)
        polling_follow_flight(context->world, struck.other, landing->point);
    if (landing->is_hit && struck.other.table)
        fire_all(context->world, struck.other, &striking);
    if (striking.other.table)
        fire_all(context->world, striking.other, &struck);
    change_destroy(context, landing->projectile);
}

void triggers_report_landing(MusterContext *context, const Landing *landing)
{
    change_submit(context, apply_landing, landing, sizeof *landing);
}
