#include "project/lab/query_trial.h"
#include "project/map/document.h"

struct QueryTrial {
    MusterMatch *match; /* or NULL */
    char *map;
    MusterValue *posed; /* the map's entities as the match has them */

    /* The asker that the map lacks, or NULL and none. */
    char *added_id;
    MusterEntity added;
};

QueryTrial *query_trial_new(void)
{
    return g_new0(QueryTrial, 1);
}

static void forget_match(QueryTrial *trial)
{
    g_clear_pointer(&trial->match, muster_match_free);
    g_free(trial->map);
    muster_value_unref(trial->posed);
    g_free(trial->added_id);
    *trial = (QueryTrial){0};
}

void query_trial_free(QueryTrial *trial)
{
    forget_match(trial);
    g_free(trial);
}

static const MusterValue *get_entities(const MusterSource *source, const char *map)
{
    return muster_value_get_member(map_find(source, map), "entities");
}

static MusterVec2 get_place(const MusterValue *placement)
{
    return muster_value_get_point(muster_value_get_member(placement, "at"), (MusterVec2){0});
}

static bool start(QueryTrial *trial, const QuerySetup *setup, GError **error)
{
    const MusterValue *placed = get_entities(muster_content_get_source(setup->content), setup->map);
    const MusterValue *asker =
        muster_value_get_member(get_entities(setup->shown, setup->map), setup->asker);
    const char *added_id = muster_value_get_member(placed, setup->asker) ? NULL : setup->asker;

    if (trial->match && muster_match_get_content(trial->match) == setup->content &&
        g_str_equal(trial->map, setup->map) && g_strcmp0(trial->added_id, added_id) == 0)
        return true;

    forget_match(trial);
    trial->match = muster_match_new(setup->content,
                                    &(MusterMatchOptions){.map = setup->map, .threads = 1}, error);
    if (!trial->match)
        return false;

    trial->map = g_strdup(setup->map);
    trial->posed = muster_value_ref(placed);
    trial->added_id = g_strdup(added_id);
    if (added_id)
        trial->added = muster_match_pose_new(
            trial->match, muster_value_get_string(muster_value_get_member(asker, "archetype"), ""),
            muster_value_get_string(muster_value_get_member(asker, "team"), NULL),
            get_place(asker));
    return true;
}

static MusterEntity find_entity(const QueryTrial *trial, const char *id)
{
    return g_strcmp0(id, trial->added_id) == 0 ? trial->added
                                               : muster_match_find_entity(trial->match, id);
}

MusterQueryAnswer *query_trial_run(QueryTrial *trial, const QuerySetup *setup, GError **error)
{
    const MusterValue *shown = get_entities(setup->shown, setup->map);

    if (!start(trial, setup, error))
        return NULL;

    for (size_t i = 0; shown != trial->posed && i < muster_value_get_count(shown); i++) {
        const char *id = muster_value_get_key(shown, i);
        const MusterValue *placement = muster_value_get_item(shown, i);

        if (id && !muster_value_equal(placement, muster_value_get_member(trial->posed, id)))
            muster_match_pose(trial->match, find_entity(trial, id), get_place(placement));
    }

    g_autoptr(MusterValue) before = trial->posed;
    MusterEntity asker = find_entity(trial, setup->asker);

    trial->posed = muster_value_ref(shown);
    muster_match_look_afresh(trial->match, asker);
    return muster_match_explain_queries(trial->match, asker, &setup->focus,
                                        setup->has_marker ? &setup->marker : NULL);
}
