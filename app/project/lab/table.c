#include "project/lab/table.h"

#include "project/lab/stalls.h"
#include "project/lab/words.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <muster/tools/document.h>
#include <muster/tools/number.h>

static const char *const outcome_keys[LAB_OUTCOME_COUNT] = {
    [LAB_VICTORY] = "victories",     [LAB_DEFEAT] = "defeats",  [LAB_DRAW] = "draws",
    [LAB_UNFINISHED] = "unfinished", [LAB_CRASHED] = "crashes",
};

static const char *const group_keys[LAB_QUANTITY_KIND_COUNT] = {
    [LAB_METRIC] = "metrics", [LAB_LOSSES] = "losses",       [LAB_DEATHS] = "deaths",
    [LAB_STUCK] = "stuck",    [LAB_DITHERING] = "dithering", [LAB_NO_PLAN] = "no_plan",
    [LAB_ACTION] = "actions", [LAB_STATE] = "states",
};

static LabQuantity get_quantity(const LabResults *results, guint index)
{
    return g_array_index(results->quantities, LabQuantity, index);
}

static bool has_outcome(const LabResults *results, LabOutcome outcome)
{
    for (guint i = 0; i < results->cells->len; i++) {
        if (((const LabCell *)results->cells->pdata[i])->outcomes[outcome] > 0)
            return true;
    }
    return outcome <= LAB_DEFEAT;
}

/* The table's row for a cell, or with NULL its headings. */
static GStrv dup_row(const LabResults *results, const GPtrArray *paths, const LabCell *cell)
{
    GPtrArray *row = g_ptr_array_new();

    if (results->experiment->kind == LAB_COMPARISON) {
        g_ptr_array_add(row, cell ? lab_cell_dup_title(results->experiment, cell->settings)
                                  : g_strdup(_("Project")));
    }
    for (guint i = 0; results->experiment->kind != LAB_COMPARISON && i < paths->len; i++) {
        g_ptr_array_add(
            row, cell ? lab_shorten_value(muster_value_get_member(cell->settings, paths->pdata[i]))
                      : lab_shorten_path(paths->pdata[i]));
    }

    g_ptr_array_add(row, cell ? g_strdup_printf("%u", cell->runs->len) : g_strdup(_("Runs")));
    for (LabOutcome outcome = 0; outcome < LAB_OUTCOME_COUNT; outcome++) {
        if (has_outcome(results, outcome))
            g_ptr_array_add(row, cell ? g_strdup_printf("%u", cell->outcomes[outcome])
                                      : g_strdup(lab_outcome_get_label(outcome)));
    }

    for (guint i = 0; i < results->quantities->len; i++) {
        LabQuantity quantity = get_quantity(results, i);

        if (quantity.kind == LAB_WIN_RATE)
            g_ptr_array_add(
                row, cell ? lab_format_estimate(quantity, lab_cell_estimate(cell, quantity))
                          : g_strdup(/* xgettext:no-c-format */ _("Win rate (95% interval)")));
        else if (quantity.kind <= LAB_LAST_IN_TABLES)
            g_ptr_array_add(
                row, cell ? lab_format_amount(quantity, lab_cell_estimate(cell, quantity).value)
                          : lab_quantity_dup_title(quantity));
    }
    g_ptr_array_add(row, NULL);
    return (GStrv)g_ptr_array_free(row, FALSE);
}

GPtrArray *lab_list_rows(const LabResults *results)
{
    g_autoptr(GPtrArray) paths = lab_results_list_paths(results);
    GPtrArray *rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);

    g_ptr_array_add(rows, dup_row(results, paths, NULL));
    for (guint i = 0; i < results->cells->len; i++)
        g_ptr_array_add(rows, dup_row(results, paths, results->cells->pdata[i]));
    return rows;
}

static GStrv dup_difference(LabQuantity quantity, LabDifference difference, bool is_final)
{
    char *row[] = {
        lab_quantity_dup_title(quantity),
        lab_format_amount(quantity, difference.before),
        lab_format_amount(quantity, difference.after),
        g_strdup_printf("%u", difference.higher),
        g_strdup_printf("%u", difference.lower),
        g_strdup(is_final ? muster_number_text(difference.chance, 2).text : "–"),
        NULL,
    };
    return g_memdup2(row, sizeof row);
}

GPtrArray *lab_list_differences(const LabResults *results)
{
    const char *headings[] = {_("Mean a match"), _("Saved"),      _("Edited"), _("Seeds up"),
                              _("Seeds down"),   _("Chance (p)"), NULL};
    GPtrArray *rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    bool is_final = lab_results_count_missing(results) == 0;

    g_ptr_array_add(rows, g_strdupv((char **)headings));
    for (guint i = 0; results->cells->len == 2 && i < results->quantities->len; i++) {
        LabQuantity quantity = get_quantity(results, i);
        LabDifference difference =
            lab_compare_cells(results->cells->pdata[0], results->cells->pdata[1], quantity);

        g_ptr_array_add(rows, dup_difference(quantity, difference, is_final));
    }
    return rows;
}

char *lab_format_table(const LabResults *results)
{
    g_autoptr(GPtrArray) rows = lab_list_rows(results);
    g_autofree glong *widths = g_new0(glong, g_strv_length(rows->pdata[0]));
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < rows->len; i++) {
        GStrv row = rows->pdata[i];
        for (size_t column = 0; row[column]; column++)
            widths[column] = MAX(widths[column], g_utf8_strlen(row[column], -1));
    }

    for (guint i = 0; i < rows->len; i++) {
        GStrv row = rows->pdata[i];
        for (size_t column = 0; row[column]; column++) {
            glong padding = widths[column] - g_utf8_strlen(row[column], -1) + (column > 0 ? 2 : 0);
            g_string_append_printf(text, "%*s%s", (int)padding, "", row[column]);
        }
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}

