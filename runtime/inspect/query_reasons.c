#include "inspect/query_reasons.h"
#include "inspect/node.h"
#include "sense/candidates.h"
#include "sense/holds.h"
#include "sense/queries.h"

#include <glib/gi18n-lib.h>

enum {
    SHOWN_RIVALS = 2
};

static Found asker_of(const Survey *survey)
{
    return (Found){survey->self.table, survey->self.rows[0]};
}

static const char *path_within(MusterNode *node, const Sensor *sensor, const char *list,
                               const char *name)
{
    g_autofree char *outer = muster_path_join(sensor->path, list);
    g_autofree char *inner = name ? muster_path_join(outer, name) : NULL;

    return node_printf(node, "%s", inner ? inner : outer);
}

static void add_terms(MusterNode *node, const Survey *survey, const Candidate *candidate,
                      const MusterFormula *formula, uint32_t draw)
{
    const CandidateReader reader = candidate_reader(draw);
    Rows about = survey->self;

    about.reader = &reader.reader;
    about.targets = &candidate->target;
    node_add_terms(node, &about, formula);
}

/* A label and a path for what leaves candidates out. */
static MusterNodeInfo describe_test(MusterNode *node, const Sensor *sensor, uint32_t fault)
{
    static const struct {
        const char *label;
        const char *setting;
    } tests[] = {
        [FAULT_NO_ROOM] = {N_("No room to stand"), "ground"},
        [FAULT_CUT_OFF] = {N_("No way there"), "ground"},
        [FAULT_RESERVED] = {N_("Reserved by others"), "reserve"},
        [FAULT_HIDDEN] = {N_("Out of sight"), "line_of_sight"},
        [FAULT_CONDITION] = {N_("Filter"), "filter"},
    };

    if (fault < FAULT_FILTER)
        return (MusterNodeInfo){_(tests[fault].label),
                                path_within(node, sensor, tests[fault].setting, NULL)};

    const char *name = sensor->query.filters.names[fault - FAULT_FILTER];

    return (MusterNodeInfo){name, path_within(node, sensor, "filters", name)};
}

static const char *say_fault(MusterNode *node, const Survey *survey, const Candidate *candidate)
{
    const Sensor *sensor = survey->sensor;

    if (candidate->fault == FAULT_RESERVED && sensor->holds_choice) {
        MusterTarget rival = muster_target_entity(holds_find_rival(
            survey->self.context->world, asker_of(survey), sensor, candidate->target));

        if (rival.kind != MUSTER_TARGET_NONE)
            return node_printf(node, _("%s has reserved it, or a point too near it"),
                               node_name_target(node, rival));
    }

    switch (candidate->fault) {
    case FAULT_NO_ROOM:
        return _("there is no room to stand there");
    case FAULT_CUT_OFF:
        return _("there is no way there");
    case FAULT_RESERVED:
        return _("another has reserved it");
    case FAULT_HIDDEN:
        return _("it is out of sight");
    case FAULT_CONDITION:
        return _("it fails the sensor's filter");
    default:
        return node_printf(node, _("it fails the filter “%s”"),
                           sensor->query.filters.names[candidate->fault - FAULT_FILTER]);
    }
}

/* Those that were tried: all for a candidate that has passed them, and otherwise up to its fault.
 */
static void add_filters(MusterNode *node, const Survey *survey, const Candidate *candidate)
{
    const Sensor *sensor = survey->sensor;
    uint32_t end = candidate->fault && candidate->fault != FAULT_RESERVED
                       ? candidate->fault + 1
                       : FAULT_FILTER + sensor->query.filters.count;

    for (uint32_t fault = FAULT_CONDITION; fault < end; fault++) {
        const MusterFormula *formula = fault == FAULT_CONDITION
                                           ? sensor->condition
                                           : query_get_filter(&sensor->query, fault - FAULT_FILTER);
        MusterNodeInfo info = describe_test(node, sensor, fault);

        info.status = fault == candidate->fault ? MUSTER_STATUS_FAILED : MUSTER_STATUS_SUCCEEDED;
        info.reason = fault == candidate->fault ? node_quote(node, formula) : NULL;
        if (formula)
            add_terms(node_add(node, &info), survey, candidate, formula, 0);
    }
}

