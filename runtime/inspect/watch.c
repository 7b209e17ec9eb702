#include "inspect/watch.h"
#include "brains/doing.h"
#include "brains/nesting.h"
#include "inspect/failures.h"
#include "inspect/standing.h"

#include <glib/gi18n-lib.h>

uint32_t present_watch_slot;
ATTACHMENT_SLOT(present_watch_slot)

enum {
    KEPT_DECISIONS = 32,
    TEXT_BLOCK_SIZE = 4096,
};

struct Texts {
    GStringChunk *chunk;
};

Texts *texts_new(void)
{
    Texts *texts = g_atomic_rc_box_new(Texts);

    texts->chunk = g_string_chunk_new(TEXT_BLOCK_SIZE);
    return texts;
}

Texts *texts_ref(Texts *texts)
{
    return g_atomic_rc_box_acquire(texts);
}

static void clear_texts(void *texts)
{
    g_string_chunk_free(((Texts *)texts)->chunk);
}

void texts_unref(Texts *texts)
{
    g_atomic_rc_box_release_full(texts, clear_texts);
}

const char *texts_keep(Texts *texts, const char *text)
{
    return text ? g_string_chunk_insert_const(texts->chunk, text) : NULL;
}

static void clear_decision(void *decision)
{
    node_unref(((Decision *)decision)->tree);
}

GArray *decisions_new(void)
{
    GArray *decisions = g_array_new(false, false, sizeof(Decision));

    g_array_set_clear_func(decisions, clear_decision);
    return decisions;
}

const Decision *decisions_find(const GArray *decisions, MusterDecisionId id)
{
    for (guint i = 0; i < decisions->len; i++) {
        if (decision_id_equal(g_array_index(decisions, Decision, i).id, id))
            return &g_array_index(decisions, Decision, i);
    }
    return NULL;
}

Watch *watch_new(World *world, MusterEntity entity, Texts *texts)
{
    Watch *watch = g_new(Watch, 1);

    *watch = (Watch){entity, texts_ref(texts), g_array_new(false, false, sizeof(Note)),
                     decisions_new(), g_array_new(false, false, sizeof(Note))};
    watch_look(watch, world);
    return watch;
}

void watch_free(Watch *watch)
{
    g_array_unref(watch->notes);
    g_array_unref(watch->decisions);
    g_array_unref(watch->seen);
    texts_unref(watch->texts);
    g_free(watch);
}

static uint32_t measure_depth(const BrainColumns *columns)
{
    uint32_t depth = 0;

    for (uint32_t i = 0; table_get_brain(columns->table, i) != columns; i++) {
        const BrainColumns *outer = table_get_brain(columns->table, i);

        if (columns->brain->run_by[outer->brain->index]) {
            uint32_t below = measure_depth(outer) + 1;

            depth = MAX(depth, below);
        }
    }
    return depth;
}

static Note describe(Watch *watch, const World *world, const BrainColumns *columns, NoteKind kind,
                     uint32_t activity)
{
    const Brain *brain = columns->brain;
    Note note = {world->clock->tick, kind, .depth = measure_depth(columns),
                 .brain = texts_keep(watch->texts, brain->path)};

    if (activity != MUSTER_NONE) {
        note.path = texts_keep(watch->texts, brain->activities[activity].path);
        note.name = texts_keep(watch->texts, brain->activities[activity].name);
    }
    return note;
}

static Note describe_beginning(Watch *watch, World *world, const BrainColumns *columns,
                               const MusterDoing *doing)
{
    Note note = describe(watch, world, columns, NOTE_BEGIN, doing->activity);
    g_autofree char *target = target_dup_name(world, doing->target);

    note.target = texts_keep(watch->texts, target);
    if (doing->goal != MUSTER_NONE)
        note.goal = texts_keep(watch->texts, columns->brain->activities[doing->goal].name);
    return note;
}

static GArray *list_doings(Watch *watch, World *world)
{
    GArray *doings = g_array_new(false, false, sizeof(Note));
    MusterContext context = {.world = world, .is_serial = true, .is_read_only = true};
    Found agent = world_find(world, watch->entity);

    for (uint32_t i = 0; agent.table && i < table_count_brains(agent.table); i++) {
        const BrainColumns *columns = table_get_brain(agent.table, i);

        if (!brain_is_running(columns, agent.row))
            continue;

        MusterDoing each[MUSTER_BRAIN_MAX_BRANCHES];
        uint32_t count = brain_list_branches(&context, columns, agent.row, each);

        for (uint32_t branch = 0; branch < count; branch++) {
            Note note = describe_beginning(watch, world, columns, &each[branch]);

            note.branch = branch;
            note.tick = standing_find_since(world, columns, agent.row, each[branch].activity);
            g_array_append_val(doings, note);
        }
    }
    return doings;
}

