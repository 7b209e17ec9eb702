#include "sense/survey.h"
#include "nav/reach.h"
#include "sense/candidates.h"
#include "sense/columns.h"
#include "sense/holds.h"
#include "sense/look.h"
#include "world/changes.h"
#include "world/reservations.h"
#include "world/stage.h"

#include <muster/curve.h>

/* In tiles: a point this near to one at which the entity has failed counts as the same. */
#define SHUNNED_REACH 0.75f

/* The lists for one survey. A query that reads another needs a second desk meanwhile. */
typedef struct SurveyDesk {
    GArray *candidates;
    GArray *passed;
    GArray *values;
    bool is_taken;
} SurveyDesk;

enum {
    DESKS_PER_WORKER = MAX_SENSOR_DEPTH + 1,
    RESERVED_CANDIDATES = 512,
};

static GArray *add_list(World *world, guint item_size)
{
    GArray *list = g_array_sized_new(false, false, item_size, RESERVED_CANDIDATES);

    world_add_cleanup(world, (GDestroyNotify)g_array_unref, list);
    return list;
}

void surveys_attach(World *world)
{
    uint32_t count = pool_get_size(world->pool) * DESKS_PER_WORKER;
    SurveyDesk *desks = arena_array(world->arena, SurveyDesk, count);

    for (uint32_t i = 0; i < count; i++)
        desks[i] = (SurveyDesk){add_list(world, sizeof(Candidate)),
                                add_list(world, sizeof(uint32_t)), add_list(world, sizeof(float))};
    queries_of(world)->desks = desks;
}

/* NULL for a chain of queries that only a plugin's code could have closed into a loop. */
static SurveyDesk *take_desk(const MusterContext *context)
{
    SurveyDesk *desks =
        queries_of(context->world)->desks + (size_t)context->worker * DESKS_PER_WORKER;

    for (uint32_t i = 0; i < DESKS_PER_WORKER; i++) {
        if (!desks[i].is_taken) {
            desks[i].is_taken = true;
            return &desks[i];
        }
    }
    return NULL;
}

/* Gathering. The look at the surroundings applies the radius, the arc and the line of sight. */

typedef struct Gathering {
    Survey *survey;
    Foothold foothold;
    MusterVec2 place; /* of the candidate that is being offered */
} Gathering;

static Fault find_fault(const Gathering *gathering, MusterTarget target)
{
    const Survey *survey = gathering->survey;
    const Sensor *sensor = survey->sensor;
    const World *world = survey->self.context->world;
    Footing footing = sensor->query.footing;

    if (target.kind == MUSTER_TARGET_POINT && sensor->source.kind) {
        if (footing != FOOTING_ANYWHERE && !foothold_has_room(&gathering->foothold, target.point))
            return FAULT_NO_ROOM;
        if (footing == FOOTING_WALKABLE && !foothold_leads_to(&gathering->foothold, target.point))
            return FAULT_CUT_OFF;
    } else if (world->clock->tick < survey->memory.wary_until &&
               !foothold_leads_near(&gathering->foothold, target, survey->memory.range)) {
        return FAULT_CUT_OFF;
    }
    return FAULT_NONE;
}

/* It counts as hidden until it is taken. */
static bool add_candidate(MusterTarget target, float distance, void *data)
{
    const Gathering *gathering = data;
    Survey *survey = gathering->survey;

    if (survey->candidates->len == MUSTER_QUERY_MAX_CANDIDATES) {
        survey->is_cut_short = true;
        return false;
    }

    Fault fault = find_fault(gathering, target);
    Candidate candidate = {target, gathering->place, distance,
                           .fault = fault ? fault : FAULT_HIDDEN};

    g_array_append_val(survey->candidates, candidate);
    return !fault;
}

