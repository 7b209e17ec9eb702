/* muster sweep: plays every combination of some settings on many seeds. */
#include "cli/commands.h"
#include "cli/lab.h"
#include "project/lab/settings.h"

#define DEFAULT_SEEDS 20

static LabOptions given = {LAB_OPTION_DEFAULTS, .seeds = DEFAULT_SEEDS};
static char *shard;

static const GOptionEntry options[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &given.output,
     N_("Keep the matches in this file, and play only those that it lacks"), N_("FILE")},
    {"vary", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &given.variations,
     N_("Try these values, given as V1,V2,... or as LOW:HIGH:STEP"), N_("PATH=VALUES")},
    {"seeds", 0, 0, G_OPTION_ARG_INT64, &given.seeds,
     N_("Play each combination on N seeds (default: 20)"), "N"},
    {"shard", 0, 0, G_OPTION_ARG_FILENAME, &shard, N_("Play only part I, from 1, of N equal parts"),
     "I/N"},
    LAB_OPTION_ENTRIES(given),
    G_OPTION_ENTRY_NULL,
};

static bool read_shard(LabStudy *study, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(shard ? shard : "1/1", "/", -1);
    guint64 number = 0;
    guint64 count = 0;

    if (g_strv_length(parts) != 2 ||
        !g_ascii_string_to_unsigned(parts[1], 10, 1, LAB_MAX_RUNS, &count, NULL) ||
        !g_ascii_string_to_unsigned(parts[0], 10, 1, count, &number, NULL))
        return command_misused(error, _("--shard takes I/N with I from 1 to N, such as 2/8."));

    study->shard = (uint32_t)number - 1;
    study->shard_count = (uint32_t)count;
    return true;
}

static MusterValue *read_axes(const MusterSource *source, GError **error)
{
    g_autoptr(MusterValue) axes = muster_value_new_map();

    for (char **each = given.variations; each && *each; each++) {
        g_auto(GStrv) sides = g_strsplit(*each, "=", 2);

        if (muster_value_get_member(axes, sides[0])) {
            command_misused(error, _("%s is varied twice."), sides[0]);
            return NULL;
        }

        g_autoptr(MusterValue) values = lab_parse_values(source, sides[0], sides[1], error);
        if (!values)
            return NULL;

        g_autoptr(MusterValue) before = axes;
        axes = muster_value_with_member(before, sides[0], values);
    }
    return g_steal_pointer(&axes);
}

static bool run(const Invocation *call, GError **error)
{
    LabStudy study = {0};
    LabBasis basis;

    if (!given.output)
        return command_misused(error, _("Name a file for the results with -o."));

    g_autoptr(Game) game =
        read_shard(&study, error) ? lab_open_game(call->arguments[0], &given, &basis, error) : NULL;
    g_autoptr(MusterValue) axes = game ? read_axes(game->source, error) : NULL;
    g_autoptr(LabExperiment) experiment =
        axes ? lab_experiment_new_sweep(&basis, axes, error) : NULL;
    g_autoptr(LabResults) results =
        experiment ? lab_carry_out(game, &given, study, experiment, error) : NULL;

    if (results)
        lab_print_results(results, call->json);
    return results;
}

const Command command_sweep = {
    .name = "sweep",
    .usage = N_("PROJECT|PACKAGE -o FILE"),
    .summary = N_("Play every combination of some settings on many seeds"),
    .example = "muster sweep my-game -o runs.db --vary archetypes.guard.stats.speed=2:4:0.5 "
               "--seeds 100",
    .min_arguments = 1,
    .max_arguments = 1,
    .options = options,
    .run = run,
};
