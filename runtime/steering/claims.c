#include "steering/claims.h"
#include "nav/columns.h"
#include "nav/manners.h"
#include "steering/collide.h"
#include "steering/escape.h"
#include "steering/sidestep.h"
#include "world/changes.h"

/* A list of this length grows without allocating. */
#define RESERVED_CLAIMS 1024

/* One that has no route is looked at this often, and is held up below this share of its speed. */
#define CROWD_LOOK_SECONDS 0.5f
#define HELD_SHARE 0.3f

/* A traveller does not wait to be held up if it is squeezed this hard, before their masses count.
 */
#define DEEP_SQUEEZE 0.5f

/* In tiles. A body this near a wall ahead is pressing on it. */
#define WALL_TOUCH 0.25f

/* A claim lapses when nobody has been in the way for this long. */
#define LAPSE_SECONDS 1.0f

/* A body goes to the end of the list when it has had its way for this long, and has not come this
 * many seconds' free walk further, or else this many tiles. */
#define TURN_SECONDS 0.8f
#define PROGRESS_SECONDS 0.12f
#define ENOUGH_PROGRESS 0.35f

/* One that is cornered walks out if it has nowhere to go, or nowhere further than this many tiles.
 * It spends no longer on that than this. */
#define NEAR_GOAL 6.0f
#define WALK_OUT_SECONDS 20.0f

/* One that has asked others to leave this many times goes to the end of the list all the same. */
#define TRIES_IN_A_TURN 3

/* So many may follow one that has won a gap, before the other side has its turn. Each is within
 * this many tiles of the last. */
#define CONVOY_LENGTH 12
#define CONVOY_GAP 1.5f

#define BACKING_CHANCE 0.75f
#define LEAVING_SITE 0x6c656176u

/* A value of the store. */
typedef struct Claim {
    MusterEntity entity;
    uint32_t contested; /* the last tick on which somebody was in the way */
    uint16_t convoy; /* how many more may follow it through, if it leads or has joined a convoy */
    uint8_t is_in_convoy;
    uint8_t tries; /* how often it has had another leave */

    /* Of its present turn: its length in seconds, the tiles gained, and where it began. */
    float seconds;
    float progress;
    MusterVec2 start;

    /* Of one that has been cornered, and walks out to let another by. There is no such other in the
     * claim of one that goes its own way. */
    MusterEntity passer;
    MusterVec2 corner;
    float lead; /* how far it lets the other get ahead on the way in, or 0 if it backs away */
} Claim;

/* The values of a table's `standings`. */
typedef enum Standing {
    STANDING_NONE,
    STANDING_LISTED,
    STANDING_IN_CONVOY,
} Standing;

typedef enum Verdict {
    CLAIM_STAYS,
    CLAIM_GOES_LAST,
    CLAIM_ENDS,
} Verdict;

static void free_array(void *array)
{
    g_array_unref(array);
}

/* A heavy body hardly feels a light one, and would walk right through it. */
static float find_deep_squeeze(const World *world, const Body *body)
{
    float lightest = body->mass;

    for (uint32_t i = 0; i < world->table_count; i++) {
        const Body *other = &world->tables[i].archetype->body;

        if (other->kind == BODY_MOBILE && other->is_solid)
            lightest = muster_min(lightest, other->mass);
    }
    return DEEP_SQUEEZE * lightest / (lightest + body->mass);
}

void claims_attach(World *world)
{
    Steering *steering = world->steering;

    steering->claims = world_add_list(world, &(ColumnSpec){"steering.claims", sizeof(Claim)});
    steering->shuffle = shuffle_new(world);
    steering->served = g_array_sized_new(false, false, sizeof(Claim), RESERVED_CLAIMS);
    world_add_cleanup(world, free_array, steering->served);
    store_reserve(steering->claims, RESERVED_CLAIMS);

    for (Table *table = world->tables; table < world_director(world); table++) {
        if (table->travel)
            table->steering->deep_squeeze = find_deep_squeeze(world, &table->archetype->body);
    }
}

static void join(MusterContext *context, const void *payload)
{
    const World *world = context->world;

    *(Claim *)store_append(world->steering->claims) =
        (Claim){*(const MusterEntity *)payload, world->clock->tick};
}

