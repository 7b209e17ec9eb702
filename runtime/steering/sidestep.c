#include "steering/sidestep.h"
#include "nav/manners.h"
#include "steering/collide.h"
#include "steering/columns.h"

#include <float.h>

/* The budget: how many bodies may take part in one tick, do so for one leader, and touch those. */
#define MOST_PARTIES 512
#define MOST_PARTIES_OF_ONE 48
#define MOST_CONTACTS 1024

/* One of a horde moves only those round it, and not a whole line that is at work on a wall. */
#define MOST_PARTIES_IN_HORDE 5

/* No step of one that takes part is longer than this many radii, so that none jumps over another.
 */
#define LONGEST_STEP 0.9f

/* The share of an overlap that one who makes room undoes in a tick. */
#define RECOVERY 0.15f

/* Two bodies may be pressed this close, as a share of the distance at which they touch, and
 * from this close neither follows the other. */
#define SOFTNESS 0.9f
#define DISTRUST 0.8f

/* Walls may squeeze them further, but no closer than this. */
#define HARDNESS 0.72f

/* The cosines within which two bodies are going the same way, one is right ahead, and one is in the
 * way of a step aside. */
#define SAME_WAY 0.5f
#define DEAD_AHEAD 0.7f
#define BESIDE 0.3f

/* How much it counts, in choosing a side, that a body was heading there. */
#define LEANING 0.8f

/* How far a leader veers round a body ahead, as a share of its step. */
#define VEER 0.6f

/* A cornered body tries this many directions. It minds pressing on another, wedging itself in, and
 * leaving its own course, this much beside failing to make room. */
#define DIRECTION_COUNT 12
#define PRESSING_WEIGHT 0.1f
#define WEDGING_WEIGHT 10.0f
#define COURSE_WEIGHT 0.02f

/* As shares of a step: a shortfall that does not matter, and a change that counts as giving way. */
#define TOLERANCE 0.1f
#define NOTICEABLE 0.25f

/* The share of its step that one who edges past its pusher may take towards it, until they
 * are this share of their touching distance apart. */
#define BRUSH 0.4f
#define BRUSH_DEPTH 0.84f

/* In tiles. */
#define ROUNDING 1e-4f

typedef struct Party Party;

/* A body that is near enough to a party to meet it within the tick. */
typedef struct Contact {
    Found body;
    MusterVec2 position;
    float touch;    /* the distance at which they do */
    float distance; /* now */
    bool yields;
} Contact;

struct Party {
    Found body;
    MusterVec2 position;
    float radius;
    float ground; /* the share of its speed that the tile leaves it */
    float stride; /* its longest step */
    MusterVec2 wish;
    MusterVec2 step;
    const Party *pusher; /* NULL for a leader */
    bool is_decided;
    bool veers;
    Contact *contacts;
    uint32_t contact_count;
};

struct Shuffle {
    World *world;
    Party parties[MOST_PARTIES];
    uint32_t party_count;

    /* Of the present leader. */
    const Party *leader;
    bool is_in_horde;
    Contact contacts[MOST_CONTACTS];
    uint32_t contact_count;
};

Shuffle *shuffle_new(World *world)
{
    Shuffle *shuffle = arena_array(world->arena, Shuffle, 1);

    shuffle->world = world;
    return shuffle;
}

static bool takes_part(Found body)
{
    return body.table->steering->parties[body.row] > 0;
}

static const Party *party_of(const Shuffle *shuffle, Found body)
{
    uint32_t number = body.table->steering->parties[body.row];

    return number ? &shuffle->parties[number - 1] : NULL;
}

static MusterVec2 end_of(const Party *party)
{
    return muster_add(party->position, party->step);
}

static MusterVec2 right_of(MusterVec2 way)
{
    return muster_vec2(-way.y, way.x);
}

/* Whether a body would go this way by itself, if it could. */
static bool goes_along(Found body, MusterVec2 way)
{
    return muster_dot(muster_normalize(velocity_of(body)), muster_normalize(way)) > SAME_WAY;
}

