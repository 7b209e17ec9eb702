#include "inspect/stalls.h"
#include "inspect/activity.h"
#include "inspect/pressing.h"
#include "inspect/record.h"
#include "nav/blockade.h"
#include "nav/manners.h"
#include "nav/travel.h"
#include "world/query.h"
#include "world/sorted.h"
#include "world/targets.h"

uint32_t stalls_slot;
ATTACHMENT_SLOT(stalls_slot)

/* For how long it may get nowhere. In a crowd, it may be queueing at a door. */
#define STUCK_SECONDS 10.0f
#define CROWDED_SECONDS 25.0f

/* In tiles between two bodies. */
#define CROWDED_GAP 0.5f

/* One that presses on something is asked once in so many examinations whether it means to. */
#define PRESSES_BETWEEN_ASKING 5

static bool is_steered(const Archetype *archetype)
{
    return archetype->profile && archetype->body.kind == BODY_MOBILE;
}

void stalls_attach(World *world)
{
    struct Stalls *stalls = arena_array(world->arena, struct Stalls, 1);

    stalls->tables = arena_array(world->arena, struct StallColumns, world->table_count);
    stalls->activities = g_hash_table_new(NULL, NULL);
    stalls->tallies = world_add_list(world, &(ColumnSpec){"stalls", sizeof(StallTally)});
    stalls->blows =
        world_add_value(world, &(ColumnSpec){"stalls.blows", (MAX_TEAMS + 1) * sizeof(uint32_t)});

    world->attached[stalls_slot] = stalls;
    world_add_cleanup(world, (GDestroyNotify)g_hash_table_unref, stalls->activities);

    for (uint32_t i = 0; i < world->table_count; i++) {
        if (is_steered(world->tables[i].archetype))
            checkups_attach(world, &world->tables[i]);
    }
}

/* Whoever hurts something is at work, whichever of its steps or projectiles did it. */
static void credit_blows(World *world)
{
    for (guint i = 0; i < world->events->len; i++) {
        const MusterEvent *event = &g_array_index(world->events, MusterEvent, i);

        if (event->kind != MUSTER_EVENT_DAMAGE || muster_entity_equal(event->other, event->entity))
            continue;

        Found attacker = world_find(world, event->other);
        if (attacker.table && checkup_of(world, attacker)) {
            activity_bear_fruit(world, attacker);
            stalls_of(world)->blows[attacker.table->sides[attacker.row]] = world->clock->tick + 1;
        }
    }
}

typedef struct Crowding {
    Found self;
    bool is_crowded;
} Crowding;

static bool note_neighbour(Found other, float distance, void *data)
{
    Crowding *crowding = data;

    crowding->is_crowded = other.table->archetype->body.kind == BODY_MOBILE &&
                           (other.table != crowding->self.table || other.row != crowding->self.row);
    return !crowding->is_crowded;
}

static bool is_crowded(World *world, Found entity)
{
    const Body *body = &entity.table->archetype->body;
    Crowding crowding = {entity};
    Query query = {
        .centre = entity.table->positions[entity.row],
        .radius = body->radius + CROWDED_GAP,
        .sides = world_sides(world, entity.table->sides[entity.row], MUSTER_RELATION_ANY),
        .touches = true,
        .visit = note_neighbour,
        .data = &crowding,
    };

    if (body->kind == BODY_MOBILE && body->is_solid)
        world_query(&world->serial, &query);
    return crowding.is_crowded;
}

/* The back of a crowd waits its turn while the front fights, as a horde does at a wall. */
static bool is_side_fighting(const World *world, Found entity)
{
    uint32_t blow = stalls_of(world)->blows[entity.table->sides[entity.row]];

    return blow > 0 &&
           (float)(world->clock->tick + 1 - blow) * world->tick_seconds < CROWDED_SECONDS;
}

/* One without a brain has a record of no doings. */
static const Record *read_record(const World *world, Found entity)
{
    static const Record blank;
    const Record *record = record_of(world, entity);

    return record ? record : &blank;
}

