/* Answers questions about queries, in a match that is played or one that is only posed. */
#include "fields/fields.h"
#include "inspect/node.h"
#include "inspect/query_reasons.h"
#include "match/match.h"
#include "sense/queries.h"
#include "steps/runner_set.h"
#include "world/changes.h"

GStrv muster_match_list_queries(const MusterMatch *match, MusterEntity entity)
{
    Found found = world_find(match->world, entity);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();

    for (uint32_t i = 0; found.table && i < found.table->archetype->sensor_count; i++) {
        if (found.table->archetype->sensors[i].is_query)
            g_strv_builder_add(names, found.table->archetype->sensors[i].name);
    }
    return g_strv_builder_end(names);
}

static const Sensor *find_query(const Archetype *archetype, const MusterFormula *formula)
{
    const Sensor *found = NULL;

    if (formula && formula->operation == OP_SENSOR_NEAREST &&
        archetype->sensors[formula->index].is_query)
        return &archetype->sensors[formula->index];
    for (uint32_t i = 0; formula && !found && i < formula->operand_count; i++)
        found = find_query(archetype, formula->operands[i]);
    return found;
}

const char *muster_match_find_query_in_use(const MusterMatch *match, MusterEntity entity)
{
    Found found = world_find(match->world, entity);
    const struct RunnerColumns *columns = found.table ? runner_columns(found.table) : NULL;
    const Sensor *query = NULL;

    for (const RunnerSet *set = columns ? columns->sets : NULL; set && !query; set = set->next) {
        const Archetype *archetype = found.table->archetype;
        const Runner *runner = &set->runners[found.row];
        const Step *step = runner_get_step(archetype, runner);

        query = step ? find_query(archetype, step->target) : NULL;
        if (step && !query)
            query = find_query(archetype, archetype->lists[runner->list].target);
    }
    return query ? query->name : NULL;
}

/* It takes the place of the world's reader during one question. */
typedef struct MarkerReader {
    FormulaReader reader;
    const FormulaReader *plain;
    MusterVec2 marker;
} MarkerReader;

static void read_or_mark(const Rows *rows, const MusterFormula *node, MusterTarget *targets)
{
    const MarkerReader *self = (const MarkerReader *)rows->context->world->reader;
    bool is_named = node->operand_count == 0 && !formula_varies_by_candidate(node);

    self->plain->read_targets(rows, node, targets);
    for (uint32_t i = 0; is_named && i < rows->count; i++) {
        if (targets[i].kind == MUSTER_TARGET_NONE)
            targets[i] = muster_target_point(self->marker);
    }
}

MusterQueryAnswer *muster_match_explain_queries(MusterMatch *match, MusterEntity entity,
                                                const MusterQueryFocus *focus,
                                                const MusterVec2 *marker)
{
    World *world = match->world;
    MusterQueryAnswer *answer = g_new(MusterQueryAnswer, 1);
    MarkerReader marking = {{world->reader->read_numbers, read_or_mark}, world->reader};
    MusterContext context = match_looking_context(match);
    Found found = world_find(world, entity);

    *answer = (MusterQueryAnswer){node_new_root(world), node_new_root(world), muster_drawing_new(),
                                  g_array_new(false, false, sizeof(MusterVec2))};
    if (!found.table)
        return answer;
    if (marker) {
        marking.marker = *marker;
        world->reader = &marking.reader;
    }

    Rows self = world_rows(&context, found.table, &found.row);

    answer->low = answer->high = found.table->positions[found.row];
    queries_prepare(world);
    queries_explain_picked(answer->picked, &self, focus);
    for (uint32_t i = 0; i < found.table->archetype->sensor_count; i++) {
        if (query_is_meant(&found.table->archetype->sensors[i], focus))
            query_explain(answer->root, &self, &found.table->archetype->sensors[i], focus, answer);
    }
    world->reader = marking.plain;
    return answer;
}

void muster_query_answer_free(MusterQueryAnswer *answer)
{
    node_unref(answer->root);
    node_unref(answer->picked);
    muster_drawing_free(answer->marks);
    g_array_unref(answer->places);
    g_free(answer);
}

/* Documents may repeat a sensor, and an archetype knows only the first place where it is written.
 */
static bool has_query_at(const MusterContent *content, const Archetype *archetype, const char *path)
{
    const MusterValue *tree = muster_source_get_merged(content->source);
    g_autofree char *name = path ? muster_path_dup_key(path) : NULL;

    for (uint32_t i = 0; i < archetype->sensor_count; i++) {
        const Sensor *sensor = &archetype->sensors[i];

        if (sensor->is_query && (!path || (g_str_equal(sensor->name, name) &&
                                           muster_value_equal(muster_value_get(tree, sensor->path),
                                                              muster_value_get(tree, path)))))
            return true;
    }
    return false;
}

GStrv muster_content_list_askers(const MusterContent *content, const char *path)
{
    g_autoptr(GStrvBuilder) ids = g_strv_builder_new();

    for (uint32_t i = 0; i < content->archetype_count; i++) {
        if (has_query_at(content, &content->archetypes[i], path))
            g_strv_builder_add(ids, content->archetypes[i].id);
    }
    return g_strv_builder_end(ids);
}

void muster_match_pose(MusterMatch *match, MusterEntity entity, MusterVec2 at)
{
    change_teleport(&match->world->serial, entity, at);
}

MusterEntity muster_match_pose_new(MusterMatch *match, const char *archetype, const char *team,
                                   MusterVec2 at)
{
    MusterSpawn spawn = {
        sizeof spawn, muster_content_find_name(match->content, MUSTER_REFERS_ARCHETYPE, archetype),
        team ? muster_content_find_name(match->content, MUSTER_REFERS_TEAM, team) : MUSTER_NONE,
        at};

    return change_spawn(&match->world->serial, &spawn);
}

void muster_match_look_afresh(MusterMatch *match, MusterEntity entity)
{
    Found found = world_find(match->world, entity);

    fields_start(match->world);
    queries_prepare(match->world);
    if (found.table)
        sensors_look_afresh(match->world, found);
}
