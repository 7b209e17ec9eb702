/* Puts the stalls that have been noticed into words. */
#include "inspect/record.h"
#include "inspect/stalls.h"
#include "world/sorted.h"

#include <glib/gi18n-lib.h>
#include <muster/value.h>

const char *muster_stall_kind_name(MusterStallKind kind)
{
    static const char *const names[] = {
        [MUSTER_STALL_STUCK] = "stuck",
        [MUSTER_STALL_DITHERING] = "dithering",
        [MUSTER_STALL_NO_PLAN] = "no_plan",
    };
    return names[kind];
}

/* NULL if there is no such activity, as after an edit. */
static const Activity *find_activity(const World *world, uint32_t number)
{
    return g_hash_table_lookup(stalls_of(world)->activities, GUINT_TO_POINTER(number));
}

static const char *find_path(const World *world, uint32_t number)
{
    const Activity *activity = find_activity(world, number);

    return activity ? activity->path : "";
}

static const char *find_name(const World *world, uint32_t number)
{
    const Activity *activity = find_activity(world, number);

    return activity ? activity->name : NULL;
}

static char *describe(const World *world, const char *archetype, const StallTally *stall)
{
    const char *what = find_name(world, stall->what);
    const char *before = find_name(world, stall->before);

    if (stall->kind == MUSTER_STALL_STUCK)
        return what ? g_strdup_printf(_("“%s” is stuck: it keeps trying “%s”, and gets nowhere."),
                                      archetype, what)
                    : g_strdup_printf(_("“%s” is stuck: it keeps trying, and gets nowhere."),
                                      archetype);
    if (stall->kind == MUSTER_STALL_NO_PLAN)
        return g_strdup_printf(_("“%s” has the goal “%s”, and finds no plan for it."), archetype,
                               what ? what : "?");
    if (!what || !before || strcmp(what, before) == 0)
        return g_strdup_printf(
            _("“%s” dithers: it keeps starting “%s” again, and gets nothing done."), archetype,
            what ? what : "?");

    /* The two names are sorted, so that the sentence stays the same as the agent flips. */
    bool is_first = strcmp(what, before) < 0;
    return g_strdup_printf(_("“%s” dithers between “%s” and “%s”, and gets nothing done."),
                           archetype, is_first ? what : before, is_first ? before : what);
}

char *stalls_dup_description(const World *world, Found entity)
{
    const Checkup *checkup = checkup_of(world, entity);

    if (!checkup || !checkup->stall)
        return NULL;

    StallTally stall = record_describe(world, entity);
    return describe(world, entity.table->archetype->id, &stall);
}

/* Its texts follow it in the same block. */
static MusterStall *new_stall(const World *world, const char *archetype, const StallTally *example)
{
    g_autofree char *description = describe(world, archetype, example);
    const char *path = find_path(world, example->what);
    MusterStall *stall =
        g_malloc(sizeof *stall + strlen(archetype) + strlen(path) + strlen(description) + 3);
    char *texts = (char *)(stall + 1);

    *stall = (MusterStall){texts, example->kind, .entity = example->entity,
                           .position = example->position};
    stall->path = texts = g_stpcpy(texts, archetype) + 1;
    stall->description = texts = g_stpcpy(texts, path) + 1;
    g_stpcpy(texts, description);
    return stall;
}

/* The example is the first to have stalled if it still does, or else any that does. */
static MusterStall *list_tally(const World *world, Table *table, const StallTally *tally)
{
    StallTally example = *tally;
    uint32_t present = 0;

    for (Found entity = {table}; entity.row < table->count; entity.row++) {
        const Checkup *checkup = checkup_of(world, entity);

        if (!checkup || checkup->stall != tally->kind + 1)
            continue;
        if (present++ == 0 || muster_entity_equal(table->entities[entity.row], tally->entity))
            example = record_describe(world, entity);
    }

    MusterStall *stall = new_stall(world, table->archetype->id, &example);

    stall->tick = tally->tick;
    stall->count = tally->count;
    stall->present = present;
    return stall;
}

GPtrArray *stalls_list(const World *world)
{
    GPtrArray *stalls = g_ptr_array_new_with_free_func(g_free);

    for (uint32_t i = 0; stalls_of(world)->tallies->count > 0 && i < world->table_count; i++) {
        Table *table = &world->tables[i];

        for (MusterStallKind kind = 0; kind <= MUSTER_STALL_NO_PLAN; kind++) {
            const StallTally key = {name_number(table->archetype->id), kind};
            const StallTally *tally =
                sorted_find(stalls_of(world)->tallies, &key, offsetof(StallTally, count));

            if (tally)
                g_ptr_array_add(stalls, list_tally(world, table, tally));
        }
    }
    return stalls;
}
