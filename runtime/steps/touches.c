#include "steps/touches.h"
#include "steps/runs.h"
#include "world/changes.h"
#include "world/query.h"
#include "world/stage.h"
#include "world/targets.h"

enum {
    /* Work counts one for each body that is looked at. A new touch adds that of its firing. */
    LEAST_WORK = 1 << 21,
    WORK_PER_FOUNDER = 32,
    WORK_OF_A_TURN = 4,

    /* How many touches the crowds can remember. */
    LEAST_ROOM = 1 << 21,
    ROOM_PER_FOUNDER = 8,
    ROOM_OF_ANY_CROWD = 32,
};

typedef struct Crowd {
    MusterEntity entity;
    uint32_t trigger; /* see TriggerWatch.number */
    uint32_t count;   /* of its members */
} Crowd;

/* A touch that has yet to fire. Rows stay where they are until the tick ends. */
typedef struct Arrival {
    const TriggerWatch *watch;
    Found entity;
    MusterEntity other;
} Arrival;

struct Touches {
    Store *crowds;  /* in the order of their turns */
    Store *members; /* of MusterEntity: those that touched each crowd at its last turn */

    /* Scratch. */
    Store *arrivals;
    Store *marks; /* by slot: the generation of a member of the crowd whose turn it is, or zero */
};

static uint32_t touches_slot;
ATTACHMENT_SLOT(touches_slot)

static struct Touches *touches_of(const World *world)
{
    return world->attached[touches_slot];
}

void touches_attach(World *world)
{
    struct Touches *touches = arena_array(world->arena, struct Touches, 1);

    touches->crowds = world_add_list(world, &(ColumnSpec){"touch.crowds", sizeof(Crowd)});
    touches->members = world_add_list(world, &(ColumnSpec){"touch.members", sizeof(MusterEntity)});
    touches->arrivals =
        world_add_list(world, &(ColumnSpec){"touch.arrivals", sizeof(Arrival), .is_scratch = true});
    touches->marks =
        world_add_list(world, &(ColumnSpec){"touch.marks", sizeof(uint32_t), .is_scratch = true});
    world->attached[touches_slot] = touches;
}

void touches_watch(World *world, Table *table, TriggerWatch *watch)
{
    ColumnSpec spec = {arena_printf(world->arena, "trigger.%s.watch", watch->trigger->name),
                       FEW_TOUCHES * sizeof *watch->touching, .revision = TRIGGER_TOUCH};

    table_add_column(table, &spec, &watch->touching);
    spec.name = arena_printf(world->arena, "trigger.%s.crowd", watch->trigger->name);
    spec.size = sizeof *watch->is_crowd;
    table_add_column(table, &spec, &watch->is_crowd);
    trigger_columns(table)->feels_touches = true;
    store_reserve(touches_of(world)->arrivals, MUSTER_RANGE_MAX);
}

typedef struct Search {
    MusterEntity self;
    Extent extent;
    MusterEntity *found; /* has room for `most` */
    size_t count;
    size_t seen; /* those that are near but do not touch count too */
    size_t most;
} Search;

static bool look_at(Found other, float distance, void *data)
{
    Search *search = data;
    MusterEntity entity = other.table->entities[other.row];
    Extent extent = entity_extent(other);

    if (entity.slot == search->self.slot)
        return true;
    if (++search->seen > search->most)
        return false;
    if (other.table->archetype->body.kind != BODY_PROJECTILE &&
        extents_touch(&search->extent, &extent))
        search->found[search->count++] = entity;
    return true;
}

/* It breaks off once it has seen more than `most` bodies. */
static Search find_touching(MusterContext *context, const TriggerWatch *watch, Found entity,
                            MusterEntity *found, size_t most)
{
    const MusterFilter *filter = &watch->trigger->filter;
    Search search = {entity.table->entities[entity.row], entity_extent(entity), found,
                     .most = most};
    Query query = {
        .centre = search.extent.centre,
        .radius = search.extent.radius + muster_length(search.extent.half_size) + TOUCHING_GAP,
        .sides = world_sides(context->world, entity.table->sides[entity.row], filter->relation),
        .tags = filter,
        .touches = true,
        .visit = look_at,
        .data = &search,
    };

    world_query(context, &query);
    return search;
}

