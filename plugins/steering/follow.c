/* How a horde finds its prey: straight at what it sees, and otherwise along a flow field. */
#include "behaviours.h"

#define CELLS_CHEAPER_THAN_A_RAY 64

typedef struct Follow {
    MusterList targets; /* of const MusterFormula * */
    const MusterFormula *goal;
    bool breaks_through;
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
                         "and has no solid tile in the way."),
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
    {0},
};

/* Whether the cells between two points on the map are few, and none is a solid tile. */
static bool is_plainly_open(const MusterSteering *steering, MusterVec2 from, MusterVec2 to)
{
    MusterVec2 low = {muster_min(from.x, to.x), muster_min(from.y, to.y)};
    MusterVec2 high = {muster_max(from.x, to.x), muster_max(from.y, to.y)};
    uint32_t flags = 0;

    if (!(low.x >= 0 && low.y >= 0 && high.x < (float)steering->width &&
          high.y < (float)steering->height &&
          (high.x - low.x + 1) * (high.y - low.y + 1) < CELLS_CHEAPER_THAN_A_RAY))
        return false;

    for (int32_t x = (int32_t)low.x; x <= (int32_t)high.x; x++) {
        for (int32_t y = (int32_t)low.y; y <= (int32_t)high.y; y++)
            flags |= steering->cells[y * steering->width + x];
    }
    return !(flags & MUSTER_CELL_SOLID);
}

static bool find_straight_way(const MusterSteering *steering, uint32_t index, MusterTarget target,
                              MusterVec2 *point)
{
    MusterContext *context = steering->range->context;
    MusterVec2 position = steering->range->positions[index];

    return sim->locate(context, target, position, point) &&
           (is_plainly_open(steering, position, *point) ||
            !sim->raycast(context, position, *point, MUSTER_CELL_SOLID, NULL));
}

static void follow(const MusterSteering *steering, const void *data, MusterVec2 *results)
{
    const Follow *settings = data;
    const MusterFormula *const *formulas = settings->targets.items;
    const MusterRange *range = steering->range;
    MusterTarget targets[MUSTER_RANGE_MAX];
    bool is_settled[MUSTER_RANGE_MAX] = {0};

    sim->resolve(range, settings->goal, targets);
    sim->flow(range, targets, settings->breaks_through, results);
    for (uint32_t i = 0; i < range->count; i++)
        is_settled[i] = steering->weights[i] == 0;

    /* As a velocity, a direction is the result as it is. */
    for (uint32_t i = 0; steering->mode == MUSTER_STEERING_FORCE && i < range->count; i++) {
        if (targets[i].kind != MUSTER_TARGET_NONE)
            results[i] = muster_steer_along(steering, i, results[i]);
    }

    for (uint32_t choice = 0; choice < settings->targets.count; choice++) {
        sim->resolve(range, formulas[choice], targets);
        for (uint32_t i = 0; i < range->count; i++) {
            MusterVec2 point;

            if (targets[i].kind == MUSTER_TARGET_NONE || is_settled[i] ||
                !find_straight_way(steering, i, targets[i], &point))
                continue;

            is_settled[i] = true;
            results[i] = steer_towards(steering, i, point);
            draw_point(steering, point);
        }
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
