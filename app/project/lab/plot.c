#include "project/lab/plot.h"

#include "project/lab/settings.h"
#include "project/lab/words.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum {
    LEFT_MARGIN = 50,
    RIGHT_MARGIN = 12,
    LINE_HEIGHT = 18,
    INSET = 24,
    GAP = 6,
    CHARACTER_WIDTH = 7,
    SWATCH_WIDTH = 14,
    PIXELS_A_TICK = 36,
    SERIES_SHIFT = 4,
};

static const MusterColour colours[] = {
    0x3584e4ff, 0xe66100ff, 0x26a269ff, 0xc061cbff, 0xe5a50aff, 0xed333bff, 0x2aa1b3ff, 0x986a44ff,
};

static const MusterColour GRID_INK = LAB_INK(0x20);
static const MusterColour TEXT_INK = LAB_INK(0xb8);
static const MusterColour WHISKER_OPACITY = 0xffffff80;

typedef struct Plot {
    const LabResults *results;
    const LabPainter *painter;
    LabQuantity quantity;

    const char *path;  /* of the setting that runs across, or NULL if the cells do */
    GPtrArray *across; /* its values, or the cells' settings, in order */
    GPtrArray *series; /* the other settings of each line, in order */
    bool is_numeric;

    LabPoint corner; /* the top left of the area within the axes */
    LabPoint size;
    double low; /* the values at its bottom and top */
    double high;
    double step;
} Plot;

static int compare_values(const void *a, const void *b)
{
    return lab_compare_values(*(const MusterValue *const *)a, *(const MusterValue *const *)b);
}

static int compare_settings(const void *a, const void *b)
{
    return lab_compare_settings(*(const MusterValue *const *)a, *(const MusterValue *const *)b);
}

static gboolean is_same(const void *a, const void *b)
{
    return muster_value_equal(a, b);
}

static guint find(GPtrArray *values, const MusterValue *value)
{
    guint index = values->len;

    g_ptr_array_find_with_equal_func(values, value, is_same, &index);
    return index;
}

static GPtrArray *new_values(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)muster_value_unref);
}

static void add_once(GPtrArray *values, const MusterValue *value)
{
    if (value && find(values, value) == values->len)
        g_ptr_array_add(values, muster_value_ref(value));
}

/* The planned cells count too, so that the axes hold still while the results arrive. */
static GPtrArray *list_settings(const LabResults *results)
{
    const MusterValue *planned = muster_value_get(results->experiment->plan, "cells");
    GPtrArray *all = g_ptr_array_new();

    for (guint i = 0; i < results->cells->len; i++)
        g_ptr_array_add(all, ((const LabCell *)results->cells->pdata[i])->settings);
    for (size_t i = 0; i < muster_value_get_count(planned); i++) {
        if (!lab_results_find_cell(results, muster_value_get_item(planned, i)))
            g_ptr_array_add(all, (void *)muster_value_get_item(planned, i));
    }
    g_ptr_array_sort(all, compare_settings);
    return all;
}

static const MusterValue *get_across(const Plot *plot, const MusterValue *settings)
{
    return plot->path ? muster_value_get_member(settings, plot->path) : settings;
}

static MusterValue *dup_rest(const Plot *plot, const MusterValue *settings)
{
    return plot->path ? muster_value_with_member(settings, plot->path, NULL)
                      : muster_value_new_map();
}

/* A setting can run across only if every cell has it. */
static void choose_path(Plot *plot, const GPtrArray *all)
{
    const MusterValue *first = all->len > 0 ? all->pdata[0] : NULL;
    guint most = 0;

    for (size_t i = 0; i < muster_value_get_count(first); i++) {
        const char *path = muster_value_get_key(first, i);
        g_autoptr(GPtrArray) values = new_values();
        bool is_everywhere = true;

        for (guint cell = 0; cell < all->len; cell++) {
            const MusterValue *value = muster_value_get_member(all->pdata[cell], path);
            is_everywhere &= value != NULL;
            add_once(values, value);
        }
        if (is_everywhere && values->len > most) {
            most = values->len;
            plot->path = path;
        }
    }
}

static void arrange(Plot *plot)
{
    g_autoptr(GPtrArray) all = list_settings(plot->results);

    choose_path(plot, all);
    plot->is_numeric = true;
    for (guint i = 0; i < all->len; i++) {
        const MusterValue *across = get_across(plot, all->pdata[i]);
        g_autoptr(MusterValue) rest = dup_rest(plot, all->pdata[i]);

        plot->is_numeric &= muster_value_get_type(across) == MUSTER_VALUE_NUMBER;
        add_once(plot->across, across);
        add_once(plot->series, rest);
    }

    if (plot->path)
        g_ptr_array_sort(plot->across, compare_values);
    g_ptr_array_sort(plot->series, compare_settings);
    plot->is_numeric &= plot->across->len > 1;
}

