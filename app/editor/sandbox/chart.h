/* Draws a line chart of values that are not negative, with its axes and legend. */
#pragma once

#include <gtk/gtk.h>

enum {
    CHART_SAMPLES = 201,
    CHART_MOST_SERIES = 6,
};

/* Evenly spaced from `low` to `high`. The line has a gap where a value is not finite. */
typedef struct ChartSeries {
    const char *name;
    float values[CHART_SAMPLES];
} ChartSeries;

typedef struct Chart {
    const char *x_title;
    double low;
    double high;
    double marked_x;
    guint series_count;
    ChartSeries series[CHART_MOST_SERIES]; /* the first is drawn boldest */
} Chart;

/* Fills the widget, in its font and colour. */
void chart_draw(const Chart *chart, GtkWidget *widget, cairo_t *cairo);
