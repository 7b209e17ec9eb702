/* Random trees against a reference that follows the manual for one agent at a time.
 *
 * Every list of steps adds to the stats `stock` and `sum`, by amounts that depend on `stock`.
 * Conditions depend on `stock`, the time and the agent. So the two stats tell what ran, when, and
 * in which order.
 */
#include "plugins/tree/probe.h"

enum {
    TREES = 300,
    AGENTS = 6,
    TICKS = 48,
    TICK_RATE = 8,
    MOST_NODES = 400,
    MOST_CHILDREN = 4,
    MOST_STEPS = 3,
};

typedef enum Kind {
    CONDITION,
    STEPS,
    SEQUENCE,
    SELECTOR,
    PARALLEL,
    RANDOM,
    INVERT,
    SUCCEED,
    REPEAT,
    RETRY,
    COOLDOWN,
    LIMIT,
    GUARD,
    TAKE,
    SUBTREE,
} Kind;

static const char *const kind_names[] = {
    "condition", "do",    "sequence", "selector",   "parallel", "random", "invert",  "succeed",
    "repeat",    "retry", "cooldown", "time_limit", "guard",    "take",   "subtree",
};

typedef enum Result {
    RUNNING,
    SUCCESS,
    FAILURE,
} Result;

/* One that takes no ticks and does not fail adds to `stock` or to `sum`. */
typedef struct Step {
    int ticks;
    bool fails;
    bool commits;
    bool is_for_stock;
    int amount;
} Step;

typedef struct Node {
    Kind kind;
    int children[MOST_CHILDREN];
    int count;
    int period, modulus, below, shift; /* of its condition */
    int number;                        /* times, ticks, or how a parallel ends */
    bool option, other_option;
    Step steps[MOST_STEPS]; /* for a guard, those for leaving */
    int step_count;

    /* As it runs. */
    bool is_active, is_stopping, is_leaving, is_pausing;
    int at, next, rounds, since, ready;
    bool is_tried[MOST_CHILDREN];
    Result verdict;
    bool was_open[MOST_CHILDREN][64];
    bool is_busy, has_failed;
    int cursor, calls, wakes;
} Node;

typedef struct Agent {
    Node nodes[MOST_NODES];
    int node_count;
    int tick, seed, stock, sum;
} Agent;

/* ---- Making trees */

typedef struct Maker {
    GRand *random;
    Agent *plan;
    GString *subtrees;
} Maker;

static int pick(Maker *maker, int low, int high)
{
    return g_rand_int_range(maker->random, low, high + 1);
}

static char *dup_condition(const Node *node)
{
    return g_strdup_printf("(floor(time * %d / %d) + stock + seed + shift) %% %d < %d", TICK_RATE,
                           node->period, node->modulus, node->below);
}

static void make_steps(Maker *maker, Node *node, GString *json)
{
    node->step_count = pick(maker, 1, MOST_STEPS);
    g_string_append_c(json, '[');
    for (Step *step = node->steps; step < node->steps + node->step_count; step++) {
        if (pick(maker, 0, 2) == 0)
            *step = (Step){pick(maker, 0, 5), pick(maker, 0, 3) == 0, pick(maker, 0, 5) == 0};
        if (step->ticks == 0 && !step->fails)
            *step = (Step){.is_for_stock = pick(maker, 0, 2) == 0, .amount = pick(maker, 1, 29)};

        g_string_append(json, step > node->steps ? ", " : "");
        if (step->amount)
            g_string_append_printf(
                json, "{'use': 'core.add_stat', 'stat': '%s', 'value': '%d * (1 + stock %% 3)'}",
                step->is_for_stock ? "stock" : "sum", step->amount);
        else
            g_string_append_printf(json, "{'use': 'probe.%s', 'ticks': %d, 'fails': %s}",
                                   step->commits ? "commit" : "work", step->ticks,
                                   step->fails ? "true" : "false");
    }
    g_string_append_c(json, ']');
}