static void see(Watch *watch, GArray *doings)
{
    g_array_unref(watch->seen);
    watch->seen = doings;
}

void watch_look(Watch *watch, World *world)
{
    see(watch, list_doings(watch, world));
}

static bool is_about(const Note *note, const char *brain, uint32_t branch)
{
    return note->brain == brain &&
           (note->branch == branch || note->branch == EVERY_BRANCH || branch == EVERY_BRANCH);
}

static const Note *find_branch(const GArray *doings, const char *brain, uint32_t branch)
{
    for (guint i = 0; i < doings->len; i++) {
        if (is_about(&g_array_index(doings, Note, i), brain, branch))
            return &g_array_index(doings, Note, i);
    }
    return NULL;
}

static bool has_brain(const GArray *doings, const char *brain)
{
    return find_branch(doings, brain, EVERY_BRANCH);
}

static void add_end(Watch *watch, const Note *was, Note end)
{
    end.brain = was->brain;
    end.depth = was->depth;
    end.branch = end.kind == NOTE_STOP ? EVERY_BRANCH : was->branch;
    end.reason = texts_keep(watch->texts, end.reason);
    g_array_append_val(watch->notes, end);
}

void watch_note_edit(Watch *watch, uint32_t tick, const GArray *now)
{
    for (guint i = 0; i < watch->seen->len; i++) {
        const Note *was = &g_array_index(watch->seen, Note, i);
        const Note *is = find_branch(now, was->brain, was->branch);

        if (!is || is->path != was->path)
            add_end(watch, was,
                    (Note){tick, has_brain(now, was->brain) ? NOTE_END : NOTE_STOP,
                           MUSTER_STATUS_ABORTED, .reason = _("the project was edited")});
    }
    for (guint i = 0; i < now->len; i++) {
        Note is = g_array_index(now, Note, i);
        const Note *was = find_branch(watch->seen, is.brain, is.branch);

        is.tick = tick;
        if (is.path && has_brain(watch->seen, is.brain) && !(was && was->path == is.path))
            g_array_append_val(watch->notes, is);
    }
}

void watch_after_edit(Watch *watch, World *world)
{
    GArray *now = list_doings(watch, world);

    watch_note_edit(watch, world->clock->tick, now);
    see(watch, now);
}

void watch_before_tick(Watch *watch, World *world)
{
    world->attached[present_watch_slot] = watch;
    world->attached[witness_slot] = &watch->witness;
    watch->witness = (Witness){watch->entity, failures_note};
    watch->first_note = watch->notes->len;
    watch->decision_count = 0;
    watch->why_it_begins = watch->why_it_ends = NULL;
    watch->beginner = watch->decider = NULL;
}

static char *dup_fate(const Watch *watch, const World *world)
{
    for (guint i = 0; i < world->events->len; i++) {
        const MusterEvent *event = &g_array_index(world->events, MusterEvent, i);

        if (event->kind == MUSTER_EVENT_DEATH &&
            muster_entity_equal(event->entity, watch->entity) &&
            !muster_entity_equal(event->other, watch->entity) &&
            world_find_any(world, event->other).table) {
            g_autofree char *killer = target_dup_name(world, muster_target_entity(event->other));

            return g_strdup_printf(_("it was killed by %s"), killer);
        }
    }
    return g_strdup(_("it died"));
}

/* The last thing that the brain has begun or ended in a branch on this tick, or NULL. */
static const Note *find_last_word(const Watch *watch, const char *brain, uint32_t branch)
{
    for (guint i = watch->notes->len; i > watch->first_note; i--) {
        const Note *note = &g_array_index(watch->notes, Note, i - 1);

        if (is_about(note, brain, branch) && note->kind != NOTE_DECISION)
            return note;
    }
    return NULL;
}

/* A brain may have started and stopped within the tick, and then only its notes tell of it. */
static void note_stops(Watch *watch, const World *world, const GArray *now)
{
    g_autoptr(GArray) ran = g_array_copy(watch->seen);
    g_autofree char *fate = world_find(world, watch->entity).table ? NULL : dup_fate(watch, world);

    for (guint i = watch->first_note; i < watch->notes->len; i++) {
        const Note *note = &g_array_index(watch->notes, Note, i);

        if (note->kind != NOTE_STEP && !has_brain(ran, note->brain))
            g_array_append_val(ran, *note);
    }
    for (guint i = ran->len; i-- > 0;) {
        const Note *was = &g_array_index(ran, Note, i);

        if (!has_brain(now, was->brain) && was == find_branch(ran, was->brain, EVERY_BRANCH))
            add_end(watch, was,
                    (Note){world->clock->tick - 1, NOTE_STOP, MUSTER_STATUS_ABORTED,
                           .reason = fate ? fate : _("the brain that ran it moved on")});
    }
}

