/* The step with which a squad moves in formation. */
#include "moving.h"

static const MusterFormationsTable *formations;

typedef struct March {
    uint32_t shape; /* MusterFormationShape */
    const MusterFormula *leader;
    const MusterFormula *gap;
    const MusterFormula *within;
    const MusterFormula *pace;
    const MusterFormula *squad;
    MusterList path_costs;
} March;

static const MusterChoice shapes[] = {
    [MUSTER_FORMATION_WEDGE] = {"wedge", MUSTER_TEXT("Wedge")},
    [MUSTER_FORMATION_LINE] = {"line", MUSTER_TEXT("Line abreast")},
    [MUSTER_FORMATION_COLUMN] = {"column", MUSTER_TEXT("Single file")},
    [MUSTER_FORMATION_BLOCK] = {"block", MUSTER_TEXT("Square block")},
    [MUSTER_FORMATION_CIRCLE] = {"circle", MUSTER_TEXT("Circle")},
    {0},
};

static const MusterSetting march_settings[] = {
    {.name = "shape",
     .type = MUSTER_SETTING_ENUM,
     .choices = shapes,
     .label = MUSTER_TEXT("Shape"),
     .help = MUSTER_TEXT("It narrows where walls leave no room, and forms again after them"),
     MUSTER_AT(March, shape)},
    {.name = "leader",
     .type = MUSTER_SETTING_TARGET,
     .label = MUSTER_TEXT("Leader"),
     .help =
         MUSTER_TEXT("Whom the squad follows. Without one, it finds its own way to the target."),
     MUSTER_AT(March, leader)},
    {.name = "gap",
     .type = MUSTER_SETTING_FORMULA,
     .label = MUSTER_TEXT("Gap"),
     .unit = MUSTER_TEXT("tiles"),
     .help = MUSTER_TEXT("The room between two bodies"),
     .initial = "0.6",
     .max = 4,
     MUSTER_AT(March, gap)},
    WITHIN_SETTING(March),
    PACE_SETTING(March),
    MUSTER_PATH_COSTS_SETTING(March, path_costs),
    {.name = "squad",
     .type = MUSTER_SETTING_FORMULA,
     .flags = MUSTER_SETTING_ADVANCED,
     .label = MUSTER_TEXT("Squad"),
     .help = MUSTER_TEXT("A number that tells apart squads with the same leader or target"),
     .max = 10,
     MUSTER_AT(March, squad)},
    {0},
};

static void run_march(const MusterRange *range, const void *settings, MusterStep *steps)
{
    const March *march = settings;
    MusterTarget leaders[MUSTER_RANGE_MAX];
    float gaps[MUSTER_RANGE_MAX];
    float within[MUSTER_RANGE_MAX];
    float paces[MUSTER_RANGE_MAX];
    float squads[MUSTER_RANGE_MAX];

    sim->resolve(range, march->leader, leaders);
    sim->evaluate(range, march->gap, gaps);
    sim->evaluate(range, march->within, within);
    sim->evaluate(range, march->pace, paces);
    sim->evaluate(range, march->squad, squads);

    for (uint32_t i = 0; i < range->count; i++) {
        MusterMarch wish = {
            .size = sizeof wish,
            .squad = (uint32_t)(int32_t)muster_clamp(squads[i], -1e9f, 1e9f),
            .shape = march->shape,
            .leader = muster_target_get_entity(leaders[i]),
            .target = range->targets[i],
            .within = within[i],
            .pace = paces[i],
            .gap = gaps[i],
        };

        steps[i].status = status_of_travel(formations->march(range, i, &wish));
    }
    fields->pay(range, march->path_costs);
}

static uint32_t march_target_flags(const void *settings)
{
    return ((const March *)settings)->leader ? 0 : MUSTER_EXECUTOR_NEEDS_TARGET;
}

static const MusterExecutorInfo march_info = {
    .size = sizeof(MusterExecutorInfo),
    .id = "core.march",
    .label = MUSTER_TEXT("March in formation"),
    .help = MUSTER_TEXT("Goes as one squad with all of its team who march behind the same leader "
                        "or to the same target"),
    MUSTER_SETTINGS(March, march_settings),
    .flags = MUSTER_EXECUTOR_MOVES,
    .run = run_march,
    .target_flags = march_target_flags,
};

static void call_squad_pace(const MusterRange *range, const MusterValues *arguments,
                            MusterValues result)
{
    for (uint32_t i = 0; i < range->count; i++)
        result.numbers[i] = formations->leader_pace(range, i);
}

static const MusterFunctionInfo squad_pace_info = {
    .size = sizeof(MusterFunctionInfo),
    .id = "core.squad_pace",
    .help = MUSTER_TEXT("The pace at which those who march behind the entity keep up"),
    .parameters = "",
    .call = call_squad_pace,
};

bool core_add_marching(const MusterHost *host)
{
    formations = host->get_table(MUSTER_FORMATIONS_TABLE);
    return sim->add_executor(host, &march_info) && sim->add_function(host, &squad_pace_info);
}
