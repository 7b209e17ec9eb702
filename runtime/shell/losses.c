#include "shell/losses.h"

#include "document/store.h"
#include "shell/settings.h"
#include "world/snapshot.h"

#include <glib/gi18n-lib.h>

enum {
    MOST_NAMES = 6
};

typedef enum Loss {
    LOSS_ENTITIES,
    LOSS_TEAMS,
    LOSS_VALUES,
    LOSS_TRIGGERS,
    LOSS_ACTIVITIES,
    LOSS_COUNT
} Loss;

static const char *const SENTENCES[LOSS_COUNT] = {
    [LOSS_ENTITIES] = N_("Gone from the game: %s"),
    [LOSS_TEAMS] = N_("Teams that are gone: %s"),
    [LOSS_VALUES] = N_("Values that are lost: %s"),
    [LOSS_TRIGGERS] = N_("Events that are forgotten: %s"),
    [LOSS_ACTIVITIES] = N_("These forget what they were doing: %s"),
};

typedef struct Survey {
    const MusterValue *archetypes;
    const Translation *translation;
    GPtrArray *names[LOSS_COUNT];
} Survey;

/* Takes over the name. */
static void note(const Survey *survey, Loss loss, char *name)
{
    g_ptr_array_add(survey->names[loss], name);
}

/* From the name of each table or column in a list to itself. `member` is the place of that within
 * each item, or negative for the item. */
static GHashTable *index_by_name(GVariant *list, int member)
{
    GHashTable *index =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_variant_unref);

    for (gsize i = 0; i < g_variant_n_children(list); i++) {
        g_autoptr(GVariant) item = g_variant_get_child_value(list, i);
        GVariant *named =
            member < 0 ? g_variant_ref(item) : g_variant_get_child_value(item, (gsize)member);
        char *name = NULL;

        g_variant_get_child(named, 0, "s", &name);
        g_hash_table_replace(index, name, named);
    }
    return index;
}

static bool is_untouched(const SavedColumn *column)
{
    for (size_t i = 0; i < column->count * column->size; i++) {
        if (column->data[i] != (column->initial ? column->initial[i % column->size] : 0))
            return false;
    }
    return true;
}

/* The same column in the restored snapshot. It is empty unless that has the same size and
 * revision. */
static SavedColumn find_heir(const SavedColumn *column, GHashTable *restored)
{
    GVariant *found = g_hash_table_lookup(restored, column->name);
    SavedColumn heir = found ? saved_column_read(found) : (SavedColumn){0};

    if (heir.size != column->size || heir.revision != column->revision)
        saved_column_clear(&heir);
    return heir;
}

/* Its values are numbers, from 1, for names such as teams and states. */
static void note_lost_names(const Survey *survey, const SavedColumn *column,
                            const SavedColumn *heir, const char *owner)
{
    gsize count = column->name_count;
    g_autofree bool *is_used = g_new0(bool, count + 1);

    if (count == 0 || column->size == 0 || column->size > sizeof(uint16_t))
        return;

    for (gsize i = 0; i < column->count; i++) {
        uint16_t number = 0;

        memcpy(&number, column->data + i * column->size, column->size);
        is_used[number <= count ? number : 0] = true;
    }
    for (gsize i = 0; i < count; i++) {
        if (!is_used[i + 1] || g_strv_contains(heir->names, column->names[i]))
            continue;
        if (g_str_equal(column->name, "team"))
            note(survey, LOSS_TEAMS, g_strdup(column->names[i]));
        else if (*owner)
            note(survey, LOSS_ACTIVITIES, g_strdup(owner));
    }
}

static char *dup_value_name(const char *name, const char *owner)
{
    return *owner ? g_strdup_printf("%s (%s)", name, owner) : g_strdup(name);
}

/* The name itself may have dots in it. */
static char *dup_trigger_name(const SavedColumn *column)
{
    const char *name = strchr(column->name + strlen("trigger."), '.') + 1;

    return g_strndup(name, (size_t)(strrchr(name, '.') - name));
}

/* A column's name starts with what it is for: stat.NAME, var.NAME, plugin.ID,
 * trigger.OWNER.NAME.PART, or as a store team.TEAM.stat.NAME. The others are the working state of
 * brains and steps. */