static void make_settings(Maker *maker, Node *node, GString *json)
{
    static const char *const untils[] = {"all", "any", "first"};
    g_autofree char *when = dup_condition(node);
    const char *option = node->option ? "true" : "false";

    if (node->kind == CONDITION || node->kind == GUARD)
        g_string_append_printf(json, ", 'when': '%s'", when);
    if (node->kind == TAKE)
        g_string_append_printf(json, ", 'target': 'if(%s, self, none)'", when);
    if (node->kind == PARALLEL)
        g_string_append_printf(json, ", 'until': '%s'", untils[node->number %= 3]);
    if ((node->kind == REPEAT || node->kind == RETRY) && (node->number %= 4) > 0)
        g_string_append_printf(json, ", 'times': %d", node->number);
    if (node->kind == REPEAT)
        g_string_append_printf(json, ", 'despite_failure': %s", option);
    if (node->kind == COOLDOWN || node->kind == LIMIT)
        g_string_append_printf(json, ", 'seconds': '%d / %d'", node->number, TICK_RATE);
    if (node->kind == COOLDOWN)
        g_string_append_printf(json, ", 'after_failure': %s", option);
    if (node->kind == GUARD)
        g_string_append_printf(json, ", 'aborts': %s, 'interrupts': %s", option,
                               node->other_option ? "true" : "false");
    if (node->kind == STEPS || (node->kind == GUARD && pick(maker, 0, 1))) {
        g_string_append(json, node->kind == STEPS ? ", 'do': " : ", 'leave': ");
        make_steps(maker, node, json);
    }
}

static Kind pick_kind(Maker *maker, int depth)
{
    static const Kind usual[] = {STEPS, SEQUENCE, SELECTOR, SELECTOR, GUARD, GUARD, PARALLEL};

    if (depth == 0)
        return pick(maker, 0, 3) ? STEPS : CONDITION;
    return pick(maker, 0, 1) ? usual[pick(maker, 0, G_N_ELEMENTS(usual) - 1)]
                             : (Kind)pick(maker, CONDITION, SUBTREE);
}

/* Writes all but the node's closing brace. A subtree adds one to the parameter `shift`. */
static int make_node(Maker *maker, int depth, int shift, GString *json)
{
    int index = maker->plan->node_count++;
    Node *node = &maker->plan->nodes[index];

    node->kind = pick_kind(maker, depth);
    node->period = pick(maker, 1, 6);
    node->modulus = pick(maker, 2, 5);
    node->below = pick(maker, 1, node->modulus - 1);
    node->shift = shift;
    node->number = pick(maker, 1, 8);
    node->option = node->kind == GUARD ? pick(maker, 0, 3) : pick(maker, 0, 1);
    node->other_option = pick(maker, 0, 3);
    g_string_append_printf(json, "{'node': '%s'", kind_names[node->kind]);
    if (pick(maker, 0, 3) == 0)
        g_string_append_printf(json, ", 'name': 'n%d'", index);
    make_settings(maker, node, json);

    if (node->kind == SUBTREE) {
        g_autoptr(GString) root = g_string_new(NULL);

        node->children[node->count++] = make_node(maker, depth - 1, shift + 1, root);
        g_string_append_printf(json, ", 'subtree': 's%d', 'with': {'shift': 'shift + 1'}", index);
        g_string_append_printf(maker->subtrees,
                               "%s's%d': {'parameters': {'shift': 99}, 'root': %s}}",
                               maker->subtrees->len ? ", " : "", index, root->str);
    } else if (node->kind >= INVERT) {
        g_string_append(json, ", 'child': ");
        node->children[node->count++] = make_node(maker, depth - 1, shift, json);
        g_string_append_c(json, '}');
    } else if (node->kind >= SEQUENCE) {
        g_autofree char *when = dup_condition(node);

        g_string_append(json, ", 'children': [");
        for (int count = node->kind == RANDOM ? 2 : pick(maker, 1, 3); node->count < count;) {
            g_string_append(json, node->count ? ", " : "");
            node->children[node->count++] = make_node(maker, depth - 1, shift, json);
            if (node->kind == RANDOM)
                g_string_append_printf(json, ", 'weight': '%s(%s)'", node->count == 1 ? "" : "not ",
                                       when);
            g_string_append_c(json, '}');
        }
        g_string_append_c(json, ']');
    }
    return index;
}