static float measure_stuck_seconds(const World *world, Found entity, const Record *record)
{
    const Checkup *checkup = checkup_of(world, entity);
    float held_up = muster_max(travel_stuck_seconds(world, entity), (float)checkup->pressing - 1);

    held_up = muster_max(held_up, blockade_stuck_seconds(world, entity));
    return muster_max(muster_min(held_up, checkup->fruitless),
                      record_failing_seconds(world, record));
}

/* 1 + a MusterStallKind, or 0. */
static uint32_t judge(World *world, Found entity, const Record *record)
{
    float stuck = measure_stuck_seconds(world, entity, record);
    bool dithers = record->flags & RECORD_DITHERS;

    if (dithers || stuck >= STUCK_SECONDS) {
        bool is_in_crowd = is_crowded(world, entity) || blockade_stuck_seconds(world, entity) > 0;

        if (is_in_crowd && is_side_fighting(world, entity))
            return 0;
        if (dithers)
            return 1 + MUSTER_STALL_DITHERING;
        if (record_changes_its_mind(world, record))
            return 0;
        if ((!is_in_crowd || stuck >= CROWDED_SECONDS) && !waits_its_turn(world, entity))
            return 1 + MUSTER_STALL_STUCK;
    }
    return record->flags & RECORD_OUT_OF_PATIENCE ? 1 + MUSTER_STALL_NO_PLAN : 0;
}

StallTally record_describe(const World *world, Found entity)
{
    const Record *record = read_record(world, entity);
    StallTally stall = {
        name_number(entity.table->archetype->id),
        checkup_of(world, entity)->stall - 1u,
        1,
        world->clock->tick,
        record->what,
        record->before,
        entity.table->entities[entity.row],
        entity.table->positions[entity.row],
    };

    /* Between two tries it may be at something else, and it is the tries that matter. */
    if (stall.kind == MUSTER_STALL_STUCK &&
        (record->failures > 0 || record->flags & RECORD_FOUND_NO_WAY))
        stall.what = record->culprit;
    else if (stall.kind == MUSTER_STALL_NO_PLAN)
        stall.what = record->goal;
    return stall;
}

static void count_stall(World *world, Found entity)
{
    StallTally stall = record_describe(world, entity);
    StallTally *tally =
        sorted_ensure(stalls_of(world)->tallies, &stall, offsetof(StallTally, count));

    if (tally->count == 0)
        *tally = stall;
    else
        tally->count++;
}

static uint8_t count_up(uint8_t count)
{
    return (uint8_t)MIN(count + 1, UINT8_MAX);
}

static void examine(World *world, Found entity)
{
    Record *record = record_of(world, entity);
    Checkup *checkup = checkup_of(world, entity);

    /* The time that it spends dormant does not count. */
    if (entity.table->flags[entity.row] & (ENTITY_DEAD | ENTITY_DORMANT)) {
        *checkup = (Checkup){.counted = checkup->counted};
        if (record)
            *record = (Record){.what = record->what, .since = world->clock->tick};
        return;
    }

    checkup->pressing = presses_on_wall(world, entity) ? count_up(checkup->pressing) : 0;
    if (checkup->pressing > 0 && checkup->pressing % PRESSES_BETWEEN_ASKING == 0 &&
        presses_on_own_target(world, entity))
        checkup->pressing = 0;
    checkup->fruitless = count_up(checkup->fruitless);
    if (record)
        record_fade(world, record);
    checkup->stall = (uint8_t)judge(world, entity, read_record(world, entity));

    uint8_t counted = (uint8_t)(checkup->stall ? 1 << (checkup->stall - 1) : 0);
    if (counted & ~checkup->counted) {
        checkup->counted |= counted;
        count_stall(world, entity);
    }
}

void stalls_run(World *world)
{
    uint64_t period = (uint64_t)world->content->project.tick_rate;
    uint64_t turn = world->clock->tick % period;

    credit_blows(world);
    for (uint32_t i = 0; i < world->table_count; i++) {
        Table *table = &world->tables[i];
        uint32_t end = stalls_of(world)->tables[i].checkups
                           ? (uint32_t)(table->count * (turn + 1) / period)
                           : 0;

        for (uint32_t row = (uint32_t)(table->count * turn / period); row < end; row++)
            examine(world, (Found){table, row});
    }
}
