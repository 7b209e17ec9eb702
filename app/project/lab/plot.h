/* The chart of one quantity over an experiment's cells, each with its 95% interval. It is laid out
 * once, here, and drawn by the editor and the HTML page alike. */
#pragma once

#include "project/lab/results.h"

/* The colour of text and lines on whatever the chart is drawn on, with this opacity. */
#define LAB_INK(alpha) ((MusterColour)(alpha))

typedef struct LabPoint {
    double x;
    double y;
} LabPoint;

/* Places are in pixels, and a colour whose red, green and blue are zero is LAB_INK. */
typedef struct LabPainter {
    void (*line)(void *data, LabPoint from, LabPoint to, double width, MusterColour colour);
    void (*dot)(void *data, LabPoint at, MusterColour colour, const LabCell *cell);

    /* The text is centred on `at` in height. `anchor` goes from 0, its start, to 1, its end. */
    void (*text)(void *data, LabPoint at, double anchor, const char *text, MusterColour colour);
    void *data;
} LabPainter;

/* The setting that has the most values runs across, and the others make the lines. */
void lab_plot(const LabResults *results, LabQuantity quantity, LabPoint size,
              const LabPainter *painter);

/* What a dot stands for: "2, 0.5: 62.5% (48.7% to 74.6%) in 48 matches". */
char *lab_plot_describe_dot(const LabResults *results, const LabCell *cell, LabQuantity quantity);
