#include "world/changes.h"
#include "world/bodies.h"
#include "world/entities.h"
#include "world/messages.h"
#include "world/stage.h"
#include "world/stats.h"

#include <muster/match.h>

/* The limit on one tick's events is high enough for the most entities there can be to spawn at
 * once. */
enum {
    LEAST_EVENT_ROOM = MUSTER_MAX_ENTITIES,
    EVENT_ROOM_PER_ENTITY = 2,
};

void change_submit(MusterContext *context, ChangeApply apply, const void *payload, size_t size)
{
    g_assert(size <= CHANGE_MAX_PAYLOAD);

    if (context->is_read_only)
        return;

    if (context->is_serial) {
        context->world->serial_work++;
        apply(context, payload);
        return;
    }
    if (G_UNLIKELY(context->queue->len >= context->queue_end) && !stage_extend_queue(context)) {
        context->is_full = true;
        return;
    }

    g_array_set_size(context->queue, context->queue->len + 1);

    Change *change = &g_array_index(context->queue, Change, context->queue->len - 1);
    change->apply = apply;
    memcpy(change->payload, payload, size);
}

#define SUBMIT(context, apply, payload) change_submit(context, apply, &(payload), sizeof(payload))

static void apply_emit(MusterContext *context, const void *payload)
{
    World *world = context->world;
    MusterEvent event = *(const MusterEvent *)payload;
    Found entity = world_find_any(world, event.entity);

    if (G_UNLIKELY(world->events->len >=
                   LEAST_EVENT_ROOM + EVENT_ROOM_PER_ENTITY * world->entity_count)) {
        warnings_add(&world->warnings, LIMIT_CHANGES, context->step_path);
        return;
    }

    event.tick = world->clock->tick;
    event.team = entity.table ? team_of_side(entity.table->sides[entity.row]) : MUSTER_NONE;
    event.name = event.name ? event.name : "";
    g_array_append_val(world->events, event);
}

void change_emit(MusterContext *context, const MusterEvent *event)
{
    SUBMIT(context, apply_emit, *event);
}

typedef struct StatChange {
    MusterHolder holder;
    uint32_t stat;
    float value;
    bool adds;
} StatChange;

static void apply_stat(MusterContext *context, const void *payload)
{
    const StatChange *change = payload;
    StatCell cell = stat_find(context->world, change->holder, change->stat);

    if (cell.value && change->adds)
        stat_add(context->world, cell, stat_amount(cell, change->value), (MusterEntity){0});
    else if (cell.value)
        stat_write(context->world, cell, change->value, (MusterEntity){0});
}

void change_set_stat(MusterContext *context, MusterHolder holder, uint32_t stat, float value)
{
    StatChange change = {holder, stat, value, false};

    SUBMIT(context, apply_stat, change);
}

void change_add_stat(MusterContext *context, MusterHolder holder, uint32_t stat, float amount)
{
    StatChange change = {holder, stat, amount, true};

    SUBMIT(context, apply_stat, change);
}

typedef struct Transfer {
    MusterHolder giver;
    uint32_t given;
    MusterHolder taker;
    uint32_t taken;
    float amount;
} Transfer;

/* A dead entity can be the giver of a transfer, but not the taker. */
static void apply_transfer(MusterContext *context, const void *payload)
{
    const Transfer *transfer = payload;
    World *world = context->world;
    StatCell stock = stat_find(world, transfer->giver, transfer->given);
    StatCell held = stat_find(world, transfer->taker, transfer->taken);

    if (!stock.value || !held.value || stock.value == held.value || !(transfer->amount > 0) ||
        (held.entity.table && held.entity.table->flags[held.entity.row] & ENTITY_DEAD))
        return;

    double wanted = -stat_amount(stock, -transfer->amount);
    double spare = stat_read(stock) - MAX(stat_confine(world, stock, 0), 0);
    double moved = spare > 0 ? stat_add(world, held, MIN(wanted, spare), (MusterEntity){0}) : 0;

    if (moved > 0)
        stat_add(world, stock, -moved, (MusterEntity){0});
}

void change_transfer(MusterContext *context, MusterHolder giver, uint32_t given, MusterHolder taker,
                     uint32_t taken, float amount)
{
    Transfer transfer = {giver, given, taker, taken, amount};

    SUBMIT(context, apply_transfer, transfer);
}

/* A change to one living entity. */
typedef struct EntityChange EntityChange;
struct EntityChange {
    void (*apply)(MusterContext *context, Found entity, const EntityChange *change);
    MusterEntity entity;
    MusterTarget other;
    uint32_t number;
    float amount;
};