static void note_column(const Survey *survey, const SavedColumn *column, const char *owner)
{
    g_auto(GStrv) parts = g_strsplit(column->name, ".", 4);
    guint count = g_strv_length(parts);

    if (count == 2 && (g_str_equal(parts[0], "stat") || g_str_equal(parts[0], "var") ||
                       (g_str_equal(parts[0], "plugin") && !is_untouched(column))))
        note(survey, LOSS_VALUES, dup_value_name(parts[1], owner));
    else if (count == 4 && g_str_equal(parts[0], "team") && g_str_equal(parts[2], "stat"))
        note(survey, LOSS_VALUES, dup_value_name(parts[3], parts[1]));
    else if (count > 3 && g_str_equal(parts[0], "trigger") && !is_untouched(column))
        note(survey, LOSS_TRIGGERS, dup_trigger_name(column));
    else if (*owner && !is_untouched(column))
        note(survey, LOSS_ACTIVITIES, g_strdup(owner));
}

static void compare_columns(const Survey *survey, GVariant *saved, GVariant *restored, int member,
                            const char *owner)
{
    g_autoptr(GHashTable) before = index_by_name(saved, member);
    g_autoptr(GHashTable) now = index_by_name(restored, member);
    GHashTableIter each;
    void *found = NULL;

    for (g_hash_table_iter_init(&each, before); g_hash_table_iter_next(&each, NULL, &found);) {
        g_auto(SavedColumn) column = saved_column_read(found);
        g_auto(SavedColumn) heir = find_heir(&column, now);

        if (heir.names)
            note_lost_names(survey, &column, &heir, owner);
        else
            note_column(survey, &column, owner);
    }
}

static void compare_table(const Survey *survey, GVariant *table, GHashTable *restored)
{
    g_autoptr(GVariant) columns = NULL;
    const char *id = NULL;
    guint32 count = 0;

    g_variant_get(table, "(&su@a" COLUMN_TYPE ")", &id, &count, &columns);

    /* The dead are no loss. */
    if (g_str_has_prefix(id, REMAINS_PREFIX))
        return;

    GVariant *heir = g_hash_table_lookup(restored, id);
    const char *label = settings_text(muster_value_get_member(survey->archetypes, id), "label");

    if (!heir) {
        note(survey, LOSS_ENTITIES, g_strdup_printf("%u × %s", count, id));
        return;
    }

    g_autoptr(GVariant) heirs = g_variant_get_child_value(heir, 2);

    compare_columns(survey, columns, heirs, -1,
                    *label ? translation_get(survey->translation, label) : id);
}

static void compare_snapshots(const Survey *survey, GBytes *saved, GBytes *restored)
{
    GBytes *const snapshots[] = {saved, restored};
    GVariant *tables[2];
    GVariant *stores[2];

    for (size_t i = 0; i < G_N_ELEMENTS(snapshots); i++) {
        g_autoptr(GVariant) snapshot = g_variant_ref_sink(
            g_variant_new_from_bytes(G_VARIANT_TYPE(SNAPSHOT_TYPE), snapshots[i], FALSE));

        tables[i] = g_variant_get_child_value(snapshot, 1);
        stores[i] = g_variant_get_child_value(snapshot, 2);
    }

    g_autoptr(GHashTable) heirs = index_by_name(tables[1], -1);

    for (gsize i = 0; i < g_variant_n_children(tables[0]); i++) {
        g_autoptr(GVariant) table = g_variant_get_child_value(tables[0], i);

        compare_table(survey, table, heirs);
    }
    compare_columns(survey, stores[0], stores[1], 1, "");

    for (size_t i = 0; i < G_N_ELEMENTS(snapshots); i++) {
        g_variant_unref(tables[i]);
        g_variant_unref(stores[i]);
    }
}

static char *dup_list(GStrv names, const Translation *translation)
{
    guint count = g_strv_length(names);
    g_autoptr(GString) list = g_string_new(NULL);
    g_autofree char *rest = g_strdup_printf("%u", count - MIN(count, MOST_NAMES));

    for (guint i = 0; i < MIN(count, MOST_NAMES); i++)
        g_string_append_printf(list, i > 0 ? ", %s" : "%s", names[i]);
    return count > MOST_NAMES
               ? translation_fill(translation, N_("%s, and %s more"), list->str, rest)
               : g_strdup(list->str);
}

void losses_describe(GBytes *saved, GBytes *restored, const MusterSource *source,
                     const Translation *translation, GPtrArray *lines)
{
    Survey survey = {muster_value_get(muster_source_get_merged(source), "archetypes"), translation};

    for (Loss loss = 0; loss < LOSS_COUNT; loss++)
        survey.names[loss] = g_ptr_array_new_with_free_func(g_free);
    compare_snapshots(&survey, saved, restored);

    for (Loss loss = 0; loss < LOSS_COUNT; loss++) {
        g_auto(GStrv) names = sort_names(survey.names[loss]);
        g_autofree char *list = dup_list(names, translation);

        if (names[0])
            g_ptr_array_add(lines, translation_fill(translation, SENTENCES[loss], list, NULL));
    }
}
