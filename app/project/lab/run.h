/* What the lab keeps of one match. Names are interned, so they compare by address. */
#pragma once

#include <muster/types.h>
#include <muster/value.h>

typedef enum LabOutcome {
    LAB_VICTORY,
    LAB_DEFEAT,
    LAB_DRAW,
    LAB_UNFINISHED,
    LAB_CRASHED,
    LAB_OUTCOME_COUNT,
} LabOutcome;

/* In the order of reports. */
typedef enum LabQuantityKind {
    LAB_WIN_RATE,
    LAB_LENGTH, /* in seconds */
    /* These have names. */
    LAB_METRIC,
    LAB_LOSSES,
    LAB_STUCK, /* these three are in the order of MusterStallKind */
    LAB_DITHERING,
    LAB_NO_PLAN,
    LAB_DEATHS,
    LAB_ACTION,
    LAB_STATE,
    LAB_QUANTITY_KIND_COUNT,

    /* Those up to here are few, and have a column each in tables for people. */
    LAB_LAST_IN_TABLES = LAB_NO_PLAN,
} LabQuantityKind;

typedef enum LabPlaceKind {
    LAB_PLACE_DEATHS,
    LAB_PLACE_TRAFFIC,
    LAB_PLACE_KIND_COUNT,
} LabPlaceKind;

/* As files spell them. Each list ends with NULL. */
extern const char *const lab_outcome_names[];
extern const char *const lab_quantity_names[];
extern const char *const lab_place_names[];

/* The index in one of those lists, or MUSTER_NONE. `name` may be NULL. */
uint32_t lab_find_name(const char *const *names, const char *name);

typedef struct LabQuantity {
    LabQuantityKind kind;
    const char *name; /* or NULL */
} LabQuantity;

typedef struct LabMeasure {
    LabQuantity quantity;
    double value;
} LabMeasure;

typedef struct LabPlace {
    LabPlaceKind kind;
    const char *team; /* empty for none */
    uint32_t x;
    uint32_t y;
    uint32_t count;
} LabPlace;

typedef struct LabRun {
    MusterValue *settings; /* path -> value */
    uint64_t seed;
    LabOutcome outcome;
    uint32_t ticks;
    double seconds;
    char *hash;
    char *error;      /* why it crashed, or NULL */
    GArray *measures; /* LabMeasure */
    GArray *places;   /* LabPlace */
} LabRun;

LabRun *lab_run_new(const MusterValue *settings, uint64_t seed);
LabRun *lab_run_new_crashed(const MusterValue *settings, uint64_t seed, const char *cause);

/* The copy shares the measures and places, which no longer change. */
LabRun *lab_run_copy(const LabRun *run);
void lab_run_free(LabRun *run);

void lab_run_add_measure(LabRun *run, LabQuantityKind kind, const char *name, double value);

/* A win counts 1. It is NAN after a crash, and for a metric that was not a number. */
double lab_run_get(const LabRun *run, LabQuantity quantity);

/* All but the settings and the seed, as it travels from a worker. */
#define LAB_RUN_TYPE G_VARIANT_TYPE("(uudsmsa(usd)a(usuuu))")
GVariant *lab_run_pack(const LabRun *run);
void lab_run_unpack(LabRun *run, GVariant *packed);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LabRun, lab_run_free)
