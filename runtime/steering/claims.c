#include "steering/claims.h"
#include "nav/columns.h"
#include "nav/manners.h"
#include "steering/errands.h"
#include "steering/gaps.h"
#include "steering/leaving.h"
#include "steering/squeeze.h"
#include "world/changes.h"

/* A list of this length grows without allocating. */
#define RESERVED_CLAIMS 1024

/* A body with no route is checked this often, and is held up below this share of its speed. */
#define CROWD_LOOK_SECONDS 0.5f
#define HELD_SHARE 0.3f

/* At each look, about this many of a table's followers may ask whether another crowd holds them. */
#define MOST_ASKING 64

/* A body that makes less than this share of its speed has had its other urges all but cancelled by
 * flocking. */
#define REPELLED_SHARE 0.2f

/* Such a body then ignores its flock for at most this long. */
#define PURPOSE_SECONDS 4.0f

/* A body that its flock shakes to and fro is moving, but is held up if it stays on one spot for
 * this long. */
#define SHAKEN_SECONDS 2.0f

/* A traveller does not wait to be held up if it is squeezed this hard, before their masses count.
 */
#define DEEP_SQUEEZE 0.5f

/* For this long, a body that has been pushed off its post lets those who are passing through go
 * first. */
#define DEFERRING_SECONDS 20.0f

/* A claim lapses when nobody has been in the way for this long. */
#define LAPSE_SECONDS 1.0f

/* A body goes to the end of the list when it has had its way for this long, and has not come this
 * many seconds' free walk further, or else this many tiles. */
#define TURN_SECONDS 0.6f
#define PROGRESS_SECONDS 0.07f
#define ENOUGH_PROGRESS 0.2f

/* A body that has asked others to leave this many times has had its turn. */
#define TRIES_IN_A_TURN 3

/* So many may follow one that has won a gap, before the other side has its turn. Each is within
 * this many tiles of the last, and heads for it to within this cosine. */
#define CONVOY_LENGTH 12
#define CONVOY_GAP 1.5f
#define FOLLOWING 0.5f

/* The chance of asking the body at the far end of a line to leave, and not the first. */
#define FAR_END_CHANCE 0.5f
#define BLAMING_SITE 0x626c616du

/* One held-up body's claim to the right of way. */
typedef struct Claim {
    MusterEntity entity;
    uint32_t contested; /* the last tick on which somebody was in the way */
    uint8_t convoy; /* how many more may follow it through, if it leads or has joined a convoy */
    uint8_t is_crossing; /* it follows a field through bodies that are bound elsewhere */
    uint8_t is_in_convoy;
    uint8_t tries; /* how often it has had another leave */

    /* Of its present turn: its length in seconds, the tiles gained, and where it began. */
    float seconds;
    float progress;
    MusterVec2 start;

    MusterVec2 purpose; /* the unit vector to follow in place of its steering, or zero */
    Leaving leaving;    /* a body that is leaving for another may have a claim of its own too */
} Claim;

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
    Steering *steering = steering_of(world);

    steering->claims = world_add_list(world, &(ColumnSpec){"steering.claims", sizeof(Claim)});
    steering->shuffle = shuffle_new(world);
    steering->served = g_array_sized_new(false, false, sizeof(Claim), RESERVED_CLAIMS);
    world_add_cleanup(world, free_array, steering->served);
    store_reserve(steering->claims, RESERVED_CLAIMS);

    for (Table *table = world->tables; table < world_director(world); table++) {
        if (travel_columns(table))
            steering_columns(table)->deep_squeeze =
                find_deep_squeeze(world, &table->archetype->body);
    }
}

static void join(MusterContext *context, const void *payload)
{
    memcpy(store_append(steering_of(context->world)->claims), payload, sizeof(Claim));
}

static void raise_claim(MusterContext *context, Found body, Claim claim)
{
    claim.entity = entity_of(body);
    claim.contested = context->world->clock->tick;

    G_STATIC_ASSERT(sizeof claim <= CHANGE_MAX_PAYLOAD);
    steering_columns(body.table)->standings[body.row] = STANDING_LISTED;
    change_submit(context, join, &claim, sizeof claim);
}