static Party *enlist(Shuffle *shuffle, Found body, MusterVec2 velocity, const Party *pusher)
{
    World *world = shuffle->world;
    const Terrain *terrain = &world->terrain;
    MusterVec2 at = position_of(body);
    uint8_t cost = terrain->costs[(size_t)at.y * (size_t)terrain->width + (size_t)at.x];
    float speed = top_speed_of(world, body);
    Party *party = &shuffle->parties[shuffle->party_count++];

    *party = (Party){body, at, radius_of(body), TERRAIN_PLAIN_COST / (float)cost, .pusher = pusher};
    party->stride =
        muster_clamp(speed * world->tick_seconds * party->ground, 0, LONGEST_STEP * party->radius);
    party->wish =
        muster_limit(muster_scale(velocity, world->tick_seconds * party->ground), party->stride);
    body.table->steering->parties[body.row] = (uint16_t)shuffle->party_count;
    return party;
}

typedef struct Gathering {
    Shuffle *shuffle;
    Party *party;
} Gathering;

static bool add_contact(Found body, void *data)
{
    Shuffle *shuffle = ((Gathering *)data)->shuffle;
    Party *party = ((Gathering *)data)->party;

    if (shuffle->contact_count == MOST_CONTACTS)
        return false;

    shuffle->contacts[shuffle->contact_count++] = (Contact){
        .body = body,
        .position = position_of(body),
        .touch = party->radius + radius_of(body),
        .distance = muster_distance(party->position, position_of(body)),
        .yields = !takes_part(body) && gives_way(shuffle->world, body, shuffle->leader->body),
    };
    party->contact_count++;
    return true;
}

static void gather_contacts(Shuffle *shuffle, Party *party)
{
    float closing =
        party->stride + muster_max(party->stride, party->pusher ? party->pusher->stride : 0);

    party->contacts = shuffle->contacts + shuffle->contact_count;
    visit_bodies(shuffle->world, party->body, party->position, party->radius + closing, add_contact,
                 &(Gathering){shuffle, party});
}

/* How far apart the two are to be after the tick. */
static float spacing_of(const Contact *contact)
{
    return muster_min(contact->touch,
                      contact->distance + RECOVERY * (contact->touch - contact->distance));
}

/* Where a contact will be and how far to keep from there, unless it can still be made to move. */
static bool find_fixed(const Shuffle *shuffle, const Contact *contact, MusterVec2 *end,
                       float *spacing)
{
    const Party *other = party_of(shuffle, contact->body);

    *end = other ? end_of(other) : contact->position;
    *spacing = other ? spacing_of(contact) : muster_min(contact->touch, contact->distance);
    return other ? other->is_decided : !contact->yields;
}

/* What the walls leave of a step. */
static MusterVec2 slide(const Shuffle *shuffle, const Party *party, MusterVec2 step)
{
    const Terrain *terrain = &shuffle->world->terrain;

    if (collide_is_clear(terrain, party->position, muster_add(party->position, step),
                         party->radius))
        return step;
    return muster_sub(collide_slide(terrain, party->position, step, party->radius).position,
                      party->position);
}

/* The nearest step to one that keeps clear of the fixed contacts, more or less. */
static MusterVec2 keep_clear(const Shuffle *shuffle, const Party *party, MusterVec2 step)
{
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < party->contact_count; i++) {
            MusterVec2 end;
            float spacing;

            if (!find_fixed(shuffle, &party->contacts[i], &end, &spacing))
                continue;

            MusterVec2 away = muster_sub(muster_add(party->position, step), end);
            float lack = spacing - muster_length(away);
            if (lack > 0)
                step = muster_add(step, muster_scale(muster_normalize(away), lack));
        }
        step = muster_limit(step, party->stride);
    }
    return slide(shuffle, party, step);
}

