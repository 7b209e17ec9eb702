/* How a horde finds its prey: straight at what it sees, and otherwise along a flow field. */
#include "behaviours.h"

#include <string.h>

typedef struct Follow {
    MusterList targets; /* of const MusterFormula * */
    const MusterFormula *goal;
    bool breaks_through;
    MusterList path_costs;
} Follow;

static const MusterSetting target_setting = {
    .type = MUSTER_SETTING_TARGET,
    .label = MUSTER_TEXT("Target"),
    .size = sizeof(const MusterFormula *),
};

static const MusterSetting follow_settings[] = {
    {.name = "targets",
     .type = MUSTER_SETTING_LIST,
     .element = &target_setting,
     .label = MUSTER_TEXT("Targets"),
     .help = MUSTER_TEXT("Sensors or vars, best first. It goes straight for the first that exists "
                         "and that its body can get to in a straight line."),
     MUSTER_AT(Follow, targets)},
    {.name = "goal",
     .type = MUSTER_SETTING_TARGET,
     .label = MUSTER_TEXT("Goal"),
     .help =
         MUSTER_TEXT("Where it heads otherwise, along a flow field that the whole crowd shares"),
     MUSTER_AT(Follow, goal)},
    {.name = "break_through",
     .type = MUSTER_SETTING_BOOL,
     .label = MUSTER_TEXT("Break through"),
     .help = MUSTER_TEXT("The way leads through breakable structures when going round is longer"),
     .initial = "true",
     MUSTER_AT(Follow, breaks_through)},
    MUSTER_PATH_COSTS_SETTING(Follow, path_costs),
    {0},
};

/* Listing those who have a target first avoids a branch that the processor cannot foresee. */
static uint32_t list_aiming(const MusterTarget *targets, size_t count, uint32_t *restrict indices)
{
    size_t found = 0;

    /* Usually no entity has a target, which memcmp finds out faster than a loop. */
    if (count == 0 || (targets[0].kind == MUSTER_TARGET_NONE &&
                       memcmp(targets, targets + 1, (count - 1) * sizeof *targets) == 0))
        return 0;

#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        indices[found] = (uint32_t)i;
        found += targets[i].kind != MUSTER_TARGET_NONE;
    }
    return (uint32_t)found;
}

static void follow(const MusterSteering *steering, const void *data, MusterVec2 *results)
{
    const Follow *settings = data;
    const MusterFormula *const *formulas = settings->targets.items;
    const MusterRange *range = steering->range;
    MusterTarget goals[MUSTER_RANGE_MAX];
    MusterTarget targets[MUSTER_RANGE_MAX];
    uint32_t aiming[MUSTER_RANGE_MAX];
    bool is_settled[MUSTER_RANGE_MAX] = {0};
    uint32_t settled[MUSTER_RANGE_MAX];
    uint32_t settled_count = 0;
    MusterVec2 points[MUSTER_RANGE_MAX];

    sim->resolve(range, settings->goal, goals);
    fields->flow(range, goals, settings->breaks_through, settings->path_costs, results);

    /* In velocity mode the direction is the result already. In force mode it has to be
     * converted. */
    for (uint32_t i = 0; steering->mode == MUSTER_STEERING_FORCE && i < range->count; i++) {
        if (goals[i].kind != MUSTER_TARGET_NONE)
            results[i] = muster_steer_along(steering, i, results[i]);
    }

    for (uint32_t choice = 0; choice < settings->targets.count; choice++) {
        sim->resolve(range, formulas[choice], targets);
        for (uint32_t each = 0, count = list_aiming(targets, range->count, aiming); each < count;
             each++) {
            uint32_t i = aiming[each];

            if (!is_settled[i] && steering->weights[i] != 0 &&
                travel->can_go_straight(range, i, targets[i], settings->breaks_through,
                                        &points[i]) &&
                (settings->path_costs.count == 0 || goals[i].kind == MUSTER_TARGET_NONE ||
                 fields->price(range, i, settings->path_costs, points[i]) <= 0)) {
                is_settled[i] = true;
                settled[settled_count++] = i;
            }
        }
    }

    for (uint32_t each = 0; each < settled_count; each++) {
        uint32_t i = settled[each];

        results[i] = steer_towards(steering, i, points[i]);
        draw_point(steering, points[i]);
    }
}

const MusterBehaviourInfo follow_info = {
    .size = sizeof(MusterBehaviourInfo),
    .id = "steering.follow",
    .label = MUSTER_TEXT("Follow"),
    .help = MUSTER_TEXT("Goes for the best target in sight, or else finds the way to a goal"),
    .settings = follow_settings,
    .settings_size = sizeof(Follow),
    .steer = follow,
};