/* The path of the activity that goes on in one branch of a brain's record, or NULL. */
static const char *find_recorded(const Watch *watch, const char *brain, uint32_t branch)
{
    const Note *told = find_last_word(watch, brain, branch);
    const Note *last = told ? told : find_branch(watch->seen, brain, branch);

    return last && last->kind == NOTE_BEGIN ? last->path : NULL;
}

/* A kind need not tell of every change, so what it is seen at has the last word. */
static void note_untold(Watch *watch, uint32_t tick, Note is)
{
    const char *recorded = find_recorded(watch, is.brain, is.branch);

    is.tick = tick;
    if (is.path && is.path != recorded)
        g_array_append_val(watch->notes, is);
    else if (!is.path && recorded && !find_last_word(watch, is.brain, is.branch))
        add_end(watch, &is, (Note){tick, NOTE_END});
}

void watch_after_tick(Watch *watch, World *world)
{
    GArray *now = list_doings(watch, world);

    note_stops(watch, world, now);
    for (guint i = 0; i < now->len; i++)
        note_untold(watch, world->clock->tick - 1, g_array_index(now, Note, i));
    see(watch, now);
    g_clear_pointer(&watch->scratch, node_unref);
    world->attached[present_watch_slot] = world->attached[witness_slot] = NULL;
}

void watch_say_why_it_begins(Watch *watch, const char *sentence)
{
    watch->why_it_begins = texts_keep(watch->texts, sentence);
}

void watch_say_why_it_ends(Watch *watch, const char *sentence)
{
    watch->why_it_ends = texts_keep(watch->texts, sentence);
}

static void add_beginning(Watch *watch, const BrainColumns *columns, Note note)
{
    if (watch->beginner != columns)
        watch->first_beginning = watch->notes->len;
    watch->beginner = columns;
    g_array_append_val(watch->notes, note);
}

void watch_note_beginning(Watch *watch, MusterContext *context, const BrainColumns *columns,
                          uint32_t row, uint32_t activity, MusterTarget target)
{
    if (columns->kind->info.branches)
        return;

    MusterContext looking = *context;

    looking.is_read_only = true;

    MusterDoing doing = brain_get_doing(&looking, columns, row);
    MusterDoing begun = {activity, doing.activity == activity ? doing.goal : MUSTER_NONE, target};
    Note note = describe_beginning(watch, context->world, columns, &begun);

    note.reason = g_steal_pointer(&watch->why_it_begins);

    /* What begins beside an activity that goes on does not take its place. */
    const char *present = describe(watch, context->world, columns, NOTE_BEGIN, doing.activity).path;

    if (!present || present == note.path || present != find_recorded(watch, note.brain, 0))
        add_beginning(watch, columns, note);
}

void watch_note_end(Watch *watch, const World *world, const BrainColumns *columns,
                    uint32_t activity, MusterEnding ending)
{
    if (columns->kind->info.branches)
        return;

    Note note = describe(watch, world, columns, NOTE_END, activity);

    note.status = ending == MUSTER_ENDING_DONE ? MUSTER_STATUS_SUCCEEDED
                  : ending == MUSTER_ENDING_FAILED || ending == MUSTER_ENDING_MOOT
                      ? MUSTER_STATUS_FAILED
                      : MUSTER_STATUS_ABORTED;
    note.reason = g_steal_pointer(&watch->why_it_ends);
    g_array_append_val(watch->notes, note);
}

void watch_note_finish(Watch *watch, const World *world, const BrainColumns *columns,
                       bool has_succeeded)
{
    Note note = describe(watch, world, columns, NOTE_END, MUSTER_NONE);

    note.status = has_succeeded ? MUSTER_STATUS_SUCCEEDED : MUSTER_STATUS_FAILED;
    note.reason = texts_keep(watch->texts, has_succeeded ? _("its brain had done its job")
                                                         : _("its brain had failed at its job"));
    for (; note.branch < MUSTER_BRAIN_MAX_BRANCHES; note.branch++) {
        if (find_recorded(watch, note.brain, note.branch))
            g_array_append_val(watch->notes, note);
    }
}

