/* Tiled has no settings for what blocks and what is drawn over the player, so games say it with
 * names and custom properties. An import reads those as MusterRoles. An export adds a property
 * wherever they would be read wrongly, so the roles survive the way there and back. */
#pragma once

#include "tiled.h"

#define BLOCKING_ROLES (MUSTER_ROLE_SOLID | MUSTER_ROLE_OPAQUE)
#define DEPTH_ROLES (MUSTER_ROLE_SORTED | MUSTER_ROLE_ABOVE)

/* ---- role_words.c */

/* What a layer's name or class suggests. */
uint32_t roles_of_layer_name(const char *name);

/* The same for the name or class of an object or a tile, which must say little else. */
uint32_t roles_of_label(const char *label);

/* Whether a name says that its things lie flat, or that a tileset holds markers and not art. */
bool name_means_flat(const char *name);
bool name_means_markers(const char *name);

/* Whether a name that suggests the walkable area may as well be that of a layer of walls. */
bool name_may_be_inverted(const char *name);

/* Whether a name that suggests solid may as well describe art, as "Walls" does. */
bool name_may_mean_art(const char *name);

/* What one custom property says. */
typedef struct Claim {
    const char *name; /* by which the user can choose its owners, or NULL */
    uint32_t given;
    uint32_t denied;
} Claim;

Claim claim_of_property(MusterJob *job, const char *key, const MusterValue *value);

/* ---- roles.c. A `thing` is a Muster layer, shape or tile. */

/* Those that its settings give it. */
uint32_t roles_of_settings(const MusterValue *thing);

/* Those that an import takes it to have, where its names suggest `suggested`. */
uint32_t roles_guess(MusterJob *job, const MusterValue *thing, uint32_t suggested);

/* Those that its properties rule out. */
uint32_t roles_denied(MusterJob *job, const MusterValue *thing);

/* What a shape's or tile's name and class suggest. */
uint32_t roles_suggest(const MusterValue *thing);

/* Of a shape or a tile, whose class is among its extras. */
const char *roles_get_class(const MusterValue *thing);

/* The thing with the settings for `roles`, and without the properties that an export gives back. */
const MusterValue *roles_store(MusterJob *job, const MusterValue *thing, uint32_t roles,
                               uint32_t suggested);

/* The thing with the properties that make an import give it its present roles. It can have only
 * those that are `possible`. */
const MusterValue *roles_spell_out(MusterJob *job, const MusterValue *thing, uint32_t suggested,
                                   uint32_t possible);

/* Those that a shape can have. */
uint32_t roles_possible_for_shape(const MusterValue *shape);

/* ---- role_layers.c */

/* Returns the layer, changed or not. Its settings are then taken as its roles. */
typedef const MusterValue *(*LayerVisitor)(const MusterValue *layer, uint32_t suggested,
                                           void *data);

/* Visits a Muster map's layers, bottom first, with what each one's name and place suggest. Returns
 * the map with the layers that the visitor gave. */
const MusterValue *roles_visit_layers(MusterJob *job, const MusterValue *map, LayerVisitor visit,
                                      void *data);
