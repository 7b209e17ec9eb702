#include "sense/standin.h"
#include "nav/reach.h"
#include "nav/travel.h"
#include "sense/look.h"
#include "world/targets.h"

/* The time between two choices of a stand-in, and the longer wait after a choice that found
 * nothing. */
#define CHOOSING_SECONDS 1.0f
#define VAIN_SECONDS 4.0f

/* For the first time, a stand-in replaces whichever member is nearest. For the second, it replaces
 * only the one that was found cut off. */
#define TRUSTED_SECONDS 2.0f
#define REMEMBERED_SECONDS 60.0f

/* In tiles. */
#define SHUNNING_STEP 2.0f

static float age_of(const World *world, const StandIn *standin)
{
    return standin->chosen ? (float)(world->clock->tick + 1 - standin->chosen) * world->tick_seconds
                           : INFINITY;
}

/* Returns whether the ground was the cause. What is just behind a wall may seem within reach, so
 * each dead end in a row rules out a wider circle. */
static bool note_failure(Found entity, StandIn *standin)
{
    if (travel_found_no_way(entity, &standin->range))
        return true;
    if (!travel_ended_at_wall(entity, &standin->range))
        return false;

    standin->dead_end = entity.table->positions[entity.row];
    standin->shunned = muster_max(standin->shunned, standin->range) + SHUNNING_STEP;
    return true;
}

bool standin_is_due(const World *world, Found entity, StandIn *standin, bool has_failed)
{
    bool has_member = standin->member.kind != MUSTER_TARGET_NONE;

    if (age_of(world, standin) < (has_member ? CHOOSING_SECONDS : VAIN_SECONDS) ||
        !((has_failed && note_failure(entity, standin)) || has_member))
        return false;

    standin->chosen = world->clock->tick + 1;
    return true;
}

typedef struct Choice {
    const Rows *self;
    StandIn *standin;
    float distance; /* of the candidate */
    float nearest;
    float nearest_open;
} Choice;

static bool is_nearer(MusterTarget candidate, float distance, void *data)
{
    Choice *choice = data;

    choice->distance = distance;
    return distance < choice->nearest_open;
}

static bool is_shunned(const World *world, const StandIn *standin, MusterTarget member)
{
    MusterVec2 point;

    return standin->shunned > 0 && target_locate(world, member, standin->dead_end, &point) &&
           muster_distance(point, standin->dead_end) < standin->shunned;
}

static void weigh(MusterTarget member, void *data)
{
    Choice *choice = data;
    World *world = choice->self->context->world;
    Found entity = {choice->self->table, choice->self->rows[0]};

    if (!is_shunned(world, choice->standin, member) &&
        !target_is_cut_off(world, entity, member, choice->standin->range)) {
        choice->standin->member = member;
        choice->nearest_open = choice->distance;
    } else if (choice->distance < choice->nearest) {
        choice->standin->cut_off = member;
        choice->nearest = choice->distance;
    }
}

void standin_choose(const Rows *self, const Sensor *sensor, StandIn *standin)
{
    Choice choice = {self, standin, .nearest = INFINITY, .nearest_open = INFINITY};

    standin->member = muster_target_none();
    sensor_offer(self, sensor, &(Chooser){is_nearer, weigh, &choice});
    if (choice.nearest_open < choice.nearest)
        standin->member = muster_target_none();
    if (standin->member.kind == MUSTER_TARGET_NONE)
        standin->shunned = 0;
}

typedef struct Search {
    MusterTarget sought;
    bool is_found;
} Search;

static bool is_sought(MusterTarget candidate, float distance, void *data)
{
    return muster_target_equal(candidate, ((const Search *)data)->sought);
}

static void note_found(MusterTarget member, void *data)
{
    ((Search *)data)->is_found = true;
}

void standin_apply(const Rows *self, const Sensor *sensor, StandIn *standin, Reading *reading)
{
    const World *world = self->context->world;
    bool is_same = muster_target_equal(reading->members[0], standin->cut_off);
    Search search = {standin->member};
    Extent extent;

    if (age_of(world, standin) < (is_same ? REMEMBERED_SECONDS : TRUSTED_SECONDS))
        sensor_offer(self, sensor, &(Chooser){is_sought, note_found, &search});
    if (!search.is_found ||
        !target_extent(world, search.sought, self->table->positions[self->rows[0]], &extent)) {
        if (!self->context->is_read_only)
            *standin = (StandIn){0};
        return;
    }

    uint32_t rank = 0;

    while (rank + 1 < reading_kept(reading, sensor) &&
           !muster_target_equal(reading->members[rank], search.sought))
        rank++;
    memmove(reading->members + 1, reading->members, rank * sizeof *reading->members);
    reading->members[0] = search.sought;
    reading->place = extent.centre;
}