/* Drops the oldest that a later one of its brain has followed. */
static void make_room(GArray *decisions)
{
    for (guint i = 0; decisions->len > KEPT_DECISIONS && i < decisions->len; i++) {
        for (guint later = i + 1; later < decisions->len; later++) {
            if (g_array_index(decisions, Decision, later).brain ==
                g_array_index(decisions, Decision, i).brain) {
                g_array_remove_index(decisions, i);
                return;
            }
        }
    }
}

MusterNode *watch_add_decision(Watch *watch, World *world, const BrainColumns *columns)
{
    Note note = describe(watch, world, columns, NOTE_DECISION, MUSTER_NONE);
    g_autofree char *when = g_strdup_printf(_("tick %u"), note.tick);
    Decision decision = {
        {note.tick, ++watch->decision_count},
        note.brain,
        node_add(node_new_root(world), &(MusterNodeInfo){columns->brain->id, note.brain,
                                                         .text = when, .role = MUSTER_NODE_BRAIN}),
    };

    /* Its note comes before those of the beginnings that it has led to. */
    note.number = decision.id.number;
    g_array_insert_val(watch->notes,
                       watch->beginner == columns ? watch->first_beginning : watch->notes->len,
                       note);
    g_array_append_val(watch->decisions, decision);
    make_room(watch->decisions);
    watch->decider = columns;
    return decision.tree;
}

static Decision *get_last_decision(const Watch *watch)
{
    return &g_array_index(watch->decisions, Decision, watch->decisions->len - 1);
}

void watch_after_callback(const MusterAgents *agents)
{
    const BrainColumns *columns = agents_get_columns(agents);
    uint32_t row = watch_find_row(agents);

    if (row == MUSTER_NONE)
        return;

    Watch *watch = present_watch_of(agents->context->world);
    bool has_begun = watch->beginner == columns;

    if (watch->decider != columns && (has_begun || watch->keeps_all)) {
        standing_explain_brain(watch_add_decision(watch, agents->context->world, columns),
                               agents->context, columns, row);
        get_last_decision(watch)->is_idle = !has_begun;
    }
    watch->beginner = watch->decider = NULL;
}

uint32_t watch_find_row(const MusterAgents *agents)
{
    for (uint32_t i = 0; present_watch_of(agents->context->world) && i < agents->count; i++) {
        if (watch_of(agents->context, agents->entities[agents->rows[i]]))
            return agents->rows[i];
    }
    return MUSTER_NONE;
}

static Watch *find_watch(const MusterAgents *agents, uint32_t row)
{
    const BrainColumns *columns = agents_get_columns(agents);

    return row < columns->table->count ? watch_of_row(agents->context, columns, row) : NULL;
}

MusterNode *watch_get_scratch(const MusterAgents *agents, uint32_t row)
{
    Watch *watch = find_watch(agents, row);

    if (watch && !watch->scratch)
        watch->scratch = node_new_root(agents->context->world);
    return watch ? watch->scratch : NULL;
}

MusterNode *watch_get_decision(const MusterAgents *agents, uint32_t row)
{
    const BrainColumns *columns = agents_get_columns(agents);
    Watch *watch = find_watch(agents, row);

    if (!watch)
        return NULL;
    return watch->decider == columns ? get_last_decision(watch)->tree
                                     : watch_add_decision(watch, agents->context->world, columns);
}

void watch_note_work(const MusterAgents *agents, uint32_t row, uint32_t branch,
                     const MusterDoing *doing)
{
    const BrainColumns *columns = agents_get_columns(agents);
    Watch *watch = find_watch(agents, row);
    MusterDoing begun = brain_check_doing(columns->brain, *doing);

    if (!watch)
        return;

    Note note = describe_beginning(watch, agents->context->world, columns, &begun);

    note.branch = branch % MUSTER_BRAIN_MAX_BRANCHES;
    note.reason = g_steal_pointer(&watch->why_it_begins);
    if (note.path && note.path != find_recorded(watch, note.brain, note.branch) &&
        !nesting_is_dismissed(agents->context, columns, row))
        add_beginning(watch, columns, note);
}

void watch_note_ending(const MusterAgents *agents, uint32_t row, uint32_t branch, uint32_t activity,
                       MusterStatus status)
{
    const BrainColumns *columns = agents_get_columns(agents);
    Watch *watch = find_watch(agents, row);

    if (!watch || activity >= columns->brain->activity_count)
        return;

    Note note = describe(watch, agents->context->world, columns, NOTE_END, activity);

    note.status = status;
    note.branch = branch % MUSTER_BRAIN_MAX_BRANCHES;
    note.reason = g_steal_pointer(&watch->why_it_ends);
    if (note.path == find_recorded(watch, note.brain, note.branch))
        g_array_append_val(watch->notes, note);
}
