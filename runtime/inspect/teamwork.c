#include "inspect/teamwork.h"
#include "teams/roles.h"
#include "teams/squads.h"
#include "world/team_vars.h"

#include <glib/gi18n-lib.h>

enum {
    MOST_HOLDERS_SHOWN = 12
};

static void add_vars(MusterNode *root, const World *world, uint32_t team)
{
    const MusterContent *content = world->content;
    MusterNode *group = content->team_vars.count > 0 && team != MUSTER_NONE
                            ? node_add_group(root, _("Team's vars"), NULL)
                            : NULL;

    for (uint32_t i = 0; group && i < content->team_vars.count; i++) {
        const char *name = content->team_vars.names[i];
        uint32_t var = names_find(&content->names[MUSTER_REFERS_VAR], name);
        const char *target = node_name_target(root, team_get_var(world, team, var));

        node_add(group, &(MusterNodeInfo){name, .text = target ? target : "none"});
    }
}

static const char *say_why_refused(MusterNode *node, const World *world, const Refusal *refusal)
{
    const char *rival = node_name_target(node, muster_target_entity(refusal->rival));
    float ago = (float)(world->clock->tick - refusal->tick) * world->tick_seconds;

    rival = rival ? rival : _("another");
    switch (refusal->cause) {
    case REFUSAL_NO_PLACES:
        return node_printf(node, _("refused %.1f s ago: the limit was 0"), ago);
    case REFUSAL_ALL_HELD:
        return refusal->limit == 1
                   ? node_printf(node, _("refused %.1f s ago: %s held the only place"), ago, rival)
                   : node_printf(node, _("refused %.1f s ago: all %u places were held"), ago,
                                 refusal->limit);
    case REFUSAL_OUTDONE:
        return refusal->rival_suitability == refusal->suitability
                   ? node_printf(node,
                                 _("refused %.1f s ago: %s was as well suited, and came first"),
                                 ago, rival)
                   : node_printf(
                         node,
                         _("refused %.1f s ago: %s was better suited, with %.5g against %.5g"), ago,
                         rival, refusal->rival_suitability, refusal->suitability);
    default:
        return node_printf(node, _("lost %.1f s ago: the limit fell to %u"), ago, refusal->limit);
    }
}

static const char *say_how_held(MusterNode *node, const World *world, Found entity,
                                const Holding *holding)
{
    const Activity *activity = tenure_get_activity(entity, holding->tenure);
    float seconds = (float)(world->clock->tick - holding->since) * world->tick_seconds;

    return activity
               ? node_printf(node, _("it has held it for %.1f s, and keeps it until “%s” ends"),
                             seconds, activity->name)
               : node_printf(node, _("it has held it for %.1f s"), seconds);
}

typedef struct Listing {
    MusterNode *role;
    uint32_t count;
} Listing;

static bool add_holder(MusterEntity entity, float distance, void *data)
{
    Listing *listing = data;

    node_add(listing->role,
             &(MusterNodeInfo){node_name_target(listing->role, muster_target_entity(entity))});
    return ++listing->count < MOST_HOLDERS_SHOWN;
}

static void add_role(MusterNode *group, const World *world, Found entity, uint32_t role)
{
    const char *name = world->content->project.roles.names[role];
    uint32_t team = team_of_side(entity.table->sides[entity.row]);
    const Holding *holding = roles_find_holding(world, entity.table->entities[entity.row], role);
    const Refusal *refusal = roles_find_refusal(world, entity, role);
    g_autofree char *path = muster_path_join("project.roles", name);
    MusterNodeInfo info = {
        name, path,
        .text = node_printf(group, _("%u of %u"),
                            roles_visit_holders(world, team, role, (MusterVec2){0}, NULL, NULL),
                            roles_get_limit(world, team, role))};

    if (holding) {
        info.status = MUSTER_STATUS_HOLDS;
        info.reason = say_how_held(group, world, entity, holding);
    } else if (refusal) {
        info.status = MUSTER_STATUS_FAILED;
        info.reason = say_why_refused(group, world, refusal);
    }
    roles_visit_holders(world, team, role, (MusterVec2){0}, add_holder,
                        &(Listing){node_add(group, &info)});
}

static void add_formation(MusterNode *root, const World *world, Found entity)
{
    const Marcher *marcher = squads_find_marcher(world, entity);

    if (!marcher)
        return;

    MusterNode *group = node_add_group(root, _("Formation"), NULL);
    const char *leader = node_name_target(root, muster_target_entity(marcher->leader));

    if (leader)
        node_add(group, &(MusterNodeInfo){_("Leader"), .text = leader});
    node_add(group, &(MusterNodeInfo){_("Place in it"),
                                      .text = node_printf(root, _("%u of %u"), marcher->rank + 1u,
                                                          marcher->count)});
    node_add(group,
             &(MusterNodeInfo){
                 _("Tiles from its place"), .measure = MUSTER_MEASURE_AMOUNT,
                 .number = muster_distance(marcher->place, entity.table->positions[entity.row]),
                 .reason = marcher->answer == MUSTER_TRAVEL_UNREACHABLE
                               ? _("there is no way that the squad's largest body fits through")
                           : marcher->is_straggler
                               ? _("it joined late or is stuck, so the squad does not wait")
                           : marcher->is_awaited ? _("the squad slows down for it")
                                                 : NULL});
}

void teamwork_explain(MusterNode *root, const World *world, Found entity)
{
    uint32_t role_count = world->content->project.roles.count;

    add_vars(root, world, team_of_side(entity.table->sides[entity.row]));

    MusterNode *roles = role_count > 0 ? node_add_group(root, _("Roles"), NULL) : NULL;

    for (uint32_t role = 0; role < role_count; role++)
        add_role(roles, world, entity, role);
    add_formation(root, world, entity);
}
