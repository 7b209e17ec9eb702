/* A duel in two stages. Fighters first take the neutral cells, which then are their lives. */
#pragma once

#include <muster/plugin.h>

#define PLUGIN "arena"
#define RULESET PLUGIN ".duel"
#define MAX_SEATS 4

extern const MusterSimulation *sim;

typedef enum Role {
    ROLE_NONE,
    ROLE_FIGHTER,
    ROLE_CELL,
    ROLE_POWER_UP,
} Role;

/* An archetype's block. */
typedef struct Piece {
    uint32_t role; /* Role */
    uint32_t shield;
    uint32_t holds;
    uint32_t grants;
    float seconds;
} Piece;

/* A team's block. */
typedef struct Corner {
    uint32_t computer;
    uint32_t start;
} Corner;

/* The ruleset's settings. */
typedef struct Rules {
    uint32_t person;
    uint32_t cell;
    int32_t cell_count;
    uint32_t floor;
    float countdown;
    float revive_after;
    float revival_shield;
    uint32_t revival_visual;
    MusterList power_ups; /* of archetypes */
    float power_up_every;
    int32_t most_power_ups;
} Rules;

/* The call sites of random numbers, which count up from these. */
enum {
    SITE_CELL_PLACE = 1000,
    SITE_CELL_HEADING = 2000,
    SITE_START = 3000,
    SITE_REVIVAL = 4000,
    SITE_POWER_UP = 5000,
};

/* NULL if the archetype has another role. */
const Piece *find_piece(MusterContext *context, uint32_t archetype, Role role);

/* The entities of one role on one team, or with MUSTER_NONE on no team. */
typedef struct Census {
    uint32_t count;
    MusterEntity members[MUSTER_RANGE_MAX]; /* as many of them as fit */
} Census;

void take_census(MusterContext *context, Role role, uint32_t team, Census *census);
uint32_t count_pieces(MusterContext *context, Role role, uint32_t team);

/* The second stage, in which no cell is neutral. */
bool is_fighting(MusterContext *context);

/* The archetype of the power-up that a fighter holds, or MUSTER_NONE. */
uint32_t find_held_power(MusterContext *context, MusterEntity fighter);

/* Shows a visual, which may be MUSTER_NONE, on an entity. */
void show_on(MusterContext *context, MusterEntity entity, uint32_t visual);

MusterVec2 find_middle(MusterContext *context);

/* A random point of a place. On a map without it, anywhere around the middle. */
MusterVec2 draw_point(MusterContext *context, uint32_t place, uint32_t site);

/* The cells are mirrored across both middle lines of the floor, in place and in heading. */
void scatter_cells(MusterContext *context, const Rules *rules);

uint32_t count_opening_ticks(MusterContext *context, const Rules *rules);

/* Puts fighters and cells to rest, or wakes them, for the tick that comes next. */
void hold_for_countdown(MusterContext *context, const Rules *rules, uint32_t next_tick);

uint32_t count_seats(MusterContext *context);
bool seat_is_out(MusterContext *context, uint32_t seat);

bool arena_add_ruleset(const MusterHost *host);
bool arena_add_steps(const MusterHost *host);
bool arena_add_client(const MusterHost *host);
