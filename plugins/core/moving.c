/* Steps that wait, walk and turn. */
#include "moving.h"

static const MusterTravelTable *travel;

typedef struct Wait {
    const MusterFormula *seconds;
} Wait;

static const MusterSetting wait_settings[] = {
    {.name = "seconds",
     .type = MUSTER_SETTING_FORMULA,
     .label = MUSTER_TEXT("Time"),
     .unit = MUSTER_TEXT("s"),
     .help = MUSTER_TEXT("How long to wait"),
     .initial = "1",
     .max = 10,
     MUSTER_AT(Wait, seconds)},
    {0},
};

static void run_wait(const MusterRange *range, const void *settings, MusterStep *steps)
{
    const Wait *wait = settings;
    float seconds[MUSTER_RANGE_MAX];

    sim->evaluate(range, wait->seconds, seconds);
    for (uint32_t i = 0; i < range->count; i++) {
        if (steps[i].elapsed == 0 && seconds[i] > 0) {
            steps[i].status = MUSTER_STEP_RUNNING;
            steps[i].seconds = seconds[i];
        }
    }
}

typedef struct Move {
    const MusterFormula *within;
    const MusterFormula *pace;
    bool nearest;
    MusterList path_costs;
} Move;

static const MusterSetting move_settings[] = {
    WITHIN_SETTING(Move),
    PACE_SETTING(Move),
    {.name = "nearest",
     .type = MUSTER_SETTING_BOOL,
     .label = MUSTER_TEXT("As near as it can"),
     .help = MUSTER_TEXT("If the target is cut off or crowded, the step is done at the nearest "
                         "place that it can reach, and does not fail"),
     MUSTER_AT(Move, nearest)},
    MUSTER_PATH_COSTS_SETTING(Move, path_costs),
    {0},
};

static void run_move(const MusterRange *range, const void *settings, MusterStep *steps)
{
    const Move *move = settings;
    float within[MUSTER_RANGE_MAX];
    float pace[MUSTER_RANGE_MAX];

    sim->evaluate(range, move->within, within);
    sim->evaluate(range, move->pace, pace);
    for (uint32_t i = 0; i < range->count; i++) {
        MusterTarget target = range->targets[i];

        steps[i].status =
            status_of_travel(move->nearest ? travel->move_near(range, i, target, within[i], pace[i])
                                           : sim->move(range, i, target, within[i], pace[i]));
    }
    fields->pay(range, move->path_costs);
}

typedef struct Drive {
    const MusterFormula *x;
    const MusterFormula *y;
} Drive;

static const MusterSetting drive_settings[] = {
    {.name = "x",
     .type = MUSTER_SETTING_FORMULA,
     .label = MUSTER_TEXT("To the right"),
     .help = MUSTER_TEXT("A share of its top speed, such as input.move_x"),
     .min = -1,
     .max = 1,
     MUSTER_AT(Drive, x)},
    {.name = "y",
     .type = MUSTER_SETTING_FORMULA,
     .label = MUSTER_TEXT("Downwards"),
     .help = MUSTER_TEXT("A share of its top speed, such as input.move_y"),
     .min = -1,
     .max = 1,
     MUSTER_AT(Drive, y)},
    {0},
};

static void run_drive(const MusterRange *range, const void *settings, MusterStep *steps)
{
    const Drive *drive = settings;
    float x[MUSTER_RANGE_MAX];
    float y[MUSTER_RANGE_MAX];

    sim->evaluate(range, drive->x, x);
    sim->evaluate(range, drive->y, y);
    for (uint32_t i = 0; i < range->count; i++)
        sim->drive(range, i, muster_vec2(x[i], y[i]));
}

typedef struct Face {
    const MusterFormula *turn;
} Face;

static const MusterSetting face_settings[] = {
    {.name = "turn",
     .type = MUSTER_SETTING_FORMULA,
     .label = MUSTER_TEXT("Turn by"),
     .unit = MUSTER_TEXT("degrees"),
     .help = MUSTER_TEXT("Clockwise from the target, or without one from the way it faces"),
     .min = -180,
     .max = 180,
     MUSTER_AT(Face, turn)},
    {0},
};

/* The cosine of about a degree. */
#define ALIGNED 0.9998f

