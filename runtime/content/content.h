/* A whole project, compiled. */
#pragma once

#include "base/names.h"
#include "content/map.h"
#include "content/project.h"

#include <muster/content.h>
#include <muster/tools/source.h>

#define REFERENCE_KIND_COUNT (MUSTER_REFERS_TERRAIN + 1)

/* A name that only text refers to, such as a goal's or a custom one. */
typedef struct LooseName {
    MusterNameKind kind;
    const char *name;
} LooseName;

struct MusterContent {
    Arena *arena;
    MusterSource *source;
    MusterRegistry *registry;

    /* A thing's number is its index here, with these exceptions. Places, messages, layers and
     * terrains go by name_number, a resource by the number of its stat, and tiles as tile_book.h
     * says. */
    Names names[REFERENCE_KIND_COUNT];
    Names team_stats;
    Names team_vars;
    MusterList loose_names; /* of LooseName */

    Project project;
    const Map *maps;

    /* One more than there are names. The last is the director, which stands in for an entity in
     * the formulas and triggers of the project and its maps. */
    const Archetype *archetypes;
    uint32_t archetype_count;

    MusterList systems; /* of MusterVariant, each a MusterSystemInfo, by id */
    GPtrArray *domains; /* the brains' MusterPlanDomain */
    bool has_reservations;
};

/* muster_content_compile, with its errors as one GError. */
MusterContent *content_compile_or_fail(const MusterSource *source, const MusterRegistry *registry,
                                       GError **error);

/* `id` may be the default map of a project that has none, which is NULL. */
const Map *content_find_map(const MusterContent *content, const char *id, GError **error);

static inline bool reference_is_loose(MusterReferenceKind kind)
{
    return kind == MUSTER_REFERS_GOAL || kind == MUSTER_REFERS_ACTION ||
           kind == MUSTER_REFERS_CUSTOM;
}

/* All of the project's names of a kind. Those that have no numbers are gathered in `arena`. */
Names content_list_names(const MusterContent *content, MusterNameKind kind, Arena *arena);

/* Whether the project lists the plugin. */
bool content_enables(const MusterContent *content, const char *plugin);

/* Seconds as whole ticks: at least one for any positive time, and otherwise zero. */
uint32_t content_ticks(const MusterContent *content, float seconds);

/* The team of the first seat, or else the first by name, or MUSTER_NONE. */
uint32_t content_first_team(const MusterContent *content);

/* The same for any seat. MUSTER_NONE past the last. */
uint32_t content_seat_team(const MusterContent *content, uint32_t seat);

/* NULL if the plugin has none among these Blocks. */
const Block *blocks_find(MusterList blocks, const char *plugin);

/* Whether the archetype has one of the filter's tags, or the filter has none. */
bool archetype_passes(const Archetype *archetype, const MusterFilter *filter);

/* Compiles a further formula for an archetype, into `arena`. */
const MusterFormula *content_compile_formula(const MusterContent *content, uint32_t archetype,
                                             const char *text, Arena *arena, GError **error);
