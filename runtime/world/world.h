/* All the state of a match. The world stores entities and decides nothing.
 *
 * A world belongs to one content. A live edit makes a new world, and restores the old one's
 * snapshot into it. */
#pragma once

#include "base/lookup.h"
#include "base/pool.h"
#include "base/timesheet.h"
#include "kernel/kernel.h"
#include "world/table.h"
#include "world/terrain.h"
#include "world/warnings.h"

typedef struct World World;

struct MusterContext {
    World *world;
    uint32_t worker; /* below pool_get_size, for finding a thread's own working memory */

    /* A serial context runs alone, and its changes apply at once. Any other's go to `queue`. */
    bool is_serial;
    GArray *queue;
    struct Job *job; /* that it is running, or NULL */
    guint queue_end; /* the length at which the job must ask for more room */

    const char *step_path; /* of the step that is running, or NULL */
    bool is_full;          /* a limit has refused one of that step's changes */

    /* A read-only context answers a question from outside the tick, so it must not even fill a
     * cache. */
    bool is_read_only;

    Timesheet *plugin_times; /* NULL unless the match is being timed */
    Store *last_store;       /* that a plugin asked for, as it likely will again */
};

typedef struct Slot {
    uint32_t generation;
    uint32_t table; /* MUSTER_NONE while the slot is free */
    uint32_t row;
} Slot;

typedef struct Clock {
    uint64_t seed;
    uint32_t tick;     /* how many have run; during a tick, its number from 0 */
    uint32_t outcome;  /* MusterOutcome */
    uint32_t next_map; /* the name_number of a map's id, or 0 */
    uint32_t has_bots; /* in the people's seats */
} Clock;

typedef struct Message {
    uint32_t kind;
    uint32_t heard_from; /* the first tick on which it can be heard */
    uint32_t expires;    /* the first on which it cannot */
    uint32_t side;
    MusterEntity sender;
    MusterVec2 place;
    float radius;
} Message;

/* The entity that came of a placement. */
typedef struct Placed {
    uint64_t id; /* the hash of the placement's id */
    MusterEntity entity;
} Placed;

struct World {
    const MusterContent *content;
    const Map *map;
    const FormulaReader *reader;
    const Kernel *kernel;
    Pool *pool;
    Arena *arena; /* for whatever lives as long as the world */
    float tick_seconds;

    Terrain terrain;

    /* By archetype. The director's comes after them, outside the count, and has one row. Then
     * come the remains, by archetype again: the dead whose triggers have not finished with them. */
    Table *tables;
    uint32_t table_count;

    GPtrArray *stores; /* sorted by name */
    Clock *clock;
    struct Breeding *breeding;
    Store *generations;  /* of uint32_t, by slot */
    Store *free_slots;   /* of uint32_t */
    Store *messages;     /* of Message */
    Store *placed;       /* of Placed, sorted by id */
    float **team_stats;  /* by team * stat count + stat; NULL for a stat that teams lack */
    Column **team_rests; /* likewise; see stats.h */
    float **inputs;      /* by team * input count + input */
    float **seat_inputs; /* by seat * input count + input; NULL with fewer than two seats */

    /* What follows from the state or the content. */
    GArray *slots;         /* Slot */
    uint32_t entity_count; /* without the remains */
    uint32_t remains_count;
    Lookup message_numbers; /* see messages.c */
    uint32_t numbered_messages;
    Sides relations[MAX_TEAMS + 1][MUSTER_RELATION_OTHER + 1];

    GArray *events; /* MusterEvent, of the tick that is running or ran last */
    Warnings warnings;

    MusterContext serial;
    MusterContext *contexts; /* one for each worker */
    bool is_parallel;        /* several threads are running a stage */
    bool is_hurried;         /* the tick has no time left for lists that repeat within it */
    uint32_t random_salt;    /* not zero while a forked list runs, so that each draws its own */
    uint64_t serial_work;    /* grows with each change applied, and each sort that those cause */
    uint32_t unsorted_rows;  /* of the largest table that a change has moved since the last query */
    GArray *jobs;
    atomic_int spare_changes;     /* the tick's room for jobs that queue more than their share */
    _Atomic uint64_t dense_looks; /* the work of the tick's queries that met many bodies */
    GArray *cleanups;

    /* The state and working memory of later layers. See attachment.h. */
    void *attached[MOST_ATTACHMENTS];

