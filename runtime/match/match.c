#include "match/match.h"
#include "brains/brains.h"
#include "content/commands.h"
#include "fields/fields.h"
#include "inspect/history.h"
#include "match/rules.h"
#include "match/tick.h"
#include "replay/recording.h"
#include "scenario/scenario.h"
#include "scenario/start_state.h"
#include "sense/queries.h"
#include "world/entities.h"
#include "world/places.h"
#include "world/snapshot.h"
#include "world/team_vars.h"

#include <glib/gi18n-lib.h>
#include <muster/tools/limits.h>

static MusterMatch *new_match(const MusterContent *content, const Map *map, Pool *pool)
{
    MusterMatch *match = g_new0(MusterMatch, 1);

    match->content = muster_content_ref(content);
    match->pool = pool;
    match->commands = g_ptr_array_new_with_free_func(g_free);
    match->world = tick_new_world(content, map, pool);
    return match;
}

MusterMatch *match_prepare(const MusterContent *content, const MusterMatchOptions *options,
                           GError **error)
{
    const Map *map = content_find_map(
        content, options->map ? options->map : muster_content_get_default_map(content), error);

    if (!map)
        return NULL;

    uint32_t threads = options->threads > 0 ? options->threads : g_get_num_processors();
    MusterMatch *match = new_match(content, map, pool_new(MIN(threads, MUSTER_MAX_THREADS)));

    match->world->clock->seed = options->seed;
    match->world->clock->has_bots = options->bots;
    return match;
}

MusterMatch *match_fork(const MusterMatch *match, const MusterContent *content, GBytes *snapshot)
{
    const Map *map = content_find_map(content, match->world->map->id, NULL);
    MusterMatch *fork = map ? new_match(content, map, match->pool) : NULL;

    if (!fork)
        return NULL;

    fork->borrows_pool = true;
    if (!world_restore(fork->world, snapshot, NULL))
        g_clear_pointer(&fork, muster_match_free);
    return fork;
}

bool match_start(MusterMatch *match, GError **error)
{
    tick_start(match->world);
    return start_state_restore(match, error);
}

MusterMatch *muster_match_new(const MusterContent *content, const MusterMatchOptions *options,
                              GError **error)
{
    MusterMatch *match = match_prepare(content, options, error);

    if (match && !match_start(match, error))
        g_clear_pointer(&match, muster_match_free);
    return match;
}

void muster_match_free(MusterMatch *match)
{
    g_clear_pointer(&match->recording, recording_free);
    probes_clear(&match->probes);
    g_ptr_array_unref(match->commands);
    world_free(match->world);
    if (!match->borrows_pool)
        pool_free(match->pool);
    muster_content_unref(match->content);
    g_free(match);
}

void match_queue_command(MusterMatch *match, const MusterCommand *command)
{
    g_ptr_array_add(match->commands, command_copy(command));
}

bool muster_match_try_send(MusterMatch *match, const MusterCommand *command, GError **error)
{
    MusterCommand whole = command_complete(command);
    g_auto(CommandFault) fault = command_find_fault(match->content, &whole, true);

    if (fault.member)
        g_set_error_literal(error, MUSTER_ERROR, MUSTER_ERROR_INVALID, fault.message);
    else
        match_queue_command(match, command);
    return !fault.member;
}

void muster_match_send(MusterMatch *match, const MusterCommand *command)
{
    MusterCommand whole = command_complete(command);
    g_auto(CommandFault) fault = command_find_fault(match->content, &whole, true);

    if (g_strcmp0(fault.member, "name") == 0)
        g_warning("%s", fault.message);
    match_queue_command(match, command);
}

void match_step_watched(MusterMatch *match, Watch *watch)
{
    if (muster_match_get_outcome(match) == MUSTER_OUTCOME_RUNNING) {
        scenario_send_commands(match);
        if (watch)
            watch_before_tick(watch, match->world);
        tick_run(match->world, match->commands);
        if (watch)
            watch_after_tick(watch, match->world);
        probes_note_tick(&match->probes);
        if (match->recording)
            recording_add_tick(match->recording, match);
    }
    g_ptr_array_set_size(match->commands, 0);
}

void muster_match_step(MusterMatch *match)
{
    match_step_watched(match, probes_go_on(&match->probes, match->world));
}

static World *restore_world(MusterMatch *match, const MusterContent *content, GBytes *snapshot,
                            GError **error)
{
    const Map *map = content_find_map(content, match->world->map->id, error);
    g_autoptr(World) world = map ? tick_new_world(content, map, match->pool) : NULL;

    return world && world_restore(world, snapshot, error) ? g_steal_pointer(&world) : NULL;
}

/* Only a first try shows what the agents owe to what the edit takes from them. */
static World *carry_world(MusterMatch *match, const MusterContent *content, bool may_pay,
                          GError **error)
{
    g_autoptr(GBytes) snapshot = world_dup_snapshot(match->world);
    g_autoptr(World) world = restore_world(match, content, snapshot, error);
    if (!world)
        return NULL;

    g_autoptr(GArray) debts = brains_carry(world, match->world);

    if (debts->len == 0 || !may_pay) {
        fields_carry(world, match->world);
        tick_follow_map(world, match->world);
        return g_steal_pointer(&world);
    }

    g_clear_pointer(&world, world_free);
    queries_prepare(match->world);
    brains_pay(match->world, debts);
    return carry_world(match, content, false, error);
}

