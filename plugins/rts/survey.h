/* A map as it is authored, read for the checks and overlays: its ground, and what stands on it.
 * All of it belongs to the job. */
#pragma once

#include <muster/plugin.h>

extern const MusterAuthoring *authoring;
extern const MusterMapsTable *maps_api;

typedef enum GroundFlags {
    GROUND_SOLID = 1 << 0,
    GROUND_TAKEN = 1 << 1, /* by a structure or a resource node */
} GroundFlags;

/* What the survey knows of an archetype. */
typedef struct Kind {
    const char *id;
    const char *resource; /* that it holds, or NULL */
    MusterVec2 half;      /* of its footprint; zero for a body that moves */
    float break_cost;     /* infinite if a horde never breaks through it */
    bool is_headquarters;
} Kind;

typedef struct Piece {
    const char *id;
    const Kind *kind;
    MusterVec2 at;
    bool is_own; /* on the first team */
} Piece;

/* The cells from (left, top) up to but not including (right, bottom). */
typedef struct Cells {
    uint32_t left;
    uint32_t top;
    uint32_t right;
    uint32_t bottom;
} Cells;

typedef struct Survey {
    MusterJob *job;
    const char *path; /* of the map */
    const MusterValue *map;
    uint32_t width;
    uint32_t height;

    Kind *kinds;
    size_t kind_count;
    Piece *pieces;
    size_t piece_count;
    const Piece *headquarters; /* or NULL */

    uint8_t *ground; /* GroundFlags, once survey_read_ground has run */
} Survey;

/* Whether the project is played by this plugin's ruleset. */
bool survey_applies(MusterJob *job);

Survey survey_open(MusterJob *job, const char *map);
void survey_read_ground(Survey *survey);

/* The cells of the map that a box covers, in whole or in part. */
Cells survey_cells(const Survey *survey, MusterVec2 low, MusterVec2 high);

/* Those that a piece covers in a match. */
Cells survey_cells_of(const Survey *survey, const Piece *piece);

/* From a point to a piece's footprint, which is how a match measures. */
float survey_distance(const Piece *piece, MusterVec2 point);

/* The value at FOLDER.ID.REST, as written, inherited or by default. */
const MusterValue *survey_setting(MusterJob *job, const char *folder, const char *id,
                                  const char *rest);
