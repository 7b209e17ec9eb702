/* What the simulation needs of project.json. */
#pragma once

#include "content/archetype.h"

/* Sets of teams are the bits of one word, and one of them stands for having no team. */
#define MAX_TEAMS 63

typedef struct Team {
    MusterList stats;   /* of float */
    MusterList vars;    /* of formulas */
    MusterList enemies; /* of team numbers */
    MusterList allies;

    /* The members from here on are filled in by linking, and not from settings. */
    MusterList blocks; /* of Block */
} Team;

typedef struct Role {
    const MusterFormula *limit;
} Role;

typedef enum SeatPlayer {
    SEAT_PERSON,
    SEAT_AI,
} SeatPlayer;

typedef struct Seat {
    uint32_t team;
    uint32_t player; /* SeatPlayer */
} Seat;

typedef struct Camera {
    uint32_t follow; /* an archetype, or MUSTER_NONE */
} Camera;

typedef struct HudItem {
    const MusterFormula *value;
    const MusterFormula *maximum;
    const MusterFormula *when;
} HudItem;

typedef struct Project {
    int32_t tick_rate;
    uint32_t default_map;
    MusterList teams;      /* of Team */
    MusterList roles;      /* of Role */
    MusterList seats;      /* of Seat */
    MusterVariant ruleset; /* a MusterSystemInfo, or none */
    Camera camera;
    int32_t planning_budget;
    int32_t path_budget;
    int32_t breeding_limit;
    uint32_t amount_stat;
    uint32_t owner_var;
    MusterList triggers; /* of Trigger */
    MusterList fields;   /* of Field */

    /* Linked. Its formulas are about the followed archetype, if there is one. */
    MusterList hud; /* of HudItem */
} Project;