/* ---- The reference */

static Node *child_of(Agent *agent, const Node *node, int index)
{
    return &agent->nodes[node->children[index]];
}

static bool holds(const Agent *agent, const Node *node)
{
    return (agent->tick / node->period + agent->stock + agent->seed + node->shift) % node->modulus <
           node->below;
}

static bool lets_in(const Agent *agent, const Node *node)
{
    if (node->kind == COOLDOWN)
        return agent->tick >= node->ready;
    return (node->kind != CONDITION && node->kind != GUARD && node->kind != TAKE) ||
           holds(agent, node);
}

static void start_steps(const Agent *agent, Node *node)
{
    node->is_busy = true;
    node->has_failed = false;
    node->cursor = node->calls = 0;
    node->wakes = agent->tick;
}

static void cool_down(const Agent *agent, Node *node, Result result)
{
    if (node->kind == COOLDOWN && (result == SUCCESS || node->option))
        node->ready = agent->tick + node->number;
}

static bool stop(Agent *agent, Node *node);

/* Stops the children, and then has a guard take its steps. Returns whether all that is over. */
static bool wind_up(Agent *agent, Node *node)
{
    bool has_stopped = true;

    for (int i = 0; i < node->count; i++)
        has_stopped &= stop(agent, child_of(agent, node, i));
    if (has_stopped && node->kind == GUARD && node->step_count > 0 && !node->is_leaving) {
        node->is_leaving = true;
        start_steps(agent, node);
    }
    return has_stopped && !node->is_busy;
}

static bool stop(Agent *agent, Node *node)
{
    if (!node->is_active)
        return true;

    if (node->kind == STEPS && !(node->calls > 0 && node->steps[node->cursor].commits))
        node->is_busy = false;
    if (!wind_up(agent, node))
        return false;

    cool_down(agent, node, FAILURE);
    node->is_active = false;
    return true;
}

/* Adds, for each way to a guard that interrupts, whether it is open. */
static void list_ways(Agent *agent, const Node *node, bool is_guarded, bool is_open, bool **ways)
{
    int first = 0;

    is_open &= lets_in(agent, node);
    is_guarded |= node->kind == GUARD && node->other_option;
    for (; node->kind == SEQUENCE && first < node->count &&
           child_of(agent, node, first)->kind == CONDITION;
         first++)
        is_open &= holds(agent, child_of(agent, node, first));

    if ((node->kind == SEQUENCE || node->kind >= REPEAT) && first < node->count)
        list_ways(agent, child_of(agent, node, first), is_guarded, is_open, ways);
    else if (is_guarded)
        *(*ways)++ = is_open;
    else
        for (int i = 0; node->kind == SELECTOR && i < node->count; i++)
            list_ways(agent, child_of(agent, node, i), false, is_open, ways);
}

static bool has_opened(Agent *agent, Node *selector, int branch)
{
    bool ways[64];
    bool *end = ways;
    bool is_new = false;

    list_ways(agent, child_of(agent, selector, branch), false, true, &end);
    for (int i = 0; i < end - ways; i++) {
        is_new |= ways[i] && !selector->was_open[branch][i];
        selector->was_open[branch][i] = ways[i];
    }
    return is_new;
}

static Result run(Agent *agent, Node *node, bool is_new_tick);

static Result run_in_order(Agent *agent, Node *node, bool is_watching)
{
    Result goes_on = node->kind == SEQUENCE ? SUCCESS : FAILURE;

    for (int i = 0; node->kind == SELECTOR && is_watching && !node->is_stopping && i < node->at;
         i++) {
        node->is_stopping = has_opened(agent, node, i);
        node->next = i;
    }
    if (node->is_stopping) {
        if (!wind_up(agent, node))
            return RUNNING;
        node->is_stopping = false;
        node->at = node->next;
    }

    for (; node->at < node->count; node->at++) {
        Result result = run(agent, child_of(agent, node, node->at), is_watching);

        if (result != goes_on)
            return result;
        if (node->kind == SELECTOR)
            has_opened(agent, node, node->at);
    }
    return goes_on;
}

