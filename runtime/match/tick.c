#include "match/tick.h"
#include "brains/brains.h"
#include "fields/fields.h"
#include "inspect/stalls.h"
#include "match/rules.h"
#include "nav/order.h"
#include "nav/travel.h"
#include "nav/walks.h"
#include "sense/machines.h"
#include "sense/reader.h"
#include "sense/sensors.h"
#include "steering/projectiles.h"
#include "steering/steering.h"
#include "steps/triggers.h"
#include "teams/roles.h"
#include "teams/squads.h"
#include "world/entities.h"
#include "world/placements.h"
#include "world/stage.h"
#include "world/stats.h"
#include "world/team_vars.h"
#include "world/tiles.h"
#include "world/validate.h"

#include <glib/gi18n-lib.h>

World *tick_new_world(const MusterContent *content, const Map *map, Pool *pool)
{
    World *world = world_new(content, map, &world_reader, pool);

    orders_attach(world);
    machines_attach(world);
    travel_attach(world);
    walks_attach(world);
    sensors_attach(world);
    triggers_attach(world);
    stalls_attach(world);
    brains_attach(world);
    steering_attach(world);
    projectiles_attach(world);
    team_vars_attach(world);
    roles_attach(world);
    squads_attach(world);
    fields_attach(world);
    return world;
}

void tick_start(World *world)
{
    world_populate(world);
    fields_start(world);
    roles_settle(world);
    rules_start(world);
    triggers_start(world);
    roles_settle(world);
    world_remove_dead(world);
}

void tick_follow_map(World *world, const World *old)
{
    tiles_carry(world, old);

    g_autoptr(GArray) arrivals = world_follow_placements(world, old);

    if (world->events->len > 0 || world_has_dead(world)) {
        triggers_start_late(world, arrivals);
        roles_settle(world);
        world_remove_dead(world);
    }
}

static void begin(World *world)
{
    stage_begin_tick(world);
    world->dense_looks = 0;
    if (world->clock->tick == OPENING_TICKS)
        stage_reset_queues(world);

    for (uint32_t i = 0; i < world->table_count; i++) {
        Table *table = &world->tables[i];

        memcpy(table->previous, table->positions, table->count * sizeof *table->previous);
    }
    orders_clear(world);
}

typedef struct TickStage {
    const char *name; /* under which it is timed; stages may share one */
    void (*run)(World *world);
} TickStage;

static const char decide_stage[] = N_("Decide");
static const char act_stage[] = N_("Act");
static const char move_stage[] = N_("Move and collide");
static const char systems_stage[] = N_("Systems");
static const char triggers_stage[] = N_("Triggers");

static const TickStage stages[] = {
    {N_("Commands"), rules_run_bots}, {N_("Sense"), sensors_run},
    {decide_stage, brains_decide},    {act_stage, brains_act},
    {act_stage, triggers_resume},     {act_stage, roles_settle},
    {act_stage, squads_run},          {N_("Find paths"), travel_run},
    {N_("Steer"), steering_steer},    {move_stage, steering_move},
    {move_stage, projectiles_fly},    {systems_stage, stats_regrow},
    {systems_stage, rules_tick},      {triggers_stage, triggers_run},
    {systems_stage, rules_review},    {triggers_stage, roles_settle},
    {decide_stage, stalls_run},       {triggers_stage, world_remove_dead},
    {N_("Fields"), fields_run},
};

void tick_run(World *world, const GPtrArray *commands)
{
    int64_t started = timesheet_start(world->stage_times);

    steering_tidy(world);
    begin(world);
    for (guint i = 0; i < commands->len; i++)
        rules_carry_out(world, commands->pdata[i]);

    for (size_t i = 0; i < G_N_ELEMENTS(stages); i++) {
        stages[i].run(world);
        started = timesheet_stop(world->stage_times, stages[i].name, started);
    }
    world->clock->tick++;
    if (VALIDATES_TICKS)
        world_validate(world);
}