static void add_scores(MusterNode *node, const Survey *survey, uint32_t index)
{
    const MusterList *scores = &survey->sensor->query.scores;
    uint32_t place = 0;

    while (g_array_index(survey->passed, uint32_t, place) != index)
        place++;
    for (uint32_t i = 0; i < scores->count; i++) {
        const ScoreTerm *term =
            &g_array_index(survey->terms, ScoreTerm, i * survey->passed->len + place);
        MusterNodeInfo info = {
            scores->names[i], path_within(node, survey->sensor, "scores", scores->names[i]),
            .reason =
                node_printf(node, _("%.3g on a scale from %.3g to %.3g gives %.2f, times %.3g"),
                            term->value, term->from, term->to, term->height, term->weight),
            .measure = MUSTER_MEASURE_AMOUNT, .number = term->height * term->weight + 0.0f};

        add_terms(node_add(node, &info), survey, survey_get(survey, index),
                  list_items(QueryScore, *scores)[i].value, survey->memory.draws);
    }
    if (index == survey->present && survey->bonus > 0)
        node_add(node,
                 &(MusterNodeInfo){_("Inertia"), path_within(node, survey->sensor, "inertia", NULL),
                                   .reason = _("it is the present choice"),
                                   .measure = MUSTER_MEASURE_AMOUNT, .number = survey->bonus});
}

static const char *say_why_chosen(MusterNode *node, const Survey *survey)
{
    const QuerySettings *query = &survey->sensor->query;
    int among = (int)MIN((uint32_t)query->among, survey->ranked_count);

    if (survey->ranked_count == 1)
        return _("no other passes");
    if (among > 1 && survey->ranked[0] == survey->present)
        return node_printf(node, _("it is the present choice, and still among the best %d"), among);
    if (among > 1)
        return node_printf(node, _("it was drawn from the best %d"), among);

    const Candidate *next = survey_get(survey, survey->ranked[1]);

    if (next->is_shunned && !survey_get(survey, survey->ranked[0])->is_shunned)
        return _("it has failed at all the others lately");
    if (next->score != survey_get(survey, survey->ranked[0])->score)
        return _("it has the highest score");
    return query->scores.count ? _("it is the nearest of those with the highest score")
                               : _("it is the nearest that passes");
}

static void add_candidate(MusterNode *parent, const Survey *survey, uint32_t index, bool is_whole)
{
    const Candidate *candidate = survey_get(survey, index);
    MusterNodeInfo info = {node_name_target(parent, candidate->target)};

    if (candidate->fault) {
        info.status = MUSTER_STATUS_LEFT_OUT;
        info.reason = say_fault(parent, survey, candidate);
    } else if (index == survey->ranked[0]) {
        info.status = MUSTER_STATUS_CHOSEN;
        info.reason = say_why_chosen(parent, survey);
    } else if (candidate->is_shunned) {
        info.reason = _("it comes last, after a failure there");
    }
    if (!candidate->fault && survey->sensor->query.scores.count > 0) {
        info.measure = MUSTER_MEASURE_AMOUNT;
        info.number = candidate->score;
    }

    MusterNode *node = node_add(parent, &info);

    if (is_whole && !candidate->fault)
        add_scores(node, survey, index);
    if (is_whole)
        add_filters(node, survey, candidate);
}

static int compare_candidates(const void *a, const void *b, void *survey)
{
    const Candidate *first = survey_get(survey, *(const uint32_t *)a);
    const Candidate *second = survey_get(survey, *(const uint32_t *)b);

    return candidate_is_better(second, first) - candidate_is_better(first, second);
}

static void add_rivals(MusterNode *parent, const Survey *survey, bool lists_all)
{
    g_autoptr(GArray) order = g_array_copy(survey->passed);
    MusterNode *group = node_add_group(parent, _("Next best"), NULL);
    uint32_t left = lists_all ? order->len : SHOWN_RIVALS;

    g_array_sort_with_data(order, compare_candidates, (void *)survey);
    for (guint i = 0; i < order->len && left > 0; i++) {
        if (g_array_index(order, uint32_t, i) != survey->ranked[0]) {
            add_candidate(group, survey, g_array_index(order, uint32_t, i), lists_all);
            left--;
        }
    }
}

static void add_left_out(MusterNode *parent, const Survey *survey, bool lists_all)
{
    MusterNode *group = node_add_group(parent, _("Left out"), _("count"));

    for (uint32_t fault = 1; fault < FAULT_FILTER + survey->sensor->query.filters.count; fault++) {
        MusterNode *node = NULL;

        for (guint i = 0; i < survey->candidates->len; i++) {
            if (survey_get(survey, i)->fault != fault)
                continue;
            if (!node) {
                MusterNodeInfo info = describe_test(group, survey->sensor, fault);

                info.measure = MUSTER_MEASURE_AMOUNT;
                node = node_add(group, &info);
            }
            node->number++;
            if (lists_all)
                add_candidate(node, survey, i, true);
        }
    }
}

