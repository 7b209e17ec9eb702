#include "sense/holds.h"
#include "sense/columns.h"
#include "world/reservations.h"
#include "world/sorted.h"
#include "world/targets.h"

/* A hold outlasts its last use by this long, so that a pause on the way does not end it. */
#define GRACE_SECONDS 1.0f

/* In tiles: an entity this near to its point is standing at it. */
#define STANDING_REACH 1.5f

/* In tiles: points that are exactly far enough apart are not lost to rounding. */
#define ROUNDING_MARGIN 0.001f

/* The map is cut into bands of this many rows, and each column of a band is a shelf for the points
 * in it. The shelves of other targets come after those. */
#define BAND_HEIGHT 8
#define FIRST_OTHER_SHELF 0x80000000u

typedef struct HoldKey {
    uint32_t shelf;
    MusterEntity holder;
    uint32_t query; /* the name_number of the sensor */
} HoldKey;

typedef struct Hold {
    HoldKey key;
    MusterTarget target;
    float room;    /* round a point */
    uint32_t used; /* the tick */
} Hold;

static float room_of(const Archetype *archetype, const Sensor *sensor)
{
    return muster_max(sensor->query.apart / 2, archetype->body.radius);
}

void holds_attach(World *world)
{
    Queries *queries = queries_of(world);

    queries->holds = world_add_list(world, &(ColumnSpec){"query_holds", sizeof(Hold)});
    for (uint32_t i = 0; i < world->table_count; i++) {
        const Archetype *archetype = world->tables[i].archetype;

        for (uint32_t each = 0; each < archetype->sensor_count; each++) {
            if (archetype->sensors[each].holds_choice)
                queries->most_room =
                    muster_max(queries->most_room, room_of(archetype, &archetype->sensors[each]));
        }
    }
}

static uint32_t cell_of(float coordinate)
{
    return (uint32_t)muster_clamp(coordinate, 0, MUSTER_MAX_MAP_SIDE - 1);
}

static uint32_t shelf_in(uint32_t band, float x)
{
    return band * MUSTER_MAX_MAP_SIDE + cell_of(x);
}

static uint32_t shelf_of(MusterTarget target)
{
    return target.kind == MUSTER_TARGET_POINT
               ? shelf_in(cell_of(target.point.y) / BAND_HEIGHT, target.point.x)
               : FIRST_OTHER_SHELF | target.entity.slot;
}

static HoldKey key_of(Found asker, const Sensor *sensor, MusterTarget target)
{
    return (HoldKey){shelf_of(target), asker.table->entities[asker.row], name_number(sensor->name)};
}

static bool overlaps(const Hold *hold, MusterTarget target, float room)
{
    if (hold->target.kind != MUSTER_TARGET_POINT || target.kind != MUSTER_TARGET_POINT)
        return muster_target_equal(hold->target, target);

    MusterVec2 gap = muster_sub(hold->target.point, target.point);
    float least = muster_max(hold->room + room - ROUNDING_MARGIN, 0);

    return muster_dot(gap, gap) <= least * least;
}

/* On the shelves from `first` to `last`. */
static MusterEntity find_rival_on(const World *world, Found asker, MusterTarget target, float room,
                                  uint32_t first, uint32_t last)
{
    const Store *store = queries_of(world)->holds;
    const Hold *holds = store_items(Hold, store);

    for (size_t i = sorted_search_among(holds, store->count, sizeof *holds, &first, sizeof first);
         i < store->count && holds[i].key.shelf <= last; i++) {
        MusterEntity holder = holds[i].key.holder;

        if (overlaps(&holds[i], target, room) &&
            !muster_entity_equal(holder, asker.table->entities[asker.row]) &&
            world_find(world, holder).table)
            return holder;
    }
    return (MusterEntity){0};
}

