#include "editor/table/columns.h"

#include "editor/state/settings.h"

#include <muster/tools/source.h>

enum {
    MOST_COLUMNS = 4,
    MOST_FAVOURITES = 5,
    MOST_STATS = 6,
};

/* For the tables that a designer lives in, the first few fields are not the ones that matter. */
static const struct {
    MusterReferenceKind entries;
    const char *columns[MOST_FAVOURITES + 1];

    /* The first so many are two ways to say the same, of which the table shows those in use. The
     * first way, which has `usual_count` columns, also stands in for neither. */
    size_t optional_count;
    size_t usual_count;
} favourites[] = {
    {MUSTER_REFERS_ACTION, {"pre", "effects", "changes", "team_changes", "cost"}, 4, 2},
    {MUSTER_REFERS_GOAL, {"state", "stats", "team_stats", "priority"}, 3, 1},
    {MUSTER_REFERS_SENSOR, {"relation", "tags", "radius", "message"}},
    {MUSTER_REFERS_STATE, {"enter", "act", "transitions", "steering"}},
    {MUSTER_REFERS_BEHAVIOUR, {"use", "weight", "relation", "tags"}},
};

static int compare_popularity(const void *a, const void *b, void *counts)
{
    const char *first = *(const char *const *)a;
    const char *second = *(const char *const *)b;
    int difference = GPOINTER_TO_INT(g_hash_table_lookup(counts, second)) -
                     GPOINTER_TO_INT(g_hash_table_lookup(counts, first));
    return difference ? difference : strcmp(first, second);
}

/* The stats that most archetypes have, side by side for balancing. */
static void add_common_stats(GStrvBuilder *columns, const MusterValue *archetypes)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (size_t i = 0; i < muster_value_get_count(archetypes); i++) {
        const MusterValue *stats =
            muster_value_get_member(muster_value_get_item(archetypes, i), "stats");
        for (size_t j = 0; muster_value_get_key(stats, j); j++) {
            char *name = (char *)muster_value_get_key(stats, j);
            int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, name)) + 1;
            if (g_hash_table_insert(counts, name, GINT_TO_POINTER(count)))
                g_ptr_array_add(names, name);
        }
    }

    g_ptr_array_sort_with_data(names, compare_popularity, counts);
    for (guint i = 0; i < MIN(names->len, MOST_STATS); i++) {
        g_autofree char *column = muster_path_join("stats", names->pdata[i]);
        g_strv_builder_add(columns, column);
    }
}

static void add_first_fields(GStrvBuilder *columns, const MusterSetting *element)
{
    uint32_t unsuited = MUSTER_SETTING_HIDDEN | MUSTER_SETTING_ADVANCED | MUSTER_SETTING_MULTILINE;
    int count = 0;

    for (const MusterSetting *field = element->fields; field && field->name; field++) {
        if (!(field->flags & unsuited) && count++ < MOST_COLUMNS)
            g_strv_builder_add(columns, field->name);
    }
}

/* Kinds of brain may give the same sort of entry other fields. */
static bool has_field(const MusterSetting *element, const char *name)
{
    for (const MusterSetting *field = element->fields; field && field->name; field++) {
        if (g_str_equal(field->name, name))
            return true;
    }
    return false;
}

static bool is_in_use(const MusterValue *entries, const char *field)
{
    for (size_t i = 0; i < muster_value_get_count(entries); i++) {
        if (muster_value_get_count(
                muster_value_get_member(muster_value_get_item(entries, i), field)) > 0)
            return true;
    }
    return false;
}

static void add_favourites(GStrvBuilder *columns, size_t index, const MusterValue *entries)
{
    const char *const *names = favourites[index].columns;
    bool is_usual = true;

    for (size_t i = favourites[index].usual_count; i < favourites[index].optional_count; i++)
        is_usual &= !is_in_use(entries, names[i]);
    for (size_t i = 0; names[i]; i++) {
        if (i >= favourites[index].optional_count || is_in_use(entries, names[i]) ||
            (is_usual && i < favourites[index].usual_count))
            g_strv_builder_add(columns, names[i]);
    }
}

GStrv columns_list(const MusterSource *source, const char *path)
{
    const MusterSetting *collection = muster_source_find_setting(source, path, NULL);
    g_autoptr(GStrvBuilder) columns = g_strv_builder_new();
    if (!collection)
        return g_strv_builder_end(columns);

    for (size_t i = 0; i < G_N_ELEMENTS(favourites); i++) {
        if (favourites[i].entries == collection->refers &&
            has_field(collection->element, favourites[i].columns[0])) {
            add_favourites(columns, i, muster_value_get(muster_source_get_merged(source), path));
            return g_strv_builder_end(columns);
        }
    }

    if (g_strcmp0(collection->name, "expect") == 0)
        return g_strsplit("entity plan action state formula", " ", -1);
    if (g_strcmp0(collection->name, "entities") == 0)
        return g_strsplit("archetype at team", " ", -1);

    if (g_str_equal(path, "archetypes")) {
        g_strv_builder_add(columns, "brain");
        add_common_stats(columns, muster_value_get(muster_source_get_merged(source), path));
    } else if (setting_has_members(setting_get_element(collection))) {
        add_first_fields(columns, collection->element);
    } else {
        g_strv_builder_add(columns, "");
    }
    return g_strv_builder_end(columns);
}
