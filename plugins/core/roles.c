/* Steps that claim and release roles, and functions that read them. */
#include "core.h"

typedef struct Claim {
    uint32_t role;
    const MusterFormula *suitability;
    uint32_t tenure; /* MusterTenure */
    bool waits;
} Claim;

#define ROLE_SETTING                                                                               \
    .name = "role", .type = MUSTER_SETTING_REFERENCE, .refers = MUSTER_REFERS_ROLE,                \
    .flags = MUSTER_SETTING_REQUIRED, .label = MUSTER_TEXT("Role"),                                \
    .help = MUSTER_TEXT("One of the project's roles"), MUSTER_AT(Claim, role)

static const MusterChoice tenures[] = {
    [MUSTER_TENURE_UNTIL_RELEASED] = {"released", MUSTER_TEXT("It is released")},
    [MUSTER_TENURE_ACTIVITY] = {"activity_ends", MUSTER_TEXT("This activity ends")},
    [MUSTER_TENURE_GOAL] = {"goal_ends", MUSTER_TEXT("The goal ends")},
    {0},
};

static const MusterSetting claim_settings[] = {
    {ROLE_SETTING},
    {.name = "suitability",
     .type = MUSTER_SETTING_FORMULA,
     .label = MUSTER_TEXT("Suitability"),
     .help = MUSTER_TEXT("Of those who ask on one tick, the highest get the free places. For the "
                         "nearest, write -distance(enemy)."),
     .max = 10,
     MUSTER_AT(Claim, suitability)},
    {.name = "until",
     .type = MUSTER_SETTING_ENUM,
     .choices = tenures,
     .label = MUSTER_TEXT("Keep until"),
     .help = MUSTER_TEXT("The activity is the state, action, option or named branch that has this "
                         "step. The goal is the one that it serves, or the named branch round it."),
     MUSTER_AT(Claim, tenure)},
    {.name = "wait",
     .type = MUSTER_SETTING_BOOL,
     .label = MUSTER_TEXT("Wait for it"),
     .help = MUSTER_TEXT("Asks again on every tick, and does not fail"),
     MUSTER_AT(Claim, waits)},
    {0},
};

static const MusterSetting release_settings[] = {{ROLE_SETTING}, {0}};

static void run_claim(const MusterRange *range, const void *settings, MusterStep *steps)
{
    const Claim *claim = settings;
    float suitability[MUSTER_RANGE_MAX];

    sim->evaluate(range, claim->suitability, suitability);
    for (uint32_t i = 0; i < range->count; i++) {
        bool holds = teams->holds(range->context, range->entities[i], claim->role);

        if (!holds && steps[i].elapsed > 0 && !claim->waits) {
            steps[i].status = MUSTER_STEP_FAILED;
            continue;
        }

        teams->claim(range->context, range->entities[i], claim->role, suitability[i],
                     claim->tenure);
        steps[i].status = holds ? MUSTER_STEP_DONE : MUSTER_STEP_RUNNING;
    }
}

static void run_release(const MusterRange *range, const void *settings, MusterStep *steps)
{
    for (uint32_t i = 0; i < range->count; i++)
        teams->release(range->context, range->entities[i], ((const Claim *)settings)->role);
}

static const MusterExecutorInfo executors[] = {
    {.size = sizeof(MusterExecutorInfo),
     .id = "core.claim_role",
     .label = MUSTER_TEXT("Claim a role"),
     .help = MUSTER_TEXT("Asks for one of its team's places in a role, and fails if it gets none"),
     MUSTER_SETTINGS(Claim, claim_settings),
     .flags = MUSTER_EXECUTOR_NEEDS_ENTITY | MUSTER_EXECUTOR_ONLY_SIGNALS,
     .run = run_claim},
    {.size = sizeof(MusterExecutorInfo),
     .id = "core.release_role",
     .label = MUSTER_TEXT("Release a role"),
     .help = MUSTER_TEXT("Gives up its place in a role, if it has one"),
     MUSTER_SETTINGS(Claim, release_settings),
     .flags = MUSTER_EXECUTOR_NEEDS_ENTITY | MUSTER_EXECUTOR_ONLY_SIGNALS,
     .run = run_release},
};

/* The team that a function is asked about: that of its entity, which is mostly the asker. */
static uint32_t find_team(const MusterRange *range, uint32_t index, MusterTarget target)
{
    MusterEntity entity = muster_target_get_entity(target);
    MusterBody body = {.team = MUSTER_NONE};

    if (muster_entity_equal(entity, range->entities[index]))
        return range->teams[index];

    sim->body(range->context, entity, &body);
    return body.team;
}