static bool meets_wall(const Terrain *terrain, MusterVec2 from, MusterVec2 way, float length)
{
    return terrain_raycast(terrain, from, muster_add(from, muster_scale(way, length)),
                           MUSTER_CELL_BLOCKS_MOVING, NULL);
}

/* Whether a body is in a gap or at its mouth, and is not just pressing on a wall. */
static bool is_at_gap(const Terrain *terrain, MusterVec2 position, MusterVec2 way, float radius)
{
    MusterVec2 right = {-way.y, way.x};
    float width = 2 * radius + 2;

    if (meets_wall(terrain, position, way, radius + WALL_TOUCH))
        return false;

    for (int step = 0; step < 3; step++) {
        MusterVec2 ahead =
            muster_add(position, muster_scale(way, (float)step * (radius + WALL_TOUCH)));

        if (meets_wall(terrain, position, way, (float)step * (radius + WALL_TOUCH)))
            return false;
        if (meets_wall(terrain, ahead, right, width) && meets_wall(terrain, ahead, right, -width))
            return true;
    }
    return false;
}

/* A horde is meant to pack in the open, and to press on walls. */
static bool is_held_in_crowd(const World *world, Found body, MusterVec2 velocity, MusterVec2 step)
{
    /* One that shakes against another goes forwards on every second tick. */
    float last = muster_dot(body.table->real_velocities[body.row], velocity);
    float next = muster_dot(step, velocity) / world->tick_seconds;

    return muster_min(last, next) < HELD_SHARE * muster_dot(velocity, velocity) &&
           collide_is_beside_wall(&world->terrain, position_of(body), radius_of(body)) &&
           !meets_wall(&world->terrain, position_of(body), muster_normalize(velocity),
                       radius_of(body) + WALL_TOUCH);
}

void claims_raise(const Batch *batch, const Motions *motions)
{
    const Rows *rows = &batch->rows;
    const World *world = rows->context->world;
    Table *table = rows->table;
    bool looks =
        world->clock->tick % MAX(content_ticks(world->content, CROWD_LOOK_SECONDS), 1) == 0;

    if (table->archetype->body.bounces || (!looks && !table->travel))
        return;

    for (size_t i = 0; i < rows->count; i++) {
        Found body = {table, rows->rows[i]};

        if (!(batch->workspace->contacts.squeeze[i] > LEAST_SQUEEZE) ||
            table->steering->standings[body.row])
            continue;
        if (is_travelling(body)
                ? headway_is_held(world, headway_of(body)) ||
                      batch->workspace->contacts.squeeze[i] > table->steering->deep_squeeze
                : looks &&
                      is_held_in_crowd(world, body, motions->velocities[i], motions->steps[i])) {
            table->steering->standings[body.row] = STANDING_LISTED;
            change_submit(rows->context, join, &table->entities[body.row], sizeof(MusterEntity));
        }
    }
}

/* Returns whether it has had its turn and got nowhere. */
static bool has_stalled(const World *world, Claim *claim, Found body, MusterVec2 velocity,
                        const Passage *passage)
{
    if (passage->has_waited) {
        claim->seconds = 0;
        return false;
    }
    if (claim->seconds == 0) {
        claim->start = position_of(body);
        claim->progress = 0;
    }

    claim->seconds += world->tick_seconds;
    claim->progress +=
        muster_dot(body.table->real_velocities[body.row], muster_normalize(velocity)) *
        world->tick_seconds;
    if (claim->seconds < TURN_SECONDS)
        return false;

    claim->seconds = 0;
    return muster_min(claim->progress, muster_distance(position_of(body), claim->start)) <
           muster_min(PROGRESS_SECONDS * muster_length(velocity), ENOUGH_PROGRESS);
}