static void apply_to_entity(MusterContext *context, const void *payload)
{
    const EntityChange *change = payload;
    Found entity = world_find(context->world, change->entity);

    if (entity.table)
        change->apply(context, entity, change);
}

static void submit_for_entity(MusterContext *context, EntityChange change)
{
    SUBMIT(context, apply_to_entity, change);
}

static void apply_damage(MusterContext *context, Found entity, const EntityChange *change)
{
    const Archetype *archetype = entity.table->archetype;
    MusterEntity source = muster_target_get_entity(change->other);
    MusterVec2 position = entity.table->positions[entity.row];

    if (!(change->amount > 0) || archetype->vital_count == 0)
        return;

    double left = -stat_amount(stat_of(entity, archetype->vitals[0]), -change->amount);

    change_emit(context, &(MusterEvent){MUSTER_EVENT_DAMAGE, 0, change->entity, source, position,
                                        position, change->amount});
    for (uint32_t i = 0; i < archetype->vital_count && left > 0; i++) {
        StatCell vital = stat_of(entity, archetype->vitals[i]);
        double has = stat_read(vital);
        double lost = CLAMP(has, 0, left);

        stat_add(context->world, vital, -lost, source);
        left -= lost;
    }
}

void change_damage(MusterContext *context, MusterEntity entity, float amount, MusterEntity source)
{
    submit_for_entity(context, (EntityChange){apply_damage, entity, muster_target_entity(source),
                                              .amount = amount});
}

static void apply_var(MusterContext *context, Found entity, const EntityChange *change)
{
    MusterTarget *var = world_find_var(context->world, change->entity, change->number);
    MusterTarget value = change->other;

    /* A var's bytes are hashed, so neither stale bytes of the union's other members nor NaN may be
     * stored. */
    if (value.kind == MUSTER_TARGET_PLACE)
        value = muster_target_place(value.place);
    else if (value.kind != MUSTER_TARGET_ENTITY &&
             !(value.kind == MUSTER_TARGET_POINT && isfinite(value.point.x + value.point.y)))
        value = muster_target_none();
    if (var)
        *var = value;
}

void change_set_var(MusterContext *context, MusterEntity entity, uint32_t var, MusterTarget value)
{
    submit_for_entity(context, (EntityChange){apply_var, entity, value, var});
}

static void apply_team(MusterContext *context, Found entity, const EntityChange *change)
{
    bool is_team = change->number < context->world->content->project.teams.count;
    bool is_alive = !(entity.table->flags[entity.row] & ENTITY_DEAD);
    Side *side = &entity.table->sides[entity.row];

    entity.table->living[*side] -= is_alive;
    *side = is_team ? side_of_team(change->number) : 0;
    entity.table->living[*side] += is_alive;
    world_note_move(context->world, entity.table);
}

void change_set_team(MusterContext *context, MusterEntity entity, uint32_t team)
{
    submit_for_entity(context, (EntityChange){apply_team, entity, .number = team});
}

static void apply_dormant(MusterContext *context, Found entity, const EntityChange *change)
{
    uint8_t *flags = &entity.table->flags[entity.row];

    *flags = (uint8_t)(change->number ? *flags | ENTITY_DORMANT : *flags & ~ENTITY_DORMANT);
}

void change_set_dormant(MusterContext *context, MusterEntity entity, bool is_dormant)
{
    submit_for_entity(context, (EntityChange){apply_dormant, entity, .number = is_dormant});
}

static void apply_teleport(MusterContext *context, Found entity, const EntityChange *change)
{
    Terrain *terrain = &context->world->terrain;
    Table *table = entity.table;
    MusterVec2 *position = &table->positions[entity.row];

    entity_stamp(context->world, entity, false);
    *position = terrain_confine(terrain, change->other.point);
    entity_stamp(context->world, entity, true);
    table->previous[entity.row] = *position;
    world_note_move(context->world, table);
}

void change_teleport(MusterContext *context, MusterEntity entity, MusterVec2 position)
{
    submit_for_entity(context,
                      (EntityChange){apply_teleport, entity, muster_target_point(position)});
}

static void apply_destroy(MusterContext *context, Found entity, const EntityChange *change)
{
    world_kill(context->world, entity, (MusterEntity){0});
}

void change_destroy(MusterContext *context, MusterEntity entity)
{
    submit_for_entity(context, (EntityChange){apply_destroy, entity});
}

