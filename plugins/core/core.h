/* The steps, functions and sensor sources that any game needs. */
#pragma once

#include <muster/plugin.h>

extern const MusterSimulation *sim;
extern const MusterQueryTable *queries;
extern const MusterBrainTable *brains;
extern const MusterTeamsTable *teams;
extern const MusterExplanationTable *why;
extern const MusterQueueTable *queues;
extern const MusterFieldTable *fields;

bool core_add_moving(const MusterHost *host);
bool core_add_stats(const MusterHost *host);
bool core_add_deposit(const MusterHost *host);
bool core_add_entities(const MusterHost *host);
bool core_add_terrain(const MusterHost *host);
bool core_add_signals(const MusterHost *host);
bool core_add_sources(const MusterHost *host);
bool core_add_roles(const MusterHost *host);
bool core_add_marching(const MusterHost *host);
bool core_add_nesting(const MusterHost *host);
bool core_add_logic(const MusterHost *host);
bool core_add_trees(const MusterHost *host);
bool core_add_utility(const MusterHost *host);
bool core_add_functions(const MusterHost *host);
bool core_add_geometry(const MusterHost *host);

bool core_add_each_function(const MusterHost *host, const MusterFunctionInfo *infos, size_t count);

/* The element of a map of parameters, or of the values given for them. */
#define PARAMETER_VALUE                                                                            \
    (&(const MusterSetting){.type = MUSTER_SETTING_FORMULA,                                        \
                            .flags = MUSTER_SETTING_ANY_TYPE,                                      \
                            .label = MUSTER_TEXT("Value"),                                         \
                            .initial = "0",                                                        \
                            .size = sizeof(const MusterFormula *)})

/* Whom a step is about. */
typedef enum Party {
    PARTY_AUTO, /* the step's own target, and without one the entity itself */
    PARTY_SELF,
    PARTY_TARGET,
    PARTY_TEAM,
    PARTY_TARGET_TEAM,
} Party;

extern const MusterChoice entity_parties[];
extern const MusterChoice all_parties[];

/* PARTY_SELF or PARTY_TARGET in place of PARTY_AUTO. */
static inline Party party_settle(const MusterRange *range, Party party)
{
    if (party != PARTY_AUTO)
        return party;
    return range->is_aimed ? PARTY_TARGET : PARTY_SELF;
}

MusterEntity party_entity(const MusterRange *range, uint32_t index, Party party);
MusterHolder party_holder(const MusterRange *range, uint32_t index, Party party);

/* The MusterExecutorFlags of a step that is about this party. */
static inline uint32_t party_target_flags(Party party)
{
    return party == PARTY_TARGET || party == PARTY_TARGET_TEAM ? MUSTER_EXECUTOR_NEEDS_TARGET : 0;
}

/* The same where the party must be an entity, and a team will not do. */
static inline uint32_t party_entity_flags(Party party)
{
    return party == PARTY_TARGET ? MUSTER_EXECUTOR_NEEDS_TARGET : MUSTER_EXECUTOR_NEEDS_ENTITY;
}

/* Where the target is, or without one where the entity itself is. */
MusterVec2 scene_of(const MusterRange *range, uint32_t index);
