/* One behaviour as a state machine, a tree and a utility brain. Each figure is the least processor
 * time of several rounds, on one thread: 5, or the argument. */
#include "support/game.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    SIDE = 100, /* of the square of agents */
    TICKS = 600,
};

/* An agent works until it is tired, rests until it is fresh, and hides while a wolf is near. */
#define WORK(before)                                                                               \
    "[" before "{'use': 'core.add_stat', 'stat': 'jobs'}, {'use': 'core.add_stat', 'stat': "       \
    "'energy', 'value': -1}]"
#define REST                                                                                       \
    "[{'use': 'core.wait', 'seconds': 2}, {'use': 'core.set_stat', 'stat': 'energy', 'value': 5}]"
#define HIDE "[{'use': 'core.wait'}]"
#define SENSORS "'sensors': {'wolves': {'tags': ['wolf'], 'radius': 6}}, "
#define WALK "{'use': 'core.move', 'target': 'point(home_x + jobs % 2, home_y)', 'within': 0.2}, "
#define WAIT "{'use': 'core.wait', 'seconds': 0.5}, "

#define MACHINE(before)                                                                            \
    "brains.mind={'kind': 'fsm', " SENSORS                                                         \
    "'initial': 'work', 'any': [{'to': 'hide', 'when': 'wolves'}], 'states': {"                    \
    " 'hide': {'act': " HIDE ", 'transitions': [{'to': 'work', 'when': 'not wolves'}]},"           \
    " 'rest': {'act': " REST ", 'transitions': [{'to': 'work', 'when': 'energy > 0'}]},"           \
    " 'work': {'act': " WORK(before) ", 'transitions': [{'to': 'rest', 'when': 'energy <= 0'}]}}}"

#define TREE(before)                                                                               \
    "brains.mind={'kind': 'tree', " SENSORS "'root': {'node': 'selector', 'children': ["           \
    " {'node': 'guard', 'when': 'wolves', 'child': {'node': 'do', 'do': " HIDE "}},"               \
    " {'node': 'guard', 'when': 'energy <= 0', 'child': {'node': 'do', 'do': " REST "}},"          \
    " {'node': 'do', 'do': " WORK(before) "}]}}"

#define UTILITY(before)                                                                            \
    "brains.mind={'kind': 'utility', " SENSORS "'options': {"                                      \
    " 'hide': {'score': 'if(wolves, 3, 0)', 'do': " HIDE "},"                                      \
    " 'rest': {'score': 'if(energy <= 0, 2, 0)', 'do': " REST "},"                                 \
    " 'work': {'do': " WORK(before) "}}}"

/* With no sensor and no step that takes time, nothing hides the cost of the brain itself. */
#define REFILL "[{'use': 'core.set_stat', 'stat': 'energy', 'value': 50}]"
#define JOB "{'use': 'core.add_stat', 'stat': 'jobs'}"
#define TIRE "{'use': 'core.add_stat', 'stat': 'energy', 'value': -1}"

#define BARE_MACHINE                                                                               \
    "brains.mind={'kind': 'fsm', 'initial': 'work', 'states': {"                                   \
    " 'rest': {'act': " REFILL ", 'transitions': [{'to': 'work', 'when': 'energy > 0'}]},"         \
    " 'work': {'act': " WORK("") ", 'transitions': [{'to': 'rest', 'when': 'energy <= 0'}]}}}"

#define BARE_TREE(work)                                                                            \
    "brains.mind={'kind': 'tree', 'root': {'node': 'selector', 'children': ["                      \
    " {'node': 'guard', 'when': 'energy <= 0', 'child': {'node': 'do', 'do': " REFILL "}}, " work  \
    "]}}"
#define ONE_NODE "{'node': 'do', 'do': " WORK("") "}"
#define TWO_NODES                                                                                  \
    "{'node': 'sequence', 'children': [{'node': 'do', 'do': [" JOB                                 \
    "]}, {'node': 'do', 'do': [" TIRE "]}]}"

#define BARE_UTILITY                                                                               \
    "brains.mind={'kind': 'utility', 'options': {"                                                 \
    " 'rest': {'score': 'if(energy <= 0, 2, 0)', 'do': " REFILL                                    \
    "}, 'work': {'do': " WORK("") "}}}"

typedef struct Result {
    double milliseconds; /* a tick */
    float jobs;          /* of one agent */
} Result;

static double now(void)
{
    struct timespec time;

    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static char *dup_project(void)
{
    GString *text = g_string_new("{'archetypes': {'wolf': {}, 'worker': {'brain': 'mind', 'stats': "
                                 "{'energy': 5, 'jobs': 0, 'home_x': 0, 'home_y': 0}}},"
                                 " 'maps': {'field': {'width': 320, 'height': 320, 'entities': {"
                                 "  'wolf': {'archetype': 'wolf', 'at': [150.5, 151.5]}");

    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = 3 + 3 * (i % SIDE);
        int y = 3 + 3 * (i / SIDE);

        g_string_append_printf(text,
                               ", 'w%d': {'archetype': 'worker', 'at': [%d, %d], 'stats': "
                               "{'energy': %d, 'home_x': %d, 'home_y': %d}}",
                               i, x, y, 1 + i % 5, x, y);
    }
    g_string_append(text, "}}}}");
    return g_string_free(text, FALSE);
}

static void play(const char *project, const char *brain, Result *best)
{
    g_autoptr(Game) game = game_describe(project);

    game_set(game, brain);
    game_set(game, "project.tick_rate=30");
    game_start(game, &(MusterMatchOptions){.threads = 1});

    double started = now();

    game_step(game, TICKS);
    best->milliseconds = MIN(best->milliseconds, (now() - started) / TICKS);
    best->jobs = game_ask(game, "w0", "jobs");
}

int main(int argc, char **argv)
{
    const char *const kinds[] = {"state machine", "tree", "utility"};
    const char *const ways[] = {"standing", "walking", "a job on every tick", "only instant steps",
                                "only instant steps, a node for each"};
    const char *const brains[][3] = {
        {MACHINE(WAIT), TREE(WAIT), UTILITY(WAIT)},
        {MACHINE(WALK WAIT), TREE(WALK WAIT), UTILITY(WALK WAIT)},
        {MACHINE(""), TREE(""), UTILITY("")},
        {BARE_MACHINE, BARE_TREE(ONE_NODE), BARE_UTILITY},
        {BARE_MACHINE, BARE_TREE(TWO_NODES), BARE_UTILITY},
    };
    long rounds = argc > 1 ? strtol(argv[1], NULL, 10) : 5;
    g_autofree char *project = dup_project();

    for (size_t way = 0; way < G_N_ELEMENTS(ways); way++) {
        Result results[] = {{G_MAXDOUBLE}, {G_MAXDOUBLE}, {G_MAXDOUBLE}};

        for (long round = 0; round < rounds; round++) {
            for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++)
                play(project, brains[way][kind], &results[kind]);
        }
        for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++)
            printf("%d agents, %s, %s: %.3f ms a tick, %.2fx the state machine, %g jobs each\n",
                   SIDE * SIDE, ways[way], kinds[kind], results[kind].milliseconds,
                   results[kind].milliseconds / results[0].milliseconds,
                   (double)results[kind].jobs);
    }
    return 0;
}
