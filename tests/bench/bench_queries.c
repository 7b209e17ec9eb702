/* A thousand agents that each score 64 points with line of sight every half second, against
 * siege-100k. Each figure is the least processor time of several rounds, on one thread: 3, or the
 * argument. */
#include "support/game.h"
#include "support/siege.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    ACROSS = 40,
    DOWN = 25,
    GAP = 5, /* in tiles, between two agents */
    MARGIN = 12,
    TICKS = 600,
};

/* Each walks to a place from which it sees its nearest foe, at a distance. No point is left out for
 * its ground, so all 64 get a line of sight. */
static const char project[] =
    "{'project': {'tick_rate': 30}, 'archetypes': {'foe': {'body': {'kind': 'static', 'solid': "
    "false}}, 'agent': {'brain': 'mind'}},"
    " 'brains': {'mind': {'kind': 'fsm', 'states': {'go': {'act': [{'use': 'core.move', 'target': "
    "'spot', 'nearest': true}]}}, 'sensors': {"
    "  'foe': {'tags': ['foe'], 'radius': 40, 'every': 0.5},"
    "  'spot': {'radius': 8, 'every': 0.5, 'ground': 'anywhere',"
    "   'source': {'use': 'core.ring', 'count': 16, 'rings': 4},"
    "   'scores': {'sees': {'value': 'visible(target, foe)', 'weight': 2},"
    "    'near': {'weight': -1},"
    "    'range': {'value': 'distance(target, foe)', 'from': 0, 'to': 20,"
    "     'curve': [[0, 0], [0.5, 1], [1, 0]]}}}}}},"
    " 'maps': {'field': {'width': 224, 'height': 150, 'entities': {";

static double now(void)
{
    struct timespec time;

    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static double time_ticks(MusterMatch *match)
{
    double started = now();

    for (int tick = 0; tick < TICKS; tick++)
        muster_match_step(match);
    return (now() - started) / TICKS;
}

static Game *describe(void)
{
    g_autoptr(GString) text = g_string_new(project);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (int i = 0; i < ACROSS * DOWN; i++) {
        int x = MARGIN + GAP * (i % ACROSS);
        int y = MARGIN + GAP * (i / ACROSS);

        g_string_append_printf(text, "%s'a%d': {'archetype': 'agent', 'at': [%d.5, %d.5]}",
                               i ? ", " : "", i, x, y);
        if (i % 5 == 2 && i / ACROSS % 5 == 2)
            g_string_append_printf(text, ", 'f%d': {'archetype': 'foe', 'at': [%d.5, %d.5]}", i,
                                   x + 1, y);
    }
    g_string_append(text, "}}}}");

    Game *game = game_describe(text->str);

    for (int i = 0; i < ACROSS * DOWN; i += g_rand_int_range(random, 1, 6))
        game_paint(game, MARGIN + GAP * (i % ACROSS) + 2, MARGIN + GAP * (i / ACROSS) + 1, 1, 3, 1);
    return game;
}

int main(int argc, char **argv)
{
    static const struct {
        const char *title;
        const char *assignments[2];
    } ways[] = {
        {"choosing", {"brains.mind.sensors.spot.ground=anywhere"}},
        {"reserving, on walkable ground",
         {"brains.mind.sensors.spot.ground=walkable", "brains.mind.sensors.spot.reserve=true"}},
    };
    long rounds = argc > 1 ? strtol(argv[1], NULL, 10) : 3;
    g_autoptr(MusterContent) content = siege_compile((const char *const[]){NULL});
    g_autoptr(Game) game = describe();
    double siege = G_MAXDOUBLE;

    for (long round = 0; round < rounds; round++) {
        g_autoptr(MusterMatch) match = siege_new(content, "siege-100k", NULL, 1);
        double spent = time_ticks(match);

        siege = MIN(siege, spent);
    }
    printf("siege-100k: %.2f ms a tick\n", siege);

    for (size_t way = 0; way < G_N_ELEMENTS(ways); way++) {
        double least = G_MAXDOUBLE;

        for (size_t i = 0; i < 2 && ways[way].assignments[i]; i++)
            game_set(game, ways[way].assignments[i]);
        for (long round = 0; round < rounds; round++) {
            g_clear_pointer(&game->match, muster_match_free);
            game_start(game, &(MusterMatchOptions){.threads = 1});

            double spent = time_ticks(game->match);

            least = MIN(least, spent);
        }
        printf("%d agents %s: %.2f ms a tick, %.3f of the siege (target: under 0.2); the first has "
               "%g points\n",
               ACROSS * DOWN, ways[way].title, least, least / siege,
               (double)game_ask(game, "a0", "spot.count"));
    }
    return 0;
}
