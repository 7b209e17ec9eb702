/* Going up or down a field. */
#include "behaviours.h"

#define DIRECTIONS 16

typedef struct Climb {
    uint32_t field;
    bool descends;
    float distance;
    float arc;
} Climb;

static const MusterSetting climb_settings[] = {
    {.name = "field",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_FIELD,
     .flags = MUSTER_SETTING_REQUIRED,
     .label = MUSTER_TEXT("Field"),
     .help = MUSTER_TEXT("The field that it follows"),
     MUSTER_AT(Climb, field)},
    {.name = "descend",
     .type = MUSTER_SETTING_BOOL,
     .label = MUSTER_TEXT("Descend"),
     .help = MUSTER_TEXT("It goes towards lower values, as down a walking distance"),
     MUSTER_AT(Climb, descends)},
    {.name = "distance",
     .type = MUSTER_SETTING_FLOAT,
     .label = MUSTER_TEXT("Feels at"),
     .unit = MUSTER_TEXT("tiles"),
     .help = MUSTER_TEXT("How far from itself it compares the values"),
     .initial = "1",
     .min = 0.25,
     .max = 16,
     MUSTER_AT(Climb, distance)},
    {.name = "arc",
     .type = MUSTER_SETTING_FLOAT,
     .label = MUSTER_TEXT("Arc"),
     .unit = MUSTER_TEXT("degrees"),
     .help = MUSTER_TEXT("The width of the cone ahead in which it feels"),
     .initial = "360",
     .min = 45,
     .max = 360,
     MUSTER_AT(Climb, arc)},
    {0},
};

/* Lists the entity's own place, and then those at which it feels. Returns their number. */
static uint32_t list_points(const MusterSteering *steering, const Climb *climb, uint32_t i,
                            const MusterVec2 *directions, MusterVec2 *points)
{
    MusterVec2 position = steering->range->positions[i];
    float cosine = climb->arc < 360 ? muster_direction(muster_radians(climb->arc / 2)).x : -2;
    uint32_t count = 0;

    points[count++] = position;
    for (uint32_t each = 0; each < DIRECTIONS; each++) {
        if (muster_dot(directions[each], steering->range->headings[i]) >= cosine)
            points[count++] = muster_add(position, muster_scale(directions[each], climb->distance));
    }
    return count;
}

/* The index of the best point that the body can walk straight to, or 0 if none beats its own. Of
 * equal ones it takes that which is most nearly ahead. */
static uint32_t choose_point(const MusterSteering *steering, uint32_t i, const MusterVec2 *points,
                             float *heights, uint32_t count)
{
    MusterVec2 heading = steering->range->headings[i];

    for (;;) {
        uint32_t best = 0;

        for (uint32_t each = 1; each < count; each++) {
            if (heights[each] > heights[best] ||
                (best > 0 && heights[each] == heights[best] &&
                 muster_dot(muster_sub(points[each], points[best]), heading) > 0))
                best = each;
        }
        if (best == 0 || !sim->raycast(steering->range->context, points[0], points[best],
                                       MUSTER_CELL_BLOCKS_MOVING, NULL))
            return best;
        heights[best] = NAN;
    }
}

static void climb_field(const MusterSteering *steering, const void *settings, MusterVec2 *results)
{
    const Climb *climb = settings;
    MusterVec2 directions[DIRECTIONS];

    for (uint32_t each = 0; each < DIRECTIONS; each++)
        directions[each] = muster_direction(2 * MUSTER_PI * (float)each / DIRECTIONS);

    for (uint32_t i = 0; i < steering->range->count; i++) {
        MusterVec2 points[1 + DIRECTIONS];
        float heights[1 + DIRECTIONS];

        if (steering->weights[i] == 0)
            continue;

        uint32_t count = list_points(steering, climb, i, directions, points);

        fields->sample(steering->range->context, climb->field, points, count, heights);
        for (uint32_t each = 0; climb->descends && each < count; each++)
            heights[each] = -heights[each];
        heights[0] = isnan(heights[0]) ? -INFINITY : heights[0];

        uint32_t best = choose_point(steering, i, points, heights, count);

        if (best > 0) {
            results[i] = steer_towards(steering, i, points[best]);
            draw_point(steering, points[best]);
        }
    }
}

const MusterBehaviourInfo climb_info = {
    .size = sizeof(MusterBehaviourInfo),
    .id = "steering.climb",
    .label = MUSTER_TEXT("Climb"),
    .help = MUSTER_TEXT("Goes towards a field's higher values, or its lower ones"),
    .settings = climb_settings,
    .settings_size = sizeof(Climb),
    .steer = climb_field,
};
