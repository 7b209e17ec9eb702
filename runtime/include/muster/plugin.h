/* All that a plugin needs. A plugin is a shared library that defines one entry:
 *
 *     static const MusterSimulation *sim;
 *
 *     static bool load(const MusterHost *host)
 *     {
 *         sim = host->simulation;
 *         return sim->add_executor(host, &taunt_info);
 *     }
 *
 *     MUSTER_PLUGIN("taunt", "Taunts", load)
 *
 * A struct that may grow either starts with its size or ends in `reserved`, which is left zero, so
 * a plugin keeps loading in later releases. A plugin starts no threads and keeps no state of a
 * match outside the world: its callbacks run for several matches at once, and matches are
 * rewound. */
#pragma once

#include <muster/descriptor.h>
#include <muster/plugin/authoring.h>
#include <muster/plugin/brain.h>
#include <muster/plugin/client.h>
#include <muster/plugin/commands.h>
#include <muster/plugin/explanation.h>
#include <muster/plugin/fields.h>
#include <muster/plugin/formations.h>
#include <muster/plugin/logic.h>
#include <muster/plugin/maps.h>
#include <muster/plugin/query.h>
#include <muster/plugin/queues.h>
#include <muster/plugin/seat.h>
#include <muster/plugin/simulation.h>
#include <muster/plugin/stats.h>
#include <muster/plugin/teams.h>
#include <muster/plugin/terrain.h>
#include <muster/plugin/travel.h>
#include <muster/plugin/tree.h>
#include <muster/plugin/walls.h>
#include <muster/vector.h>

/* Changes only if plugins have to be rebuilt. */
#define MUSTER_PLUGIN_ABI 1

/* The function tables live as long as the program. The host itself lasts only for `load`. */
struct MusterHost {
    uint32_t size;
    const MusterSimulation *simulation;
    const MusterAuthoring *authoring;
    const MusterClientApi *client;

    /* A further table of functions by its name, such as MUSTER_COMMAND_TABLE. NULL if this release
     * has none of that name. */
    const void *(*get_table)(const char *name);
};

typedef struct MusterPlugin {
    uint32_t size;
    uint32_t abi;
    const char *id; /* the file's name without .so, and the start of every id that it registers */
    const char *label;

    /* Registers things. It is called for each registry that takes the plugin, never on two threads
     * at once. If it returns false, nothing of the plugin is kept. */
    bool (*load)(const MusterHost *host);
} MusterPlugin;

#ifdef __cplusplus
#define MUSTER_PLUGIN_EXPORT extern "C" __attribute__((visibility("default")))
#else
#define MUSTER_PLUGIN_EXPORT __attribute__((visibility("default")))
#endif

#define MUSTER_PLUGIN(id, label, load)                                                             \
    MUSTER_PLUGIN_EXPORT const MusterPlugin muster_plugin = {sizeof(MusterPlugin),                 \
                                                             MUSTER_PLUGIN_ABI, id, label, load};
