#include "steps/triggers.h"
#include "steps/earshot.h"
#include "steps/forks.h"
#include "steps/polling.h"
#include "steps/runs.h"
#include "steps/touches.h"
#include "world/changes.h"
#include "world/stats.h"

uint32_t trigger_columns_slot;
ATTACHMENT_SLOT(trigger_columns_slot)

static bool is_about_a_region(const Trigger *trigger)
{
    return trigger->on == TRIGGER_ENTER || trigger->on == TRIGGER_LEAVE;
}

static TriggerWatch new_watch(const World *world, const Trigger *trigger)
{
    return (TriggerWatch){trigger, name_number(trigger->name), name_number(trigger->path),
                          breeding_trace_counts(world, trigger->steps)};
}

static TriggerWatch *add_watch(const World *world, Table *table, const Trigger *trigger)
{
    TriggerWatch *watch = &trigger_columns(table)->watches[trigger_columns(table)->count++];

    *watch = new_watch(world, trigger);
    return watch;
}

static void add_own_watches(World *world, Table *table, MusterList triggers)
{
    bool is_director = table == world_director(world);

    for (uint32_t i = 0; i < triggers.count; i++) {
        const Trigger *trigger = &list_items(Trigger, triggers)[i];
        TriggerWatch *watch = add_watch(world, table, trigger);
        ColumnSpec fired = {arena_printf(world->arena, "trigger.%s.fired", trigger->name),
                            sizeof(uint8_t)};

        trigger_columns(table)->kinds |= 1u << trigger->on;
        if (trigger->once)
            table_add_column(table, &fired, &watch->has_fired);
        if (table_is_remains(world, table))
            continue;

        /* A projectile's flight finds what it touches. */
        if (trigger->on == TRIGGER_TOUCH && !is_director &&
            table->archetype->body.kind != BODY_PROJECTILE)
            touches_watch(world, table, watch);
        else if (trigger_is_polled(trigger) && !(is_director && is_about_a_region(trigger)))
            polling_attach(world, table, watch);
    }
}

static void add_director_watches(World *world, Table *table)
{
    const struct TriggerColumns *director = trigger_columns(world_director(world));

    for (const TriggerWatch *owner = director->watches; owner < director->watches + director->count;
         owner++) {
        if (is_about_a_region(owner->trigger) &&
            archetype_passes(table->archetype, &owner->trigger->filter)) {
            TriggerWatch *watch = add_watch(world, table, owner->trigger);

            watch->owner = owner;
            polling_attach(world, table, watch);
        }
    }
}

static void add_fork_watches(World *world, Table *table)
{
    uint32_t index = table->archetype->fork_count;
    TriggerWatch *watches = arena_array(world->arena, TriggerWatch, index);

    trigger_columns(table)->forks = watches;
    for (const ForkedList *fork = table->archetype->forks; fork; fork = fork->earlier)
        watches[--index] = new_watch(world, fork->trigger);
}

void triggers_attach(World *world)
{
    MusterList of_project = world->content->project.triggers;
    MusterList of_map = world->map->triggers;

    for (uint32_t i = 0; i < world_count_all_tables(world); i++) {
        Table *table = &world->tables[i];
        size_t most = (size_t)table->archetype->triggers.count + of_project.count + of_map.count;

        table->attached[trigger_columns_slot] = arena_array(world->arena, struct TriggerColumns, 1);
        trigger_columns(table)->watches = arena_array(world->arena, TriggerWatch, most);
        add_fork_watches(world, table);
    }

    touches_attach(world);
    add_own_watches(world, world_director(world), of_project);
    add_own_watches(world, world_director(world), of_map);
    for (uint32_t i = 0; i < world->table_count; i++) {
        Table *table = &world->tables[i];

        add_own_watches(world, table, table->archetype->triggers);
        add_own_watches(world, world_remains(world, i), table->archetype->triggers);
        add_director_watches(world, table);
        if (trigger_columns(table)->kinds >> TRIGGER_MESSAGE & 1)
            earshot_attach(table);
    }
    runs_attach(world);
    forks_attach(world);
    backlog_attach(world);
    breeding_attach(world);
}

