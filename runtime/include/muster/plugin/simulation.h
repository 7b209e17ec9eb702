/* The host's functions for the simulation.
 *
 * Stats, vars, tags, teams, archetypes and the like go by number: the value of a compiled
 * reference, or of `find`. Numbers may change with a live edit, so do not store them in the world.
 * Any function accepts MUSTER_NONE or a dead entity, and then does nothing or gives zero. */
#pragma once

#include <muster/plugin/extensions.h>
#include <muster/plugin/steering.h>

typedef struct MusterHost MusterHost;

/* An entity as it is now. */
typedef struct MusterBody {
    uint32_t archetype;
    uint32_t team; /* or MUSTER_NONE */
    MusterVec2 position;
    MusterVec2 velocity;
    MusterVec2 heading;
    float radius;
    MusterVec2 footprint; /* width and height; zero for a round body */
    uint64_t reserved[2];
} MusterBody;

typedef struct MusterMatchInfo {
    uint32_t tick; /* the one that is running */
    uint32_t tick_rate;
    uint32_t width;
    uint32_t height;
    uint32_t seat_count;
    uint32_t map;
    MusterOutcome outcome;
    uint32_t amount_stat; /* in which a resource node holds its resource */
    uint32_t owner_var;   /* that names who fired or spawned an entity */

    /* Not zero once a limit has refused a spawn or another change of the step that is running. The
     * designer has been told, and the step should only stop asking for more. */
    uint32_t is_full;
    uint32_t reserved[6];
} MusterMatchInfo;

typedef enum MusterCellFlags {
    MUSTER_CELL_SOLID = 1 << 0, /* by its tiles, or because it is off the map */
    MUSTER_CELL_OPAQUE = 1 << 1,
    MUSTER_CELL_BUILT_ON = 1 << 2, /* a static, solid entity stands there */
    MUSTER_CELL_SCREENED = 1 << 3, /* a static, opaque entity stands there */
} MusterCellFlags;

#define MUSTER_CELL_BLOCKS_MOVING (MUSTER_CELL_SOLID | MUSTER_CELL_BUILT_ON)
#define MUSTER_CELL_BLOCKS_SIGHT (MUSTER_CELL_OPAQUE | MUSTER_CELL_SCREENED)

typedef struct MusterRayHit {
    MusterVec2 point;
    MusterVec2 normal; /* zero if the ray starts inside */
    float distance;
} MusterRayHit;

typedef enum MusterTravel {
    MUSTER_TRAVEL_MOVING,
    MUSTER_TRAVEL_ARRIVED,
    MUSTER_TRAVEL_UNREACHABLE,
} MusterTravel;

typedef struct MusterSpawn {
    uint32_t size;
    uint32_t archetype;
    uint32_t team;
    MusterVec2 position;
    MusterVec2 heading; /* zero faces +x */
    MusterVec2 velocity;
    MusterEntity owner;    /* for the `owner_var`, if it has that var */
    const uint32_t *stats; /* up to MUSTER_SPAWN_MAX_STATS of them start at `values` */
    const float *values;
    uint32_t stat_count;
} MusterSpawn;

#define MUSTER_SPAWN_MAX_STATS 2

/* Whose stat is meant: an entity's, or with no entity a team's. */
typedef struct MusterHolder {
    MusterEntity entity;
    uint32_t team;
} MusterHolder;

typedef void (*MusterRangeVisitor)(const MusterRange *range, void *data);

/* Returns whether to go on. `distance` is to the entity's centre or footprint. */
typedef bool (*MusterEntityVisitor)(MusterEntity entity, float distance, void *data);