/* Takes the world, and returns whether there is one. */
static bool replace_world(MusterMatch *match, const MusterContent *content, World *world)
{
    if (!world)
        return false;

    MusterContent *kept = muster_content_ref(content);

    team_vars_start(world);
    world_free(match->world);
    muster_content_unref(match->content);
    match->world = world;
    match->content = kept;
    probes_attach(&match->probes, match->world);
    return true;
}

bool muster_match_set_content(MusterMatch *match, const MusterContent *content, GError **error)
{
    /* A debugger keeps its future if the edit is refused. */
    if (!content_find_map(content, match->world->map->id, error))
        return false;

    Watch *watch = probes_go_on(&match->probes, match->world);

    if (!replace_world(match, content, carry_world(match, content, true, error)))
        return false;

    if (watch)
        watch_after_edit(watch, match->world);
    if (match->recording)
        recording_add_edit(match->recording, match);
    return true;
}

GBytes *muster_match_dup_snapshot(const MusterMatch *match)
{
    return world_dup_snapshot(match->world);
}

bool muster_match_restore(MusterMatch *match, GBytes *snapshot, GError **error)
{
    const History *history = match->probes.history;

    if (!match_restore_with(match, match->content, snapshot, error))
        return false;

    if (history)
        probes_inspect(&match->probes, match->world, history->watch->entity,
                       muster_match_get_tick(match));
    return true;
}

bool match_restore_with(MusterMatch *match, const MusterContent *content, GBytes *snapshot,
                        GError **error)
{
    if (!replace_world(match, content, restore_world(match, content, snapshot, error)))
        return false;

    /* What was recorded no longer leads to this state. */
    g_clear_pointer(&match->recording, recording_free);
    g_ptr_array_set_size(match->commands, 0);
    return true;
}

const MusterContent *muster_match_get_content(const MusterMatch *match)
{
    return match->content;
}

uint32_t muster_match_get_tick(const MusterMatch *match)
{
    return match->world->clock->tick;
}

MusterOutcome muster_match_get_outcome(const MusterMatch *match)
{
    return match->world->clock->outcome;
}

const char *muster_outcome_name(MusterOutcome outcome)
{
    static const char *const names[] = {
        [MUSTER_OUTCOME_RUNNING] = "running",
        [MUSTER_OUTCOME_VICTORY] = "victory",
        [MUSTER_OUTCOME_DEFEAT] = "defeat",
        [MUSTER_OUTCOME_DRAW] = "draw",
    };

    return names[outcome];
}

uint64_t muster_match_hash(const MusterMatch *match)
{
    return world_hash(match->world);
}

const MusterEvent *muster_match_get_events(const MusterMatch *match, uint32_t *count)
{
    *count = match->world->events->len;
    return (const void *)match->world->events->data;
}

const char *muster_match_get_limit_warning(const MusterMatch *match)
{
    const GArray *events = match->world->events;

    for (guint i = 0; i < events->len; i++) {
        if (g_array_index(events, MusterEvent, i).name == world_full_text)
            return _(world_full_text);
    }
    return NULL;
}

MusterDiagnostics *muster_match_dup_warnings(const MusterMatch *match)
{
    if (match->world->warnings.count == 0)
        return NULL;

    MusterDiagnostics *list = muster_diagnostics_new(match->content->source);

    warnings_describe(&match->world->warnings, list);
    return list;
}

MusterEntity muster_match_find_entity(const MusterMatch *match, const char *name)
{
    MusterEntity named = muster_target_get_entity(place_resolve(match->world, name_number(name)));

    return muster_entity_is_none(named) ? world_find_placed(match->world, name) : named;
}

bool muster_match_evaluate(MusterMatch *match, MusterEntity entity, const char *formula,
                           float *value, GError **error)
{
    World *world = match->world;
    Found found = muster_entity_is_none(entity) ? (Found){world_director(world), 0}
                                                : world_find(world, entity);

    if (!found.table) {
        g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_NOT_FOUND,
                    _("The entity is no longer there."));
        return false;
    }

    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GError) fault = NULL;
    const MusterFormula *compiled =
        content_compile_formula(match->content, found.table->number, formula, arena, &fault);
    MusterContext context = match_looking_context(match);

    if (fault) {
        g_set_error_literal(error, MUSTER_ERROR, MUSTER_ERROR_INVALID, fault->message);
        return false;
    }

    *value = world_evaluate(&context, found, compiled);
    return true;
}

static MusterValue *dup_tallies(const World *world, const char *group)
{
    g_autofree char *prefix = g_strconcat(TALLY_PREFIX, group, ".", NULL);
    MusterBuilder *tallies = muster_builder_new_map();

    for (guint i = 0; i < world->stores->len; i++) {
        const Store *store = world->stores->pdata[i];
        const char *name = store->column->spec.name;

        if (g_str_has_prefix(name, prefix) && !store->is_dynamic)
            muster_builder_put(tallies, name + strlen(prefix),
                               muster_value_new_number(*store_items(uint32_t, store)));
    }
    return muster_builder_finish(tallies);
}

MusterValue *muster_match_dup_counts(const MusterMatch *match)
{
    const World *world = match->world;
    MusterBuilder *counts = muster_builder_new_map();
    MusterBuilder *alive = muster_builder_new_map();

    for (uint32_t i = 0; i < world->table_count; i++)
        muster_builder_put(alive, world->tables[i].archetype->id,
                           muster_value_new_number(world->tables[i].count));

    muster_builder_put(counts, "alive", muster_builder_finish(alive));
    muster_builder_put(counts, "peak", dup_tallies(world, "peak"));
    muster_builder_put(counts, "actions", dup_tallies(world, "actions"));
    muster_builder_put(counts, "states", dup_tallies(world, "states"));
    return muster_builder_finish(counts);
}
