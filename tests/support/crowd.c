#include "support/crowd.h"
#include "match/match.h"
#include "world/entities.h"

#include <muster/document.h>

static const char *const base_settings[] = {
    "project={'format_version':1,'name':'Crowd','tick_rate':20,'plugins':['core','steering'],"
    "'teams':{'red':{'enemies':['blue']},'blue':{}},'seats':[{'team':'red'}]}",
    "maps.field={'width':64,'height':64}",
    "archetypes.mover={'steering':'test','stats':{'speed':4}}",
    "archetypes.dummy={'steering':'coast','body':{'solid':false,'speed':100}}",
    "archetypes.wall={'body':{'kind':'static','footprint':[1,1]}}",
    "steering={'test':{},'coast':{'mode':'force'}}",
    NULL,
};

/* Takes over the tree. */
static MusterValue *apply_settings(MusterValue *tree, const char *const *settings)
{
    for (; *settings; settings++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(MusterValue) before = tree;
        g_auto(GStrv) parts = g_strsplit(*settings, "=", 2);
        g_autoptr(MusterValue) value =
            muster_value_from_json(g_strdelimit(parts[1], "'", '"'), -1, &error);

        g_assert_no_error(error);
        tree = muster_value_set(before, parts[0], g_str_equal(parts[1], "null") ? NULL : value,
                                &error);
        g_assert_no_error(error);
    }
    return tree;
}

static MusterContent *compile(const char *const *settings, const MusterPlugin *plugin)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MusterRegistry) registry = muster_registry_new();

    if (plugin)
        muster_registry_add_plugin(registry, plugin, &error);
    g_assert_no_error(error);

    g_autoptr(MusterValue) tree =
        apply_settings(apply_settings(muster_value_new_map(), base_settings), settings);
    g_autoptr(MusterSource) source = muster_source_new(muster_registry_get_catalog(registry), tree);
    g_autoptr(MusterDiagnostics) diagnostics = muster_diagnostics_new(source);
    MusterContent *content = muster_content_compile(source, registry, diagnostics);

    muster_diagnostics_check(diagnostics, &error);
    g_assert_no_error(error);
    return content;
}

Crowd *crowd_new_with(const char *const *settings, const MusterPlugin *plugin, uint32_t threads)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MusterContent) content = compile(settings, plugin);
    Crowd *crowd = g_new(Crowd, 1);

    crowd->match = muster_match_new(content, &(MusterMatchOptions){.threads = threads}, &error);
    g_assert_no_error(error);
    crowd->world = crowd->match->world;
    return crowd;
}

void crowd_free(Crowd *crowd)
{
    muster_match_free(crowd->match);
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
    for (uint32_t i = 0; i < ticks; i++)
        muster_match_step(crowd->match);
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