    /* A debugger's, and otherwise NULL. */
    Timesheet *stage_times;
};

/* An entity's place in the world. `table` is NULL if there is no such entity. */
typedef struct Found {
    Table *table;
    uint32_t row;
} Found;

/* An empty world. It borrows all that it is given. */
World *world_new(const MusterContent *content, const Map *map, const FormulaReader *reader,
                 Pool *pool);
void world_free(World *world);

/* Has `destroy` called when the world is freed. */
void world_add_cleanup(World *world, GDestroyNotify destroy, void *data);

/* State that belongs to no entity: one value that never moves, or a list that starts empty. */
void *world_add_value(World *world, const ColumnSpec *spec);
Store *world_add_list(World *world, const ColumnSpec *spec);
Store *world_find_store(const World *world, const char *name);

/* A list of bytes that is made while the match runs. */
Store *world_add_dynamic(World *world, const char *name);

/* A counter that all who ask with one name share. It is the store TALLY_PREFIX "GROUP.NAME". */
#define TALLY_PREFIX "tally."
uint32_t *world_get_tally(World *world, const char *group, const char *name);
bool world_has_tally(const World *world, const char *group, const char *name);

/* Finds the dead too, until their rows go at the end of the tick, and then among the remains. */
static inline Found world_find_any(const World *world, MusterEntity entity)
{
    if (entity.slot >= world->slots->len)
        return (Found){0};

    const Slot *slot = &g_array_index(world->slots, Slot, entity.slot);
    if (slot->generation != entity.generation || slot->table == MUSTER_NONE)
        return (Found){0};
    return (Found){&world->tables[slot->table], slot->row};
}

static inline Found world_find(const World *world, MusterEntity entity)
{
    Found found = world_find_any(world, entity);

    return found.table && !(found.table->flags[found.row] & ENTITY_DEAD) ? found : (Found){0};
}

static inline Table *world_director(const World *world)
{
    return &world->tables[world->table_count];
}

/* Those of the living, the director's and those of the remains. */
static inline uint32_t world_count_all_tables(const World *world)
{
    return 2 * world->table_count + 1;
}

static inline Table *world_remains(const World *world, uint32_t archetype)
{
    return &world->tables[world->table_count + 1 + archetype];
}

static inline bool table_is_remains(const World *world, const Table *table)
{
    return table > world_director(world);
}

/* The length of `team_stats`. */
static inline size_t world_count_team_stats(const World *world)
{
    return (size_t)world->content->project.teams.count *
           world->content->names[MUSTER_REFERS_STAT].count;
}

/* For a change to where a table's entities are, or on which sides. */
static inline void world_note_move(World *world, Table *table)
{
    table->is_grid_stale = true;
    world->unsorted_rows = MAX(world->unsorted_rows, table->count);
}

/* The sides that stand in this relation to one. */
static inline Sides world_sides(const World *world, Side side, uint32_t relation)
{
    return world->relations[side][relation];
}

static inline bool sides_have(Sides sides, Side side)
{
    return sides >> side & 1;
}

/* The one entity at `*row`, which must outlive the result. */
static inline Rows world_rows(MusterContext *context, Table *table, const uint32_t *row)
{
    return (Rows){context, table, context->world->reader, 1, row, NULL};
}

/* These give NULL where there is no such thing. They find those of the dead too. */
float *world_find_stat(const World *world, MusterHolder holder, uint32_t stat);
MusterTarget *world_find_var(const World *world, MusterEntity entity, uint32_t var);
float *world_find_input(const World *world, uint32_t team, uint32_t input);

/* Where one of the project's stats is among the entity's own, or MUSTER_NONE. */
uint32_t world_stat_index(const World *world, Found entity, uint32_t stat);

/* One of its own formulas for any entity, also one in another worker's range. */
float world_evaluate(const MusterContext *context, Found entity, const MusterFormula *formula);

/* The top of the range of a stat, by the archetype's index, or else its starting value. */
float world_stat_full(MusterContext *context, Found entity, uint32_t index);

/* In [0, 1). */
float world_random(const World *world, MusterEntity entity, uint32_t site);

/* Whether this tick is the entity's turn for something that it does every `period` ticks. Turns
 * are spread over the ticks. */
static inline bool world_is_turn(const World *world, MusterEntity entity, uint32_t period)
{
    return period <= 1 || (world->clock->tick + entity.slot) % period == 0;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(World, world_free)
