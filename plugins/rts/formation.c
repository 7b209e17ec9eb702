#include "formation.h"

#include "spread.h"

#include <string.h>

/* Tiles left free between two bodies, so that a third can push through. */
#define ELBOW_ROOM 0.4f

/* A spot offers this many places a side. */
#define PLACES_ACROSS 4

/* No more bodies than this fit in the square that a spread covers, since each leaves room round
 * itself. */
#define MAX_CLAIMS (SPREAD_SIDE * SPREAD_SIDE / 2)

/* How many tiles away, and in how many directions, room is sought for a body that has none. */
#define FOOTING_REACH 4
#define FOOTING_DIRECTIONS 8

typedef struct Claim {
    MusterVec2 place;
    float radius;
} Claim;

typedef struct Ground {
    const Game *game;
    uint32_t post;
    MusterVec2 centre;
    Claim claims[MAX_CLAIMS];
    uint32_t claim_count;
} Ground;

/* Members of one size that can get equally near, and so may swap places. */
typedef struct Party {
    Member *members[FORMATION_MAX_MEMBERS];
    uint32_t count;
    float radius;
    MusterVec2 centre;
} Party;

static void claim(Ground *ground, MusterVec2 place, float radius)
{
    MusterVec2 offset = muster_sub(place, ground->centre);

    if (ground->claim_count < MAX_CLAIMS &&
        muster_max(fabsf(offset.x), fabsf(offset.y)) < SPREAD_SIDE / 2.0f + radius)
        ground->claims[ground->claim_count++] = (Claim){place, radius};
}

static void claim_post(const Game *game, MusterEntity entity, MusterVec2 position, void *data)
{
    Ground *ground = data;
    MusterTarget post = sim->var(game->context, entity, ground->post);
    MusterBody body;

    if (post.kind == MUSTER_TARGET_POINT && sim->body(game->context, entity, &body))
        claim(ground, post.point, body.radius);
}

static bool has_room(const Ground *ground, MusterVec2 place, float radius)
{
    /* The latest claims are the likeliest to be in the way. */
    for (uint32_t i = ground->claim_count; i-- > 0;) {
        MusterVec2 offset = muster_sub(ground->claims[i].place, place);
        float least = ground->claims[i].radius + radius + ELBOW_ROOM;

        if (muster_dot(offset, offset) < least * least)
            return false;
    }
    return formations->has_room(ground->game->context, place, radius);
}

/* Of the places in a spot and its middle, the free one nearest to the centre. */
static bool find_place(const Ground *ground, MusterVec2 middle, float radius, MusterVec2 *best)
{
    float least = INFINITY;

    for (int y = 0; y < PLACES_ACROSS; y++) {
        for (int x = 0; x < PLACES_ACROSS; x++) {
            MusterVec2 place = {middle.x + (float)x / PLACES_ACROSS - 0.5f,
                                middle.y + (float)y / PLACES_ACROSS - 0.5f};
            float distance = muster_distance(place, ground->centre);

            if (distance < least && has_room(ground, place, radius)) {
                least = distance;
                *best = place;
            }
        }
    }
    return !isinf(least);
}

/* Those for whom there is no room left keep the centre, and crowd round it. */
static void place_party(Ground *ground, const Party *party)
{
    Spread spread;
    MusterVec2 middle;
    uint32_t placed = 0;

    if (has_room(ground, party->centre, party->radius)) {
        claim(ground, party->centre, party->radius);
        placed++;
    }

    spread_start(&spread, ground->game, party->radius, party->centre);
    while (placed < party->count && spread_next(&spread, &middle)) {
        while (placed < party->count &&
               find_place(ground, middle, party->radius, &party->members[placed]->place))
            claim(ground, party->members[placed++]->place, party->radius);
    }
}

static void untangle(const Party *party)
{
    MusterVec2 positions[FORMATION_MAX_MEMBERS];
    MusterVec2 places[FORMATION_MAX_MEMBERS];
    uint32_t choices[FORMATION_MAX_MEMBERS];

    for (uint32_t i = 0; i < party->count; i++) {
        positions[i] = party->members[i]->body.position;
        places[i] = party->members[i]->place;
        choices[i] = i;
    }
    formations->untangle(positions, places, choices, party->count);
    for (uint32_t i = 0; i < party->count; i++)
        party->members[i]->place = places[choices[i]];
}

/* Takes the largest of those who wait, with all that are like it. */
static void gather_party(Member *members, bool *is_placed, uint32_t count, Party *party)
{
    party->count = 0;
    party->radius = -1;
    for (uint32_t i = 0; i < count; i++) {
        if (!is_placed[i] && members[i].body.radius > party->radius) {
            party->radius = members[i].body.radius;
            party->centre = members[i].place;
        }
    }

    for (uint32_t i = 0; i < count; i++) {
        if (!is_placed[i] && members[i].body.radius == party->radius &&
            muster_distance(members[i].place, party->centre) == 0) {
            party->members[party->count++] = &members[i];
            is_placed[i] = true;
        }
    }
}

/* A body that a new structure has left no room is judged from where it will be pushed out to. */
static MusterVec2 find_nearest(const Game *game, const MusterBody *body, MusterVec2 point)
{
    MusterVec2 nearest;

    for (int step = 0; step <= FOOTING_REACH * FOOTING_DIRECTIONS; step++) {
        int ring = (step + FOOTING_DIRECTIONS - 1) / FOOTING_DIRECTIONS;
        MusterVec2 way = muster_direction((float)step * 2 * MUSTER_PI / FOOTING_DIRECTIONS);
        MusterVec2 from = muster_add(body->position, muster_scale(way, (float)ring));

        if (travel->nearest_reachable(game->context, body->archetype, from, point, &nearest))
            return nearest;
    }
    return game_find_open_ground(game, point);
}

void formation_arrange(const Game *game, Member *members, uint32_t count, MusterVec2 point,
                       uint32_t post)
{
    bool is_placed[FORMATION_MAX_MEMBERS] = {0};
    Ground ground = {.game = game, .post = post};
    Party party = {0};

    for (uint32_t i = 0; i < count; i++)
        members[i].place = find_nearest(game, &members[i].body, point);

    for (uint32_t left = count; left > 0; left -= party.count) {
        bool was_placed[FORMATION_MAX_MEMBERS];

        memcpy(was_placed, is_placed, sizeof was_placed);
        gather_party(members, is_placed, count, &party);
        ground.centre = party.centre;
        ground.claim_count = 0;
        game_each_own_unit(game, claim_post, &ground);
        for (uint32_t i = 0; i < count; i++) {
            if (was_placed[i])
                claim(&ground, members[i].place, members[i].body.radius);
        }

        place_party(&ground, &party);
        untangle(&party);
    }
}
