/* A scan of the range finds where the win rate crosses the wanted one. Each later probe goes where
 * a logistic curve through the probes around the crossing puts it, so that the noise of one probe
 * is averaged with the others and cannot lead the search astray, as it would a bisection. */
#include "project/lab/tuning.h"

#include "project/lab/settings.h"
#include "project/lab/statistics.h"

#include <math.h>

enum {
    SCAN_POINTS = 5,
    REFINEMENTS = 6,
    MOST_CONFIRMATIONS = 3,
    /* A confirmation has this many times the seeds of a probe. */
    CONFIRMATION_SIZE = 4,
    /* A value is given to about this many digits of the range. */
    DIGITS = 3,
};

G_STATIC_ASSERT(SCAN_POINTS + REFINEMENTS + CONFIRMATION_SIZE == LAB_TUNING_ROUNDS);

typedef struct Search {
    LabProber play;
    void *data;
    double low;
    double high;
    double wanted;
    double resolution;
    uint32_t seeds;

    GArray *probes; /* one for each value, in order, with all its matches */
    uint64_t next_seed;
    uint32_t runs;
} Search;

/* A stretch of the search, by the indices of the probes at its two ends. */
typedef struct Span {
    guint first;
    guint last;
} Span;

static LabProbe *get_probe(const Search *search, guint index)
{
    return &g_array_index(search->probes, LabProbe, index);
}

static LabEstimate estimate(const LabProbe *probe)
{
    return lab_estimate_share(probe->victories, probe->matches);
}

static double measure_excess(const Search *search, guint index)
{
    return estimate(get_probe(search, index)).value - search->wanted;
}

static bool may_be_wanted(const Search *search, const LabProbe *probe)
{
    LabEstimate rate = estimate(probe);
    return rate.low <= search->wanted && search->wanted <= rate.high;
}

static LabProbe plan_probe(Search *search, double value, uint32_t seeds)
{
    double rounded = lab_tidy_number(round(value / search->resolution) * search->resolution);
    bool is_end = value <= search->low || value >= search->high;
    LabProbe probe = {CLAMP(is_end ? value : rounded, search->low, search->high), search->next_seed,
                      seeds};

    search->next_seed += seeds;
    search->runs += seeds;
    return probe;
}

static void keep_probe(Search *search, const LabProbe *probe)
{
    guint place = 0;

    while (place < search->probes->len && get_probe(search, place)->value < probe->value)
        place++;

    if (place == search->probes->len || get_probe(search, place)->value != probe->value) {
        g_array_insert_vals(search->probes, place, probe, 1);
    } else {
        get_probe(search, place)->matches += probe->matches;
        get_probe(search, place)->victories += probe->victories;
    }
}

static bool play(Search *search, LabProbe *probes, uint32_t count, uint32_t probes_after,
                 GError **error)
{
    if (!search->play(probes, count, probes_after * search->seeds, search->data, error))
        return false;

    for (uint32_t i = 0; i < count; i++)
        keep_probe(search, &probes[i]);
    return true;
}

/* The first crossing, widened until a probe on each side is clearly off the wanted rate. */
static bool find_crossing(const Search *search, Span *span)
{
    guint count = search->probes->len;

    for (guint i = 0; i + 1 < count; i++) {
        if ((measure_excess(search, i) < 0) == (measure_excess(search, i + 1) < 0))
            continue;

        *span = (Span){i, i + 1};
        while (span->first > 0 && may_be_wanted(search, get_probe(search, span->first)))
            span->first--;
        while (span->last + 1 < count && may_be_wanted(search, get_probe(search, span->last)))
            span->last++;
        return true;
    }
    return false;
}

/* Weighted least squares on the log odds. Half a win and half a loss keep those finite. */
static double fit_crossing(const Search *search, Span span)
{
    double from = get_probe(search, span.first)->value;
    double width = get_probe(search, span.last)->value - from;
    double weights = 0;
    double sum_x = 0;
    double sum_y = 0;
    double sum_xx = 0;
    double sum_xy = 0;

    for (guint i = span.first; i <= span.last; i++) {
        const LabProbe *probe = get_probe(search, i);
        double wins = probe->victories + 0.5;
        double losses = probe->matches - probe->victories + 0.5;
        double weight = wins * losses / (wins + losses);
        double x = (probe->value - from) / width;
        double y = log(wins / losses) - log(search->wanted / (1 - search->wanted));

        weights += weight;
        sum_x += weight * x;
        sum_y += weight * y;
        sum_xx += weight * x * x;
        sum_xy += weight * x * y;
    }

    double spread = sum_xx - sum_x * sum_x / weights;
    double trend = sum_xy - sum_x * sum_y / weights;
    double share = trend == 0 ? 0.5 : (sum_x - sum_y * spread / trend) / weights;

    return from + width * CLAMP(share, 0, 1);
}