static uint32_t count_look_ticks(const World *world)
{
    return MAX(content_ticks(world->content, CROWD_LOOK_SECONDS), 1);
}

bool claims_looks_at_crowds(const World *world)
{
    return world->clock->tick % count_look_ticks(world) == 0;
}

/* Whether it follows a field, and it is its turn to ask. */
static bool may_ask(const World *world, Found body)
{
    const uint16_t *errands = steering_columns(body.table)->errands;
    uint32_t turn = entity_of(body).slot + world->clock->tick / count_look_ticks(world);

    return errands && errands[body.row] && turn % (body.table->count / MOST_ASKING + 1) == 0;
}

static bool is_repelled(const Batch *batch, size_t lane)
{
    for (uint32_t filter = 0; filter < steering_columns(batch->rows.table)->filter_count;
         filter++) {
        MusterVec2 repulsion = batch->workspace->means[filter]->repulsions[lane];

        if (repulsion.x != 0 || repulsion.y != 0)
            return true;
    }
    return false;
}

/* Whether a traveller is held up far from its goal. Near the goal it is part of a flock that has
 * arrived, and is meant to keep its distance. */
static bool is_kept_from_goal(const World *world, Found body)
{
    const Order *order = &table_orders(body.table)[body.row];
    const Headway *headway = headway_of(body);

    return (headway_is_held(world, headway) ||
            headway_confined_seconds(world, headway) > SHAKEN_SECONDS) &&
           muster_distance(position_of(body), order->goal) >
               order->within + muster_length(order->half_size) + FLOCK_REACH;
}

/* Whether it is on its way into a gap, or only just out of one. */
static bool is_passing_gap(const Terrain *terrain, Found body, MusterVec2 way)
{
    return gaps_skirts_wall(terrain, position_of(body), way, radius_of(body)) &&
           (gaps_is_in_one(terrain, position_of(body), way, radius_of(body)) ||
            gaps_is_in_one(terrain, position_of(body), muster_scale(way, -1), radius_of(body)));
}

void claims_raise_repelled(const Batch *batch, const Vectors *purposes)
{
    const Rows *rows = &batch->rows;
    const World *world = rows->context->world;
    Table *table = rows->table;
    bool can_insist = table_can_insist(table);

    for (size_t i = 0; table->archetype->body.is_solid && i < rows->count; i++) {
        Found body = {table, rows->rows[i]};
        MusterVec2 velocity = table->real_velocities[body.row];
        float slow = REPELLED_SHARE * batch->top_speeds[i];
        bool insists = can_insist && is_travelling(body);

        if ((!insists && muster_dot(velocity, velocity) >= slow * slow) ||
            steering_columns(table)->standings[body.row] || !is_repelled(batch, i))
            continue;

        MusterVec2 purpose = is_travelling(body) ? table_orders(table)[body.row].direction
                                                 : vectors_get(purposes, i);
        bool is_in_gap = muster_length(purpose) > REPELLED_SHARE &&
                         is_passing_gap(&world->terrain, body, muster_normalize(purpose));

        if (insists && (is_kept_from_goal(world, body) ||
                        (is_in_gap && headway_is_held(world, headway_of(body)))))
            raise_claim(rows->context, body, (Claim){0});
        else if (!insists && is_in_gap)
            raise_claim(rows->context, body, (Claim){.purpose = muster_normalize(purpose)});
        else if (!is_travelling(body) && may_ask(world, body))
            raise_claim(rows->context, body,
                        (Claim){.is_crossing = true, .purpose = muster_normalize(purpose)});
    }
}

static bool skirts_wall(const World *world, Found body, MusterVec2 velocity)
{
    return gaps_skirts_wall(&world->terrain, position_of(body), muster_normalize(velocity),
                            radius_of(body));
}