/* By how much a step fails to keep clear of the fixed contacts, and presses on the others. Those
 * that have decided go on for `ticks`, and no further than the party's radius. */
typedef struct Shortfall {
    float fixed;
    float pressing;
} Shortfall;

static Shortfall measure(const Shuffle *shuffle, const Party *party, MusterVec2 step, float ticks)
{
    Shortfall shortfall = {0};

    for (uint32_t i = 0; i < party->contact_count; i++) {
        const Contact *contact = &party->contacts[i];
        MusterVec2 end;
        float spacing;
        bool is_fixed = find_fixed(shuffle, contact, &end, &spacing);
        MusterVec2 onward = muster_scale(muster_sub(end, contact->position), ticks - 1);

        end = muster_add(end, muster_limit(onward, party->radius));
        *(is_fixed ? &shortfall.fixed : &shortfall.pressing) +=
            muster_max(spacing - muster_distance(muster_add(party->position, step), end), 0);
    }
    return shortfall;
}

/* It looks a radius ahead, since the way out of a corner begins by going nowhere. */
static float rate(const Shuffle *shuffle, const Party *party, MusterVec2 step, MusterVec2 course)
{
    float ticks = party->radius / muster_max(party->stride, FLT_MIN);
    MusterVec2 far = slide(shuffle, party, muster_scale(step, ticks));
    Shortfall later = measure(shuffle, party, far, ticks);
    MusterVec2 offset = muster_sub(party->pusher->position, party->position);

    /* There is no room beyond a pusher that it cannot squeeze past. */
    if (muster_length(offset) < BRUSH_DEPTH * (party->radius + party->pusher->radius))
        later.fixed += muster_max(muster_dot(far, muster_normalize(offset)), 0) * WEDGING_WEIGHT;

    return later.fixed + PRESSING_WEIGHT * later.pressing +
           COURSE_WEIGHT * ticks * muster_distance(step, course);
}

/* One that is in its pusher's path, and not going the same way, makes for the nearer side, or
 * the one that it was heading for. */
static MusterVec2 course_aside(const Party *party)
{
    MusterVec2 way = muster_normalize(party->pusher->step);
    MusterVec2 away = muster_normalize(muster_sub(party->position, party->pusher->position));
    float ahead = muster_dot(away, way);

    if (ahead <= 0 || muster_dot(muster_normalize(party->wish), way) > SAME_WAY)
        return party->wish;

    float leaning =
        muster_cross(way, away) + LEANING * muster_cross(way, muster_normalize(party->wish));
    MusterVec2 side = muster_scale(right_of(way), leaning > 0 ? 1 : -1);
    return muster_add(muster_scale(party->wish, (1 - ahead) * (1 - ahead)),
                      muster_scale(side, ahead * party->stride));
}

/* A leader goes round the body that is most squarely in its path, where the walls leave room. */
static MusterVec2 course_round(const Shuffle *shuffle, const Party *party)
{
    MusterVec2 way = muster_normalize(party->wish);
    MusterVec2 veer = {0, 0};
    float most = 0;

    for (uint32_t i = 0; i < party->contact_count; i++) {
        const Contact *contact = &party->contacts[i];
        MusterVec2 towards = muster_normalize(muster_sub(contact->position, party->position));
        MusterVec2 side = muster_scale(right_of(way), muster_cross(way, towards) > 0 ? -1 : 1);
        MusterVec2 beside =
            muster_add(contact->position, muster_scale(side, SOFTNESS * contact->touch));
        float ahead = muster_dot(towards, way);

        if (ahead > most &&
            muster_dot(muster_normalize(velocity_of(contact->body)), way) <= SAME_WAY &&
            collide_fits(&shuffle->world->terrain, beside, party->radius)) {
            most = ahead;
            veer = muster_scale(side, VEER * ahead * muster_length(party->wish));
        }
    }
    return muster_add(party->wish, veer);
}