static guint find_nearest(const Search *search)
{
    guint nearest = 0;

    for (guint i = 1; i < search->probes->len; i++) {
        if (fabs(measure_excess(search, i)) < fabs(measure_excess(search, nearest)))
            nearest = i;
    }
    return nearest;
}

static double guess(const Search *search)
{
    Span span;
    return find_crossing(search, &span) ? fit_crossing(search, span)
                                        : get_probe(search, find_nearest(search))->value;
}

/* More matches could still show a crossing where a probe is not clearly off. */
static bool has_hope(const Search *search)
{
    return find_crossing(search, &(Span){0}) ||
           may_be_wanted(search, get_probe(search, find_nearest(search)));
}

static bool close_in(Search *search, GError **error)
{
    LabProbe scan[SCAN_POINTS];

    for (int i = 0; i < SCAN_POINTS; i++) {
        double share = (double)i / (SCAN_POINTS - 1);
        scan[i] =
            plan_probe(search, (1 - share) * search->low + share * search->high, search->seeds);
    }
    if (!play(search, scan, SCAN_POINTS, REFINEMENTS + CONFIRMATION_SIZE, error))
        return false;

    for (uint32_t left = REFINEMENTS; left > 0 && has_hope(search); left--) {
        LabProbe probe = plan_probe(search, guess(search), search->seeds);
        if (!play(search, &probe, 1, left - 1 + CONFIRMATION_SIZE, error))
            return false;
    }
    return true;
}

static MusterValue *new_finding(const Search *search, const MusterValue *plan,
                                const LabProbe *confirmation, uint32_t confirmations)
{
    LabEstimate rate = estimate(confirmation);
    const struct {
        const char *key;
        double number;
    } numbers[] = {
        {"wanted", search->wanted},
        {"value", confirmation->value},
        {"win_rate", rate.value},
        {"low", rate.low},
        {"high", rate.high},
        {"first_seed", (double)confirmation->first_seed},
        {"seeds", confirmation->seeds},
        {"confirmations", confirmations},
        {"runs", search->runs},
    };
    const char *status = may_be_wanted(search, confirmation) ? LAB_REACHED
                         : find_crossing(search, &(Span){0}) ? LAB_MISSED
                                                             : LAB_OUT_OF_RANGE;
    MusterBuilder *finding = muster_builder_new_map();

    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        muster_builder_put(finding, numbers[i].key, muster_value_new_number(numbers[i].number));
    muster_builder_put(finding, "status", muster_value_new_string(status));
    muster_builder_put(finding, "path", muster_value_ref(muster_value_get(plan, "path")));
    return muster_builder_finish(finding);
}

MusterValue *lab_tune(const LabExperiment *experiment, LabProber prober, void *data, GError **error)
{
    const MusterValue *plan = experiment->plan;
    g_autoptr(GArray) probes = g_array_new(FALSE, FALSE, sizeof(LabProbe));
    Search search = {
        .play = prober,
        .data = data,
        .low = muster_value_get_number(muster_value_get(plan, "low"), 0),
        .high = muster_value_get_number(muster_value_get(plan, "high"), 1),
        .wanted = muster_value_get_number(muster_value_get(plan, "win_rate"), 0.5),
        .seeds = MAX(lab_experiment_get_count(experiment, "seeds"), 1),
        .probes = probes,
        .next_seed = lab_experiment_get_count(experiment, "first_seed"),
    };

    search.resolution = pow(10, ceil(log10(search.high - search.low)) - DIGITS);
    if (muster_value_get_bool(muster_value_get(plan, "whole"), false))
        search.resolution = fmax(search.resolution, 1);
    if (!close_in(&search, error))
        return NULL;

    /* A confirmation that misses is the best probe so far, and the next guess uses it. */
    for (uint32_t attempt = 1;; attempt++) {
        LabProbe probe = plan_probe(&search, guess(&search), CONFIRMATION_SIZE * search.seeds);

        if (!play(&search, &probe, 1, 0, error))
            return NULL;
        if (may_be_wanted(&search, &probe) || attempt == MOST_CONFIRMATIONS || !has_hope(&search))
            return new_finding(&search, plan, &probe, attempt);
    }
}
