#include "steps/polling.h"
#include "steps/timing.h"
#include "world/changes.h"
#include "world/places.h"
#include "world/query.h"
#include "world/stage.h"
#include "world/targets.h"

/* Enough for a timer of a millisecond at one tick a second. */
enum {
    MOST_TIMER_FIRINGS = 1024
};

bool trigger_is_polled(const Trigger *trigger, const Archetype *archetype)
{
    TriggerEvent on = trigger->on;

    /* A projectile's flight finds what it touches. */
    if (on == TRIGGER_TOUCH)
        return archetype->body.kind != BODY_PROJECTILE && *archetype->id;
    return (on == TRIGGER_FORMULA && trigger->when) || on == TRIGGER_TIMER || on == TRIGGER_ENTER ||
           on == TRIGGER_LEAVE;
}

void polling_attach(World *world, Table *table, Watch *watch)
{
    ColumnSpec spec = {
        .name = arena_printf(world->arena, "trigger.%s.watch", watch->trigger->name),
        .revision = watch->trigger->on,
    };

    if (watch->trigger->on == TRIGGER_TIMER) {
        spec.size = sizeof *watch->next_ticks;
        table_add_column(table, &spec, &watch->next_ticks);
        spec.name = arena_printf(world->arena, "trigger.%s.carry", watch->trigger->name);
        spec.size = sizeof *watch->carries;
        table_add_column(table, &spec, &watch->carries);
    } else if (watch->trigger->on == TRIGGER_TOUCH) {
        spec.size = MAX_TOUCHING * sizeof *watch->touching;
        table_add_column(table, &spec, &watch->touching);
    } else {
        spec.size = sizeof *watch->held;
        table_add_column(table, &spec, &watch->held);
    }
    table->triggers->is_polled = true;
}

bool trigger_accepts(const World *world, const Trigger *trigger, Found owner, Found other)
{
    if (!other.table)
        return trigger->filter.relation == MUSTER_RELATION_ANY && trigger->filter.tags.count == 0;

    Sides sides = world_sides(world, owner.table->sides[owner.row], trigger->filter.relation);
    return sides_have(sides, other.table->sides[other.row]) &&
           archetype_passes(other.table->archetype, &trigger->filter);
}

typedef struct Firing {
    const Watch *watch;
    Found entity; /* rows stay where they are until the tick ends */
    MusterTarget target;
    uint32_t times;
} Firing;

static void apply_firing(MusterContext *context, const void *payload)
{
    const Firing *firing = payload;
    World *world = context->world;
    Found director = {world_director(world), 0};
    Found entity = firing->entity;

    if (!firing->watch->owner) {
        trigger_fire(world, firing->watch, entity, firing->target);
        for (uint32_t i = 1; i < firing->times && !(entity.table->flags[entity.row] & ENTITY_DEAD);
             i++)
            trigger_fire(world, firing->watch, entity, firing->target);
    } else if (trigger_accepts(world, firing->watch->trigger, director, entity)) {
        trigger_fire(world, firing->watch->owner, director,
                     muster_target_entity(entity.table->entities[entity.row]));
    }
}

static void report(const Rows *rows, uint32_t row, const Watch *watch, MusterTarget target)
{
    Firing firing = {watch, {rows->table, row}, target, 1};

    change_submit(rows->context, apply_firing, &firing, sizeof firing);
}

static void poll_formula(const Rows *rows, const Watch *watch)
{
    float values[MUSTER_RANGE_MAX];

    formula_evaluate(rows, watch->trigger->when, values);
    for (uint32_t i = 0; i < rows->count; i++) {
        uint32_t row = rows->rows[i];

        if (formula_is_true(values[i]) && !watch->held[row])
            report(rows, row, watch, muster_target_none());
        watch->held[row] = formula_is_true(values[i]);
    }
}

/* Fires a timer as often as it is due on this tick, and sets it for a later one. */
static void ring_timer(const Rows *rows, const Watch *watch, uint32_t row, double period)
{
    uint32_t tick = rows->context->world->clock->tick;
    uint32_t *next = &watch->next_ticks[row];
    Firing firing = {watch, {rows->table, row}, .times = *next > 0 && tick >= *next};

    /* It starts afresh if it is new, was dormant, or has been given a shorter period. */
    float carry = *next == tick ? watch->carries[row] : 0;
    double due = timing_add(rows->context->world, carry, 0) + period;

    for (; timing_round(due) < 1 && firing.times < MOST_TIMER_FIRINGS; due += period)
        firing.times++;
    if (timing_round(due) < 1) {
        change_warn(rows->context, LIMIT_REPEATS, watch->trigger->path);
        due = 1;
    }

    *next = tick + (uint32_t)timing_round(due);
    watch->carries[row] = (float)(due - timing_round(due));
    if (firing.times > 0)
        change_submit(rows->context, apply_firing, &firing, sizeof firing);
}