/* Which of the source's targets, if any, is nothing at present. */
static void remark_on_source(MusterNode *node, const Survey *survey)
{
    const MusterVariant *source = &survey->sensor->source;
    const MusterSensorInfo *info = source->kind;

    for (const MusterSetting *setting = info ? info->settings : NULL; setting && setting->name;
         setting++) {
        const MusterFormula *const *formula =
            (const void *)((const char *)source->settings + setting->offset);
        MusterTarget target;

        if (setting->type != MUSTER_SETTING_TARGET || setting->size == 0 || !*formula)
            continue;

        formula_resolve(&survey->self, *formula, &target);
        if (target.kind == MUSTER_TARGET_NONE)
            node_add_remark(node, _("The source's “%s” is “%s”, which is nothing at present."),
                            setting->name, node_quote(node, *formula));
    }
}

static void remark_on_choice(MusterNode *node, const Survey *survey)
{
    const World *world = survey->self.context->world;
    MusterTarget held = holds_get(world, asker_of(survey), survey->sensor);
    MusterTarget reported = query_peek(&survey->self, survey->sensor);

    if (survey->candidates->len == 0)
        node_add_remark(node, _("There are no candidates within %.3g tiles."), survey->radius);
    else if (survey->passed->len == 0)
        node_add_remark(node, "%s", _("No candidate passes."));
    if (survey->is_cut_short)
        node_add_remark(node, _("There are more than %d candidates, and the rest are left out."),
                        MUSTER_QUERY_MAX_CANDIDATES);
    if (!muster_target_equal(reported, survey->memory.present))
        node_add_remark(node, _("Its last look gave %s. A look now would give what follows."),
                        reported.kind ? node_name_target(node, reported) : "none");
    if (held.kind != MUSTER_TARGET_NONE)
        node_add_remark(node, _("It has reserved %s."), node_name_target(node, held));
}

static uint32_t find_picked(const Survey *survey, const MusterQueryFocus *focus)
{
    uint32_t picked = MUSTER_NONE;
    float least = MUSTER_CANDIDATE_REACH;

    for (guint i = 0; focus->has_point && i < survey->candidates->len; i++) {
        float distance = muster_distance(survey_get(survey, i)->place, focus->point);

        if (distance < least) {
            least = distance;
            picked = i;
        }
    }
    return picked;
}

void queries_explain_picked(MusterNode *parent, const Rows *self, const MusterQueryFocus *focus)
{
    const Archetype *archetype = self->table->archetype;

    for (uint32_t i = 0; focus->has_point && i < archetype->sensor_count; i++) {
        const Sensor *sensor = &archetype->sensors[i];

        if (!query_is_meant(sensor, focus))
            continue;

        g_autoptr(GArray) terms = g_array_new(false, false, sizeof(ScoreTerm));
        Survey survey;

        survey_begin(&survey, self, sensor, terms);

        uint32_t picked = find_picked(&survey, focus);
        const char *heading = node_printf(parent, _("Picked from %s"), sensor->name);

        if (picked != MUSTER_NONE)
            add_candidate(node_add_group(parent, heading, NULL), &survey, picked, true);
        survey_end(&survey);
    }
}

static void add_to_answer(MusterQueryAnswer *answer, const Survey *survey, uint32_t picked)
{
    Box reach = box_grown((Box){survey->centre, survey->centre}, survey->radius);
    Box all = box_around(box_around(reach, answer->low), answer->high);

    query_draw(answer->marks, survey, picked);
    for (guint i = 0; i < survey->candidates->len; i++)
        g_array_append_val(answer->places, survey_get(survey, i)->place);
    answer->low = all.low;
    answer->high = all.high;
}

void query_explain(MusterNode *parent, const Rows *self, const Sensor *sensor,
                   const MusterQueryFocus *focus, MusterQueryAnswer *answer)
{
    g_autoptr(GArray) terms = g_array_new(false, false, sizeof(ScoreTerm));
    bool lists_all = query_is_meant(sensor, focus) && focus->lists_all;
    Survey survey;

    survey_begin(&survey, self, sensor, terms);

    const char *tally =
        node_printf(parent, _("%u of %u pass"), survey.passed->len, survey.candidates->len);
    MusterNode *node =
        node_add(parent, &(MusterNodeInfo){sensor->name, sensor->path, .reason = tally,
                                           .measure = MUSTER_MEASURE_AMOUNT,
                                           .number = (float)survey.passed->len});

    remark_on_source(node, &survey);
    remark_on_choice(node, &survey);
    if (survey.ranked_count > 0)
        add_candidate(node, &survey, survey.ranked[0], true);
    if (survey.ranked_count > 1)
        add_rivals(node, &survey, lists_all);
    if (survey.passed->len < survey.candidates->len)
        add_left_out(node, &survey, lists_all);

    if (answer)
        add_to_answer(answer, &survey, find_picked(&survey, focus));
    survey_end(&survey);
}
