/* One team's view of a match under these rules, and the state that the rules keep in the world.
 * The simulation half, the bot and the client half all work through it. */
#pragma once

#include "settings.h"

#define RTS_PLUGIN "rts"
#define RTS_RULESET "rts.defence"

#define QUEUE_LENGTH 8

extern const MusterSimulation *sim;
extern const MusterTravelTable *travel;
extern const MusterFormationsTable *formations;

typedef enum Phase {
    PHASE_PLANNING,
    PHASE_DEFENCE,
} Phase;

/* How far the match has come. */
typedef struct Progress {
    uint32_t phase;       /* Phase */
    uint32_t survived;    /* waves */
    uint32_t phase_ticks; /* since the phase began */
    uint32_t quiet_ticks; /* since anybody was hurt */
    uint32_t first_front; /* of the coming or present wave */
    float luck;           /* from -1 to 1: how its size differs from the usual */
    uint32_t attackers;
    uint32_t rising;           /* structures, at most */
    MusterEntity headquarters; /* of the first team */
} Progress;

/* The state of each entity whose archetype has a role. */
typedef struct Works {
    uint32_t rising_ticks;   /* left until it stands */
    uint32_t training_ticks; /* spent on the head of the queue */
    uint32_t queued;
    uint32_t queue[QUEUE_LENGTH]; /* see game_archetype_key */
    MusterTarget rally;
} Works;

/* The ruleset's view of a match, which lasts for one callback. */
typedef struct Game {
    MusterContext *context;
    const Rules *rules;
    const Mission *mission;
    Progress *progress; /* NULL in the client half, until the rules have run on this state */
    MusterMatchInfo match;
    uint32_t team;
} Game;

/* The separate streams of chance. */
typedef enum Chance {
    CHANCE_FRONT,
    CHANCE_SIZE,
    CHANCE_BOT_SIDE,
    CHANCE_BOT_FRONT,
    CHANCE_FIRST_SPAWN,
} Chance;

typedef void (*OwnVisitor)(const Game *game, MusterEntity entity, MusterVec2 position, void *data);

Game game_open(MusterContext *context, const Rules *rules, uint32_t seat);

/* All zero before the ruleset has started. */
const Progress *game_read_progress(MusterContext *context);

uint32_t game_ticks(const Game *game, float seconds);
uint32_t game_count_archetypes(const Game *game);
const char *game_archetype_name(const Game *game, uint32_t archetype);

/* An archetype's number may change with a live edit, so state holds this key instead. It is never
 * zero. An unknown key gives MUSTER_NONE. */
uint32_t game_archetype_key(const Game *game, uint32_t archetype);
uint32_t game_archetype_by_key(const Game *game, uint32_t key);

/* NULL for an archetype that has no block, or for an entity of one. */
const Role *game_role(const Game *game, uint32_t archetype);
Works *game_works(const Game *game, MusterEntity entity);

bool game_is_structure(const Game *game, uint32_t archetype);
bool game_is_rising(const Game *game, MusterEntity entity);
bool game_offers(const Game *game, uint32_t maker, uint32_t archetype);

/* Whether the archetype has one of the tags, or there are none. */
bool game_has_any_tag(const Game *game, uint32_t archetype, MusterList tags);

/* The share of its life that an entity has left. */
float game_health(const Game *game, MusterEntity entity);

/* Whether the entity lives and is on the game's team. Fills `body` if so. */
bool game_owns(const Game *game, MusterEntity entity, MusterBody *body);

/* Visits the team's entities of an archetype. Changes wait until it returns. */
void game_each_own(const Game *game, uint32_t archetype, OwnVisitor visit, void *data);
void game_each_own_unit(const Game *game, OwnVisitor visit, void *data);
uint32_t game_count_own(const Game *game, uint32_t archetype);

/* None when the team has lost them all. `position` may be NULL. */
MusterEntity game_find_headquarters(const Game *game, MusterVec2 *position);

bool game_is_open_ground(const Game *game, MusterVec2 point);

/* The point itself if it is open ground, or else the middle of the nearest open cell. */
MusterVec2 game_find_open_ground(const Game *game, MusterVec2 point);

MusterEntity game_spawn(const Game *game, uint32_t archetype, MusterVec2 position);
MusterEntity game_spawn_from(const Game *game, uint32_t archetype, MusterVec2 position,
                             MusterEntity spawner);

void game_show_visual(const Game *game, uint32_t visual, MusterVec2 place);
void game_play_sound(const Game *game, uint32_t sound);