static void poll_timer(const Rows *rows, const Watch *watch)
{
    const World *world = rows->context->world;
    double period = watch->trigger->every > 0 ? timing_add(world, 0, watch->trigger->every) : 1;
    uint32_t tick = world->clock->tick;
    uint32_t latest = tick + (uint32_t)period + 1;

    for (uint32_t i = 0; i < rows->count; i++) {
        uint32_t next = watch->next_ticks[rows->rows[i]];

        if (next <= tick || next > latest)
            ring_timer(rows, watch, rows->rows[i], period);
    }
}

static void poll_region(const Rows *rows, const Watch *watch)
{
    const Trigger *trigger = watch->trigger;

    for (uint32_t i = 0; i < rows->count; i++) {
        uint32_t row = rows->rows[i];
        bool is_inside =
            place_contains(rows->context->world, trigger->region, rows->table->positions[row]);

        if (is_inside != watch->held[row] && is_inside == (trigger->on == TRIGGER_ENTER))
            report(rows, row, watch, muster_target_place(trigger->region));
        watch->held[row] = is_inside;
    }
}

typedef struct Touches {
    MusterEntity self;
    Extent extent;
    const MusterEntity *before;

    /* Those that touched before come first, so that a crowd does not make them seem new. */
    MusterEntity staying[MAX_TOUCHING];
    MusterEntity arriving[MAX_TOUCHING];
    uint32_t staying_count;
    uint32_t arriving_count;
} Touches;

static bool note_touch(Found other, float distance, void *data)
{
    Touches *touches = data;
    MusterEntity entity = other.table->entities[other.row];
    Extent extent = entity_extent(other);

    if (entity.slot == touches->self.slot || other.table->archetype->body.kind == BODY_PROJECTILE ||
        !extents_touch(&touches->extent, &extent))
        return true;

    for (uint32_t i = 0; i < MAX_TOUCHING; i++) {
        if (muster_entity_equal(touches->before[i], entity)) {
            touches->staying[touches->staying_count++] = entity;
            return true;
        }
    }
    if (touches->arriving_count < MAX_TOUCHING)
        touches->arriving[touches->arriving_count++] = entity;
    return true;
}

static void poll_touch(const Rows *rows, const Watch *watch, uint32_t row)
{
    const MusterFilter *filter = &watch->trigger->filter;
    MusterEntity *touching = &watch->touching[(size_t)row * MAX_TOUCHING];
    Touches touches = {rows->table->entities[row], entity_extent((Found){rows->table, row}),
                       touching};
    Query query = {
        .centre = touches.extent.centre,
        .radius = touches.extent.radius + muster_length(touches.extent.half_size) + TOUCHING_GAP,
        .sides = world_sides(rows->context->world, rows->table->sides[row], filter->relation),
        .tags = filter,
        .touches = true,
        .visit = note_touch,
        .data = &touches,
    };

    world_query(rows->context, &query);
    for (uint32_t i = 0; i < touches.arriving_count && touches.staying_count < MAX_TOUCHING; i++) {
        touches.staying[touches.staying_count++] = touches.arriving[i];
        report(rows, row, watch, muster_target_entity(touches.arriving[i]));
    }
    memcpy(touching, touches.staying, sizeof touches.staying);
}

static void poll_rows(const Rows *rows, void *data)
{
    const struct TriggerColumns *columns = rows->table->triggers;

    for (const Watch *watch = columns->watches; watch < columns->watches + columns->count;
         watch++) {
        if (watch->next_ticks)
            poll_timer(rows, watch);
        else if (watch->held && watch->trigger->on == TRIGGER_FORMULA)
            poll_formula(rows, watch);
        else if (watch->held)
            poll_region(rows, watch);

        for (uint32_t i = 0; watch->touching && i < rows->count; i++)
            poll_touch(rows, watch, rows->rows[i]);
    }
}

static bool is_polled(const Table *table, void *data)
{
    return table->triggers->is_polled;
}

void polling_run(World *world)
{
    Stage stage = {is_polled, poll_rows, .skip = ENTITY_DEAD | ENTITY_DORMANT};

    world_run(world, &stage);
    world_run_alone(world, world_director(world), &stage);
}
