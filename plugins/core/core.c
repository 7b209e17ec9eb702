#include "core.h"

const MusterSimulation *sim;
const MusterQueryTable *queries;
const MusterBrainTable *brains;
const MusterTeamsTable *teams;
const MusterExplanationTable *why;
const MusterQueueTable *queues;
const MusterFieldTable *fields;

const MusterChoice entity_parties[] = {
    [PARTY_AUTO] = {"auto", MUSTER_TEXT("Automatic")},
    [PARTY_SELF] = {"self", MUSTER_TEXT("Itself")},
    [PARTY_TARGET] = {"target", MUSTER_TEXT("The target")},
    {0},
};

const MusterChoice all_parties[] = {
    [PARTY_AUTO] = {"auto", MUSTER_TEXT("Automatic")},
    [PARTY_SELF] = {"self", MUSTER_TEXT("Itself")},
    [PARTY_TARGET] = {"target", MUSTER_TEXT("The target")},
    [PARTY_TEAM] = {"team", MUSTER_TEXT("Its team")},
    [PARTY_TARGET_TEAM] = {"target_team", MUSTER_TEXT("The target's team")},
    {0},
};

MusterEntity party_entity(const MusterRange *range, uint32_t index, Party party)
{
    if (party_settle(range, party) == PARTY_TARGET)
        return muster_target_get_entity(range->targets[index]);
    return range->entities[index];
}

MusterHolder party_holder(const MusterRange *range, uint32_t index, Party party)
{
    if (party_settle(range, party) == PARTY_TARGET)
        return muster_holder_entity(party_entity(range, index, party));

    if (party == PARTY_TARGET_TEAM) {
        MusterBody body = {.team = MUSTER_NONE};

        sim->body(range->context, party_entity(range, index, PARTY_TARGET), &body);
        return muster_holder_team(body.team);
    }

    /* A trigger of the project or a map has no entity, so its own stats are its team's. */
    if (party == PARTY_TEAM || muster_entity_is_none(range->entities[index]))
        return muster_holder_team(range->teams[index]);
    return muster_holder_entity(range->entities[index]);
}

MusterVec2 scene_of(const MusterRange *range, uint32_t index)
{
    MusterVec2 point = range->positions[index];
    MusterBody body = {.position = point};

    if (range->targets[index].kind == MUSTER_TARGET_ENTITY) {
        sim->body(range->context, range->targets[index].entity, &body);
        return body.position;
    }
    sim->locate(range->context, range->targets[index], point, &point);
    return point;
}

static bool load(const MusterHost *host)
{
    sim = host->simulation;
    fields = host->get_table(MUSTER_FIELD_TABLE);
    brains = host->get_table(MUSTER_BRAIN_TABLE);
    queries = host->get_table(MUSTER_QUERY_TABLE);
    queues = host->get_table(MUSTER_QUEUE_TABLE);
    teams = host->get_table(MUSTER_TEAMS_TABLE);
    why = host->get_table(MUSTER_EXPLANATION_TABLE);
    return core_add_moving(host) && core_add_terrain(host) && core_add_stats(host) &&
           core_add_deposit(host) && core_add_entities(host) && core_add_signals(host) &&
           core_add_sources(host) && core_add_roles(host) && core_add_marching(host) &&
           core_add_nesting(host) && core_add_logic(host) && core_add_functions(host) &&
           core_add_trees(host) && core_add_utility(host);
}

MUSTER_PLUGIN("core", MUSTER_TEXT("Basic steps"), load)