static void pass_candidate(MusterTarget target, void *data)
{
    const Survey *survey = ((const Gathering *)data)->survey;
    uint32_t index = survey->candidates->len - 1;

    survey_get(survey, index)->fault = FAULT_NONE;
    g_array_append_val(survey->passed, index);
}

typedef struct Making {
    Survey *survey;
    struct Look *look;
    bool has_present;
} Making;

void survey_set_centre(const MusterSourceCall *call, MusterVec2 centre)
{
    ((const Making *)call->host)->survey->centre = centre;
}

bool survey_offer(const MusterSourceCall *call, MusterVec2 point)
{
    Making *making = call->host;
    bool is_present = muster_target_equal(muster_target_point(point), call->present);

    if (!(is_present && making->has_present))
        look_at_point(making->look, point);
    making->has_present |= is_present;
    return !making->survey->is_cut_short;
}

static void make_points(struct Look *look, void *data)
{
    Survey *survey = ((const Gathering *)data)->survey;
    const MusterVariant *source = &survey->sensor->source;
    PluginRange range;
    MusterSourceCall call = {plugin_range_open(&range, &survey->self), survey->radius,
                             survey->memory.present, &(Making){survey, look}};

    ((const MusterSensorInfo *)source->kind)->make(&call, source->settings);
}

/* A parallel stage knows the ground as it was when the tick began. So does a question within a
 * tick, which would otherwise change what later stages know. */
static Foothold find_foothold(const MusterContext *context, Found asker)
{
    if (context->is_serial && !(context->is_read_only && foothold_find(context->world, asker).grid))
        foothold_prepare(context->world, &asker.table->archetype->body);
    return foothold_find(context->world, asker);
}

static void gather_candidates(Survey *survey)
{
    Found asker = {survey->self.table, survey->self.rows[0]};
    Gathering gathering = {survey, find_foothold(survey->self.context, asker)};
    Sensor bare = *survey->sensor;

    /* These two are tested here, where the candidates that fail them are kept. */
    bare.condition = NULL;
    bare.skips_reserved = false;
    sensor_offer(
        &survey->self, &bare,
        &(Chooser){add_candidate, pass_candidate, &gathering, &gathering.place, make_points});
    if (survey->is_cut_short)
        change_warn(survey->self.context, LIMIT_CANDIDATES, survey->sensor->path);
}

/* Filtering and scoring. */

static Candidate *get_passed(const Survey *survey, uint32_t index)
{
    return survey_get(survey, g_array_index(survey->passed, uint32_t, index));
}

/* The formula's value for each candidate that has passed so far. */
static const float *evaluate(const Survey *survey, const MusterFormula *formula, uint32_t draw)
{
    uint32_t count = survey->passed->len;
    float *values = (float *)(void *)g_array_set_size(survey->desk->values, count)->data;
    MusterTarget targets[MUSTER_RANGE_MAX];

    for (uint32_t first = 0; first < count; first += MUSTER_RANGE_MAX) {
        uint32_t batch = MIN(count - first, MUSTER_RANGE_MAX);

        for (uint32_t i = 0; i < batch; i++)
            targets[i] = get_passed(survey, first + i)->target;
        candidates_evaluate(&survey->self, formula, draw, targets, batch, values + first);
    }
    return values;
}

static void apply_filter(const Survey *survey, const MusterFormula *filter, uint32_t fault)
{
    if (!filter)
        return;

    const float *values = evaluate(survey, filter, 0);
    uint32_t *passed = (uint32_t *)(void *)survey->passed->data;
    uint32_t left = 0;

    for (uint32_t i = 0; i < survey->passed->len; i++) {
        if (formula_is_true(values[i]))
            passed[left++] = passed[i];
        else
            survey_get(survey, passed[i])->fault = fault;
    }
    g_array_set_size(survey->passed, left);
}

