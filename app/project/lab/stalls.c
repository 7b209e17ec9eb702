#include "project/lab/stalls.h"

#include "project/lab/words.h"

#include <glib/gi18n-lib.h>

typedef struct Stall {
    LabQuantity quantity;
    uint32_t matches;
    const LabRun *first;
} Stall;

static void count_in_cell(Stall *stall, const LabCell *cell)
{
    for (guint i = 0; i < cell->runs->len; i++) {
        if (lab_run_get(cell->runs->pdata[i], stall->quantity) > 0 && stall->matches++ == 0)
            stall->first = cell->runs->pdata[i];
    }
}

static GArray *find_stalls(const LabResults *results, const LabCell *cell)
{
    GArray *stalls = g_array_new(FALSE, FALSE, sizeof(Stall));

    for (guint i = 0; i < results->quantities->len; i++) {
        Stall stall = {g_array_index(results->quantities, LabQuantity, i)};

        if (stall.quantity.kind < LAB_STUCK || stall.quantity.kind > LAB_NO_PLAN)
            continue;

        for (guint each = 0; each < (cell ? 1 : results->cells->len); each++)
            count_in_cell(&stall, cell ? cell : results->cells->pdata[each]);
        if (stall.first)
            g_array_append_val(stalls, stall);
    }
    return stalls;
}

MusterValue *lab_list_stalls(const LabResults *results, const LabCell *cell)
{
    if (results->experiment->is_of_version_1)
        return muster_value_new_null();

    g_autoptr(GArray) stalls = find_stalls(results, cell);
    MusterBuilder *list = muster_builder_new_list();

    for (guint i = 0; i < stalls->len; i++) {
        const Stall *stall = &g_array_index(stalls, Stall, i);
        MusterBuilder *map = muster_builder_new_map();

        muster_builder_put(map, "archetype", muster_value_new_string(stall->quantity.name));
        muster_builder_put(map, "kind",
                           muster_value_new_string(lab_quantity_names[stall->quantity.kind]));
        muster_builder_put(map, "matches", muster_value_new_number(stall->matches));
        muster_builder_put(map, "settings", muster_value_ref(stall->first->settings));
        muster_builder_put(map, "seed", muster_value_new_number((double)stall->first->seed));
        muster_builder_add(list, muster_builder_finish(map));
    }
    return muster_builder_finish(list);
}

static char *describe_stall(const LabResults *results, const Stall *stall)
{
    const char *archetype = stall->quantity.name;
    g_autofree char *values = lab_cell_dup_title(results->experiment, stall->first->settings);
    g_autofree char *what = stall->quantity.kind == LAB_STUCK
                                ? g_strdup_printf(_("“%s” gets stuck"), archetype)
                            : stall->quantity.kind == LAB_DITHERING
                                ? g_strdup_printf(_("“%s” dithers"), archetype)
                                : g_strdup_printf(_("“%s” has a goal and no plan"), archetype);

    return g_strdup_printf(_("%s in %u of %u matches, first with seed %llu (%s)."), what,
                           stall->matches, results->run_count - results->crash_count,
                           (unsigned long long)stall->first->seed, values);
}

GStrv lab_describe_stalls(const LabResults *results)
{
    g_autoptr(GArray) stalls = find_stalls(results, NULL);
    GStrv sentences = g_new0(char *, stalls->len + 1);

    for (guint i = 0; i < stalls->len; i++)
        sentences[i] = describe_stall(results, &g_array_index(stalls, Stall, i));
    return sentences;
}
