#include "content/link_query.h"
#include "content/settings.h"

#include <glib/gi18n-lib.h>
#include <muster/curve.h>

static void visit_fields(const MusterSetting *fields, const void *compiled, FormulaVisitor visit,
                         void *data);

static void visit_setting(const MusterSetting *setting, const void *compiled, FormulaVisitor visit,
                          void *data)
{
    MusterSettingType type = setting->type;

    if (type == MUSTER_SETTING_FORMULA || type == MUSTER_SETTING_TARGET) {
        const MusterFormula *formula = *(const MusterFormula *const *)compiled;

        if (formula)
            visit(formula, data);
    } else if (type == MUSTER_SETTING_STRUCT) {
        visit_fields(setting->fields, compiled, visit, data);
    } else if (type == MUSTER_SETTING_LIST || type == MUSTER_SETTING_MAP) {
        const MusterList *list = compiled;

        for (size_t i = 0; list->items && i < list->count; i++)
            visit_setting(setting->element, (const char *)list->items + i * setting->element->size,
                          visit, data);
    }
}

static void visit_fields(const MusterSetting *fields, const void *compiled, FormulaVisitor visit,
                         void *data)
{
    for (const MusterSetting *field = compiled ? fields : NULL; field && field->name; field++) {
        if (field->size > 0)
            visit_setting(field, (const char *)compiled + field->offset, visit, data);
    }
}

void sensor_visit_formulas(const Sensor *sensor, FormulaVisitor visit, void *data)
{
    const MusterSensorInfo *source = sensor->source.kind;

    visit_fields(sensor_setting.fields, sensor, visit, data);
    if (source)
        visit_fields(source->settings, sensor->source.settings, visit, data);
}

/* A plugin's function is given the targets, whatever its arguments are. */
bool formula_varies_by_candidate(const MusterFormula *formula)
{
    if (!formula)
        return false;

    for (uint32_t i = 0; i < formula->operand_count; i++) {
        if (formula_varies_by_candidate(formula->operands[i]))
            return true;
    }
    return formula->operation == OP_TARGET || formula->operation == OP_RANDOM ||
           formula->operation == OP_CALL;
}

static void link_score(const Compiler *compiler, QueryScore *score, const char *path)
{
    MusterVec2 *points = list_edit(MusterVec2, score->curve);
    uint32_t count = score->curve.count;

    muster_curve_sort(points, count);
    if (count > 0 && (points[0].x < 0 || points[count - 1].x > 1))
        compiler_warning(compiler, "curve-out-of-reach",
                         compiler_path(compiler, path, "curve", NULL),
                         _("A curve's points lie between 0 and 1 across, which stand for "
                           "“from” and “to”. Some of these are never reached."));
    if (!formula_varies_by_candidate(score->value))
        compiler_warning(compiler, "score-same-for-all",
                         compiler_path(compiler, path, "value", NULL),
                         _("This is the same for every candidate, so it decides nothing. The "
                           "candidate is “target”, as in target.distance."));
}

void link_query(Scope *scope, Sensor *sensor)
{
    Compiler *compiler = scope->compiler;
    const QuerySettings *query = &sensor->query;
    const char *scores = compiler_path(compiler, sensor->path, "scores", NULL);

    sensor->is_query = sensor_makes_points(sensor) || query->filters.count > 0 ||
                       query->scores.count > 0 || query->among > 1 || query->reserves;
    sensor->holds_choice = query->reserves;
    for (uint32_t i = 0; i < query->scores.count; i++)
        link_score(compiler, &list_edit(QueryScore, query->scores)[i],
                   compiler_path(compiler, scores, query->scores.names[i], NULL));

    if (query->reserves && sensor->delay)
        compiler_error(compiler, "delayed-query-reserves",
                       compiler_path(compiler, sensor->path, "reserve", NULL),
                       _("A sensor with a delay cannot reserve, as what it reports is past."));
    if (sensor_makes_points(sensor) &&
        (sensor->filter.tags.count > 0 || sensor->filter.relation != MUSTER_RELATION_ANY))
        compiler_warning(
            compiler, "points-have-no-tags",
            compiler_path(compiler, sensor->path,
                          sensor->filter.tags.count > 0 ? "tags" : "relation", NULL),
            _("The source gives points, which have no tags and no team, so this does nothing. "
              "Use a filter, or take the source away to choose among entities."));
    if (sensor->source.kind && sensor->message != MUSTER_NONE)
        compiler_warning(compiler, "source-unused",
                         compiler_path(compiler, sensor->path, "source", NULL),
                         _("The sensor hears a message, so its source is not used."));
}

typedef struct Takings {
    const Archetype *archetype;
    GArray *sensors; /* of uint32_t */
} Takings;

/* A query that is only counted, measured to or asked whether it has anything is not taken. */
static void note_takings(const MusterFormula *formula, void *data)
{
    const Takings *takings = data;

    if (formula->operation == OP_SENSOR_NEAREST || formula->operation == OP_SENSOR_PLACE) {
        if (takings->archetype->sensors[formula->index].is_query)
            g_array_append_val(takings->sensors, formula->index);
        return;
    }
    for (uint32_t i = 0; formula->type == FORMULA_TARGET && i < formula->operand_count; i++)
        note_takings(formula->operands[i], data);
}

void link_step_queries(Scope *scope, Step *step)
{
    const MusterExecutorInfo *executor = step->executor.kind;
    g_autoptr(GArray) sensors = g_array_new(false, false, sizeof(uint32_t));
    Takings takings = {scope->archetype, sensors};

    if (step->target)
        note_takings(step->target, &takings);
    if (executor)
        visit_fields(executor->settings, step->executor.settings, note_takings, &takings);
    if (sensors->len > 0)
        step->queries = (MusterList){
            arena_copy(scope->compiler->arena, sensors->data, sensors->len * sizeof(uint32_t)),
            NULL, sensors->len};
}

bool link_target_reserves(Scope *scope, const MusterFormula *target, const char *path)
{
    if (!target)
        return false;

    g_autoptr(GArray) sensors = g_array_new(false, false, sizeof(uint32_t));

    note_takings(target, &(Takings){scope->archetype, sensors});
    for (guint i = 0; i < sensors->len; i++) {
        const Sensor *sensor = &scope->archetype->sensors[g_array_index(sensors, uint32_t, i)];

        if (sensor->query.reserves && target->operation == OP_SENSOR_NEAREST)
            return true;
        if (sensor->query.reserves)
            compiler_warning(scope->compiler, "query-not-reserved", path,
                             _("What “%s” chooses is reserved here only if the target is just "
                               "that sensor."),
                             sensor->name);
    }
    return false;
}

bool archetype_steers_to(const Archetype *archetype, uint32_t sensor)
{
    g_autoptr(GArray) sensors = g_array_new(false, false, sizeof(uint32_t));
    MusterList behaviours = archetype->profile ? archetype->profile->behaviours : (MusterList){0};

    for (uint32_t i = 0; i < behaviours.count; i++) {
        const MusterVariant *variant = &list_items(Behaviour, behaviours)[i].variant;

        visit_fields(((const MusterBehaviourInfo *)variant->kind)->settings, variant->settings,
                     note_takings, &(Takings){archetype, sensors});
    }
    for (guint i = 0; i < sensors->len; i++) {
        if (g_array_index(sensors, uint32_t, i) == sensor)
            return true;
    }
    return false;
}
