#include "inspect/history.h"

#include <glib/gi18n-lib.h>

/* Enough for the decisions of every brain of one agent, each with the one before it. */
enum {
    MOST_RECALLED = 256
};

static void open_at(History *history, uint32_t tick, GArray *opening)
{
    g_clear_pointer(&history->opening, g_array_unref);
    history->opening = opening;
    history->from = tick;
}

History *history_new(World *world, MusterEntity entity, uint32_t tick)
{
    g_autoptr(Texts) texts = texts_new();
    History *history = g_new(History, 1);

    *history = (History){watch_new(world, entity, texts), tick, tick, .recalled = decisions_new()};
    if (tick == world->clock->tick)
        open_at(history, tick, g_array_copy(history->watch->seen));
    return history;
}

void history_free(History *history)
{
    watch_free(history->watch);
    g_clear_pointer(&history->opening, g_array_unref);
    g_array_unref(history->recalled);
    g_free(history);
}

guint history_count_notes_before(const History *history, uint32_t tick)
{
    const GArray *notes = history->watch->notes;
    guint low = 0;

    for (guint high = notes->len; low < high;) {
        guint middle = (low + high) / 2;

        if (g_array_index(notes, Note, middle).tick < tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void forget_decisions(GArray *decisions, uint32_t tick)
{
    for (guint i = decisions->len; i-- > 0;) {
        if (g_array_index(decisions, Decision, i).id.tick >= tick)
            g_array_remove_index(decisions, i);
    }
}

void history_go_on(History *history, World *world)
{
    Watch *watch = history->watch;
    uint32_t now = world->clock->tick;

    watch_look(watch, world);
    if (now == history->until)
        return;

    g_array_set_size(watch->notes, history_count_notes_before(history, now));
    forget_decisions(watch->decisions, now);
    forget_decisions(history->recalled, now);
    history->until = now;
    history->edition++;
    if (now <= history->from) {
        open_at(history, now, g_array_copy(watch->seen));
        history->is_whole = false;
    }
}

void history_prepend(History *history, Watch *earlier, uint32_t from, GArray *opening)
{
    /* An edit may have come between the last tick of that stretch and the first look of this. */
    if (history->opening)
        watch_note_edit(earlier, history->from, history->opening);
    g_array_prepend_vals(history->watch->notes, earlier->notes->data, earlier->notes->len);
    open_at(history, from, opening);
}

void history_add_recalled(History *history, MusterDecisionId id, MusterNode *tree)
{
    Decision decision = {id, .tree = node_ref(tree)};

    if (history->recalled->len == MOST_RECALLED)
        g_array_remove_index(history->recalled, 0);
    g_array_append_val(history->recalled, decision);
}

const Decision *history_get_decision(const History *history, MusterDecisionId id)
{
    const Decision *latest = decisions_find(history->watch->decisions, id);

    return latest ? latest : decisions_find(history->recalled, id);
}

/* Searches the first `count` notes, from the latest back. */
static const Note *find_among(const History *history, NoteKind kind, const char *brain, guint count)
{
    while (count-- > 0) {
        const Note *note = &g_array_index(history->watch->notes, Note, count);

        if (brain && note->brain != brain)
            continue;
        if (note->kind == kind || (note->kind == NOTE_STOP && kind == NOTE_END))
            return note;
        if (note->kind == NOTE_STOP && brain)
            break;
    }
    return NULL;
}

const Note *history_find_last(const History *history, NoteKind kind, const char *brain,
                              uint32_t tick)
{
    return find_among(history, kind, texts_keep(history->watch->texts, brain),
                      history_count_notes_before(history, tick));
}

const Note *history_find_beginning(const History *history, const char *brain, const char *path,
                                   uint32_t tick)
{
    const Note *first = &g_array_index(history->watch->notes, Note, 0);
    const Note *note = history_find_last(history, NOTE_BEGIN, brain, tick);

    while (note && g_strcmp0(note->path, path) != 0)
        note = find_among(history, NOTE_BEGIN, note->brain, (guint)(note - first));
    return note;
}

static MusterDecisionId identify(const Note *note)
{
    return note ? (MusterDecisionId){note->tick, note->number} : (MusterDecisionId){0};
}

static void show(const History *history, const Note *decision, GArray *shown)
{
    guint index = (guint)(decision - &g_array_index(history->watch->notes, Note, 0));
    Showing showing = {identify(decision),
                       identify(find_among(history, NOTE_DECISION, decision->brain, index))};

    g_array_append_val(shown, showing);
}

GArray *history_list_shown(const History *history, const World *world, MusterDecisionId asked)
{
    GArray *shown = g_array_new(false, false, sizeof(Showing));
    const GArray *notes = history->watch->notes;
    Found agent = world_find(world, history->watch->entity);

    for (guint i = history_count_notes_before(history, asked.tick);
         asked.number && i < notes->len && g_array_index(notes, Note, i).tick == asked.tick; i++) {
        if (g_array_index(notes, Note, i).number == asked.number)
            show(history, &g_array_index(notes, Note, i), shown);
    }

    for (uint32_t i = 0; !asked.number && agent.table && i < table_count_brains(agent.table); i++) {
        const Note *last =
            history_find_last(history, NOTE_DECISION, table_get_brain(agent.table, i)->brain->path,
                              world->clock->tick);

        if (last)
            show(history, last, shown);
    }
    return shown;
}

typedef struct WholeRecord {
    MusterRecord shown;
    GArray *spans;
    Texts *texts;
} WholeRecord;

/* How far one branch of a brain has come, while the notes are gone through. */
typedef struct Track {
    const char *brain;
    uint32_t branch;
    guint open;                /* its span that goes on, or G_MAXUINT */
    MusterDecisionId decision; /* the brain's latest */
} Track;

static Track *find_track(GArray *tracks, const char *brain, uint32_t branch)
{
    Track track = {brain, branch, G_MAXUINT};

    for (guint i = 0; i < tracks->len; i++) {
        Track *other = &g_array_index(tracks, Track, i);

        if (other->brain == brain && other->branch == branch)
            return other;
        if (other->brain == brain)
            track.decision = other->decision;
    }

    g_array_append_val(tracks, track);
    return &g_array_index(tracks, Track, tracks->len - 1);
}

static void close_span(GArray *spans, Track *track, const Note *note)
{
    if (track->open == G_MAXUINT)
        return;

    MusterSpan *span = &g_array_index(spans, MusterSpan, track->open);

    span->ended = note->tick;
    span->status = note->status;
    span->why_it_ended = note->kind != NOTE_BEGIN   ? note->reason
                         : note->goal == span->name ? _("it went on with one of its parts")
                                                    : _("something else began");
    track->open = G_MAXUINT;
}

static void open_span(GArray *spans, Track *track, const Note *note)
{
    MusterSpan span = {note->path,
                       note->name,
                       note->goal,
                       note->target,
                       note->depth,
                       note->branch,
                       note->tick,
                       MUSTER_NONE,
                       MUSTER_STATUS_RUNNING,
                       .why_it_began = note->kind == NOTE_BEGIN ? note->reason : NULL,
                       .decision = track->decision};

    track->open = spans->len;
    g_array_append_val(spans, span);
}

/* For a decision or a stop, which concern every branch. */
static void follow_brain(GArray *spans, GArray *tracks, const Note *note)
{
    find_track(tracks, note->brain, 0);
    for (guint i = 0; i < tracks->len; i++) {
        Track *track = &g_array_index(tracks, Track, i);

        if (track->brain == note->brain)
            track->decision = identify(note->kind == NOTE_DECISION ? note : NULL);
        if (track->brain == note->brain && note->kind == NOTE_STOP)
            close_span(spans, track, note);
    }
}

static void follow(GArray *spans, GArray *tracks, const Note *note)
{
    if (note->kind == NOTE_STEP)
        return;
    if (note->kind == NOTE_DECISION || note->kind == NOTE_STOP) {
        follow_brain(spans, tracks, note);
        return;
    }

    Track *track = find_track(tracks, note->brain, note->branch);

    /* An activity may be over before it has begun, as when another agent was first. */
    if (note->kind == NOTE_END && note->name && track->open == G_MAXUINT)
        open_span(spans, track, note);
    close_span(spans, track, note);
    if (note->kind == NOTE_BEGIN && note->path)
        open_span(spans, track, note);
}

/* Two brains that run side by side have the same depth, and count their branches alike. So a span
 * moves on to a branch that is free by the tick on which it begins. */
static void part_branches(GArray *spans)
{
    g_autoptr(GPtrArray) latest = g_ptr_array_new(); /* of each depth and branch */

    for (guint i = 0; i < spans->len; i++) {
        MusterSpan *span = &g_array_index(spans, MusterSpan, i);
        guint place = 0;

        while (place < latest->len) {
            const MusterSpan *other = latest->pdata[place];

            if (other->depth != span->depth || other->branch != span->branch) {
                place++;
            } else if (other->ended > span->began) {
                span->branch++;
                place = 0;
            } else {
                g_ptr_array_remove_index_fast(latest, place);
                break;
            }
        }
        g_ptr_array_add(latest, span);
    }
}

MusterRecord *history_dup_record(const History *history)
{
    const GArray *notes = history->watch->notes;
    g_autoptr(GArray) tracks = g_array_new(false, false, sizeof(Track));
    GArray *spans = g_array_new(false, false, sizeof(MusterSpan));
    WholeRecord *record = g_new(WholeRecord, 1);

    for (guint i = 0; history->opening && i < history->opening->len; i++)
        follow(spans, tracks, &g_array_index(history->opening, Note, i));
    for (guint i = 0; i < notes->len; i++)
        follow(spans, tracks, &g_array_index(notes, Note, i));
    part_branches(spans);

    *record = (WholeRecord){
        {history->watch->entity, history->from, history->until, (void *)spans->data, spans->len},
        spans,
        texts_ref(history->watch->texts),
    };
    return &record->shown;
}

void muster_record_free(MusterRecord *record)
{
    WholeRecord *whole = (WholeRecord *)record;

    g_array_unref(whole->spans);
    texts_unref(whole->texts);
    g_free(whole);
}