static Result run_side_by_side(Agent *agent, Node *node, bool is_fresh, bool is_watching)
{
    bool is_any_running = false;

    for (int i = 0; i < node->count && node->verdict == RUNNING; i++) {
        Node *child = child_of(agent, node, i);
        if (!is_fresh && !child->is_active)
            continue;

        Result result = run(agent, child, is_watching);

        is_any_running |= result == RUNNING;
        if ((node->number == 0 && result == FAILURE) || (node->number == 1 && result == SUCCESS) ||
            (node->number == 2 && i == 0))
            node->verdict = result;
    }
    if (node->verdict == RUNNING && !is_any_running)
        node->verdict = node->number == 0 ? SUCCESS : FAILURE;
    return node->verdict != RUNNING && wind_up(agent, node) ? node->verdict : RUNNING;
}

/* Only one of the two children has a weight at any time. */
static Result run_by_weight(Agent *agent, Node *node, bool is_watching)
{
    for (;;) {
        if (!child_of(agent, node, node->at)->is_active) {
            node->at = holds(agent, node) ? 0 : 1;
            if (node->is_tried[node->at])
                return FAILURE;
            node->is_tried[node->at] = true;
        }

        Result result = run(agent, child_of(agent, node, node->at), is_watching);
        if (result != FAILURE)
            return result;
    }
}

static Result run_again(Agent *agent, Node *node, bool is_watching)
{
    Node *child = child_of(agent, node, 0);

    while (!node->is_pausing || node->since != agent->tick) {
        node->is_pausing = false;
        if (!child->is_active)
            node->since = agent->tick;

        Result result = run(agent, child, is_watching);

        if (result == RUNNING || (node->kind == RETRY && result == SUCCESS) ||
            (node->kind == REPEAT && result == FAILURE && !node->option))
            return result;
        if (++node->rounds == node->number)
            return node->kind == REPEAT ? SUCCESS : FAILURE;
        node->is_pausing = node->number == 0 && node->since == agent->tick;
    }
    return RUNNING;
}

static Result run_decorator(Agent *agent, Node *node, bool is_watching)
{
    bool is_over = node->kind == LIMIT ? agent->tick >= node->since + node->number
                                       : node->kind == GUARD && node->option && !holds(agent, node);

    if (node->verdict == RUNNING)
        node->verdict =
            is_watching && is_over ? FAILURE : run(agent, child_of(agent, node, 0), is_watching);
    if (node->verdict == RUNNING || !wind_up(agent, node))
        return RUNNING;

    cool_down(agent, node, node->verdict);
    if (node->kind == INVERT)
        return node->verdict == SUCCESS ? FAILURE : SUCCESS;
    return node->kind == SUCCEED ? SUCCESS : node->verdict;
}

static Result run(Agent *agent, Node *node, bool is_new_tick)
{
    bool is_fresh = !node->is_active;
    bool is_watching = is_new_tick && !is_fresh;
    Result result;

    if (is_fresh && !lets_in(agent, node))
        return FAILURE;
    if (is_fresh) {
        node->is_stopping = node->is_leaving = node->is_pausing = false;
        node->is_tried[0] = node->is_tried[1] = false;
        node->at = node->rounds = 0;
        node->since = agent->tick;
        node->verdict = RUNNING;
    }
    if (is_fresh && node->kind == STEPS)
        start_steps(agent, node);

    if (node->kind == CONDITION)
        result = SUCCESS;
    else if (node->kind == STEPS)
        result = node->is_busy ? RUNNING : node->has_failed ? FAILURE : SUCCESS;
    else if (node->kind == SEQUENCE || node->kind == SELECTOR)
        result = run_in_order(agent, node, is_watching);
    else if (node->kind == PARALLEL)
        result = run_side_by_side(agent, node, is_fresh, is_watching);
    else if (node->kind == RANDOM)
        result = run_by_weight(agent, node, is_watching);
    else if (node->kind == REPEAT || node->kind == RETRY)
        result = run_again(agent, node, is_watching);
    else
        result = run_decorator(agent, node, is_watching);

    node->is_active = result == RUNNING;
    return result;
}