/* One that comes out past the other goes on until that is between it and the corner. */
static bool find_way_out(const World *world, const Claim *claim, Found body, MusterVec2 *way)
{
    Found passer = world_find(world, claim->passer);

    if (!passer.table || seconds_since(world, claim->contested) > WALK_OUT_SECONDS)
        return false;

    float touch = radius_of(body) + radius_of(passer);
    float own = muster_distance(position_of(body), claim->corner);
    bool backs_away = !(claim->lead > 0);
    const LayBy lay_by = {
        .from = position_of(body),
        .radius = radius_of(body),
        .passer = position_of(passer),
        .passer_radius = radius_of(passer),
        .shuns_passer = backs_away,
        .clear = backs_away ? touch : muster_max(own + 1, 2 * touch),
        .corner = claim->corner,
    };

    return (backs_away || muster_distance(lay_by.passer, claim->corner) > own - claim->lead) &&
           escape_find_lay_by(&world->terrain, &lay_by, way);
}

static Verdict walk_out(World *world, Claim *claim, Found body)
{
    const Archetype *archetype = body.table->archetype;
    MusterVec2 way;

    if (!find_way_out(world, claim, body, &way))
        return CLAIM_ENDS;

    MusterVec2 velocity =
        muster_scale(way, world_evaluate(&world->serial, body, archetype_top_speed(archetype)));
    Passage passage = shuffle_lead(world->steering->shuffle, body, velocity, false);

    /* A body faces along its velocity, and a vehicle would also coast on. */
    if (!archetype->profile || archetype->profile->mode != MUSTER_STEERING_FORCE)
        body.table->steering->velocities[body.row] = velocity;
    return has_stalled(world, claim, body, velocity, &passage) ? CLAIM_ENDS : CLAIM_STAYS;
}

static bool would_stay(Found body)
{
    MusterVec2 velocity = velocity_of(body);

    if (is_travelling(body))
        return muster_distance(position_of(body), body.table->orders[body.row].goal) < NEAR_GOAL;
    return velocity.x == 0 && velocity.y == 0;
}

/* Has a body that could not make room back away, if it can, or else come out past the other. Chance
 * has a part in it, so that two never repeat the same steps for ever. */
static bool ask_to_leave(const World *world, Found body, Found passer, Claim *claim)
{
    MusterEntity entity = body.table->entities[body.row];
    float chance = world_random(world, entity, LEAVING_SITE);
    MusterVec2 way;

    *claim = (Claim){entity, world->clock->tick, .passer = passer.table->entities[passer.row],
                     .corner = position_of(body)};
    if (chance < BACKING_CHANCE && find_way_out(world, claim, body, &way))
        return true;

    claim->lead = (radius_of(body) + radius_of(passer)) * (1 + chance);
    return would_stay(body) && find_way_out(world, claim, body, &way);
}

static bool is_in_gap(const World *world, Found body)
{
    return collide_is_beside_wall(&world->terrain, position_of(body), radius_of(body)) &&
           is_at_gap(&world->terrain, position_of(body), muster_normalize(velocity_of(body)),
                     radius_of(body));
}

typedef struct Wake {
    World *world;
    Found leader;
    Found nearest;
    float distance;
} Wake;

static bool note_follower(Found body, void *data)
{
    Wake *wake = data;
    MusterVec2 offset = muster_sub(position_of(wake->leader), position_of(body));
    MusterVec2 way = muster_normalize(velocity_of(body));
    float distance = muster_length(offset);

    if (distance < wake->distance &&
        body.table->steering->standings[body.row] != STANDING_IN_CONVOY &&
        muster_dot(offset, way) > 0.5f * distance &&
        muster_dot(offset, velocity_of(wake->leader)) > 0 &&
        muster_dot(way, velocity_of(wake->leader)) > 0 &&
        gives_way(wake->world, body, wake->leader)) {
        wake->nearest = body;
        wake->distance = distance;
    }
    return true;
}

/* Passes the right of way on to the next in line, so that two sides take turns in batches. */
static bool find_heir(World *world, Claim *claim, Found body, Claim *heir)
{
    Wake wake = {world, body, .distance = INFINITY};

    visit_bodies(world, body, position_of(body), radius_of(body) + CONVOY_GAP, note_follower,
                 &wake);
    if (!wake.nearest.table)
        return false;

    *heir = (Claim){wake.nearest.table->entities[wake.nearest.row], world->clock->tick,
                    (uint16_t)(MIN(claim->convoy, CONVOY_LENGTH) - 1), true};
    wake.nearest.table->steering->standings[wake.nearest.row] = STANDING_IN_CONVOY;
    claim->convoy = 0;
    return true;
}

