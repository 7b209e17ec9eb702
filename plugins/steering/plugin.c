#include "behaviours.h"

const MusterSimulation *sim;
const MusterTravelTable *travel;
const MusterFieldTable *fields;

static bool load(const MusterHost *host)
{
    static const MusterBehaviourInfo *const behaviours[] = {
        &separation_info, &alignment_info, &cohesion_info,        &follow_info,      &seek_info,
        &flee_info,       &arrive_info,    &pursuit_info,         &evade_info,       &dodge_info,
        &wander_info,     &route_info,     &avoid_obstacles_info, &avoid_walls_info, &climb_info,
    };

    sim = host->simulation;
    travel = host->get_table(MUSTER_TRAVEL_TABLE);
    fields = host->get_table(MUSTER_FIELD_TABLE);
    for (size_t i = 0; i < sizeof behaviours / sizeof behaviours[0]; i++) {
        if (!sim->add_behaviour(host, behaviours[i]))
            return false;
    }
    return true;
}

MUSTER_PLUGIN("steering", MUSTER_TEXT("Steering behaviours"), load)