/* A MusterSpawn without its pointers. */
typedef struct QueuedSpawn {
    uint32_t archetype;
    uint32_t team;
    MusterVec2 position;
    MusterVec2 heading;
    MusterVec2 velocity;
    MusterEntity owner;
    uint32_t stats[MUSTER_SPAWN_MAX_STATS];
    float values[MUSTER_SPAWN_MAX_STATS];
    uint32_t stat_count;
    const char *step_path;
} QueuedSpawn;

static void apply_spawn(MusterContext *context, const void *payload)
{
    const QueuedSpawn *queued = payload;
    MusterSpawn spawn = {
        sizeof spawn,     queued->archetype, queued->team,  queued->position, queued->heading,
        queued->velocity, queued->owner,     queued->stats, queued->values,   queued->stat_count,
    };

    context->step_path = queued->step_path;
    world_spawn(context->world, &spawn);
    context->step_path = NULL;
}

MusterEntity change_spawn(MusterContext *context, const MusterSpawn *spawn)
{
    if (context->is_serial && !context->is_read_only)
        return world_spawn(context->world, spawn);

    QueuedSpawn queued = {
        spawn->archetype,
        spawn->team,
        spawn->position,
        spawn->heading,
        spawn->velocity,
        spawn->owner,
        .stat_count = MIN(spawn->stat_count, MUSTER_SPAWN_MAX_STATS),
        .step_path = context->step_path,
    };

    for (uint32_t i = 0; i < queued.stat_count; i++) {
        queued.stats[i] = spawn->stats[i];
        queued.values[i] = spawn->values[i];
    }

    /* One that will be refused is queued too, so that the limit is named. */
    context->is_full = world_would_refuse(context, spawn);
    SUBMIT(context, apply_spawn, queued);
    return (MusterEntity){0};
}

static void apply_send(MusterContext *context, const void *payload)
{
    World *world = context->world;
    Message message = *(const Message *)payload;
    Found sender = world_find_any(world, message.sender);

    message.side = sender.table ? sender.table->sides[sender.row] : world_director(world)->sides[0];
    messages_put(world, message);

    MusterEvent event = {
        .kind = MUSTER_EVENT_MESSAGE,
        .entity = message.sender,
        .from = message.place,
        .to = message.place,
        .value = message.radius,
        .name = muster_content_get_name(world->content, MUSTER_REFERS_MESSAGE, message.kind),
    };
    change_emit(context, &event);
}

void change_send(MusterContext *context, MusterEntity sender, uint32_t message, MusterVec2 place,
                 float radius, float seconds)
{
    const World *world = context->world;
    uint32_t next_tick = world->clock->tick + 1;
    uint32_t ticks = content_ticks(world->content, seconds);
    Message sent = {
        .kind = message,
        .heard_from = next_tick,
        .expires = next_tick + MAX(ticks, 1),
        .sender = sender,
        .place = terrain_confine(&world->terrain, place),
        .radius = muster_clamp(radius, 0, 2 * MUSTER_MAX_MAP_SIDE),
    };

    if (message != MUSTER_NONE)
        SUBMIT(context, apply_send, sent);
}

typedef struct Finish {
    MusterOutcome outcome;
    uint32_t next_map;
} Finish;

static void apply_finish(MusterContext *context, const void *payload)
{
    const Finish *finish = payload;
    Clock *clock = context->world->clock;
    const char *next =
        muster_content_get_name(context->world->content, MUSTER_REFERS_MAP, finish->next_map);
    bool is_contradicted =
        clock->outcome != MUSTER_OUTCOME_RUNNING && clock->outcome != finish->outcome;

    clock->outcome = is_contradicted ? MUSTER_OUTCOME_DRAW : finish->outcome;
    if (next)
        clock->next_map = name_number(next);
}

void change_finish(MusterContext *context, MusterOutcome outcome, uint32_t next_map)
{
    Finish finish = {outcome, next_map};

    if (outcome > MUSTER_OUTCOME_RUNNING && outcome <= MUSTER_OUTCOME_DRAW)
        SUBMIT(context, apply_finish, finish);
}

static void apply_warning(MusterContext *context, const void *payload)
{
    const Warning *warning = payload;

    warnings_add(&context->world->warnings, warning->limit, warning->path);
}

void change_warn(MusterContext *context, Limit limit, const char *path)
{
    Warning warning = {limit, path};

    SUBMIT(context, apply_warning, warning);
}