static bool is_side_free(const Shuffle *shuffle, const Party *party, MusterVec2 side,
                         float distance)
{
    for (uint32_t i = 0; i < party->contact_count; i++) {
        const Contact *contact = &party->contacts[i];

        if (party_of(shuffle, contact->body) != party->pusher &&
            muster_dot(muster_sub(contact->position, party->position), side) >
                BESIDE * contact->distance)
            return false;
    }
    return muster_dot(slide(shuffle, party, muster_scale(side, distance)), side) >
           SOFTNESS * distance;
}

/* With open ground beside it, a body goes straight there and lets its pusher wait. Otherwise it
 * would be driven along, perhaps into a corridor. */
static bool step_off(const Shuffle *shuffle, Party *party)
{
    const Party *pusher = party->pusher;
    MusterVec2 way = muster_normalize(pusher->step);
    MusterVec2 offset = muster_sub(party->position, pusher->position);
    float touch = party->radius + pusher->radius;
    float aside = muster_cross(way, offset);
    float sign =
        aside + LEANING * touch * muster_cross(way, muster_normalize(party->wish)) > 0 ? 1 : -1;

    if (muster_dot(way, muster_normalize(offset)) < DEAD_AHEAD || goes_along(party->body, way))
        return false;

    for (int attempt = 0; attempt < 2; attempt++, sign = -sign) {
        MusterVec2 side = muster_scale(right_of(way), sign);

        if (is_side_free(shuffle, party, side, SOFTNESS * touch - sign * aside)) {
            party->step = slide(shuffle, party, muster_scale(side, party->stride));
            return true;
        }
    }
    return false;
}

static void decide(const Shuffle *shuffle, Party *party)
{
    MusterVec2 course = party->pusher ? course_aside(party) : course_round(shuffle, party);
    MusterVec2 best = keep_clear(shuffle, party, course);

    party->veers = course.x != party->wish.x || course.y != party->wish.y;
    if (party->pusher &&
        measure(shuffle, party, best, 1).fixed > TOLERANCE * muster_length(party->pusher->step)) {
        MusterVec2 away = muster_normalize(muster_sub(party->position, party->pusher->position));
        MusterVec2 turn = muster_direction(2 * MUSTER_PI / DIRECTION_COUNT);
        float least = rate(shuffle, party, best, course);

        for (int i = 0; i < DIRECTION_COUNT; i++) {
            MusterVec2 step = muster_scale(away, party->stride);
            float cost = rate(shuffle, party, step, course);

            if (cost < least) {
                least = cost;
                best = slide(shuffle, party, step);
            }
            away = muster_add(muster_scale(away, turn.x), muster_scale(right_of(away), turn.y));
        }
    }
    party->step = best;
}

/* All who touch a leader have to make room or stop pressing. Beyond those, only one that a party
 * walks into does, and in the open or in a horde not if it is just ahead in the same queue. */
static bool is_in_way(const Shuffle *shuffle, const Party *party, const Contact *contact)
{
    MusterVec2 offset = muster_sub(contact->position, end_of(party));
    MusterVec2 later =
        muster_add(offset, muster_scale(velocity_of(contact->body), shuffle->world->tick_seconds));
    float closing =
        muster_dot(party->step, muster_normalize(muster_sub(contact->position, party->position)));

    if (muster_min(muster_length(offset), muster_length(later)) >=
        muster_min(contact->touch, contact->distance))
        return false;
    if (!party->pusher)
        return true;
    if (closing <= TOLERANCE * muster_min(party->stride, shuffle->leader->stride))
        return false;
    if (collide_is_beside_wall(&shuffle->world->terrain, contact->position,
                               radius_of(contact->body)) &&
        !shuffle->is_in_horde)
        return true;
    return !goes_along(contact->body, party->step) &&
           !(shuffle->is_in_horde && goes_along(contact->body, shuffle->leader->wish));
}

