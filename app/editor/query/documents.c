#include "editor/query/documents.h"

#include "project/edit/edit.h"
#include "project/edit/references.h"

#include <glib/gi18n-lib.h>
#include <muster/plugin.h>

#define NEAR "\"scores\": {\"near\": {\"weight\": -1}}"

static const struct {
    const char *name;
    const char *title;
    const char *detail;
    const char *json;
} starts[] = {
    {"spot", N_("Points on a grid"), N_("The best place nearby"),
     "{\"radius\": 6, \"source\": {\"use\": \"core.grid\"}, "
     "\"filters\": {\"in_sight\": \"visible(target)\"}, \"scores\": {\"far\": {}}}"},
    {"ring", N_("Points on a ring"), N_("A direction to go in, or a place round a target"),
     "{\"radius\": 6, \"source\": {\"use\": \"core.ring\", \"rings\": 2}, "
     "\"scores\": {\"ahead\": {\"value\": \"distance(target, ahead(6))\", \"weight\": -1}}}"},
    {"cover", N_("Points beside cover"), N_("A place of its own behind a wall"),
     "{\"source\": {\"use\": \"core.cover\"}, \"reserve\": true, " NEAR "}"},
    {"waypoint", N_("Points along a route"), N_("A place on a route, or on the way to a target"),
     "{\"source\": {\"use\": \"core.along\"}, \"scores\": {\"far\": {}}}"},
    {"pick", N_("Entities nearby"), N_("The best of those that it senses"), "{" NEAR "}"},
};

static bool is_query(const MusterSource *source, const char *path)
{
    const MusterValue *sensor = muster_value_get(muster_source_get_merged(source), path);
    g_autofree char *source_path = muster_path_join(path, "source");
    const MusterSetting *variant = muster_source_find_setting(source, source_path, NULL);
    const MusterKind *kind =
        variant ? muster_setting_get_kind(muster_source_get_catalog(source), variant,
                                          muster_value_get_member(sensor, "source"))
                : NULL;

    return (kind && kind->kind && ((const MusterSensorInfo *)kind->kind)->make) ||
           muster_value_get_count(muster_value_get_member(sensor, "filters")) > 0 ||
           muster_value_get_count(muster_value_get_member(sensor, "scores")) > 0 ||
           muster_value_get_number(muster_value_get_member(sensor, "among"), 1) > 1 ||
           muster_value_get_bool(muster_value_get_member(sensor, "reserve"), false);
}

GPtrArray *queries_list(const MusterSource *source, const char *document)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *section = muster_path_join(document, "sensors");
    const MusterValue *sensors = muster_value_get(muster_source_get_merged(source), section);

    for (size_t i = 0; i < muster_value_get_count(sensors) && muster_value_get_key(sensors, i);
         i++) {
        g_autofree char *path = muster_path_join(section, muster_value_get_key(sensors, i));

        if (is_query(source, path))
            g_ptr_array_add(paths, g_steal_pointer(&path));
    }
    return paths;
}

char *query_dup_holder(const MusterSource *source, const char *path)
{
    g_autofree char *document =
        path ? muster_document_dup_path(muster_source_get_catalog(source), path) : NULL;
    g_autoptr(GPtrArray) queries = document ? queries_list(source, document) : NULL;

    for (guint i = 0; queries && i < queries->len; i++) {
        if (muster_path_is_within(path, queries->pdata[i]))
            return g_ptr_array_steal_index(queries, i);
    }
    return NULL;
}

bool sensor_setting_applies(const MusterSource *source, const char *holder, const char *key)
{
    static const char *const of_entities[] = {"relation", "tags", "message", "ray", NULL};
    g_autofree char *section = muster_path_dup_parent(holder);
    const MusterSetting *sensors =
        section ? muster_source_find_setting(source, section, NULL) : NULL;
    const MusterValue *sensor = muster_value_get(muster_source_get_merged(source), holder);
    bool has_source = muster_value_get_count(muster_value_get_member(sensor, "source")) > 0;

    if (!sensors || sensors->refers != MUSTER_REFERS_SENSOR || muster_value_get_member(sensor, key))
        return true;
    if (g_strv_contains(of_entities, key))
        return !has_source;
    if (g_str_equal(key, "ground") || g_str_equal(key, "apart"))
        return has_source && is_query(source, holder);
    if (g_str_equal(key, "inertia"))
        return muster_value_get_member(sensor, "scores");
    return !g_str_equal(key, "filter") || !is_query(source, holder);
}

void query_offer_starts(EditorChooser *chooser)
{
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++)
        editor_chooser_add(chooser, starts[i].name, _(starts[i].title), _(starts[i].detail), NULL);
}

char *query_add(EditorState *state, const char *document, const char *start)
{
    MusterProject *project = editor_state_get_project(state);
    g_autofree char *section = muster_path_join(document, "sensors");
    g_autofree char *name = muster_project_dup_free_name(project, section, start);
    g_autofree char *label = g_strdup_printf(_("Add %s"), name);
    char *path = muster_path_join(section, name);

    muster_project_begin_gesture(project, label);
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        if (g_str_equal(starts[i].name, start))
            muster_project_set_text(project, path, starts[i].json, NULL);
    }
    muster_project_end_gesture(project);
    return path;
}
