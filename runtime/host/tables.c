#include "host/tables.h"
#include "host/brain_table.h"
#include "host/client.h"
#include "host/explanation_table.h"
#include "host/field_table.h"
#include "host/logic_table.h"
#include "host/maps_table.h"
#include "host/query_table.h"
#include "host/queue_table.h"
#include "host/registering.h"
#include "host/teams.h"
#include "host/terrain_table.h"
#include "host/travel.h"
#include "host/walls.h"
#include "world/assign.h"
#include "world/stage.h"

#include <glib.h>

static const MusterCommandTable commands = {
    .size = sizeof commands,
    .add = host_add_command,
};

static void assign(const MusterRange *range, const MusterHolder *holders, uint32_t stat,
                   const MusterFormula *formula)
{
    assign_stats(rows_of_range(range), holders, stat, formula);
}

static const MusterStatsTable stats = {
    .size = sizeof stats,
    .assign = assign,
};

static const struct {
    const char *name;
    const void *table;
} tables[] = {
    {MUSTER_LOGIC_TABLE, &host_logic},
    {MUSTER_TEAMS_TABLE, &host_teams},
    {MUSTER_FORMATIONS_TABLE, &host_formations},
    {MUSTER_FIELD_TABLE, &host_fields},
    {MUSTER_COMMAND_TABLE, &commands},
    {MUSTER_STATS_TABLE, &stats},
    {MUSTER_SEAT_TABLE, &host_seat},
    {MUSTER_TRAVEL_TABLE, &host_travel},
    {MUSTER_IMPORT_TABLE, &host_importing},
    {MUSTER_MAPS_TABLE, &host_maps},
    {MUSTER_TERRAIN_TABLE, &host_terrain},
    {MUSTER_BRAIN_TABLE, &host_brains},
    {MUSTER_EXPLANATION_TABLE, &host_explaining},
    {MUSTER_QUERY_TABLE, &host_queries},
    {MUSTER_QUEUE_TABLE, &host_queues},
    {MUSTER_WALLS_TABLE, &host_walls},
};

const void *host_get_table(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        if (g_strcmp0(tables[i].name, name) == 0)
            return tables[i].table;
    }
    return NULL;
}
