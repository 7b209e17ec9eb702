#include "steering/squeeze.h"
#include "nav/columns.h"
#include "nav/manners.h"
#include "steering/sidestep.h"

/* A body that squeezes past others moves at this share of its speed. */
#define SQUEEZING_PACE 0.7f

typedef struct Squeeze {
    World *world;
    Found self;
    MusterVec2 step;
    bool is_needed;
} Squeeze;

static bool heed(Found body, void *data)
{
    Squeeze *squeeze = data;
    Found self = squeeze->self;
    MusterVec2 offset = muster_sub(position_of(body), position_of(self));
    MusterVec2 towards = muster_normalize(offset);
    float room = muster_max(muster_length(offset) - radius_of(self) - radius_of(body), 0);
    bool is_passable = may_squeeze_past(squeeze->world, self, body);

    if (is_passable &&
        (headway_of(self)->flags & HEADWAY_JUMPS_QUEUE || !goes_along(body, velocity_of(self)))) {
        squeeze->is_needed = true;
    } else if (!is_passable ||
               muster_dot(towards, muster_normalize(velocity_of(self))) > DEAD_AHEAD) {
        float excess = muster_max(muster_dot(squeeze->step, towards) - room, 0);

        squeeze->step = muster_sub(squeeze->step, muster_scale(towards, excess));
    }
    return true;
}

bool squeeze_step(World *world, Found body)
{
    MusterVec2 step =
        muster_limit(muster_scale(velocity_of(body), world->tick_seconds),
                     SQUEEZING_PACE * top_speed_of(world, body) * world->tick_seconds);
    Squeeze squeeze = {world, body, muster_limit(step, radius_of(body))};

    visit_bodies(world, body, position_of(body), radius_of(body) + muster_length(squeeze.step),
                 heed, &squeeze);
    steering_columns(body.table)->steps[body.row] = squeeze.step;
    return squeeze.is_needed;
}