static MusterEntity *few_of(const TriggerWatch *watch, uint32_t row)
{
    return &watch->touching[(size_t)row * FEW_TOUCHES];
}

static void add_arrival(MusterContext *context, const void *arrival)
{
    *(Arrival *)store_append(touches_of(context->world)->arrivals) = *(const Arrival *)arrival;
}

/* Makes a crowd of the arrival's entity, with the few that its row remembers. */
static void add_crowd(MusterContext *context, const void *payload)
{
    const Arrival *arrival = payload;
    const struct Touches *touches = touches_of(context->world);
    Found entity = arrival->entity;
    MusterEntity *few = few_of(arrival->watch, entity.row);

    *(Crowd *)store_append(touches->crowds) =
        (Crowd){entity.table->entities[entity.row], arrival->watch->number, FEW_TOUCHES};
    for (uint32_t i = 0; i < FEW_TOUCHES; i++)
        *(MusterEntity *)store_append(touches->members) = few[i];
    memset(few, 0, FEW_TOUCHES * sizeof *few);
    arrival->watch->is_crowd[entity.row] = true;
}

static bool is_among_few(const MusterEntity *few, MusterEntity entity)
{
    for (uint32_t i = 0; i < FEW_TOUCHES; i++) {
        if (muster_entity_equal(few[i], entity))
            return true;
    }
    return false;
}

static void notice_few(MusterContext *context, const TriggerWatch *watch, Found entity)
{
    MusterEntity *before = few_of(watch, entity.row);
    MusterEntity now[FEW_TOUCHES] = {0};
    Search search = find_touching(context, watch, entity, now, FEW_TOUCHES);
    Arrival arrival = {watch, entity};

    if (search.seen > search.most) {
        change_submit(context, add_crowd, &arrival, sizeof arrival);
        return;
    }

    for (size_t i = 0; i < search.count; i++) {
        arrival.other = now[i];
        if (!is_among_few(before, now[i]))
            change_submit(context, add_arrival, &arrival, sizeof arrival);
    }
    memcpy(before, now, sizeof now);
}

static void notice_rows(const Rows *rows, void *data)
{
    const struct TriggerColumns *columns = trigger_columns(rows->table);

    for (const TriggerWatch *watch = columns->watches; watch < columns->watches + columns->count;
         watch++) {
        for (uint32_t i = 0; watch->touching && i < rows->count; i++) {
            if (!watch->is_crowd[rows->rows[i]])
                notice_few(rows->context, watch, (Found){rows->table, rows->rows[i]});
        }
    }
}

/* NULL if the entity is dead, or an edit has taken the trigger away. */
static const TriggerWatch *find_watch(Found entity, const Crowd *crowd)
{
    for (uint32_t i = 0; i < trigger_columns(entity.table)->count; i++) {
        const TriggerWatch *watch = &trigger_columns(entity.table)->watches[i];

        if (watch->number == crowd->trigger && watch->is_crowd && watch->is_crowd[entity.row])
            return watch;
    }
    return NULL;
}

/* The turns of one tick. A crowd that has had its turn goes to the back, with its members. */
typedef struct Turns {
    World *world;
    size_t first_member; /* of the crowd whose turn it is */
    size_t room;         /* for members */
    int64_t work_left;

    int64_t most_work; /* that one turn took */
    const char *costliest;
} Turns;

static void mark(const World *world, const MusterEntity *members, size_t count, bool is_marked)
{
    for (size_t i = 0; i < count; i++) {
        if (!muster_entity_is_none(members[i]) && members[i].slot < world->slots->len)
            store_items(uint32_t, touches_of(world)->marks)[members[i].slot] =
                is_marked ? members[i].generation : 0;
    }
}

/* Returns the work that their firings will take. */
static int64_t add_arrivals(World *world, Arrival arrival, const Search *search)
{
    int64_t count = 0;

    for (size_t i = 0; i < search->count; i++) {
        arrival.other = search->found[i];
        if (store_items(uint32_t, touches_of(world)->marks)[arrival.other.slot] !=
            arrival.other.generation) {
            add_arrival(&world->serial, &arrival);
            count++;
        }
    }
    return count * runs_estimate_work(arrival.watch->trigger);
}

/* Reports those that are new to the crowd, and puts its members after the last. Returns how many it
 * put there. A crowd that has no room for them keeps its old ones, and so finds them new later. */
