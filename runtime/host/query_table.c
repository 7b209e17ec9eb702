#include "host/query_table.h"
#include "content/link_brain.h"
#include "content/link_query.h"
#include "sense/columns.h"
#include "world/stage.h"

static uint32_t rank(const MusterRange *range, uint32_t index, uint32_t sensor,
                     MusterRanked ranked[MUSTER_SENSOR_MAX_KEPT])
{
    Rows self = rows_single(rows_of_range(range), index);
    const Archetype *archetype = self.table->archetype;
    Survey survey;

    if (sensor >= archetype->sensor_count || !archetype->sensors[sensor].is_query)
        return 0;

    survey_begin(&survey, &self, &archetype->sensors[sensor], NULL);
    for (uint32_t i = 0; i < survey.ranked_count; i++) {
        const Candidate *candidate = survey_get(&survey, survey.ranked[i]);

        ranked[i] = (MusterRanked){candidate->target, candidate->score};
    }
    survey_end(&survey);
    return survey.ranked_count;
}

static bool reserves(MusterLinker *linker, const MusterFormula *target, const char *path)
{
    return link_target_reserves(brain_linker_of(linker)->scope, target, path);
}

const MusterQueryTable host_queries = {
    .size = sizeof(MusterQueryTable),
    .set_centre = survey_set_centre,
    .offer = survey_offer,
    .rank = rank,
    .reserves = reserves,
};