/* Something that happened, as one of its parties learns of it. */
typedef struct Occurrence {
    TriggerEvent kind;
    Found other;
    MusterTarget target;
    uint32_t message;
    const Lineage *cause;
} Occurrence;

static void fire_all(World *world, Found owner, const Occurrence *occurrence)
{
    const struct TriggerColumns *columns = trigger_columns(owner.table);

    for (const TriggerWatch *watch = columns->watches; watch < columns->watches + columns->count;
         watch++) {
        const Trigger *trigger = watch->trigger;

        if (trigger->on == occurrence->kind &&
            (trigger->on != TRIGGER_MESSAGE || trigger->message == occurrence->message) &&
            trigger_accepts(world, trigger, owner, occurrence->other))
            trigger_fire(world, watch, owner, occurrence->target, occurrence->cause);
    }
}

static Occurrence involving(const World *world, TriggerEvent kind, MusterEntity other)
{
    return (Occurrence){kind, world_find_any(world, other), muster_target_entity(other)};
}

static void fire_for_entity(World *world, const Pending *event)
{
    Occurrence own = involving(world, event->kind, event->other);
    Occurrence overall = involving(world, event->kind, event->entity);

    own.cause = overall.cause = &event->lineage;

    /* An edit may have removed its archetype while the event waited. */
    if (overall.other.table) {
        fire_all(world, overall.other, &own);
        fire_all(world, (Found){world_director(world), 0}, &overall);
    }
}

static bool listens(const Table *table, uint32_t message)
{
    for (uint32_t i = 0; i < trigger_columns(table)->count; i++) {
        const Trigger *trigger = trigger_columns(table)->watches[i].trigger;

        if (trigger->on == TRIGGER_MESSAGE && trigger->message == message)
            return true;
    }
    return false;
}

static void hear(World *world, Found listener, const void *heard)
{
    runs_spend(world, 1);
    fire_all(world, listener, heard);
}

static void fire_for_message(World *world, const Pending *event)
{
    Occurrence heard = involving(world, TRIGGER_MESSAGE, event->entity);

    heard.message = event->message;
    heard.cause = &event->lineage;
    if (!world_find(world, event->entity).table)
        heard.target = muster_target_point(event->place);

    for (uint32_t i = 0; i < world->table_count; i++) {
        if (listens(&world->tables[i], heard.message))
            earshot_visit(world, &world->tables[i], event, hear, &heard);
    }
    fire_all(world, (Found){world_director(world), 0}, &heard);
}

/* An event of any other kind, which only a damaged saved game holds, is ignored. */
static void fire_for_event(World *world, const Pending *event)
{
    if (event->kind == TRIGGER_MESSAGE)
        fire_for_message(world, event);
    else if (event->kind == TRIGGER_SPAWN || event->kind == TRIGGER_DEATH ||
             event->kind == TRIGGER_DAMAGE)
        fire_for_entity(world, event);
}

static void work_off_events(World *world)
{
    runs_renew_budget(world);
    backlog_work_off(world, fire_for_event);
    stats_confine_all(world);
}

static void end_tick(World *world)
{
    backlog_end_tick(world);
    runs_end_tick(world);
    breeding_end_tick(world);
}

void triggers_start(World *world)
{
    Occurrence start = {TRIGGER_START};

    runs_renew_budget(world);
    for (uint32_t i = 0; i <= world->table_count; i++) {
        Table *table = &world->tables[i];
        uint32_t count = trigger_columns(table)->count > 0 ? table->count : 0;

        for (uint32_t row = 0; row < count; row++)
            fire_all(world, (Found){table, row}, &start);
    }
    work_off_events(world);
    end_tick(world);
}

void triggers_start_late(World *world, const GArray *entities)
{
    runs_renew_budget(world);
    for (guint i = 0; i < entities->len; i++) {
        Found entity = world_find(world, g_array_index(entities, MusterEntity, i));

        if (entity.table)
            fire_all(world, entity, &(Occurrence){TRIGGER_START});
    }
    work_off_events(world);
    end_tick(world);
}

void triggers_run(World *world)
{
    work_off_events(world);
    touches_notice(world);
    runs_renew_budget(world);
    polling_run(world);
    touches_fire(world);
    work_off_events(world);
    end_tick(world);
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
