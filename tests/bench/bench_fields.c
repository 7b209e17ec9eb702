/* A field of 1024 x 1024 cells: spreading against copying, and what its other work costs. */
#include "fields/fields.h"
#include "fields/sheet.h"
#include "match/match.h"
#include "support/game.h"
#include "world/snapshot.h"

#include <time.h>

enum {
    SIDE = 1024,
    ROUNDS = 15,
    PASSES = 20,
    WALL = 1,
};

static const char project[] =
    "{'project': {'fields': {'scent': {'spread': 1, 'fade': 0.001}},"
    "  'triggers': {'fill': {'on': 'start', 'do': ["
    "    {'use': 'core.deposit', 'field': 'scent', 'target': 'all'},"
    "    {'use': 'core.spawn', 'archetype': 'post', 'count': 1000, 'target': 'all'}]}}},"
    " 'archetypes': {'post': {}},"
    " 'maps': {'field': {'width': 1024, 'height': 1024,"
    "   'shapes': {'1': {'name': 'all', 'size': [1024, 1024]}}}}}";

/* `setting` may be NULL. */
static Game *start(uint32_t wall_count, const char *setting)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Game *game = game_describe(project);

    for (uint32_t i = 0; i < wall_count; i++)
        game_paint(game, g_rand_int_range(random, 0, SIDE - 40),
                   g_rand_int_range(random, 0, SIDE - 40), i % 2 ? 40 : 1, i % 2 ? 1 : 40, WALL);
    if (setting)
        game_set(game, setting);
    game_start(game, &(MusterMatchOptions){.threads = 1});
    game_step(game, 2);
    return game;
}

static void spread(World *world)
{
    field_spread(world, field_sheet(world, 0));
}

static void copy(World *world)
{
    static float target[SIDE * SIDE];
    void *(*volatile copy_bytes)(void *, const void *, size_t) = memcpy;

    copy_bytes(target, field_sheet(world, 0)->values, sizeof target);
}

static void renew(World *world)
{
    field_sheet(world, 0)->progress->inputs = 0;
    fields_start(world);
}

/* In microseconds of processor time. */
static double time_once(World *world, void (*work)(World *world), int count)
{
    clock_t before = clock();

    for (int i = 0; i < count; i++)
        work(world);
    return (double)(clock() - before) * 1e6 / CLOCKS_PER_SEC / count;
}

static void compare(const char *name, uint32_t wall_count)
{
    g_autoptr(Game) game = start(wall_count, NULL);
    double spreading = INFINITY;
    double copying = INFINITY;

    for (int round = 0; round < ROUNDS; round++) {
        copying = fmin(copying, time_once(game->match->world, copy, PASSES));
        spreading = fmin(spreading, time_once(game->match->world, spread, PASSES));
    }
    g_print("%-16s spreads in %4.0f us (%s), is copied in %4.0f us: %.2fx, target at most 3x\n",
            name, spreading, game->match->world->kernel->name, copying, spreading / copying);
}

static void time_source(const char *name, const char *source)
{
    g_autofree char *setting = g_strdup_printf("project.fields.scent={'source': %s}", source);
    g_autoptr(Game) game = start(1000, setting);
    double least = INFINITY;

    for (int round = 0; round < 3; round++)
        least = fmin(least, time_once(game->match->world, renew, 1));
    g_print("%-16s is renewed in %.1f ms\n", name, least / 1000);
}

static void save(World *world)
{
    g_bytes_unref(world_dup_snapshot(world));
}

static void time_rest(void)
{
    g_autoptr(Game) game = start(0, "project.triggers={}");
    g_autoptr(GBytes) snapshot = muster_match_dup_snapshot(game->match);

    g_print("At rest          takes %.3f us a tick; a snapshot takes %.0f us and %zu bytes\n",
            time_once(game->match->world, fields_run, 100000),
            time_once(game->match->world, save, PASSES), g_bytes_get_size(snapshot));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    compare("Open ground", 0);
    compare("1,000 walls", 1000);
    time_source("Influence", "{'use': 'influence'}");
    time_source("Seen", "{'use': 'seen'}");
    time_source("Distance", "{'use': 'distance', 'tags': ['post']}");
    time_rest();
    return 0;
}
