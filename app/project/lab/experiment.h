/* What is played: a project's documents as they were at one moment, a map, and a plan. It is
 * immutable, and its members are those of the table `experiment` in schemas/results.sql. */
#pragma once

#include <muster/content.h>

#define LAB_DEFAULT_TICKS 200000u
#define LAB_MAX_RUNS 1000000u
#define LAB_MAX_SQUARES 64u

typedef enum LabKind {
    LAB_SWEEP,
    LAB_TUNING,
    LAB_COMPARISON,
} LabKind;

/* Ends with NULL. */
extern const char *const lab_kind_names[];

/* The squares in which a map's places are counted. */
typedef struct LabGrid {
    uint32_t square; /* tiles a side */
    uint32_t columns;
    uint32_t rows;
} LabGrid;

typedef struct LabExperiment {
    LabKind kind;
    char *project; /* its name */
    char *content;
    char *map;
    uint32_t max_ticks;
    LabGrid grid;
    MusterValue *plan;
    char *documents;

    /* It is from a file of that version. Its matches had other rules, and noted no stalls. */
    bool is_of_version_1;
} LabExperiment;

/* What every kind starts from. */
typedef struct LabBasis {
    const MusterSource *source;
    const MusterRegistry *registry;
    const char *map; /* NULL for the default one */
    uint32_t max_ticks;
    uint32_t first_seed;
    uint32_t seeds;
} LabBasis;

/* These fail at once on what would make the matches fail, such as a value that does not compile. */

/* `axes` maps setting paths to lists of values. It may be empty. */
LabExperiment *lab_experiment_new_sweep(const LabBasis *basis, const MusterValue *axes,
                                        GError **error);
LabExperiment *lab_experiment_new_tuning(const LabBasis *basis, const char *path, double low,
                                         double high, double win_rate, GError **error);

/* The first cell is the basis as it is, and the second is `edited`. */
LabExperiment *lab_experiment_new_comparison(const LabBasis *basis, const MusterSource *edited,
                                             GError **error);

/* With every member zero, for a reader to fill. */
LabExperiment *lab_experiment_new_blank(void);
LabExperiment *lab_experiment_ref(const LabExperiment *experiment);
void lab_experiment_unref(LabExperiment *experiment);

/* A whole number of the plan, such as "seeds". */
uint32_t lab_experiment_get_count(const LabExperiment *experiment, const char *key);

/* Fails, and says how they differ, unless their runs can be counted together. */
bool lab_experiment_check_same(const LabExperiment *a, const LabExperiment *b, GError **error);

/* The experiment's documents with the assets and plugins of `project`. */
MusterSource *lab_experiment_dup_source(const LabExperiment *experiment,
                                        const MusterSource *project, GError **error);

/* Whether this release, with that project's own plugins, plays the matches as they were played. */
bool lab_experiment_is_repeatable(const LabExperiment *experiment, const MusterSource *project);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LabExperiment, lab_experiment_unref)
