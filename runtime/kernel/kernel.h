/* The inner loops of a tick, over plain arrays. One source is compiled for each vector width, and
 * all give the same bits: a lane is one entity, and it does the arithmetic of the scalar code. */
#pragma once

#include "kernel/field_loops.h"
#include "kernel/motion_loops.h"
#include "kernel/neighbour_loops.h"
#include "kernel/point_loops.h"

typedef struct Kernel {
    const char *name;
    const PointLoops *points;
    const NeighbourLoops *neighbours;
    const MotionLoops *motions;
    const FieldLoops *fields;
} Kernel;

extern const Kernel kernel_scalar;

/* The widest that the processor has and the environment's MUSTER_ISA allows. */
const Kernel *kernel_choose(void);