/* This comes after the filters, since they mostly leave few and few of those are reserved. */
static void leave_out_reserved(const Survey *survey)
{
    const World *world = survey->self.context->world;
    const Sensor *sensor = survey->sensor;
    Found asker = {survey->self.table, survey->self.rows[0]};
    uint32_t *passed = (uint32_t *)(void *)survey->passed->data;
    uint32_t left = 0;

    for (uint32_t i = 0; i < survey->passed->len; i++) {
        Candidate *candidate = survey_get(survey, passed[i]);

        if ((sensor->holds_choice &&
             !muster_entity_is_none(holds_find_rival(world, asker, sensor, candidate->target))) ||
            (sensor->skips_reserved &&
             target_is_reserved(world, candidate->target, asker.table->entities[asker.row])))
            candidate->fault = FAULT_RESERVED;
        else
            passed[left++] = passed[i];
    }
    g_array_set_size(survey->passed, left);
}

/* The values that count as 0 and as 1. Over the candidates alone, two that are nearly equal would
 * be as far apart as can be. So the scale spans at least the radius, or the values' own size. */
static ScoreTerm find_scale(const Survey *survey, const QueryScore *score, const float *values)
{
    float least = INFINITY;
    float most = -INFINITY;

    for (uint32_t i = 0; i < survey->passed->len; i++) {
        if (isfinite(values[i])) {
            least = muster_min(least, values[i]);
            most = muster_max(most, values[i]);
        }
    }
    if (least > most)
        least = most = 0;

    float size = muster_max(fabsf(least), fabsf(most));
    float weight = formula_evaluate_lane(&survey->self, 0, score->weight);

    least = muster_min(least, most - muster_min(size, survey->radius));
    return (ScoreTerm){
        .from = score->from ? formula_evaluate_lane(&survey->self, 0, score->from) : least,
        .to = score->to ? formula_evaluate_lane(&survey->self, 0, score->to) : most,
        .weight = isfinite(weight) ? weight : 0,
    };
}

/* Returns how much the score can matter. */
static float apply_score(const Survey *survey, const QueryScore *score)
{
    const float *values = evaluate(survey, score->value, survey->memory.draws);
    ScoreTerm term = find_scale(survey, score, values);

    for (uint32_t i = 0; i < survey->passed->len; i++) {
        float x = (values[i] - term.from) / (term.to - term.from);

        term.value = values[i];
        term.height = muster_curve_height(score->curve.items, score->curve.count,
                                          isnan(x) ? 0 : muster_clamp(x, 0, 1));
        get_passed(survey, i)->score += term.weight * term.height;
        if (survey->terms)
            g_array_append_val(survey->terms, term);
    }
    return fabsf(term.weight);
}

/* Choosing. */

static bool is_shunned(const Survey *survey, MusterTarget target)
{
    for (uint32_t i = 0; i < MOST_SHUNNED; i++) {
        MusterTarget failed = survey->memory.shunned[i];

        if (survey->self.context->world->clock->tick < survey->memory.shunned_until[i] &&
            (failed.kind == MUSTER_TARGET_POINT && target.kind == MUSTER_TARGET_POINT
                 ? muster_distance(failed.point, target.point) < SHUNNED_REACH
                 : muster_target_equal(failed, target)))
            return true;
    }
    return false;
}

static void recall(Survey *survey)
{
    for (uint32_t i = 0; i < survey->passed->len; i++) {
        Candidate *candidate = get_passed(survey, i);

        candidate->is_shunned = is_shunned(survey, candidate->target);
        if (survey->present == MUSTER_NONE && !candidate->is_shunned &&
            muster_target_equal(candidate->target, survey->memory.present))
            survey->present = g_array_index(survey->passed, uint32_t, i);
    }
    if (survey->present == MUSTER_NONE && survey->memory.present.kind != MUSTER_TARGET_NONE)
        survey->memory.draws++;
}

bool candidate_is_better(const Candidate *a, const Candidate *b)
{
    if (a->is_shunned != b->is_shunned)
        return b->is_shunned;
    return a->score != b->score ? a->score > b->score : a->distance < b->distance;
}