/* If it has got nowhere in its turn, `stall` gets the reason. */
static Verdict go_ahead(World *world, Claim *claim, Found body, Passage *stall)
{
    MusterVec2 velocity = velocity_of(body);
    bool has_lapsed = seconds_since(world, claim->contested) > LAPSE_SECONDS;

    if (velocity.x == 0 && velocity.y == 0)
        return has_lapsed || !is_travelling(body) ? CLAIM_ENDS : CLAIM_STAYS;

    Passage passage = shuffle_lead(world->steering->shuffle, body, velocity,
                                   !is_travelling(body) && !claim->is_in_convoy);
    if (passage.is_queueing)
        return CLAIM_ENDS;

    bool is_opposed =
        passage.obstacle.table && muster_dot(velocity_of(passage.obstacle), velocity) < 0;
    bool is_narrow = is_in_gap(world, body);

    if (!claim->is_in_convoy && is_opposed && is_narrow) {
        claim->is_in_convoy = true;
        claim->convoy = CONVOY_LENGTH;
    }
    if (is_narrow             ? claim->is_in_convoy || passage.is_contested
        : is_travelling(body) ? passage.is_contested
                              : is_opposed)
        claim->contested = world->clock->tick;
    else if (has_lapsed || (!is_travelling(body) && !claim->is_in_convoy && !is_narrow))
        return CLAIM_ENDS;

    if (!has_stalled(world, claim, body, velocity, &passage))
        return CLAIM_STAYS;
    if (!is_travelling(body))
        return CLAIM_ENDS;
    *stall = passage;
    claim->is_in_convoy = false;
    claim->convoy = 0;
    return CLAIM_GOES_LAST;
}

static Verdict serve(World *world, Claim *claim, Found body, Passage *stall)
{
    bool is_awake = !(body.table->flags[body.row] & ENTITY_DORMANT);

    if (!muster_entity_is_none(claim->passer))
        return is_awake ? walk_out(world, claim, body) : CLAIM_ENDS;

    /* Its place in a convoy has replaced this claim. */
    if (body.table->steering->standings[body.row] == STANDING_IN_CONVOY && !claim->is_in_convoy)
        return CLAIM_ENDS;

    Verdict verdict = is_awake ? go_ahead(world, claim, body, stall) : CLAIM_ENDS;
    body.table->steering->standings[body.row] = verdict == CLAIM_ENDS ? STANDING_NONE
                                                : claim->is_in_convoy ? STANDING_IN_CONVOY
                                                                      : STANDING_LISTED;
    return verdict;
}

void claims_settle(World *world)
{
    Store *claims = world->steering->claims;
    GArray *served = world->steering->served;
    size_t last_count = 0;

    /* Those that go last gather at the start of the old list, in places that have been read. */
    g_array_set_size(served, 0);
    for (size_t i = 0; i < claims->count; i++) {
        Claim claim = store_items(Claim, claims)[i];
        Found body = world_find(world, claim.entity);
        Passage stall = {0};
        Claim leaving;

        if (!body.table || !table_is_mobile(body.table))
            continue;

        Verdict verdict = serve(world, &claim, body, &stall);
        if (stall.obstacle.table && ask_to_leave(world, stall.obstacle, stall.passer, &leaving)) {
            g_array_append_val(served, leaving);
            verdict = ++claim.tries % TRIES_IN_A_TURN ? CLAIM_STAYS : CLAIM_GOES_LAST;
        }

        Claim heir;
        bool has_heir =
            verdict == CLAIM_STAYS && claim.convoy > 0 && find_heir(world, &claim, body, &heir);

        if (verdict == CLAIM_STAYS)
            g_array_append_val(served, claim);
        else if (verdict == CLAIM_GOES_LAST)
            store_items(Claim, claims)[last_count++] = claim;
        if (has_heir)
            g_array_append_val(served, heir);
    }
    shuffle_finish(world->steering->shuffle);

    g_array_append_vals(served, store_items(Claim, claims), (guint)last_count);
    store_set_count(claims, served->len);
    memcpy(store_items(Claim, claims), served->data, served->len * sizeof(Claim));
}
