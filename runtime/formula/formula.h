/* Formulas: a small language that is deterministic, allocates nothing as it runs, and is evaluated
 * for a whole range of entities at once. This layer knows the syntax and the arithmetic. What a
 * name means comes from a scope when compiling, and its value from a reader when evaluating. */
#pragma once

#include "base/arena.h"

#include <muster/plugin.h>

#define FORMULA_MAX_LENGTH 4096
#define FORMULA_MAX_DEPTH 64

typedef enum FormulaType {
    FORMULA_NUMBER,
    FORMULA_TARGET,
    FORMULA_CONDITION, /* only asked for: a number, or else whether a target exists */
    FORMULA_ANY,       /* only asked for: whichever it is */
} FormulaType;

/* The comments say what a node's `operands`, `index` and `second` hold. */
typedef enum Operation {
    OP_CONSTANT,
    OP_NEGATE,
    OP_NOT,
    OP_ABS,
    OP_SQRT,
    OP_FLOOR,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_MODULO,
    OP_MIN,
    OP_MAX,
    OP_LESS,
    OP_LESS_EQUAL,
    OP_GREATER,
    OP_GREATER_EQUAL,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_AND,
    OP_OR,
    OP_IF,
    OP_FACT, /* the fact's own formula; the fact */
    OP_NONE,

    /* From here on, the reader gives the value. */
    OP_FIRST_READ,
    OP_SELF = OP_FIRST_READ,
    OP_TARGET,
    OP_LOCAL,       /* index among the runner's */
    OP_SAME_TARGET, /* two targets */
    OP_STAT,        /* index among the archetype's */
    OP_VAR,         /* index among the archetype's */
    OP_STAT_OF,     /* a target; the project's stat */
    OP_VAR_OF,      /* a target; the project's var */
    OP_FIELD,       /* a target; the field */
    OP_TEAM_STAT,   /* the project's stat; `second` is the team, or MUSTER_NONE for the own */
    OP_TEAM_VAR,    /* the project's var; likewise */
    OP_INPUT,       /* the input */
    OP_TIME,
    OP_RANDOM,     /* the call site */
    OP_STATE_TIME, /* `second` is the machine, as for the next three */
    OP_STATE_DONE,
    OP_STATE_FAILED,
    OP_IN_STATE,     /* the state */
    OP_SENSOR_COUNT, /* index among the archetype's, as for the next three */
    OP_SENSOR_DISTANCE,
    OP_SENSOR_NEAREST,
    OP_SENSOR_PLACE,
    OP_PLACE,        /* the place */
    OP_POINT_OF,     /* a target */
    OP_X,            /* a target */
    OP_Y,            /* a target */
    OP_EXISTS,       /* a target */
    OP_DISTANCE,     /* from a target, to a target */
    OP_VISIBLE,      /* from a target, to a target */
    OP_INSIDE,       /* a target, a place */
    OP_COUNT,        /* optionally a place; the tag */
    OP_RANDOM_POINT, /* a target, optionally a radius; the call site */
    OP_CALL,         /* the arguments of `function` */
} Operation;

/* A formula is its root node. */
struct MusterFormula {
    Operation operation;
    FormulaType type;
    float constant;
    uint32_t index;
    uint32_t second;
    uint32_t operand_count;
    const MusterFormula *operands[MUSTER_FUNCTION_MAX_PARAMETERS];
    const MusterFunctionInfo *function;
    const MusterName *names; /* that it takes, or NULL */

    /* The term as it is written, which is not terminated. */
    const char *text;
    uint32_t length;

    /* The node count and the depth of the tree below, facts included. Both are limited. */
    uint32_t weight;
    uint32_t height;
};

typedef struct Table Table;
typedef struct Rows Rows;

/* A var or sensor whose entity is dead gives nothing. `target` gives it until the tick ends. */
typedef struct FormulaReader {
    void (*read_numbers)(const Rows *rows, const MusterFormula *node, float *numbers);
    void (*read_targets)(const Rows *rows, const MusterFormula *node, MusterTarget *targets);
} FormulaReader;

/* What runners keep for the steps within steps. A number is kept as a point's x. */
typedef struct Locals {
    MusterTarget *values;
    uint32_t count;  /* of one runner */
    uint32_t stride; /* from one row to the next; zero if there is one runner */
} Locals;

static inline MusterTarget *locals_of_row(const Locals *locals, uint32_t row)
{
    return locals->values + (size_t)row * locals->stride;
}

/* At most MUSTER_RANGE_MAX entities of one table. */
struct Rows {
    MusterContext *context;
    Table *table;
    const FormulaReader *reader;
    uint32_t count;
    const uint32_t *rows;
    const MusterTarget *targets; /* NULL means none for all */

    /* The same rows as plugins take them, if that is at hand. It counts only while its `host` is
     * this very struct, and so not in a copy. */
    const MusterRange *opened;

    const Locals *locals; /* NULL unless they are taking a step */
    uint8_t walls;        /* a walk must end with none of these MusterCellFlags before its target */
};

/* Some of another Rows. `lanes` says where each of them is in that. It points into itself, so it
 * cannot be copied. */
typedef struct Subset {
    Rows rows;
    uint32_t lanes[MUSTER_RANGE_MAX];
    uint32_t row_storage[MUSTER_RANGE_MAX];
    MusterTarget target_storage[MUSTER_RANGE_MAX];
} Subset;

static inline MusterTarget rows_target(const Rows *rows, uint32_t lane)
{
    return rows->targets ? rows->targets[lane] : muster_target_none();
}

/* The one entity in a lane. */
static inline Rows rows_single(const Rows *rows, uint32_t lane)
{
    Rows single = *rows;

    single.count = 1;
    single.rows += lane;
    single.targets = rows->targets ? &rows->targets[lane] : NULL;
    return single;
}

static inline void subset_init(Subset *subset, const Rows *whole)
{
    subset->rows = *whole;
    subset->rows.count = 0;
    subset->rows.rows = subset->row_storage;
    subset->rows.targets = whole->targets ? subset->target_storage : NULL;
}

static inline void subset_add(Subset *subset, const Rows *whole, uint32_t lane)
{
    uint32_t place = subset->rows.count++;

    subset->lanes[place] = lane;
    subset->row_storage[place] = whole->rows[lane];
    if (whole->targets)
        subset->target_storage[place] = whole->targets[lane];
}

/* Neither zero nor "not a number". */
static inline bool formula_is_true(float value)
{
    return muster_is_true(value);
}

/* An empty formula, which is NULL, gives zero or nothing. */
void formula_evaluate(const Rows *rows, const MusterFormula *formula, float *numbers);
void formula_resolve(const Rows *rows, const MusterFormula *formula, MusterTarget *targets);

/* For the one entity in a lane. */
float formula_evaluate_lane(const Rows *rows, uint32_t lane, const MusterFormula *formula);
