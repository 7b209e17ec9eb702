/* The words that overlays put on the map. They are few, never overlap and keep off the agents,
 * so that what they are about can still be seen. Those that are added first have the right of way.
 */
#pragma once

#include "world/world.h"

#include <muster/drawing.h>

#define MOST_LABELS 24
#define LABEL_CELLS_ACROSS 96

/* Start with the first four members, and zero for the rest. */
typedef struct Labels {
    World *world;
    MusterDrawing *drawing;
    MusterVec2 low; /* the corners of the view */
    MusterVec2 high;

    uint32_t count;
    MusterVec2 centres[MOST_LABELS];
    float half_widths[MOST_LABELS];

    /* The cells of the view that agents touch. They are found for the first label. */
    float cell_side;
    bool is_taken[LABEL_CELLS_ACROSS + 1][LABEL_CELLS_ACROSS + 1];
} Labels;

/* Adds a label beside `at`, if there is room. With an entity to follow, `at` is measured from it.
 * Without one, a place out of view gets no label. */
void labels_add(Labels *labels, MusterEntity follows, MusterVec2 at, const char *text,
                MusterColour colour);

/* Says what the agents in view are doing. Neighbours who do the same share a label. */
void labels_add_activities(Labels *labels, MusterContext *context);