/* Each list that is due takes a step, and all see the stats as they were. */
static bool take_steps(Agent *agent, bool *has_a_list_ended)
{
    int factor = 1 + agent->stock % 3;
    bool has_stepped = false;

    for (Node *node = agent->nodes; node < agent->nodes + agent->node_count; node++) {
        if (!node->is_busy || node->wakes > agent->tick)
            continue;

        const Step *step = &node->steps[node->cursor];

        has_stepped = true;
        if (node->calls++ < step->ticks) {
            node->wakes++;
            continue;
        }

        *(step->is_for_stock ? &agent->stock : &agent->sum) += step->amount * factor;
        node->calls = 0;
        node->has_failed = step->fails;
        node->is_busy = !step->fails && ++node->cursor < node->step_count;
        *has_a_list_ended |= !node->is_busy;
    }
    return has_stepped;
}

static void live_a_tick(Agent *agent)
{
    Node *root = &agent->nodes[0];

    run(agent, root, true);
    for (bool has_ended = false; take_steps(agent, &has_ended); has_ended = false) {
        if (has_ended)
            run(agent, root, false);
    }
    agent->tick++;
}

/* ---- The comparison */

static char *make_game(GRand *random, Agent *plan, int depth)
{
    g_autoptr(GString) subtrees = g_string_new(NULL);
    g_autoptr(GString) root = g_string_new(NULL);
    g_autoptr(GString) entities = g_string_new(NULL);

    make_node(&(Maker){random, plan, subtrees}, depth, 0, root);
    for (int i = 0; i < AGENTS; i++)
        g_string_append_printf(
            entities, "%s'e%d': {'archetype': 'robot', 'at': [%d, 2], 'stats': {'seed': %d}}",
            i ? ", " : "", i, 1 + i, i);
    return g_strdup_printf("{'project': {'tick_rate': %d}, 'maps': {'field': {'width': 8, "
                           "'height': 4, 'entities': {%s}}},"
                           " 'archetypes': {'robot': {'brain': 'mind', 'stats': {'stock': 0, "
                           "'sum': 0, 'seed': 0, 'shift': 0}}},"
                           " 'brains': {'mind': {'kind': 'tree', 'root': %s}, 'subtrees': {%s}}}}",
                           TICK_RATE, entities->str, root->str, subtrees->str);
}

static void test_random_trees_do_as_the_reference_does(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(17);
    int busy_agents = 0;

    for (int tree = 0; tree < (g_test_thorough() ? 40 * TREES : 2 * TREES); tree++) {
        g_autofree Agent *agents = g_new0(Agent, AGENTS);

        /* Shallow trees often end on every tick. */
        g_autofree char *json = make_game(random, &agents[0], tree % 2 ? 5 : 2);
        g_autoptr(Game) game = probe_describe(json);

        for (int i = 1; i < AGENTS; i++) {
            memcpy(agents[i].nodes, agents[0].nodes, (size_t)agents[0].node_count * sizeof(Node));
            agents[i].node_count = agents[0].node_count;
            agents[i].seed = i;
        }

        game_start(game, NULL);
        for (int tick = 0; tick < TICKS; tick++) {
            game_step(game, 1);
            for (int i = 0; i < AGENTS; i++) {
                char name[] = {'e', (char)('0' + i), 0};

                live_a_tick(&agents[i]);
                if (game_ask(game, name, "stock") != (float)agents[i].stock ||
                    game_ask(game, name, "sum") != (float)agents[i].sum)
                    g_error("Tree %d differs for %s on tick %d: %s", tree, name, tick, json);
            }
        }
        for (int i = 0; i < AGENTS; i++)
            busy_agents += agents[i].stock > 0 && agents[i].sum > 0;
    }
    g_assert_cmpint(busy_agents, >, TREES * AGENTS / 3);
}

void add_reference_tests(void)
{
    ADD_TEST("reference", random_trees_do_as_the_reference_does);
}