static size_t renew_members(Turns *turns, const TriggerWatch *watch, Found entity, size_t old_count)
{
    World *world = turns->world;
    Store *members = touches_of(world)->members;
    size_t others = members->count - turns->first_member - old_count;
    size_t spare = turns->room - MIN(others, turns->room);
    size_t most = MIN(MAX(spare, ROOM_OF_ANY_CROWD), world->entity_count);
    size_t needed = members->count + MAX(most, old_count);

    if (needed > members->capacity)
        store_reserve(members, needed + needed / 2);

    const MusterEntity *old = store_items(MusterEntity, members) + turns->first_member;
    MusterEntity *now = store_items(MusterEntity, members) + members->count;

    if (entity.table->flags[entity.row] & ENTITY_DORMANT) {
        memcpy(now, old, old_count * sizeof *old);
        return old_count;
    }

    Search search = find_touching(&world->serial, watch, entity, now, most);
    int64_t work = (int64_t)search.seen;

    if (search.seen > search.most) {
        warnings_add(&world->warnings, LIMIT_TOUCHES, watch->trigger->path);
        search.count = old_count;
        memcpy(now, old, old_count * sizeof *old);
    } else {
        mark(world, old, old_count, true);
        work += add_arrivals(world, (Arrival){watch, entity}, &search);
        mark(world, old, old_count, false);
    }

    turns->work_left -= work;
    if (work > turns->most_work) {
        turns->most_work = work;
        turns->costliest = watch->trigger->path;
    }
    if (search.seen > FEW_TOUCHES)
        return search.count;

    memcpy(few_of(watch, entity.row), now, search.count * sizeof *now);
    watch->is_crowd[entity.row] = false;
    return 0;
}

static void take_turn(Turns *turns, Crowd crowd)
{
    const struct Touches *touches = touches_of(turns->world);
    Found entity = world_find(turns->world, crowd.entity);
    const TriggerWatch *watch = entity.table ? find_watch(entity, &crowd) : NULL;

    /* A damaged saved game may hold fewer members than the crowd's count says. */
    size_t old_count = MIN(crowd.count, touches->members->count - turns->first_member);

    crowd.count = watch ? (uint32_t)renew_members(turns, watch, entity, old_count) : 0;
    touches->members->count += crowd.count;
    if (watch && watch->is_crowd[entity.row])
        *(Crowd *)store_append(touches->crowds) = crowd;
    turns->first_member += old_count;
    turns->work_left -= WORK_OF_A_TURN;
}

static void remove_first(Store *store, size_t count)
{
    size_t size = store->column->spec.size;

    if (count > 0)
        memmove(store->column->data, store->column->data + count * size,
                (store->count - count) * size);
    store->count -= count;
}

static void notice_crowds(World *world)
{
    const struct Touches *touches = touches_of(world);
    size_t founders = breeding_get_most_founders(world);
    Turns turns = {world, .room = LEAST_ROOM + ROOM_PER_FOUNDER * founders,
                   .work_left = (int64_t)(LEAST_WORK + WORK_PER_FOUNDER * founders)};
    size_t count = touches->crowds->count;
    size_t done = 0;

    store_set_count(touches->marks, world->slots->len);
    for (; done < count && turns.work_left > 0; done++)
        take_turn(&turns, store_items(Crowd, touches->crowds)[done]);
    if (done < count)
        warnings_add(&world->warnings, LIMIT_TOUCHES, turns.costliest);

    remove_first(touches->crowds, done);
    remove_first(touches->members, turns.first_member);
}

static bool feels_touches(const Table *table, void *data)
{
    return trigger_columns(table)->feels_touches;
}

void touches_notice(World *world)
{
    world_run(world, &(Stage){feels_touches, notice_rows, .skip = ENTITY_DEAD | ENTITY_DORMANT});
    if (touches_of(world)->crowds->count > 0)
        notice_crowds(world);
}

void touches_fire(World *world)
{
    Store *arrivals = touches_of(world)->arrivals;

    for (size_t i = 0; i < arrivals->count; i++) {
        const Arrival *arrival = &store_items(Arrival, arrivals)[i];

        trigger_fire(world, arrival->watch, arrival->entity, muster_target_entity(arrival->other),
                     NULL);
    }
    store_set_count(arrivals, 0);
}
