/* A whole project, compiled. */
#pragma once

#include "base/arena.h"
#include "content/map.h"
#include "content/project.h"

#include <muster/content.h>

#define REFERENCE_KIND_COUNT (MUSTER_REFERS_STATE + 1)

/* Sorted. A thing's number is its index, except that places and messages go by name_number. */
typedef struct Names {
    const char *const *names;
    uint32_t count;
} Names;

struct MusterContent {
    Arena *arena;
    MusterSource *source;
    MusterRegistry *registry;

    Names names[REFERENCE_KIND_COUNT];
    Project project;
    const Tileset *tilesets;
    const Map *maps;

    /* One more than there are names. The last is the director, which stands in for an entity in
     * the formulas and triggers of the project and its maps. */
    const Archetype *archetypes;
    uint32_t archetype_count;

    const bool *is_team_stat; /* by the project's stat numbers */
    MusterList systems;       /* of const MusterSystemInfo *, by id */
    bool has_reservations;
};

/* MUSTER_NONE if it is not among them. */
uint32_t names_find(const Names *names, const char *name);

/* The number of a place or a message. The world stores it, so it depends on the name alone. */
uint32_t name_number(const char *name);

/* Seconds as whole ticks; zero for anything that is not positive. */
uint32_t content_ticks(const MusterContent *content, float seconds);

/* The team of the first seat, or else the first by name, or MUSTER_NONE. */
uint32_t content_first_team(const MusterContent *content);

/* NULL if the plugin has none among these Blocks. */
const Block *blocks_find(MusterList blocks, const char *plugin);

/* Whether the archetype has one of the filter's tags, or the filter has none. */
bool archetype_passes(const Archetype *archetype, const MusterFilter *filter);

/* Compiles a further formula for an archetype, into `arena`. */
const MusterFormula *content_compile_formula(const MusterContent *content, uint32_t archetype,
                                             const char *text, Arena *arena, GError **error);