static void run_face(const MusterRange *range, const void *settings, MusterStep *steps)
{
    const Face *face = settings;
    float turn[MUSTER_RANGE_MAX];

    sim->evaluate(range, face->turn, turn);
    for (uint32_t i = 0; i < range->count; i++) {
        MusterVec2 *wanted = steps[i].memory;

        if (steps[i].elapsed == 0) {
            MusterVec2 way = muster_normalize(muster_sub(scene_of(range, i), range->positions[i]));

            *wanted = muster_rotate(muster_length(way) > 0 ? way : range->headings[i],
                                    muster_direction(muster_radians(turn[i])));
        }
        sim->face(range, i, *wanted);
        if (muster_dot(*wanted, range->headings[i]) < ALIGNED)
            steps[i].status = MUSTER_STEP_RUNNING;
    }
}

typedef struct Patrol {
    const MusterFormula *pace;
    float pause;
    bool once;
    MusterList path_costs;
} Patrol;

/* The flags in a patroller's bookmark. The bookmark's point is the one that it is heading for. */
enum {
    PATROL_BEGUN = 1 << 0,
    PATROL_RETURNING = 1 << 1,
};

typedef struct PatrolMemory {
    uint32_t missed; /* how many points in a row it could not get to */
} PatrolMemory;

static const MusterSetting patrol_settings[] = {
    PACE_SETTING(Patrol),
    {.name = "pause",
     .type = MUSTER_SETTING_FLOAT,
     .label = MUSTER_TEXT("Pause"),
     .unit = MUSTER_TEXT("s"),
     .help = MUSTER_TEXT("How long it stands at each point"),
     .max = 600,
     MUSTER_AT(Patrol, pause)},
    {.name = "once",
     .type = MUSTER_SETTING_BOOL,
     .label = MUSTER_TEXT("Only to the end"),
     .help = MUSTER_TEXT("The step is done at the route's last point"),
     MUSTER_AT(Patrol, once)},
    MUSTER_PATH_COSTS_SETTING(Patrol, path_costs),
    {0},
};

/* In tiles: how near it goes to a point, and how near will do for one that is blocked. */
#define PATROL_POINT_REACH 0.5f
#define PATROL_PASSING_REACH 3.0f

static uint32_t nearest_point(const MusterVec2 *points, uint32_t count, MusterVec2 from)
{
    uint32_t nearest = 0;

    for (uint32_t i = 1; i < count; i++) {
        if (muster_distance(points[i], from) < muster_distance(points[nearest], from))
            nearest = i;
    }
    return nearest;
}

static void aim_at_next_point(MusterBookmark *mark, uint32_t count, bool is_closed)
{
    if (is_closed) {
        mark->point = mark->point + 1 < count ? mark->point + 1 : 0;
        return;
    }
    if (mark->point == 0 || mark->point == count - 1)
        mark->flags = PATROL_BEGUN | (mark->point > 0 ? PATROL_RETURNING : 0);
    mark->point = mark->flags & PATROL_RETURNING ? mark->point - 1 : mark->point + 1;
}

static void stand_guard(const MusterRange *range, uint32_t i, const Patrol *patrol, float pace,
                        MusterStep *step)
{
    MusterVec2 post;
    MusterTravel answer = MUSTER_TRAVEL_UNREACHABLE;

    if (sim->locate(range->context, range->targets[i], range->positions[i], &post))
        answer = sim->move(range, i, muster_target_point(post), PATROL_POINT_REACH, pace);

    if (answer == MUSTER_TRAVEL_UNREACHABLE)
        step->status = MUSTER_STEP_FAILED;
    else if (answer == MUSTER_TRAVEL_MOVING || !patrol->once)
        step->status = MUSTER_STEP_RUNNING;
    if (answer == MUSTER_TRAVEL_ARRIVED && !patrol->once)
        step->seconds = patrol->pause;
}

/* A patroller goes as near to a blocked point as it can, and fails only if it reaches none of the
 * points. */
