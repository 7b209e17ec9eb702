/* The inner loops of steering. One source is compiled for each vector width, and all give the same
 * bits: a lane is one entity, and it adds up its neighbours in the order in which they are sorted.
 */
#pragma once

#include "steering/flocks.h"

#define KERNEL_MOST_LANES 16

/* A vector may start at a range's last entity. */
#define KERNEL_ROOM (MUSTER_RANGE_MAX + KERNEL_MOST_LANES)

/* Nearer than this, two entities push each other no harder. */
#define KERNEL_LEAST_DISTANCE 0.01f

/* Some of a span's entities that stand near each other and share a vector. */
typedef struct Bunch {
    uint32_t first;
    uint32_t count;
    Box bounds;
} Bunch;

/* Consecutive members of one flock, whose neighbours are to be found. */
typedef struct Span {
    uint32_t first; /* the place of its first entity in the range, and so in the sums */
    uint32_t count;
    Box bounds;
    uint32_t bunch_count;
    Bunch bunches[MUSTER_RANGE_MAX];
    float x[KERNEL_ROOM];
    float y[KERNEL_ROOM];
    float velocity_x[KERNEL_ROOM];
    float velocity_y[KERNEL_ROOM];
} Span;

/* Over the neighbours that pass one filter. */
typedef struct FlockSums {
    float count[KERNEL_ROOM];
    float offset_x[KERNEL_ROOM];
    float offset_y[KERNEL_ROOM];
    float velocity_x[KERNEL_ROOM];
    float velocity_y[KERNEL_ROOM];
    float repulsion_x[KERNEL_ROOM];
    float repulsion_y[KERNEL_ROOM];
} FlockSums;

/* The arrays of a MusterNeighbours, whose counts are those of the sums. */
typedef struct FlockMeans {
    MusterVec2 centres[MUSTER_RANGE_MAX];
    MusterVec2 velocities[MUSTER_RANGE_MAX];
    MusterVec2 repulsions[MUSTER_RANGE_MAX];
} FlockMeans;

/* Over the solid bodies that an entity overlaps. For two that touch at the distance R and are d
 * apart, the squeeze is R² / d² - 1, and the push is that times the offset: about twice the
 * overlap. Each is multiplied by the other's share of their mass. */
typedef struct ContactSums {
    float squeeze[KERNEL_ROOM];
    float push_x[KERNEL_ROOM];
    float push_y[KERNEL_ROOM];
} ContactSums;

/* What a span makes of one flock. */
typedef struct Meeting {
    const Flocks *flocks;
    uint32_t flock;
    bool is_own; /* the span is part of it */

    /* The sums of every filter that passes the flock. */
    FlockSums *const *sums;
    uint32_t sum_count;
    float neighbour_radius;
    float avoidance_radius;

    ContactSums *contacts;
    float contact_distance; /* zero unless both are solid */
    float mass_share;
} Meeting;

/* What a body does in this tick. */
typedef struct Motion {
    MusterVec2 velocity;
    MusterVec2 shove; /* how far other bodies move it besides, in tiles */
} Motion;

typedef struct Kernel {
    const char *name;

    /* `gap` is how far apart two entities may be and still share a vector. */
    void (*open_span)(Span *span, const Member *members, float gap);
    void (*meet)(const Span *span, const Meeting *meeting);
    void (*take_means)(const FlockSums *sums, uint32_t count, FlockMeans *means);

    /* Adds a behaviour's weighted results to the sums, leaving out those that are not finite. */
    void (*add_results)(MusterSteeringMode mode, const MusterVec2 *results, const float *weights,
                        uint32_t count, MusterVec2 *sums);

    /* Shortens each vector to its own most. One that is not finite becomes zero. */
    void (*limit)(MusterVec2 *vectors, const float *most, uint32_t count);

    /* How bodies with these velocities give way to each other within one tick. */
    void (*give_way)(const ContactSums *contacts, const MusterVec2 *velocities, float radius,
                     float seconds, uint32_t count, Motion *motions);

    /* The unit vector along each motion's velocity, or zero for one that is all but at rest. */
    void (*take_directions)(const Motion *motions, uint32_t count, MusterVec2 *directions);
} Kernel;

extern const Kernel kernel_scalar;
extern const Kernel kernel_sse2;
extern const Kernel kernel_avx2;
extern const Kernel kernel_avx512;

/* The widest that the processor has and the environment's MUSTER_ISA allows. */
const Kernel *kernel_choose(void);