static void rank(Survey *survey)
{
    for (uint32_t i = 0; i < survey->passed->len; i++) {
        const Candidate *candidate = get_passed(survey, i);
        uint32_t place = survey->ranked_count;

        for (; place > 0 &&
               candidate_is_better(candidate, survey_get(survey, survey->ranked[place - 1]));
             place--) {
            if (place < MUSTER_SENSOR_MAX_KEPT)
                survey->ranked[place] = survey->ranked[place - 1];
        }
        if (place < MUSTER_SENSOR_MAX_KEPT)
            survey->ranked[place] = g_array_index(survey->passed, uint32_t, i);
        survey->ranked_count = MIN(survey->ranked_count + 1, MUSTER_SENSOR_MAX_KEPT);
    }
}

/* The present choice stands while it is one of the best. Otherwise the luckiest of them wins. */
static uint32_t draw_among_best(const Survey *survey)
{
    uint32_t count = MIN((uint32_t)survey->sensor->query.among, survey->ranked_count);
    uint32_t site = name_number(survey->sensor->name);
    uint32_t winner = 0;
    float most = -1;

    for (uint32_t i = 0; i < count; i++) {
        const Candidate *candidate = survey_get(survey, survey->ranked[i]);
        float luck = candidate_luck(&survey->self, candidate->target, survey->memory.draws, site);

        if (survey->ranked[i] == survey->present)
            return i;
        if (luck > most && !candidate->is_shunned) {
            most = luck;
            winner = i;
        }
    }
    return winner;
}

static void choose(Survey *survey)
{
    rank(survey);
    survey->memory.present = muster_target_none();
    if (survey->ranked_count == 0)
        return;

    uint32_t winner = draw_among_best(survey);
    uint32_t chosen = survey->ranked[winner];

    memmove(survey->ranked + 1, survey->ranked, winner * sizeof *survey->ranked);
    survey->ranked[0] = chosen;
    survey->memory.present = survey_get(survey, chosen)->target;
}

void survey_begin(Survey *survey, const Rows *self, const Sensor *sensor, GArray *terms)
{
    static GArray none;
    const QuerySettings *query = &sensor->query;
    const QueryMemory *memories = sensor_column_of(self->table, sensor)->memories;
    SurveyDesk *desk = take_desk(self->context);
    float weights = 0;

    *survey = (Survey){
        .self = world_rows(self->context, self->table, self->rows),
        .sensor = sensor,
        .memory = memories ? memories[self->rows[0]] : (QueryMemory){.draws = 0},
        .centre = self->table->positions[self->rows[0]],
        .candidates = desk ? g_array_set_size(desk->candidates, 0) : &none,
        .passed = desk ? g_array_set_size(desk->passed, 0) : &none,
        .present = MUSTER_NONE,
        .terms = terms,
        .desk = desk,
    };
    if (!desk)
        return;

    float radius = formula_evaluate_lane(&survey->self, 0, sensor->radius);

    survey->radius = radius > 0 ? muster_min(radius, 2 * MUSTER_MAX_MAP_SIDE) : 0;
    gather_candidates(survey);
    apply_filter(survey, sensor->condition, FAULT_CONDITION);
    for (uint32_t i = 0; i < query->filters.count; i++)
        apply_filter(survey, query_get_filter(query, i), FAULT_FILTER + i);
    leave_out_reserved(survey);
    recall(survey);
    for (uint32_t i = 0; i < query->scores.count; i++)
        weights += apply_score(survey, &list_items(QueryScore, query->scores)[i]);
    if (survey->present != MUSTER_NONE) {
        survey->bonus = query->inertia * weights;
        survey_get(survey, survey->present)->score += survey->bonus;
    }
    choose(survey);
}

void survey_end(Survey *survey)
{
    if (survey->desk)
        survey->desk->is_taken = false;
}