static bool is_full(const Shuffle *shuffle)
{
    return shuffle->party_count == MOST_PARTIES ||
           shuffle->parties + shuffle->party_count - shuffle->leader >= (shuffle->is_in_horde ? MOST_PARTIES_IN_HORDE : MOST_PARTIES_OF_ONE);
}

static void enlist_obstacles(Shuffle *shuffle, const Party *party)
{
    for (uint32_t i = 0; i < party->contact_count && !is_full(shuffle); i++) {
        const Contact *contact = &party->contacts[i];

        if (contact->yields && !takes_part(contact->body) && is_in_way(shuffle, party, contact))
            enlist(shuffle, contact->body, velocity_of(contact->body), party);
    }
}

/* Whether a leader is only waiting behind another that is going the same way. */
static bool is_queueing(const Party *leader)
{
    MusterVec2 way = muster_normalize(leader->wish);

    for (uint32_t i = 0; i < leader->contact_count; i++) {
        const Contact *contact = &leader->contacts[i];

        if (muster_dot(muster_sub(contact->position, leader->position), way) >
                DEAD_AHEAD * contact->distance &&
            goes_along(contact->body, way))
            return true;
    }
    return false;
}

static float squeezing_room(const Contact *contact)
{
    return muster_max(contact->distance - HARDNESS * contact->touch, 0) / 2;
}

/* How far a party may go towards a contact, whose direction it gives. Only a pusher has to back off
 * from one that is crushed, and one that edges past it in front may brush it. */
static float find_room(const Shuffle *shuffle, const Party *party, const Contact *contact,
                       MusterVec2 *towards)
{
    const Party *other = party_of(shuffle, contact->body);
    float spare = contact->distance - SOFTNESS * contact->touch;
    float room = spare > 0 ? spare : RECOVERY * spare;

    *towards = muster_normalize(muster_sub(contact->position, party->position));

    /* A horde is soft, and one that backs into it shoves it like any other body. */
    if (!takes_part(contact->body))
        return muster_max(room, shuffle->is_in_horde && party->pusher && contact->yields
                                    ? squeezing_room(contact)
                                    : 0);

    /* The other's step may yet be cut short, so one that is deep in it does not count on that. */
    float opening = muster_dot(other->step, *towards);
    room += contact->distance < DISTRUST * contact->touch ? muster_min(opening, 0) : opening;
    if (other->pusher == party)
        return room;

    bool may_brush = other == party->pusher && muster_dot(other->wish, *towards) < 0 &&
                     contact->distance > BRUSH_DEPTH * contact->touch;
    return muster_max(room, may_brush ? BRUSH * party->stride : 0);
}

/* Takes from a step what would go into those who could not make room for it. */
static void hold_back(const Shuffle *shuffle, Party *party)
{
    MusterVec2 step = party->step;
    MusterVec2 towards;

    for (uint32_t i = 0; i < party->contact_count; i++) {
        float room = find_room(shuffle, party, &party->contacts[i], &towards);

        step = muster_sub(step,
                          muster_scale(towards, muster_max(muster_dot(step, towards) - room, 0)));
    }
    if (step.x == party->step.x && step.y == party->step.y)
        return;

    /* A wall, or another body, may have turned it back into one. */
    step = slide(shuffle, party, muster_limit(step, party->stride));
    for (uint32_t i = 0; i < party->contact_count; i++) {
        const Contact *contact = &party->contacts[i];
        float room =
            muster_max(find_room(shuffle, party, contact, &towards), 0) + squeezing_room(contact);
        float closing = muster_dot(step, towards);

        if (closing > room + ROUNDING)
            step = muster_scale(step, room / closing);
    }
    party->step = step;
}

static bool has_given_way(const Party *party)
{
    return muster_distance(party->step, party->wish) >
           NOTICEABLE * muster_min(party->stride, party->pusher ? party->pusher->stride : INFINITY);
}