/* A spreadsheet would run text that starts like a formula, so that gets an apostrophe. */
static void add_csv_text(GString *csv, const char *text)
{
    g_autoptr(GString) field = g_string_new(text);

    if (*text && strchr("=+-@\t\r", *text))
        g_string_prepend_c(field, '\'');
    if (strpbrk(text, ",\"\r\n")) {
        g_string_replace(field, "\"", "\"\"", 0);
        g_string_append_c(g_string_prepend_c(field, '"'), '"');
    }
    g_string_append_printf(csv, "%s,", field->str);
}

static void add_csv_number(GString *csv, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append_printf(csv, "%s,", isfinite(number) ? muster_format_number(text, number) : "");
}

static void add_csv_headings(GString *csv, const LabResults *results, const GPtrArray *paths)
{
    for (guint i = 0; i < paths->len; i++)
        add_csv_text(csv, paths->pdata[i]);

    add_csv_text(csv, "runs");
    for (LabOutcome outcome = 0; outcome < LAB_OUTCOME_COUNT; outcome++)
        add_csv_text(csv, outcome_keys[outcome]);

    g_string_append(csv, "win_rate,low,high,seconds,");
    for (guint i = LAB_METRIC; i < results->quantities->len; i++) {
        LabQuantity quantity = get_quantity(results, i);
        g_autofree char *name = g_strconcat(group_keys[quantity.kind], ".", quantity.name, NULL);

        add_csv_text(csv, name);
    }
}

static void add_csv_cell(GString *csv, const LabResults *results, const GPtrArray *paths,
                         const LabCell *cell)
{
    for (guint i = 0; i < paths->len; i++) {
        const MusterValue *value = muster_value_get_member(cell->settings, paths->pdata[i]);
        g_autofree char *text = value ? muster_value_to_text(value) : g_strdup("");

        if (muster_value_get_type(value) == MUSTER_VALUE_NUMBER)
            add_csv_number(csv, muster_value_get_number(value, 0));
        else
            add_csv_text(csv, text);
    }

    add_csv_number(csv, cell->runs->len);
    for (LabOutcome outcome = 0; outcome < LAB_OUTCOME_COUNT; outcome++)
        add_csv_number(csv, cell->outcomes[outcome]);

    for (guint i = 0; i < results->quantities->len; i++) {
        LabEstimate estimate = lab_cell_estimate(cell, get_quantity(results, i));

        add_csv_number(csv, estimate.value);
        if (get_quantity(results, i).kind == LAB_WIN_RATE) {
            add_csv_number(csv, estimate.low);
            add_csv_number(csv, estimate.high);
        }
    }
}

char *lab_format_csv(const LabResults *results)
{
    g_autoptr(GPtrArray) paths = lab_results_list_paths(results);
    GString *csv = g_string_new(NULL);

    /* Each line's last comma becomes its end. */
    add_csv_headings(csv, results, paths);
    csv->str[csv->len - 1] = '\n';
    for (guint i = 0; i < results->cells->len; i++) {
        add_csv_cell(csv, results, paths, results->cells->pdata[i]);
        csv->str[csv->len - 1] = '\n';
    }
    return g_string_free(csv, FALSE);
}

static void put_number(MusterBuilder *map, const char *key, double number)
{
    muster_builder_put(map, key, muster_value_new_number(number));
}

static MusterValue *summarise_cell(const LabResults *results, const LabCell *cell)
{
    LabEstimate rate = lab_cell_estimate(cell, (LabQuantity){LAB_WIN_RATE});
    MusterBuilder *summary = muster_builder_new_map();

    muster_builder_put(summary, "settings", muster_value_ref(cell->settings));
    put_number(summary, "runs", cell->runs->len);
    for (LabOutcome outcome = 0; outcome < LAB_OUTCOME_COUNT; outcome++)
        put_number(summary, outcome_keys[outcome], cell->outcomes[outcome]);

    put_number(summary, "win_rate", rate.value);
    put_number(summary, "low", rate.low);
    put_number(summary, "high", rate.high);
    put_number(summary, "seconds", lab_cell_estimate(cell, (LabQuantity){LAB_LENGTH}).value);

    for (LabQuantityKind kind = LAB_METRIC; kind < LAB_QUANTITY_KIND_COUNT; kind++) {
        MusterBuilder *group = muster_builder_new_map();

        for (guint i = 0; i < results->quantities->len; i++) {
            LabQuantity quantity = get_quantity(results, i);
            if (quantity.kind == kind)
                put_number(group, quantity.name, lab_cell_estimate(cell, quantity).value);
        }
        muster_builder_put(summary, group_keys[kind], muster_builder_finish(group));
    }
    muster_builder_put(summary, "stalls", lab_list_stalls(results, cell));
    return muster_builder_finish(summary);
}

MusterValue *lab_summarise(const LabResults *results)
{
    MusterBuilder *summary = muster_builder_new_map();
    MusterBuilder *cells = muster_builder_new_list();

    for (guint i = 0; i < results->cells->len; i++)
        muster_builder_add(cells, summarise_cell(results, results->cells->pdata[i]));

    put_number(summary, "runs", results->run_count);
    put_number(summary, "crashes", results->crash_count);
    put_number(summary, "missing", lab_results_count_missing(results));
    muster_builder_put(summary, "map", muster_value_new_string(results->experiment->map));
    muster_builder_put(summary, "content", muster_value_new_string(results->experiment->content));
    muster_builder_put(summary, "stalls", lab_list_stalls(results, NULL));
    muster_builder_put(summary, "cells", muster_builder_finish(cells));
    return muster_builder_finish(summary);
}
