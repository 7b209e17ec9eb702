/* How a table keeps the readings of its sensors. */
#pragma once

#include "sense/sensors.h"
#include "sense/standin.h"
#include "sense/survey.h"

/* A sensor with a delay keeps this many past readings, evenly spread over the delay and one
 * beyond it. */
enum {
    HISTORY_LENGTH = 8
};

/* The reading of a sensor that looks round for entities and has no delay. Its members are living
 * entities, so it needs neither their kind nor a place. */
typedef struct Brief {
    uint32_t count;
    MusterEntity members[];
} Brief;

/* The first tick on which a reading is too old, with all its bits inverted if it has members. An
 * empty reading is nothing more than this, so for most of a crowd nothing else is touched. */
typedef int32_t Term;

typedef struct SensorColumn {
    size_t size;     /* of a Brief or a Reading, with as many members as the sensor keeps */
    uint32_t period; /* in ticks */
    bool is_brief;
    uint8_t *readings;
    Term *terms;           /* zero with a delay */
    uint8_t *history;      /* newest first; NULL without a delay */
    StandIn *standins;     /* NULL unless a state walks to the nearest member */
    QueryMemory *memories; /* NULL unless it is a query */
    bool is_steered_to;    /* it holds its choice, which a steering behaviour takes */
} SensorColumn;

struct SensorColumns {
    SensorColumn *each;
    bool has_delays;
};

extern uint32_t sensor_columns_slot;

static inline struct SensorColumns *sensor_columns(const Table *table)
{
    return table->attached[sensor_columns_slot];
}

static inline SensorColumn *sensor_column_of(const Table *table, const Sensor *sensor)
{
    return &sensor_columns(table)->each[sensor - table->archetype->sensors];
}

/* What a world keeps for its queries. */
typedef struct Queries {
    struct SurveyDesk *desks; /* see survey.c */
    Store *holds;             /* see holds.h; NULL unless a query holds its choice */
    float most_room;          /* that a hold takes */
} Queries;

/* NULL in a world that has none. */
static inline Queries *queries_of(const World *world)
{
    return world->attached[sensor_columns_slot];
}

static inline void *stored_at(uint8_t *bytes, size_t size, size_t index)
{
    return bytes + index * size;
}

static inline bool term_is_empty(Term term, uint32_t tick)
{
    return (Term)tick < term;
}

static inline bool term_has_members(Term term, uint32_t tick)
{
    return (Term)tick < ~term;
}

/* Makes the entity's reading good until its next turn. */
static inline void term_renew(const World *world, Found entity, const SensorColumn *column,
                              bool has_members)
{
    uint32_t tick = world->clock->tick;
    Term last = column->terms[entity.row];
    uint32_t next = tick + column->period;

    /* Mostly this is its turn, and then the next is known without a division. */
    if (tick == 0 || (uint32_t)(last < 0 ? ~last : last) != tick)
        next -= (tick + entity.table->entities[entity.row].slot) % column->period;

    column->terms[entity.row] = (Term)(has_members ? ~next : next);
}