/* Whether a leader has one of an earlier leader's parties ahead of it. */
static bool is_behind_earlier(const Shuffle *shuffle, const Party *leader)
{
    for (uint32_t i = 0; i < leader->contact_count; i++) {
        const Contact *contact = &leader->contacts[i];

        if (takes_part(contact->body) && party_of(shuffle, contact->body) < leader &&
            muster_dot(leader->wish, muster_sub(contact->position, leader->position)) > 0)
            return true;
    }
    return false;
}

/* A leader that brushes a corner needs the room along the wall, and not that behind it. */
static MusterVec2 follow_wall(const Shuffle *shuffle, const Party *leader)
{
    MusterVec2 step = slide(shuffle, leader, leader->wish);
    float length = muster_length(leader->wish);

    return muster_length(step) > TOLERANCE * length ? muster_scale(muster_normalize(step), length)
                                                    : leader->wish;
}

/* The party that is most squarely in another's way, or NULL. */
static const Party *find_ahead(const Party *party, const Party *end)
{
    MusterVec2 way = party->pusher && !goes_along(party->body, party->pusher->wish)
                         ? muster_sub(party->position, party->pusher->position)
                         : party->wish;
    const Party *found = NULL;
    float most = 0;

    for (const Party *other = party + 1; other < end; other++) {
        float ahead =
            muster_dot(muster_normalize(muster_sub(other->position, party->position)), way);

        if (other->pusher == party && ahead > most) {
            most = ahead;
            found = other;
        }
    }
    return found;
}

static void find_obstacles(const Party *leader, const Party *end, Passage *passage)
{
    bool is_same_queue = true;

    for (const Party *party = find_ahead(leader, end); party; party = find_ahead(party, end)) {
        passage->last = (Obstacle){party->body, party->pusher->body};
        if (is_same_queue)
            passage->first = passage->last;
        is_same_queue = is_same_queue && goes_along(party->body, party->pusher->wish);
    }
}

Passage shuffle_lead(Shuffle *shuffle, Found body, MusterVec2 velocity, bool is_in_horde)
{
    if (takes_part(body) || shuffle->party_count == MOST_PARTIES)
        return (Passage){.is_contested = true, .has_waited = true};

    Party *leader = enlist(shuffle, body, velocity, NULL);
    Party *end = leader;
    bool is_own_way = velocity.x == velocity_of(body).x && velocity.y == velocity_of(body).y;

    if (!is_in_horde)
        leader->wish = follow_wall(shuffle, leader);
    shuffle->leader = leader;
    shuffle->contact_count = 0;
    shuffle->is_in_horde = is_in_horde;
    for (; end < shuffle->parties + shuffle->party_count; end++) {
        gather_contacts(shuffle, end);
        if (end == leader && shuffle->is_in_horde && is_queueing(leader)) {
            body.table->steering->parties[body.row] = 0;
            shuffle->party_count--;
            return (Passage){.is_queueing = true};
        }
        if (!end->pusher || !step_off(shuffle, end))
            decide(shuffle, end);
        end->is_decided = true;
        enlist_obstacles(shuffle, end);
    }

    Passage passage = {.has_waited = is_behind_earlier(shuffle, leader)};
    find_obstacles(leader, end, &passage);

    /* With nobody to take turns with or go round, it pushes and is pushed like any other body. */
    bool is_alone = end == leader + 1 && !passage.has_waited && is_own_way && !leader->veers;

    /* Those in front hold up their pushers, and then those hold up their followers. */
    for (Party *party = end; party-- > leader;)
        hold_back(shuffle, party);
    for (Party *party = leader; party < end && !is_alone; party++) {
        hold_back(shuffle, party);
        passage.is_contested |= has_given_way(party);
        party->body.table->steering->steps[party->body.row] =
            muster_scale(party->step, 1 / party->ground);
    }
    return passage;
}

void shuffle_finish(Shuffle *shuffle)
{
    for (uint32_t i = 0; i < shuffle->party_count; i++)
        shuffle->parties[i].body.table->steering->parties[shuffle->parties[i].body.row] = 0;
    shuffle->party_count = 0;
}