typedef struct MusterSimulation {
    uint32_t size;

    /* Registering, during `load`. The host copies the info, and says why when it refuses one. */
    bool (*add_executor)(const MusterHost *host, const MusterExecutorInfo *info);
    bool (*add_executors)(const MusterHost *host, const MusterExecutorInfo *infos, size_t count);
    bool (*add_function)(const MusterHost *host, const MusterFunctionInfo *info);
    bool (*add_sensor)(const MusterHost *host, const MusterSensorInfo *info);
    bool (*add_system)(const MusterHost *host, const MusterSystemInfo *info);
    bool (*add_ruleset)(const MusterHost *host, const MusterSystemInfo *info);
    bool (*add_block)(const MusterHost *host, const MusterBlockInfo *info);
    bool (*add_behaviour)(const MusterHost *host, const MusterBehaviourInfo *info);

    /* Names. `count` is for archetypes, teams, stats and the others that are numbered from zero;
     * places and messages are not. */
    uint32_t (*find)(MusterContext *context, MusterReferenceKind kind, const char *name);
    const char *(*name)(MusterContext *context, MusterReferenceKind kind, uint32_t number);
    uint32_t (*count)(MusterContext *context, MusterReferenceKind kind);

    /* A plugin's compiled block, or NULL where it is not written. `number` is an archetype or a
     * team. The map's block is the running map's, and an entity's is that of its placement. */
    const void *(*block)(MusterContext *context, const char *plugin, MusterBlockHost host,
                         uint32_t number);
    const void *(*entity_block)(MusterContext *context, const char *plugin, MusterEntity entity);

    /* Formulas, for a whole range at once. An empty formula gives zero, or nothing. */
    void (*evaluate)(const MusterRange *range, const MusterFormula *formula, float *numbers);
    void (*resolve)(const MusterRange *range, const MusterFormula *formula, MusterTarget *targets);

    /* For one entity, whose archetype the formula must belong to. With no entity, it is one of a
     * ruleset, map or team, and `team` in it is the first team. Only the latter in parallel. */
    float (*evaluate_for)(MusterContext *context, const MusterFormula *formula,
                          MusterEntity entity);

    /* The nearest members of a sensor of the range's entity `index`, nearest first. */
    uint32_t (*members)(const MusterRange *range, uint32_t index, uint32_t sensor,
                        MusterTarget members[MUSTER_SENSOR_MAX_KEPT]);

    /* In [0, 1): a hash of the seed, the tick, the entity (it may be none) and `site`. */
    float (*random)(MusterContext *context, MusterEntity entity, uint32_t site);

    /* Reading the match. */
    MusterMatchInfo (*match)(MusterContext *context);
    uint32_t (*seat_team)(MusterContext *context, uint32_t seat);
    bool (*seat_is_bot)(MusterContext *context, uint32_t seat);
    float (*input)(MusterContext *context, uint32_t team, uint32_t input);
    bool (*relates)(MusterContext *context, uint32_t team, MusterRelation relation, uint32_t other);

    /* Serial only: this tick's events so far. They move when something more happens. */
    const MusterEvent *(*events)(MusterContext *context, uint32_t *count);

    /* Reading entities. `body` returns false for one that is dead, but until the end of that tick,
     * and while a trigger waits that is about it, it still fills in `body` (which may be NULL), and
     * its stats and vars can be read. */
    bool (*body)(MusterContext *context, MusterEntity entity, MusterBody *body);
    bool (*has_tag)(MusterContext *context, uint32_t archetype, uint32_t tag);
    bool (*has_stat)(MusterContext *context, MusterHolder holder, uint32_t stat);
    float (*stat)(MusterContext *context, MusterHolder holder, uint32_t stat);
    MusterTarget (*var)(MusterContext *context, MusterEntity entity, uint32_t var);

    /* The top of the stat's range, or else its starting value. Zero if the entity lacks it. */
    float (*stat_full)(MusterContext *context, MusterEntity entity, uint32_t stat);

    /* The stat whose end is the entity's death, or MUSTER_NONE. */
    uint32_t (*life_stat)(MusterContext *context, MusterEntity entity);

    /* Reading archetypes: the body has only its archetype, radius and footprint. */
    MusterBody (*archetype_body)(MusterContext *context, uint32_t archetype);
    float (*archetype_stat)(MusterContext *context, uint32_t archetype, uint32_t stat);
    uint32_t (*archetype_resource)(MusterContext *context, uint32_t archetype);
    uint32_t (*population)(MusterContext *context, uint32_t archetype);

    /* Targets. `locate` gives the target's point nearest to `from`: an entity's centre, or the edge
     * of a footprint or region. It returns false for nothing, or for what no longer exists. */
    bool (*locate)(MusterContext *context, MusterTarget target, MusterVec2 from, MusterVec2 *point);
    bool (*inside)(MusterContext *context, MusterTarget place, MusterVec2 point);

    /* A point within a region, or within `radius` of anything else. It prefers open ground. */
    bool (*random_point)(MusterContext *context, MusterTarget target, float radius,
                         MusterEntity entity, uint32_t site, MusterVec2 *point);

    /* Whether `target` is within `range` of the entity, or touches it. */
    bool (*reaches)(MusterContext *context, MusterEntity entity, MusterTarget target, float range);

    /* The points of a place's shape number `index`, or NULL past the last shape of that name. */
    const MusterVec2 *(*shape)(MusterContext *context, MusterTarget place, uint32_t index,
                               uint32_t *count, bool *is_closed);

    /* Reading the map. `raycast` stops at cells with any of `flags`, and `hit` may be NULL. */
    uint32_t (*cell)(MusterContext *context, int32_t x, int32_t y); /* MusterCellFlags */
    bool (*raycast)(MusterContext *context, MusterVec2 from, MusterVec2 to, uint32_t flags,
                    MusterRayHit *hit);

    /* Visits the entities within a radius that pass the filter as `team` sees them. */
    void (*query)(MusterContext *context, MusterVec2 centre, float radius, uint32_t team,
                  const MusterFilter *filter, MusterEntityVisitor visit, void *data);

    /* Serial only: visits an archetype's living entities, one range after another. Those that
     * spawn meanwhile are not visited. */
    void (*each)(MusterContext *context, uint32_t archetype, MusterRangeVisitor visit, void *data);

    /* Orders for the range's entity `index`. They last for this tick. `move` finds a path, and
     * `drive` goes straight; `pace` and the length of `direction` are shares of its top speed. */
    MusterTravel (*move)(const MusterRange *range, uint32_t index, MusterTarget target,
                         float within, float pace);
    void (*drive)(const MusterRange *range, uint32_t index, MusterVec2 direction);
    void (*face)(const MusterRange *range, uint32_t index, MusterVec2 direction);

    /* For steering behaviours: each entity's unit vector along a flow field to its goal. It points
     * straight at the goal where the field has no answer, and is zero without a goal. All who have
     * one goal and size share a field. If they break through, a breakable structure is a cost. */
    void (*flow)(const MusterRange *range, const MusterTarget *goals, bool breaks_through,
                 MusterVec2 *directions);

    /* Changes. Stats stay within their ranges, and additions count however small they are. The
     * stats of the dead can still be changed, which revives nobody. */
    void (*set_stat)(MusterContext *context, MusterHolder holder, uint32_t stat, float value);
    void (*add_stat)(MusterContext *context, MusterHolder holder, uint32_t stat, float amount);
    void (*set_var)(MusterContext *context, MusterEntity entity, uint32_t var, MusterTarget value);
    void (*set_team)(MusterContext *context, MusterEntity entity, uint32_t team);
    void (*teleport)(MusterContext *context, MusterEntity entity, MusterVec2 position);
    void (*damage)(MusterContext *context, MusterEntity entity, float amount, MusterEntity source);
    void (*destroy)(MusterContext *context, MusterEntity entity);

    /* A dormant entity is there, but its brain, steering and triggers rest. */
    void (*set_dormant)(MusterContext *context, MusterEntity entity, bool is_dormant);

    /* Moves as much of `amount` as the giver has and the taker has room for. */
    void (*transfer)(MusterContext *context, MusterHolder giver, uint32_t given, MusterHolder taker,
                     uint32_t taken, float amount);

    /* Returns none when the change is queued, or when the limit on entities is reached. */
    MusterEntity (*spawn)(MusterContext *context, const MusterSpawn *spawn);

    void (*send)(MusterContext *context, MusterEntity sender, uint32_t message, MusterVec2 place,
                 float radius, float seconds);

    /* A visual, sound, text or mark. The host fills in the tick and the team. */
    void (*emit)(MusterContext *context, const MusterEvent *event);

    /* Ends the match after this tick, as the first team sees it. `next_map` may be MUSTER_NONE.
     * Victory and defeat on one tick are a draw. */
    void (*finish)(MusterContext *context, MusterOutcome outcome, uint32_t next_map);

    /* For bots: the command is carried out at once, as the seat's. */
    void (*give)(MusterContext *context, const MusterCommand *command);

    /* A plugin's state. It belongs to the world, so it is hashed, saved and rewound, and must be
     * free of pointers. `store` gives named bytes, zero at first; only a serial callback may make
     * or resize them, and others get NULL. `state` gives an entity's bytes (see MusterBlockInfo),
     * or NULL; they move when an entity of its archetype spawns. */
    void *(*store)(MusterContext *context, const char *name, size_t size);
    void *(*state)(MusterContext *context, const char *plugin, MusterEntity entity);
    /* If the formula is just a sensor that has a delay and a member: where the range's entity
     * `index` believes that member to be, going on as it was last seen, and how it then moved. */
    bool (*perceive)(const MusterRange *range, uint32_t index, const MusterFormula *formula,
                     MusterVec2 *point, MusterVec2 *velocity);

    /* Adds to a stat, but not past `stat_full` as things stand when the change applies. Each point
     * takes `price` of the payer's `resource`, and nothing is added unless it can pay for all. */
    void (*restore)(MusterContext *context, MusterEntity entity, uint32_t stat, float amount,
                    MusterHolder payer, uint32_t resource, float price);
} MusterSimulation;

static inline MusterHolder muster_holder_entity(MusterEntity entity)
{
    MusterHolder holder = {entity, MUSTER_NONE};
    return holder;
}

static inline MusterHolder muster_holder_team(uint32_t team)
{
    MusterHolder holder = {{0, 0}, team};
    return holder;
}
