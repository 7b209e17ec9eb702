#include "support/crowd.h"
#include "match/match.h"
#include "world/entities.h"

static const char project[] =
    "{'project':{'tick_rate':20},'steering':{'test':{},'coast':{'mode':'force'}},'archetypes':{"
    "'mover':{'steering':'test','stats':{'speed':4}},"
    "'dummy':{'steering':'coast','body':{'solid':false,'speed':100}},"
    "'wall':{'body':{'kind':'static','footprint':[1,1]}}}}";

Crowd *crowd_new_with(const MusterPlugin *plugin, ...)
{
    g_autoptr(GError) error = NULL;
    Game *game = game_describe(project);
    Crowd *crowd = g_new(Crowd, 1);
    va_list assignments;

    if (plugin)
        muster_registry_add_plugin(game->registry, plugin, &error);
    g_assert_no_error(error);

    va_start(assignments, plugin);
    for (const char *each; (each = va_arg(assignments, const char *));)
        game_set(game, each);
    va_end(assignments);
    game_start(game, &(MusterMatchOptions){.threads = 1});

    *crowd = (Crowd){game, game->match, game->match->world};
    return crowd;
}

void crowd_free(Crowd *crowd)
{
    game_free(crowd->game);
    g_free(crowd);
}

MusterEntity crowd_add(Crowd *crowd, const char *archetype, const char *team, MusterVec2 position,
                       MusterVec2 velocity)
{
    const MusterSpawn spawn = {
        .size = sizeof spawn,
        .archetype = crowd_table(crowd, archetype)->number,
        .team = muster_content_find_name(crowd->world->content, MUSTER_REFERS_TEAM, team),
        .position = position,
        .heading = muster_normalize(velocity),
        .velocity = velocity,
    };

    return world_spawn(crowd->world, &spawn);
}

MusterEntity crowd_put(Crowd *crowd, const char *archetype, float x, float y)
{
    return crowd_add(crowd, archetype, "red", muster_vec2(x, y), muster_vec2(0, 0));
}

static MusterVec2 random_vector(GRand *random, float low, float high)
{
    float x = (float)g_rand_double_range(random, low, high);

    return muster_vec2(x, (float)g_rand_double_range(random, low, high));
}

void crowd_scatter(Crowd *crowd, GRand *random, const char *archetype, const char *team,
                   uint32_t count, MusterVec2 corner, float side)
{
    for (uint32_t i = 0; i < count; i++) {
        MusterVec2 position = muster_add(corner, random_vector(random, 0, side));

        crowd_add(crowd, archetype, team, position, random_vector(random, -2, 2));
    }
}

void crowd_run(Crowd *crowd, uint32_t ticks)
{
    game_step(crowd->game, ticks);
}

Table *crowd_table(const Crowd *crowd, const char *archetype)
{
    uint32_t number =
        muster_content_find_name(crowd->world->content, MUSTER_REFERS_ARCHETYPE, archetype);

    g_assert_cmpuint(number, !=, MUSTER_NONE);
    return &crowd->world->tables[number];
}

static Found find_living(const Crowd *crowd, MusterEntity entity)
{
    Found found = world_find(crowd->world, entity);

    g_assert_nonnull(found.table);
    return found;
}

MusterVec2 crowd_position(const Crowd *crowd, MusterEntity entity)
{
    Found found = find_living(crowd, entity);

    return found.table->positions[found.row];
}

MusterVec2 crowd_velocity(const Crowd *crowd, MusterEntity entity)
{
    Found found = find_living(crowd, entity);

    return found.table->velocities[found.row];
}

MusterVec2 crowd_heading(const Crowd *crowd, MusterEntity entity)
{
    Found found = find_living(crowd, entity);

    return found.table->headings[found.row];
}

MusterVec2 crowd_force(Crowd *crowd, MusterEntity entity, const char *behaviour)
{
    g_autoptr(GArray) forces = muster_match_explain_steering(crowd->match, entity, NULL);

    for (guint i = 0; i < forces->len; i++) {
        if (g_str_equal(g_array_index(forces, MusterSteeringForce, i).name, behaviour))
            return g_array_index(forces, MusterSteeringForce, i).force;
    }
    g_error("There is no behaviour called %s", behaviour);
}
