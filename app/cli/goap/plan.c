/* muster plan: solves stand-alone planning problems. */
#include "cli/commands.h"
#include "cli/goap/problem.h"
#include "cli/progress.h"

#include <muster/tools/number.h>
#include <stdio.h>

#define DEFAULT_BUDGET 2000000

static gint64 budget = DEFAULT_BUDGET;
static gint64 repeat = 1;

static const GOptionEntry options[] = {
    {"budget", 0, 0, G_OPTION_ARG_INT64, &budget,
     N_("Give up after expanding this many states (default: 2000000)"), N_("NODES")},
    {"repeat", 0, 0, G_OPTION_ARG_INT64, &repeat, N_("Search afresh this many times, for timing"),
     "N"},
    G_OPTION_ENTRY_NULL,
};

typedef struct Answer {
    MusterPlanResult result;
    double cost;
    GStrv steps;
    float *travels; /* the cost of the way to each step; NULL without travel */
    char *why;      /* NULL unless it is unsolvable */
} Answer;

static void answer_clear(Answer *answer)
{
    g_strfreev(answer->steps);
    g_free(answer->travels);
    g_free(answer->why);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Answer, answer_clear)

static char *dup_why(MusterPlanner *planner, const Problem *problem, const MusterPlanQuery *query)
{
    MusterPlanReason reason =
        muster_planner_explain(planner, problem->domain, query, MUSTER_PLAN_NO_ACTION);
    size_t size = muster_plan_reason_describe(problem->domain, &reason, NULL, 0) + 1;
    g_autofree char *text = g_malloc(size);

    muster_plan_reason_describe(problem->domain, &reason, text, size);
    return g_utf8_make_valid(text, -1);
}

static Answer solve(MusterPlanner *planner, const Problem *problem)
{
    const MusterPlanTravel *travel = problem->travel.sites ? &problem->travel : NULL;
    MusterPlanQuery query = {problem->state,   problem->costs, 0,
                             (uint32_t)budget, travel,         problem->counts};
    Answer answer = {muster_planner_search(planner, problem->domain, &query)};

    for (gint64 round = 1; round < repeat; round++)
        answer.result = muster_planner_search(planner, problem->domain, &query);

    answer.steps = g_new0(char *, answer.result.length + 1);
    for (uint32_t step = 0; step < answer.result.length; step++) {
        answer.steps[step] = g_strdup(problem_get_action_name(problem, answer.result.plan[step]));
        answer.cost += problem_get_action_cost(problem, answer.result.plan[step]);
    }

    answer.travels = travel ? g_new0(float, answer.result.length + 1) : NULL;
    for (uint32_t step = 0; travel && step < answer.result.length; step++) {
        answer.travels[step] = muster_plan_travel_cost(
            travel, step > 0 ? muster_planner_get_stop(planner, step - 1) : travel->start,
            muster_planner_get_stop(planner, step));
        answer.cost += answer.travels[step];
    }
    if (answer.result.status == MUSTER_PLAN_UNSOLVABLE)
        answer.why = dup_why(planner, problem, &query);
    return answer;
}

static void print_json(const char *file, const Answer *answer)
{
    MusterPlanStatus status = answer->result.status;
    bool has_cost = status == MUSTER_PLAN_FOUND || status == MUSTER_PLAN_SATISFIED;
    MusterBuilder *json = muster_builder_new_map();

    muster_builder_put(json, "file", muster_value_new_string(file));
    muster_builder_put(json, "status", muster_value_new_string(muster_plan_status_name(status)));
    muster_builder_put(json, "cost",
                       has_cost ? muster_value_new_number(answer->cost) : muster_value_new_null());
    muster_builder_put(json, "plan", command_new_string_list((const char *const *)answer->steps));
    muster_builder_put(json, "expanded", muster_value_new_number(answer->result.expanded));
    if (answer->travels) {
        MusterBuilder *travels = muster_builder_new_list();

        for (uint32_t step = 0; answer->steps[step]; step++)
            muster_builder_add(travels, muster_value_new_float(answer->travels[step]));
        muster_builder_put(json, "travel", muster_builder_finish(travels));
    }
    if (answer->why)
        muster_builder_put(json, "why", muster_value_new_string(answer->why));
    command_print_json(json);
}

static void print_text(const char *file, const Answer *answer)
{
    MusterNumberText cost = muster_number_text(answer->cost, answer->travels ? 6 : 10);

    switch (answer->result.status) {
    case MUSTER_PLAN_FOUND:
        printf(_("%s: the cheapest plan costs %s\n"), file, cost.text);
        break;
    case MUSTER_PLAN_SATISFIED:
        printf(_("%s: the goal holds already\n"), file);
        break;
    case MUSTER_PLAN_UNSOLVABLE:
        printf(_("%s: no plan: %s\n"), file, answer->why);
        break;
    case MUSTER_PLAN_BUDGET:
        printf(_("%s: no answer within the budget (states expanded: %u)\n"), file,
               answer->result.expanded);
        break;
    }

    for (uint32_t step = 0; answer->steps[step]; step++) {
        printf("%4u. %s", step + 1, answer->steps[step]);
        if (answer->travels && answer->travels[step] > 0)
            printf(_(", after travel that costs %s"),
                   muster_number_text(answer->travels[step], 6).text);
        putchar('\n');
    }
}

static bool run_file(MusterPlanner *planner, const char *file, bool json, GError **error)
{
    g_autoptr(Problem) problem = problem_load(file, error);
    g_autofree char *shown = g_filename_display_name(file);

    if (!problem)
        return false;

    progress_show(_("Solving %s"), shown);
    g_auto(Answer) answer = solve(planner, problem);
    progress_clear();

    if (json)
        print_json(shown, &answer);
    else
        print_text(shown, &answer);

    /* Ctrl+C ends a long search outright, and must not take earlier answers with it. */
    fflush(stdout);
    return true;
}

static bool run(const Invocation *call, GError **error)
{
    if (!command_check_range("--budget", budget, 0, UINT32_MAX, error) ||
        !command_check_range("--repeat", repeat, 1, INT32_MAX, error))
        return false;

    MusterPlanner *planner = muster_planner_new();
    bool succeeded = true;

    for (unsigned i = 0; i < call->count && succeeded; i++)
        succeeded = run_file(planner, call->arguments[i], call->json, error);
    muster_planner_free(planner);
    return succeeded;
}

const Command command_plan = {
    .name = "plan",
    .usage = N_("FILE..."),
    .summary = N_("Find the cheapest plan for goap-problem files"),
    .example = "muster plan door.json",
    .min_arguments = 1,
    .max_arguments = COMMAND_UNLIMITED,
    .options = options,
    .run = run,
};
