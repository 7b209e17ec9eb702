#include "inspect/failures.h"
#include "content/check_terrain.h"
#include "content/step_lookup.h"
#include "nav/reach.h"
#include "world/targets.h"
#include "world/tile_edits.h"

#include <glib/gi18n-lib.h>

/* How many notes back it looks for the same news of a step. */
enum {
    MOST_COMPARED = 256
};

typedef struct Failure {
    MusterContext *context;
    Found entity;
    const Step *step;
    MusterTarget target;
    const char *target_name;
} Failure;

static char *dup_thwarting(const Failure *failure)
{
    const MusterFormula *source = failure->step->target;

    if (failure->target_name)
        return g_strdup_printf(_("a wall was between it and %s"), failure->target_name);
    return g_strdup_printf(_("it had no target, as “%.*s” was nothing"), (int)source->length,
                           source->text);
}

static char *dup_missing_layer(const Failure *failure)
{
    const World *world = failure->context->world;
    const uint32_t *layer =
        step_find_setting(failure->step, MUSTER_SETTING_REFERENCE, MUSTER_REFERS_LAYER);
    const char *name =
        layer ? muster_content_get_name(world->content, MUSTER_REFERS_LAYER, *layer) : NULL;
    bool needs_tiles = step_changes_tiles(failure->step);

    if (!name || world_has_layer(world, *layer, needs_tiles))
        return NULL;
    return g_strdup_printf(needs_tiles ? _("this map has no layer of tiles “%s”")
                                       : _("this map has no layer “%s”"),
                           name);
}

/* A stat that the step names, and that is lacking or used up. */
static char *dup_missing_stat(const Failure *failure)
{
    const World *world = failure->context->world;
    const MusterExecutorInfo *executor = failure->step->executor.kind;
    const uint32_t *stat =
        step_find_setting(failure->step, MUSTER_SETTING_REFERENCE, MUSTER_REFERS_STAT);
    const char *name =
        stat ? muster_content_get_name(world->content, MUSTER_REFERS_STAT, *stat) : NULL;
    if (!name)
        return NULL;

    const Table *own = failure->entity.table;
    const Table *other = world_find(world, muster_target_get_entity(failure->target)).table;
    uint32_t index = own->archetype->stat_index[*stat];
    bool other_has_it = other && other->archetype->stat_index[*stat] != MUSTER_NONE;

    if (index == MUSTER_NONE)
        return other_has_it ? NULL : g_strdup_printf(_("it has no stat “%s”"), name);
    if (other && !other_has_it && executor->flags & MUSTER_EXECUTOR_NEEDS_ENTITY)
        return g_strdup_printf(_("%s has no stat “%s”"), failure->target_name, name);

    float value = own->stats[index][failure->entity.row];

    /* If both have the stat, either may be the one that was short. */
    return value > 0 || other_has_it ? NULL
                                     : g_strdup_printf(_("its “%s” was %g"), name, (double)value);
}

static char *dup_missing_target(const Failure *failure)
{
    const MusterExecutorInfo *executor = failure->step->executor.kind;

    if (!failure->target_name)
        return executor->flags & MUSTER_EXECUTOR_NEEDS_TARGET ? g_strdup(_("it had no target"))
                                                              : NULL;
    return target_exists(failure->context->world, failure->target)
               ? NULL
               : g_strdup(_("its target was gone"));
}

static char *dup_trouble_with_target(const Failure *failure)
{
    const MusterExecutorInfo *executor = failure->step->executor.kind;
    MusterVec2 here = failure->entity.table->positions[failure->entity.row];
    MusterVec2 there;
    float range;

    if (!target_locate(failure->context->world, failure->target, here, &there))
        return g_strdup(_("it could not be done"));
    if (executor->flags & MUSTER_EXECUTOR_MOVES && !failure->step->walls &&
        travel_found_no_way(failure->entity, &range))
        return g_strdup_printf(_("it found no way to %s"), failure->target_name);
    return g_strdup_printf(_("it could not be done to %s, %.1f tiles away"), failure->target_name,
                           (double)muster_distance(here, there));
}

/* An executor gives no reason, so that is found from what its settings name. */
static char *dup_refusal(const Failure *failure)
{
    char *reason = dup_missing_layer(failure);

    reason = reason ? reason : dup_missing_target(failure);
    reason = reason ? reason : dup_missing_stat(failure);
    return reason ? reason : dup_trouble_with_target(failure);
}

static char *dup_reason(Failure failure, StepOutcome outcome)
{
    if (outcome == OUTCOME_DONE)
        return NULL;
    if (outcome == OUTCOME_BRAIN_FAILED)
        return g_strdup(_("its brain had failed at its job"));

    g_autofree char *name = target_dup_name(failure.context->world, failure.target);

    failure.target_name = name;
    return outcome == OUTCOME_THWARTED ? dup_thwarting(&failure) : dup_refusal(&failure);
}

/* After any other note it is news again, as failures_list may not look beyond that. */
static bool is_news(const GArray *notes, const Note *note)
{
    for (guint back = 1; back <= MIN(notes->len, MOST_COMPARED); back++) {
        const Note *earlier = &g_array_index(notes, Note, notes->len - back);

        if (earlier->kind != NOTE_STEP)
            break;
        if (earlier->path == note->path)
            return earlier->reason != note->reason;
    }
    return true;
}

void failures_note(MusterContext *context, Found entity, const Step *step, MusterTarget target,
                   StepOutcome outcome)
{
    Watch *watch = present_watch_of(context->world);
    const MusterExecutorInfo *executor = step->executor.kind;
    g_autofree char *reason = dup_reason((Failure){context, entity, step, target}, outcome);
    Note note = {
        context->world->clock->tick, NOTE_STEP, .path = texts_keep(watch->texts, step->path),
        .name = texts_keep(watch->texts, executor->id), .reason = texts_keep(watch->texts, reason)};

    if (is_news(watch->notes, &note))
        g_array_append_val(watch->notes, note);
}

GPtrArray *failures_list(const History *history, const World *world)
{
    GPtrArray *failures = g_ptr_array_new();
    g_autoptr(GHashTable) met = g_hash_table_new(NULL, NULL);
    uint32_t now = world->clock->tick;

    for (guint i = history_count_notes_before(history, now); i-- > 0;) {
        Note *note = &g_array_index(history->watch->notes, Note, i);

        if (note->kind == NOTE_END && note->status != MUSTER_STATUS_FAILED &&
            now - note->tick > (uint32_t)world->content->project.tick_rate)
            break;
        if (note->kind == NOTE_STEP && g_hash_table_add(met, (void *)note->path) && note->reason)
            g_ptr_array_insert(failures, 0, note);
    }
    return failures;
}
