#include "host/teams.h"
#include "teams/places.h"
#include "teams/roles.h"
#include "teams/squads.h"
#include "world/clearance.h"
#include "world/stage.h"
#include "world/team_vars.h"

static MusterTarget var(MusterContext *context, uint32_t team, uint32_t number)
{
    return team_get_var(context->world, team, number);
}

static bool holds(MusterContext *context, MusterEntity entity, uint32_t role)
{
    return roles_find_holding(context->world, entity, role);
}

static uint32_t limit(MusterContext *context, uint32_t team, uint32_t role)
{
    return roles_get_limit(context->world, team, role);
}

static uint32_t holders(MusterContext *context, uint32_t team, uint32_t role, MusterVec2 from,
                        MusterEntityVisitor visit, void *data)
{
    return roles_visit_holders(context->world, team, role, from, visit, data);
}

static uint32_t count(MusterContext *context, uint32_t team, uint32_t tag)
{
    const World *world = context->world;
    uint32_t members = 0;

    if (tag >= world->content->names[MUSTER_REFERS_TAG].count ||
        (team != MUSTER_NONE && team >= world->content->project.teams.count))
        return 0;

    for (uint32_t i = 0; i < world->table_count; i++) {
        if (world->tables[i].archetype->has_tag[tag])
            members += world->tables[i].living[side_of_team(team)];
    }
    return members;
}

const MusterTeamsTable host_teams = {
    .size = sizeof(MusterTeamsTable),
    .var = var,
    .set_var = change_set_team_var,
    .claim = roles_claim,
    .release = roles_release,
    .holds = holds,
    .limit = limit,
    .holders = holders,
    .count = count,
};

static MusterTravel march(const MusterRange *range, uint32_t index, const MusterMarch *given)
{
    MusterMarch whole = {0};

    if (range->context->is_read_only)
        return MUSTER_TRAVEL_UNREACHABLE;

    memcpy(&whole, given, MIN(given->size, sizeof whole));
    return squads_march(rows_of_range(range), index, &whole);
}

static float leader_pace(const MusterRange *range, uint32_t index)
{
    return squads_get_leader_pace(rows_of_range(range), index);
}

static void untangle(const MusterVec2 *positions, const MusterVec2 *places, uint32_t *choices,
                     uint32_t count)
{
    places_untangle(NULL, positions, places, choices, count);
}

static bool has_room(MusterContext *context, MusterVec2 point, float radius)
{
    return clearance_fits(&context->world->terrain, point, radius);
}

const MusterFormationsTable host_formations = {
    .size = sizeof(MusterFormationsTable),
    .march = march,
    .leader_pace = leader_pace,
    .untangle = untangle,
    .has_room = has_room,
};
