#include "match/tick.h"
#include "fsm/fsm.h"
#include "goap/goap.h"
#include "match/projectiles.h"
#include "match/rules.h"
#include "nav/travel.h"
#include "sense/reader.h"
#include "sense/sensors.h"
#include "steering/steering.h"
#include "steps/act.h"
#include "steps/triggers.h"
#include "world/entities.h"

World *tick_new_world(const MusterContent *content, const Map *map, Pool *pool)
{
    World *world = world_new(content, map, &world_reader, pool);

    travel_attach(world);
    sensors_attach(world);
    triggers_attach(world);
    goap_attach(world);
    fsm_attach(world);
    steering_attach(world);
    projectiles_attach(world);
    return world;
}

void tick_start(World *world)
{
    world_populate(world);
    rules_start(world);
    triggers_start(world);
    world_remove_dead(world);
}

static void begin(World *world)
{
    g_array_set_size(world->events, 0);

    for (uint32_t i = 0; i < world->table_count; i++) {
        Table *table = &world->tables[i];

        memcpy(table->previous, table->positions, table->count * sizeof *table->previous);
        if (table->orders)
            memset(table->orders, 0, table->count * sizeof *table->orders);
    }
}

static void regrow_resources(World *world)
{
    for (uint32_t i = 0; i < world->table_count; i++) {
        const Table *table = &world->tables[i];
        const ResourceNode *node = &table->archetype->resource;

        if (node->kind == MUSTER_NONE || node->regrow == 0)
            continue;

        float *amounts = table->stats[names_find(&table->archetype->stat_names, STAT_AMOUNT)];
        for (uint32_t row = 0; row < table->count; row++) {
            if (amounts[row] < node->amount)
                amounts[row] =
                    muster_min(amounts[row] + node->regrow * world->tick_seconds, node->amount);
        }
    }
}

void tick_run(World *world, const GPtrArray *commands)
{
    steering_tidy(world);
    begin(world);

    for (guint i = 0; i < commands->len; i++)
        rules_carry_out(world, commands->pdata[i]);
    rules_run_bots(world);

    sensors_run(world);

    fsm_decide(world);
    goap_decide(world);

    act_run(world);
    triggers_resume(world);

    travel_run(world);
    steering_steer(world);

    steering_move(world);
    projectiles_fly(world);

    regrow_resources(world);
    rules_tick(world);

    triggers_run(world);

    world_remove_dead(world);
    world->clock->tick++;
}