/* The least of 1, 2, 5, 10... that is at least `value`. */
static double round_up_nicely(double value)
{
    double power = pow(10, floor(log10(value)));
    double digit = value / power;

    return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

/* It starts at zero, so that a small difference looks small. The wide interval of a few matches
 * may run off the chart. */
static void choose_scale(Plot *plot, const LabEstimate *estimates)
{
    double ticks = fmax(2, floor(plot->size.y / PIXELS_A_TICK));

    plot->high = plot->quantity.kind == LAB_WIN_RATE;
    for (guint i = 0; i < plot->results->cells->len; i++) {
        double reach = 2 * fabs(estimates[i].value);

        plot->low = fmin(plot->low, fmax(estimates[i].low, fmin(0, 2 * estimates[i].value)));
        plot->high = fmax(plot->high, fmin(estimates[i].high, reach));
    }
    if (plot->high <= plot->low)
        plot->high = 1;

    plot->step = plot->quantity.kind == LAB_WIN_RATE
                     ? 0.25
                     : round_up_nicely((plot->high - plot->low) / ticks);
    plot->low = floor(plot->low / plot->step) * plot->step;
    plot->high = ceil(plot->high / plot->step) * plot->step;
}

static double to_y(const Plot *plot, double value)
{
    double share = (plot->high - value) / (plot->high - plot->low);
    return plot->corner.y + plot->size.y * CLAMP(share, 0, 1);
}

static double to_x(const Plot *plot, guint index)
{
    if (!plot->is_numeric)
        return plot->corner.x + plot->size.x * (index + 0.5) / plot->across->len;

    double first = muster_value_get_number(plot->across->pdata[0], 0);
    double last = muster_value_get_number(plot->across->pdata[plot->across->len - 1], 0);
    double share =
        (muster_value_get_number(plot->across->pdata[index], 0) - first) / (last - first);

    return plot->corner.x + INSET + (plot->size.x - 2 * INSET) * share;
}

static double measure_text(const char *text)
{
    return (double)(CHARACTER_WIDTH * g_utf8_strlen(text, -1));
}

static void draw_level(const Plot *plot, double value, MusterColour colour)
{
    double y = floor(to_y(plot, value)) + 0.5;

    plot->painter->line(plot->painter->data, (LabPoint){plot->corner.x, y},
                        (LabPoint){plot->corner.x + plot->size.x, y}, 1, colour);
}

static void draw_wanted(const Plot *plot, double rate)
{
    LabPoint end = {plot->corner.x + plot->size.x, to_y(plot, rate) - LINE_HEIGHT / 2.0};

    draw_level(plot, rate, colours[1]);
    plot->painter->text(plot->painter->data, end, 1, _("wanted"), colours[1]);
}

static void draw_axes(const Plot *plot)
{
    const LabPainter *painter = plot->painter;
    const MusterValue *wanted = muster_value_get(plot->results->experiment->plan, "win_rate");
    double below = plot->corner.y + plot->size.y + GAP + LINE_HEIGHT / 2.0;
    double free_from = 0;

    for (int i = 0; i <= (int)lround((plot->high - plot->low) / plot->step); i++) {
        double value = (round(plot->low / plot->step) + i) * plot->step;
        g_autofree char *text = lab_format_amount(plot->quantity, value);

        draw_level(plot, value, GRID_INK);
        painter->text(painter->data, (LabPoint){plot->corner.x - GAP, to_y(plot, value)}, 1, text,
                      TEXT_INK);
    }
    if (wanted && plot->quantity.kind == LAB_WIN_RATE)
        draw_wanted(plot, muster_value_get_number(wanted, 0));

    for (guint i = 0; i < plot->across->len; i++) {
        g_autofree char *text =
            plot->path ? lab_shorten_value(plot->across->pdata[i])
                       : lab_cell_dup_title(plot->results->experiment, plot->across->pdata[i]);
        double half = measure_text(text) / 2 + GAP;

        if (to_x(plot, i) - half >= free_from) {
            painter->text(painter->data, (LabPoint){to_x(plot, i), below}, 0.5, text, TEXT_INK);
            free_from = to_x(plot, i) + half;
        }
    }

    if (plot->path) {
        g_autofree char *title = lab_shorten_path(plot->path);
        painter->text(painter->data,
                      (LabPoint){plot->corner.x + plot->size.x / 2, below + LINE_HEIGHT}, 0.5,
                      title, TEXT_INK);
    }
}

/* Returns its height. With more lines than colours, only their dots can name them. */
static double draw_legend(const Plot *plot, double width)
{
    const LabPainter *painter = plot->painter;
    LabPoint at = {LEFT_MARGIN, LINE_HEIGHT / 2.0};

    if (plot->series->len < 2 || plot->series->len > G_N_ELEMENTS(colours))
        return 0;

    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < muster_value_get_count(plot->series->pdata[0]); i++) {
        g_autofree char *name = lab_shorten_path(muster_value_get_key(plot->series->pdata[0], i));
        g_string_append_printf(names, "%s%s", i > 0 ? ", " : "", name);
    }
    painter->text(painter->data, at, 0, names->str, TEXT_INK);
    at.x += measure_text(names->str) + GAP;

    for (guint i = 0; i < plot->series->len; i++) {
        g_autofree char *text =
            lab_cell_dup_title(plot->results->experiment, plot->series->pdata[i]);
        double room = SWATCH_WIDTH + 3 * GAP + measure_text(text);

        if (at.x + room > width)
            at = (LabPoint){LEFT_MARGIN, at.y + LINE_HEIGHT};
        painter->line(painter->data, at, (LabPoint){at.x + SWATCH_WIDTH, at.y}, 3, colours[i]);
        painter->text(painter->data, (LabPoint){at.x + SWATCH_WIDTH + GAP, at.y}, 0, text,
                      TEXT_INK);
        at.x += room;
    }
    return at.y + LINE_HEIGHT / 2.0;
}