typedef uint32_t (*Count)(MusterContext *context, uint32_t team, uint32_t name);

/* Counts once for each run of askers that mean the same team. */
static void count_by_team(const MusterRange *range, const MusterValues *arguments, Count count,
                          float *numbers)
{
    uint32_t last = MUSTER_NONE;

    for (uint32_t i = 0; i < range->count; i++) {
        uint32_t team = find_team(range, i, arguments[1].targets[i]);

        numbers[i] = i > 0 && team == last
                         ? numbers[i - 1]
                         : (float)count(range->context, team, range->names[0].number);
        last = team;
    }
}

static uint32_t count_holders(MusterContext *context, uint32_t team, uint32_t role)
{
    return teams->holders(context, team, role, muster_vec2(0, 0), NULL, NULL);
}

static uint32_t count_free(MusterContext *context, uint32_t team, uint32_t role)
{
    uint32_t limit = teams->limit(context, team, role);
    uint32_t held = count_holders(context, team, role);

    return limit > held ? limit - held : 0;
}

static bool holds(const MusterRange *range, MusterTarget target)
{
    return teams->holds(range->context, muster_target_get_entity(target), range->names[0].number);
}

static void call_has_role(const MusterRange *range, const MusterValues *arguments,
                          MusterValues result)
{
    for (uint32_t i = 0; i < range->count; i++)
        result.numbers[i] = holds(range, arguments[1].targets[i]);
}

static void call_role_count(const MusterRange *range, const MusterValues *arguments,
                            MusterValues result)
{
    count_by_team(range, arguments, count_holders, result.numbers);
}

static void call_role_free(const MusterRange *range, const MusterValues *arguments,
                           MusterValues result)
{
    count_by_team(range, arguments, count_free, result.numbers);
}

static void call_can_claim(const MusterRange *range, const MusterValues *arguments,
                           MusterValues result)
{
    call_role_free(range, arguments, result);
    for (uint32_t i = 0; i < range->count; i++)
        result.numbers[i] = result.numbers[i] > 0 || holds(range, arguments[1].targets[i]);
}

typedef struct Nearest {
    MusterEntity entity;
    float distance;
} Nearest;

static bool keep_nearest(MusterEntity entity, float distance, void *data)
{
    Nearest *nearest = data;

    if (distance < nearest->distance)
        *nearest = (Nearest){entity, distance};
    return true;
}

static void call_role_holder(const MusterRange *range, const MusterValues *arguments,
                             MusterValues result)
{
    for (uint32_t i = 0; i < range->count; i++) {
        Nearest nearest = {.distance = INFINITY};

        teams->holders(range->context, find_team(range, i, arguments[1].targets[i]),
                       range->names[0].number, range->positions[i], keep_nearest, &nearest);
        result.targets[i] = muster_target_entity(nearest.entity);
    }
}

static void call_team_count(const MusterRange *range, const MusterValues *arguments,
                            MusterValues result)
{
    count_by_team(range, arguments, teams->count, result.numbers);
}

static const MusterFunctionInfo functions[] = {
    {sizeof(MusterFunctionInfo),
     "core.has_role",
     MUSTER_TEXT("Whether an entity holds a role"),
     "rs",
     false,
     call_has_role,
     {{MUSTER_REFERS_ROLE}}},
    {sizeof(MusterFunctionInfo),
     "core.can_claim",
     MUSTER_TEXT("Whether an entity holds a role, or a place in it is free"),
     "rs",
     false,
     call_can_claim,
     {{MUSTER_REFERS_ROLE}}},
    {sizeof(MusterFunctionInfo),
     "core.role_free",
     MUSTER_TEXT("How many of the team's places in a role are free"),
     "rs",
     false,
     call_role_free,
     {{MUSTER_REFERS_ROLE}}},
    {sizeof(MusterFunctionInfo),
     "core.role_count",
     MUSTER_TEXT("How many of the team hold a role"),
     "rs",
     false,
     call_role_count,
     {{MUSTER_REFERS_ROLE}}},
    {sizeof(MusterFunctionInfo),
     "core.role_holder",
     MUSTER_TEXT("The nearest of the team who holds a role"),
     "rs",
     true,
     call_role_holder,
     {{MUSTER_REFERS_ROLE}}},
    {sizeof(MusterFunctionInfo),
     "core.team_count",
     MUSTER_TEXT("How many of the team have a tag or an archetype"),
     "rs",
     false,
     call_team_count,
     {{MUSTER_REFERS_TAG}}},
};

bool core_add_roles(const MusterHost *host)
{
    return sim->add_executors(host, executors, sizeof executors / sizeof *executors) &&
           core_add_each_function(host, functions, sizeof functions / sizeof *functions);
}
