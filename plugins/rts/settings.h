/* The compiled settings of the ruleset, and of its blocks on archetypes and maps. A list of amounts
 * is a map of floats, named by resource. */
#pragma once

#include <muster/plugin.h>

typedef struct WaveGroup {
    uint32_t archetype;
    const MusterFormula *count;
} WaveGroup;

typedef struct Wave {
    float planning;
    int32_t fronts;
    float variation;
    MusterList groups; /* of WaveGroup */
    MusterList reward; /* amounts */
} Wave;

/* The family of the settings that declare an order or name one. */
#define ORDER_NAMES "rts.order"

typedef enum Given {
    GIVEN_BY_CLICK,
    GIVEN_HERE,
    GIVEN_TO_ITSELF,
} Given;

/* An order only fills vars. What comes of it is up to the unit's brain. */
typedef struct Order {
    const char *name;
    const char *label;
    const char *description;
    const char *status;
    uint32_t icon;
    const char *key;
    MusterList takers; /* of tags */
    uint32_t given;    /* Given */
    MusterFilter aim;
    MusterList sets; /* of vars */
    uint32_t origin;
} Order;

typedef struct Gauge {
    uint32_t stat;
    uint32_t icon;
    const char *label;
    MusterColour colour;
} Gauge;

/* One line of the bot's shopping list. */
typedef struct Wish {
    uint32_t archetype;
    const MusterFormula *count;
    float distance;
} Wish;

typedef struct Look {
    uint32_t scaffold;
    uint32_t squad_icon;
    uint32_t founded;
    uint32_t finished;
    uint32_t order_sound;
    uint32_t refusal_sound;
    uint32_t wave_sound;
    uint32_t cleared_sound;
    uint32_t defence_music;
    MusterList gauges; /* of Gauge */
} Look;

typedef struct Rules {
    uint32_t horde;
    uint32_t spawn;
    MusterList waves; /* of Wave */
    bool has_truce;
    float patience;
    float build_reach;
    float refund;
    float start_radius;
    float known_radius;
    uint32_t sight;
    uint32_t squad;
    MusterList orders;     /* of Order */
    MusterList order_vars; /* of vars */
    MusterList bot;        /* of Wish */
    Look look;
} Rules;

typedef struct Gathering {
    uint32_t resource; /* MUSTER_NONE for what is not a gatherer */
    float rate;
    float reach;
    float spacing;
} Gathering;

/* An archetype's block. */
typedef struct Role {
    MusterList price; /* amounts */
    float build_time;
    const char *key;
    bool is_headquarters;
    bool is_dragged;
    MusterList offers; /* of archetypes */
    Gathering gathers;
} Role;

typedef enum Mode {
    MODE_SURVIVAL,
    MODE_ENDLESS,
    MODE_STORY,
} Mode;

typedef struct Objective {
    const char *text;
    const MusterFormula *done;
} Objective;

typedef struct Garrison {
    uint32_t archetype;
    uint32_t along;
    int32_t count;
} Garrison;

/* A map's block. */
typedef struct Mission {
    uint32_t mode; /* Mode */
    bool has_fog;
    MusterList resources;  /* amounts */
    MusterList objectives; /* of Objective */
    MusterList waves;      /* of Wave */
    MusterList garrisons;  /* of Garrison */
} Mission;

extern const MusterSetting amount_setting;
extern const MusterSetting wave_setting;

extern const MusterSetting rules_fields[];
extern const MusterSetting role_fields[];
extern const MusterSetting mission_fields[];