/* Within one line, the cells come in the order of the setting that runs across. */
static void draw_cells(const Plot *plot, const LabEstimate *estimates)
{
    const LabPainter *painter = plot->painter;
    guint count = plot->series->len;
    g_autofree LabPoint *previous = g_new0(LabPoint, count);

    for (guint i = 0; i < plot->results->cells->len; i++) {
        const LabCell *cell = plot->results->cells->pdata[i];
        g_autoptr(MusterValue) rest = dup_rest(plot, cell->settings);
        guint series = find(plot->series, rest);
        MusterColour colour = colours[series % G_N_ELEMENTS(colours)];
        double shift = count > G_N_ELEMENTS(colours) ? 0 : series - (count - 1) / 2.0;
        if (estimates[i].count == 0)
            continue;

        LabPoint at = {to_x(plot, find(plot->across, get_across(plot, cell->settings))) +
                           SERIES_SHIFT * shift,
                       to_y(plot, estimates[i].value)};

        painter->line(painter->data, (LabPoint){at.x, to_y(plot, estimates[i].low)},
                      (LabPoint){at.x, to_y(plot, estimates[i].high)}, 2, colour & WHISKER_OPACITY);
        if (plot->is_numeric && previous[series].x > 0)
            painter->line(painter->data, previous[series], at, 2, colour);
        painter->dot(painter->data, at, colour, cell);
        previous[series] = at;
    }
}

void lab_plot(const LabResults *results, LabQuantity quantity, LabPoint size,
              const LabPainter *painter)
{
    g_autoptr(GPtrArray) across = new_values();
    g_autoptr(GPtrArray) series = new_values();
    g_autofree LabEstimate *estimates = g_new(LabEstimate, results->cells->len);
    Plot plot = {results, painter, quantity, NULL, across, series};

    for (guint i = 0; i < results->cells->len; i++)
        estimates[i] = lab_cell_estimate(results->cells->pdata[i], quantity);

    arrange(&plot);
    plot.corner = (LabPoint){LEFT_MARGIN, draw_legend(&plot, size.x) + LINE_HEIGHT / 2.0};
    plot.size = (LabPoint){size.x - LEFT_MARGIN - RIGHT_MARGIN,
                           size.y - plot.corner.y - GAP - 2 * LINE_HEIGHT};
    choose_scale(&plot, estimates);
    draw_axes(&plot);
    draw_cells(&plot, estimates);
}

char *lab_plot_describe_dot(const LabResults *results, const LabCell *cell, LabQuantity quantity)
{
    LabEstimate estimate = lab_cell_estimate(cell, quantity);
    g_autofree char *title = lab_cell_dup_title(results->experiment, cell->settings);
    g_autofree char *amount = lab_format_estimate(quantity, estimate);

    return g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%s: %s in %u match", "%s: %s in %u matches", estimate.count),
        title, amount, estimate.count);
}