MusterEntity holds_find_rival(const World *world, Found asker, const Sensor *sensor,
                              MusterTarget target)
{
    float room = room_of(asker.table->archetype, sensor);

    if (target.kind != MUSTER_TARGET_POINT)
        return find_rival_on(world, asker, target, room, shelf_of(target), shelf_of(target));

    MusterVec2 at = target.point;
    float reach = room + queries_of(world)->most_room;
    MusterEntity rival = {0};

    for (uint32_t band = cell_of(at.y - reach) / BAND_HEIGHT;
         band <= cell_of(at.y + reach) / BAND_HEIGHT && muster_entity_is_none(rival); band++)
        rival = find_rival_on(world, asker, target, room, shelf_in(band, at.x - reach),
                              shelf_in(band, at.x + reach));
    return rival;
}

bool holds_renew(const World *world, Found asker, const Sensor *sensor, MusterTarget target)
{
    HoldKey key = key_of(asker, sensor, target);
    Hold *hold = sorted_find(queries_of(world)->holds, &key, sizeof key);

    if (!hold || !muster_target_equal(hold->target, target))
        return false;

    hold->used = world->clock->tick;
    return true;
}

static Hold *find_own(const World *world, Found asker, const Sensor *sensor)
{
    const Store *store = queries_of(world)->holds;
    HoldKey key = key_of(asker, sensor, muster_target_none());

    for (Hold *hold = store_items(Hold, store); hold < store_items(Hold, store) + store->count;
         hold++) {
        if (muster_entity_equal(hold->key.holder, key.holder) && hold->key.query == key.query)
            return hold;
    }
    return NULL;
}

MusterTarget holds_get(const World *world, Found asker, const Sensor *sensor)
{
    const Hold *hold = sensor->holds_choice ? find_own(world, asker, sensor) : NULL;

    return hold ? hold->target : muster_target_none();
}

void holds_set(World *world, Found asker, const Sensor *sensor, MusterTarget target)
{
    Store *store = queries_of(world)->holds;
    const Hold *former = find_own(world, asker, sensor);
    HoldKey key = key_of(asker, sensor, target);

    if (former)
        sorted_remove(store, former);
    if (target.kind != MUSTER_TARGET_NONE)
        *(Hold *)sorted_ensure(store, &key, sizeof key) =
            (Hold){key, target, room_of(asker.table->archetype, sensor), world->clock->tick};
}

/* NULL if an edit has taken the query away, or its reserving. */
static const Sensor *find_query(const Archetype *archetype, uint32_t number)
{
    for (uint32_t i = 0; i < archetype->sensor_count; i++) {
        if (archetype->sensors[i].holds_choice && name_number(archetype->sensors[i].name) == number)
            return &archetype->sensors[i];
    }
    return NULL;
}

/* Whether the holder stands at it, has it in a var, or is at an activity that has reserved it. */
static bool is_in_use(const World *world, Found holder, MusterTarget target)
{
    if (target.kind == MUSTER_TARGET_POINT &&
        muster_distance(holder.table->positions[holder.row], target.point) <= STANDING_REACH)
        return true;

    for (uint32_t i = 0; i < holder.table->archetype->var_count; i++) {
        if (muster_target_equal(holder.table->vars[i][holder.row], target))
            return true;
    }

    Ticket spare;
    Line line = target_get_line(world, target, &spare);

    for (size_t i = 0; i < line.count; i++) {
        if (muster_entity_equal(line.tickets[i].agent, holder.table->entities[holder.row]))
            return true;
    }
    return false;
}

void holds_review(World *world)
{
    Store *store = queries_of(world)->holds;
    Hold *holds = store_items(Hold, store);
    uint32_t grace = content_ticks(world->content, GRACE_SECONDS);
    size_t kept = 0;

    for (size_t i = 0; i < store->count; i++) {
        Hold hold = holds[i];
        Found holder = world_find(world, hold.key.holder);
        const Sensor *sensor =
            holder.table ? find_query(holder.table->archetype, hold.key.query) : NULL;

        if (!sensor)
            continue;

        hold.room = room_of(holder.table->archetype, sensor);
        if (is_in_use(world, holder, hold.target))
            hold.used = world->clock->tick;
        if (world->clock->tick - hold.used <= grace)
            holds[kept++] = hold;
    }
    store_set_count(store, kept);
}