static void patrol_one(const MusterRange *range, uint32_t i, const Patrol *patrol, float pace,
                       MusterStep *step)
{
    PatrolMemory *memory = step->memory;
    uint32_t count = 0;
    bool is_closed = false;
    const MusterVec2 *points = sim->shape(range->context, range->targets[i], 0, &count, &is_closed);
    MusterBookmark *mark =
        points && count > 1 ? travel->bookmark(range, i, range->targets[i]) : NULL;

    if (!mark) {
        stand_guard(range, i, patrol, pace, step);
        return;
    }
    if (!(mark->flags & PATROL_BEGUN) || mark->point >= count)
        *mark = (MusterBookmark){nearest_point(points, count, range->positions[i]), PATROL_BEGUN};

    MusterTarget point = muster_target_point(points[mark->point]);

    step->status = MUSTER_STEP_RUNNING;
    if (travel->move_near(range, i, point, PATROL_POINT_REACH, pace) == MUSTER_TRAVEL_MOVING)
        return;

    bool is_there = muster_distance(range->positions[i], point.point) <= PATROL_PASSING_REACH;
    memory->missed = is_there ? 0 : memory->missed + 1;
    if (patrol->once && mark->point == count - 1) {
        *mark = (MusterBookmark){0};
        step->status = is_there ? MUSTER_STEP_DONE : MUSTER_STEP_FAILED;
        return;
    }

    aim_at_next_point(mark, count, is_closed);
    if (memory->missed >= (is_closed ? count : 2 * (count - 1)))
        step->status = MUSTER_STEP_FAILED;
    else if (patrol->pause > 0)
        step->seconds = patrol->pause;
    else
        travel->move_near(range, i, muster_target_point(points[mark->point]), PATROL_POINT_REACH,
                          pace);
}

static void run_patrol(const MusterRange *range, const void *settings, MusterStep *steps)
{
    const Patrol *patrol = settings;
    float pace[MUSTER_RANGE_MAX];

    sim->evaluate(range, patrol->pace, pace);
    for (uint32_t i = 0; i < range->count; i++)
        patrol_one(range, i, patrol, pace[i], &steps[i]);
    fields->pay(range, patrol->path_costs);
}

static const MusterExecutorInfo executors[] = {
    {.size = sizeof(MusterExecutorInfo),
     .id = "core.wait",
     .label = MUSTER_TEXT("Wait"),
     .help = MUSTER_TEXT("Does nothing for a while"),
     MUSTER_SETTINGS(Wait, wait_settings),
     .flags = MUSTER_EXECUTOR_KEEPS_TIME,
     .run = run_wait},
    {.size = sizeof(MusterExecutorInfo),
     .id = "core.move",
     .label = MUSTER_TEXT("Move"),
     .help = MUSTER_TEXT("Takes the shortest path to the target, and fails if there is none"),
     MUSTER_SETTINGS(Move, move_settings),
     .flags = MUSTER_EXECUTOR_MOVES | MUSTER_EXECUTOR_NEEDS_TARGET,
     .run = run_move},
    {.size = sizeof(MusterExecutorInfo),
     .id = "core.drive",
     .label = MUSTER_TEXT("Drive"),
     .help = MUSTER_TEXT("Goes straight in a direction for one tick"),
     MUSTER_SETTINGS(Drive, drive_settings),
     .flags = MUSTER_EXECUTOR_MOVES,
     .run = run_drive},
    {.size = sizeof(MusterExecutorInfo),
     .id = "core.face",
     .label = MUSTER_TEXT("Face"),
     .help = MUSTER_TEXT("Turns towards the target, or by an angle"),
     MUSTER_SETTINGS(Face, face_settings),
     .memory_size = sizeof(MusterVec2),
     .flags = MUSTER_EXECUTOR_MOVES,
     .run = run_face},
    {.size = sizeof(MusterExecutorInfo),
     .id = "core.patrol",
     .label = MUSTER_TEXT("Patrol"),
     .help = MUSTER_TEXT("Walks the target route from where it left off: round a closed one, and "
                         "to and fro on an open one. At any other target it stands guard."),
     MUSTER_SETTINGS(Patrol, patrol_settings),
     .memory_size = sizeof(PatrolMemory),
     .flags = MUSTER_EXECUTOR_MOVES | MUSTER_EXECUTOR_NEEDS_TARGET,
     .run = run_patrol},
};

bool core_add_moving(const MusterHost *host)
{
    travel = host->get_table(MUSTER_TRAVEL_TABLE);
    return sim->add_executors(host, executors, sizeof executors / sizeof *executors);
}