/* Whether a body with no route is held up at a gap. In the open or pressing on a wall, a horde is
 * meant to pack. */
static void raise_in_crowd(MusterContext *context, Found body, MusterVec2 velocity, MusterVec2 step)
{
    const World *world = context->world;

    /* One that shakes against another goes forwards on every second tick. */
    float last = muster_dot(body.table->real_velocities[body.row], velocity);
    float next = muster_dot(step, velocity) / world->tick_seconds;

    if (!(muster_min(last, next) < HELD_SHARE * muster_dot(velocity, velocity)))
        return;

    bool asks = may_ask(world, body);
    if (asks || skirts_wall(world, body, velocity))
        raise_claim(context, body, (Claim){.is_crossing = asks});
}

void claims_raise(const Batch *batch, const Motions *motions)
{
    const Rows *rows = &batch->rows;
    const World *world = rows->context->world;
    Table *table = rows->table;
    bool looks = claims_looks_at_crowds(world);

    if (table->archetype->body.bounces || (!looks && !travel_columns(table)))
        return;

    for (size_t i = 0; i < rows->count; i++) {
        Found body = {table, rows->rows[i]};
        float squeeze = batch->workspace->contacts.squeeze[i];

        if (!(squeeze > LEAST_SQUEEZE) || steering_columns(table)->standings[body.row])
            continue;
        if (is_travelling(body)) {
            if (headway_is_held(world, headway_of(body)) ||
                squeeze > steering_columns(table)->deep_squeeze)
                raise_claim(rows->context, body, (Claim){0});
        } else if (looks) {
            raise_in_crowd(rows->context, body, motions->velocities[i], motions->steps[i]);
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

static Obstacle choose_culprit(const World *world, const Claim *claim, const Passage *passage)
{
    return world_random(world, claim->entity, BLAMING_SITE) < FAR_END_CHANCE ? passage->last
                                                                             : passage->first;
}

static Verdict leave(World *world, Claim *claim, Found body, Obstacle *culprit)
{
    const Profile *profile = body.table->archetype->profile;
    MusterVec2 velocity;

    if (!leaving_steer(world, &claim->leaving, body, &velocity))
        return CLAIM_ENDS;

    Passage passage = shuffle_lead(steering_of(world)->shuffle, body, velocity, false);

    /* The velocity is set so that the body faces the way that it leaves. A vehicle's is not, since
     * it would coast on. */
    if (!profile || profile->mode != MUSTER_STEERING_FORCE)
        steering_columns(body.table)->velocities[body.row] = velocity;
    if (!has_stalled(world, claim, body, velocity, &passage))
        return CLAIM_STAYS;

    *culprit = choose_culprit(world, claim, &passage);
    return CLAIM_ENDS;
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
        steering_columns(body.table)->standings[body.row] < STANDING_IN_CONVOY &&
        muster_dot(offset, way) > FOLLOWING * distance &&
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

    *heir = (Claim){entity_of(wake.nearest), world->clock->tick,
                    (uint8_t)(MIN(claim->convoy, CONVOY_LENGTH) - 1), .is_in_convoy = true};
    steering_columns(wake.nearest.table)->standings[wake.nearest.row] = STANDING_IN_CONVOY;
    claim->convoy = 0;
    return true;
}

static bool is_deferring(const World *world, Found body)
{
    return is_travelling(body) && headway_of(body)->flags & HEADWAY_RETURNING &&
           headway_stuck_seconds(world, headway_of(body)) < DEFERRING_SECONDS;
}

/* Starts a convoy if it has met another head on in a gap. Returns whether it still needs its claim.
 * One of a horde gets it only in a gap, or against those who are coming the other way. */
static bool renew(const World *world, Claim *claim, Found body, const Passage *passage)
{
    MusterVec2 velocity = velocity_of(body);
    bool is_opposed =
        passage->first.body.table && muster_dot(velocity_of(passage->first.body), velocity) < 0;
    bool minds_gap = is_opposed || claim->is_in_convoy || !is_travelling(body);
    bool is_in_gap = minds_gap && gaps_is_in_one(&world->terrain, position_of(body),
                                                 muster_normalize(velocity), radius_of(body));
    bool is_new = claim->contested == world->clock->tick;
    bool may_contest = is_in_gap || is_opposed || is_travelling(body) || claim->is_crossing;

    if (!claim->is_in_convoy && is_opposed && is_in_gap) {
        claim->is_in_convoy = true;
        claim->convoy = CONVOY_LENGTH;
    }
    if ((may_contest && passage->is_contested) || (is_in_gap && claim->is_in_convoy))
        claim->contested = world->clock->tick;
    return (may_contest || claim->is_in_convoy || !is_new) &&
           seconds_since(world, claim->contested) <= LAPSE_SECONDS;
}

/* It keeps on while it is getting through the gap or the other crowd, or one that it met there
 * would drive it back. */
static Verdict follow_purpose(World *world, Claim *claim, Found body)
{
    /* The value is not trusted, since it may come from a damaged saved game. */
    MusterVec2 way = muster_length(claim->purpose) < 2 ? claim->purpose : muster_vec2(0, 0);
    MusterVec2 velocity = muster_scale(way, top_speed_of(world, body));
    bool keeps_on = claim->is_crossing ||
                    gaps_is_in_one(&world->terrain, position_of(body), way, radius_of(body));

    if (seconds_since(world, claim->contested) > (keeps_on ? PURPOSE_SECONDS : TURN_SECONDS))
        return CLAIM_ENDS;

    Passage passage =
        shuffle_lead(steering_of(world)->shuffle, body, velocity, !claim->is_crossing);
    return passage.is_queueing || has_stalled(world, claim, body, velocity, &passage) ? CLAIM_ENDS
                                                                                      : CLAIM_STAYS;
}

static Verdict go_ahead(World *world, Claim *claim, Found body, Obstacle *culprit)
{
    MusterVec2 velocity = velocity_of(body);
    bool has_purpose = claim->purpose.x != 0 || claim->purpose.y != 0;

    if (claim->is_crossing && claims_looks_at_crowds(world) &&
        !errands_look_ahead(world, body, has_purpose ? claim->purpose : velocity)) {
        claim->is_crossing = false;
        if (has_purpose || !skirts_wall(world, body, velocity))
            return CLAIM_ENDS;
    }
    if (has_purpose && !claim->is_crossing && claims_looks_at_crowds(world) && may_ask(world, body))
        errands_look_ahead(world, body, claim->purpose);
    if (has_purpose)
        return follow_purpose(world, claim, body);

    /* A traveller stands for a moment while it waits for a path. */
    if (velocity.x == 0 && velocity.y == 0)
        return is_travelling(body) && seconds_since(world, claim->contested) <= LAPSE_SECONDS
                   ? CLAIM_STAYS
                   : CLAIM_ENDS;

    bool is_in_horde = !is_travelling(body) && !claim->is_in_convoy && !claim->is_crossing;
    Passage passage = shuffle_lead(steering_of(world)->shuffle, body, velocity, is_in_horde);
    if (passage.is_queueing || !renew(world, claim, body, &passage))
        return CLAIM_ENDS;
    if (!has_stalled(world, claim, body, velocity, &passage))
        return is_deferring(world, body) ? CLAIM_GOES_LAST : CLAIM_STAYS;
    if (is_in_horde) {
        /* A body that is wedged against another that wants to move gets one more turn, in which it
         * may move everybody. */
        claim->is_in_convoy =
            passage.first.body.table && muster_length(velocity_of(passage.first.body)) > 0;
        return claim->is_in_convoy ? CLAIM_STAYS : CLAIM_ENDS;
    }

    *culprit = choose_culprit(world, claim, &passage);
    claim->is_in_convoy = false;
    claim->convoy = 0;
    return CLAIM_GOES_LAST;
}

static bool is_squeezing(Found body)
{
    return is_travelling(body) && headway_of(body)->flags & HEADWAY_SQUEEZES;
}

/* It goes on until it has been clear of the others for a moment. */
static Verdict squeeze(World *world, Claim *claim, Found body)
{
    if (squeeze_step(world, body))
        claim->contested = world->clock->tick;

    bool goes_on = seconds_since(world, claim->contested) <= TURN_SECONDS;

    claim->convoy = 0;
    steering_columns(body.table)->standings[body.row] =
        goes_on ? STANDING_SQUEEZING : STANDING_NONE;
    if (!goes_on)
        headway_of(body)->flags &= (uint16_t) ~(HEADWAY_SQUEEZES | HEADWAY_JUMPS_QUEUE);
    return goes_on ? CLAIM_STAYS : CLAIM_ENDS;
}

/* If the body has got nowhere in its turn, `culprit` gets one that was in its way. */
static Verdict take_turn(World *world, Claim *claim, Found body, Obstacle *culprit)
{
    uint8_t *standing = &steering_columns(body.table)->standings[body.row];
    bool is_awake = !(body.table->flags[body.row] & ENTITY_DORMANT);

    if (!muster_entity_is_none(claim->leaving.passer))
        return is_squeezing(body) ? CLAIM_ENDS : leave(world, claim, body, culprit);

    /* The body has joined a convoy, and its place there replaces this claim. */
    if (*standing == STANDING_IN_CONVOY && !claim->is_in_convoy)
        return CLAIM_ENDS;
    if (is_awake && is_squeezing(body))
        return squeeze(world, claim, body);

    Verdict verdict = is_awake ? go_ahead(world, claim, body, culprit) : CLAIM_ENDS;
    *standing = claim->is_in_convoy ? STANDING_IN_CONVOY : STANDING_LISTED;
    if (verdict == CLAIM_ENDS)
        *standing = STANDING_NONE;
    return verdict;
}

/* Adds to the next list the claim, if it stays, between any that leaves for it and any heir. */
static Verdict serve(World *world, Claim *claim, Found body)
{
    GArray *served = steering_of(world)->served;
    Obstacle culprit = {0};
    Verdict verdict = take_turn(world, claim, body, &culprit);
    Claim other = {
        .tries = muster_entity_is_none(claim->leaving.passer) ? 0 : (uint8_t)(claim->tries + 1)};

    if (culprit.body.table) {
        bool is_own_passer = muster_entity_equal(entity_of(culprit.body), claim->leaving.passer);

        other.entity = entity_of(culprit.body);
        claim->tries++;
        if (claim->tries <= TRIES_IN_A_TURN &&
            leaving_begin(world, culprit, !is_own_passer, &other.leaving)) {
            g_array_append_val(served, other);
            verdict = CLAIM_STAYS;
        } else {
            claim->tries = 0;
        }
    }
    if (verdict != CLAIM_STAYS)
        return verdict;

    bool has_heir = claim->convoy > 0 && find_heir(world, claim, body, &other);
    g_array_append_val(served, *claim);
    if (has_heir)
        g_array_append_val(served, other);
    return verdict;
}

void claims_settle(World *world)
{
    Store *claims = steering_of(world)->claims;
    GArray *served = steering_of(world)->served;
    size_t last_count = 0;

    /* Those that go last gather at the start of the old list, in places that have been read. */
    g_array_set_size(served, 0);
    for (size_t i = 0; i < claims->count; i++) {
        Claim claim = store_items(Claim, claims)[i];
        Found body = world_find(world, claim.entity);

        if (body.table && table_is_mobile(body.table) &&
            serve(world, &claim, body) == CLAIM_GOES_LAST)
            store_items(Claim, claims)[last_count++] = claim;
    }
    shuffle_finish(steering_of(world)->shuffle);

    g_array_append_vals(served, store_items(Claim, claims), (guint)last_count);
    store_set_count(claims, served->len);
    memcpy(store_items(Claim, claims), served->data, served->len * sizeof(Claim));
}
