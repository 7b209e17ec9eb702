#include "project/lab/run.h"

#include <math.h>

const char *const lab_outcome_names[] = {
    [LAB_VICTORY] = "victory",    [LAB_DEFEAT] = "defeat",   [LAB_DRAW] = "draw",
    [LAB_UNFINISHED] = "running", [LAB_CRASHED] = "crashed", NULL,
};

const char *const lab_quantity_names[] = {
    [LAB_WIN_RATE] = "win_rate",
    [LAB_LENGTH] = "seconds",
    [LAB_METRIC] = "metric",
    [LAB_LOSSES] = "losses",
    [LAB_STUCK] = "stuck",
    [LAB_DITHERING] = "dithering",
    [LAB_NO_PLAN] = "no_plan",
    [LAB_DEATHS] = "deaths",
    [LAB_ACTION] = "action",
    [LAB_STATE] = "state",
    NULL,
};

const char *const lab_place_names[] = {
    [LAB_PLACE_DEATHS] = "deaths",
    [LAB_PLACE_TRAFFIC] = "traffic",
    NULL,
};

uint32_t lab_find_name(const char *const *names, const char *name)
{
    for (uint32_t i = 0; names[i]; i++) {
        if (g_strcmp0(names[i], name) == 0)
            return i;
    }
    return MUSTER_NONE;
}

LabRun *lab_run_new(const MusterValue *settings, uint64_t seed)
{
    LabRun run = {
        .settings = muster_value_ref(settings),
        .seed = seed,
        .measures = g_array_new(FALSE, FALSE, sizeof(LabMeasure)),
        .places = g_array_new(FALSE, FALSE, sizeof(LabPlace)),
    };
    return g_memdup2(&run, sizeof run);
}

LabRun *lab_run_new_crashed(const MusterValue *settings, uint64_t seed, const char *cause)
{
    LabRun *run = lab_run_new(settings, seed);

    run->outcome = LAB_CRASHED;
    run->hash = g_strdup("");
    run->error = g_utf8_make_valid(cause, -1);
    return run;
}

LabRun *lab_run_copy(const LabRun *run)
{
    LabRun *copy = g_memdup2(run, sizeof *run);

    copy->settings = muster_value_ref(run->settings);
    copy->hash = g_strdup(run->hash);
    copy->error = g_strdup(run->error);
    copy->measures = g_array_ref(run->measures);
    copy->places = run->places ? g_array_ref(run->places) : NULL;
    return copy;
}

void lab_run_free(LabRun *run)
{
    muster_value_unref(run->settings);
    g_free(run->hash);
    g_free(run->error);
    g_array_unref(run->measures);
    g_clear_pointer(&run->places, g_array_unref);
    g_free(run);
}

void lab_run_add_measure(LabRun *run, LabQuantityKind kind, const char *name, double value)
{
    LabMeasure measure = {{kind, g_intern_string(name)}, value};

    if (isfinite(value) && (value != 0 || kind == LAB_METRIC))
        g_array_append_val(run->measures, measure);
}

double lab_run_get(const LabRun *run, LabQuantity quantity)
{
    if (run->outcome == LAB_CRASHED)
        return NAN;
    if (quantity.kind == LAB_WIN_RATE)
        return run->outcome == LAB_VICTORY;
    if (quantity.kind == LAB_LENGTH)
        return run->seconds;

    for (guint i = 0; i < run->measures->len; i++) {
        const LabMeasure *measure = &g_array_index(run->measures, LabMeasure, i);
        if (measure->quantity.name == quantity.name && measure->quantity.kind == quantity.kind)
            return measure->value;
    }
    return quantity.kind == LAB_METRIC ? NAN : 0;
}

GVariant *lab_run_pack(const LabRun *run)
{
    GVariantBuilder measures = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(usd)"));
    GVariantBuilder places = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(usuuu)"));

    for (guint i = 0; i < run->measures->len; i++) {
        const LabMeasure *each = &g_array_index(run->measures, LabMeasure, i);
        g_variant_builder_add(&measures, "(usd)", each->quantity.kind, each->quantity.name,
                              each->value);
    }
    for (guint i = 0; i < run->places->len; i++) {
        const LabPlace *each = &g_array_index(run->places, LabPlace, i);
        g_variant_builder_add(&places, "(usuuu)", each->kind, each->team, each->x, each->y,
                              each->count);
    }
    return g_variant_new("(uudsmsa(usd)a(usuuu))", run->outcome, run->ticks, run->seconds,
                         run->hash, run->error, &measures, &places);
}

/* A plugin may have overwritten the worker's memory, so no number is used as an index unchecked. */
void lab_run_unpack(LabRun *run, GVariant *packed)
{
    g_autoptr(GVariantIter) measures = NULL;
    g_autoptr(GVariantIter) places = NULL;
    LabPlace place = {0};
    const char *name = NULL;
    uint32_t kind = 0;
    double value = 0;

    g_variant_get(packed, "(uudsmsa(usd)a(usuuu))", &kind, &run->ticks, &run->seconds, &run->hash,
                  &run->error, &measures, &places);
    run->outcome = MIN(kind, LAB_CRASHED);

    while (g_variant_iter_next(measures, "(u&sd)", &kind, &name, &value))
        lab_run_add_measure(run, MIN(kind, LAB_STATE), name, value);

    while (
        g_variant_iter_next(places, "(u&suuu)", &kind, &name, &place.x, &place.y, &place.count)) {
        place.kind = MIN(kind, LAB_PLACE_TRAFFIC);
        place.team = g_intern_string(name);
        g_array_append_val(run->places, place);
    }
}
