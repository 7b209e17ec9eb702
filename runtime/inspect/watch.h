/* The one agent of a match whose brains say why while they decide. A watch is no part of the
 * world's state, and only the thread that has the agent's row touches it during a stage. */
#pragma once

#include "brains/columns.h"
#include "inspect/node.h"
#include "steps/witness.h"

#include <muster/tools/explain.h>

/* Keeps one copy of each text for as long as anybody holds it, so equal texts are one pointer. */
typedef struct Texts Texts;

Texts *texts_new(void);
Texts *texts_ref(Texts *texts);
void texts_unref(Texts *texts);

/* NULL for NULL. */
const char *texts_keep(Texts *texts, const char *text);

typedef enum NoteKind {
    NOTE_BEGIN,
    NOTE_END,  /* with a name, even if that activity never came to begin */
    NOTE_STOP, /* an end after which the brain no longer runs */
    NOTE_DECISION,
    NOTE_STEP, /* of no brain: a step has ended, with a reason if it failed */
} NoteKind;

#define EVERY_BRANCH MUSTER_NONE

/* Something that one of the agent's brains did. A note needs no earlier one to be made, so the
 * notes of stretches that were replayed apart can be joined. */
typedef struct Note {
    uint32_t tick;
    NoteKind kind;
    MusterStatus status; /* of an end */
    uint32_t number;     /* of a decision, as in MusterDecisionId */
    uint32_t depth;
    uint32_t branch;   /* of its brain; an end may be of EVERY_BRANCH */
    const char *brain; /* its path */
    const char *path;
    const char *name;
    const char *goal;
    const char *target;
    const char *reason;
} Note;

typedef struct Decision {
    MusterDecisionId id;
    const char *brain; /* as in a Note */
    MusterNode *tree;  /* a MUSTER_NODE_BRAIN; NULL for one that could not be recovered */
    bool is_idle;      /* it is kept only because of `keeps_all` */
} Decision;

static inline bool decision_id_equal(MusterDecisionId a, MusterDecisionId b)
{
    return a.tick == b.tick && a.number == b.number;
}

/* An array of Decision that holds their trees. */
GArray *decisions_new(void);

/* NULL if it is not among them. */
const Decision *decisions_find(const GArray *decisions, MusterDecisionId id);

typedef struct Watch {
    MusterEntity entity;
    Texts *texts;
    GArray *notes;
    GArray *decisions; /* the latest ones, and always the last of each brain */

    /* A NOTE_BEGIN for each branch of each brain that ran when the agent was last looked at, with
     * no path for one that was at nothing. */
    GArray *seen;

    bool keeps_all; /* also what a brain says on a tick on which it begins nothing */

    /* Of the tick that is running. */
    Witness witness;
    guint first_note;
    uint32_t decision_count;
    const char *why_it_begins;
    const char *why_it_ends;
    MusterNode *scratch;
    const BrainColumns *beginner; /* that has begun something in its present callback */
    guint first_beginning;        /* the note of that */
    const BrainColumns *decider;  /* that is filling in the last decision */
} Watch;

extern uint32_t present_watch_slot;

static inline Watch *present_watch_of(const World *world)
{
    return world->attached[present_watch_slot];
}

/* It first looks at the agent as it is in `world`. */
Watch *watch_new(World *world, MusterEntity entity, Texts *texts);
void watch_free(Watch *watch);

/* NULL unless this entity is watched and the context is a tick's. */
static inline Watch *watch_of(const MusterContext *context, MusterEntity entity)
{
    Watch *watch = present_watch_of(context->world);

    return G_UNLIKELY(watch) && !context->is_read_only && muster_entity_equal(watch->entity, entity)
               ? watch
               : NULL;
}

static inline Watch *watch_of_row(const MusterContext *context, const BrainColumns *columns,
                                  uint32_t row)
{
    return G_UNLIKELY(present_watch_of(context->world))
               ? watch_of(context, columns->table->entities[row])
               : NULL;
}

/* Round each tick that is watched. */
void watch_before_tick(Watch *watch, World *world);
void watch_after_tick(Watch *watch, World *world);

/* Looks at the agent, and notes nothing. */
void watch_look(Watch *watch, World *world);

/* Notes the end of each activity that was last seen and is not in `now`, which is like `seen`. */
void watch_note_edit(Watch *watch, uint32_t tick, const GArray *now);

/* The same for a world that has just been edited, which it then looks at. */
void watch_after_edit(Watch *watch, World *world);

/* For the next beginning and the next end. They copy the sentence. */
void watch_say_why_it_begins(Watch *watch, const char *sentence);
void watch_say_why_it_ends(Watch *watch, const char *sentence);

/* `activity` of an end may be MUSTER_NONE for whatever the brain was at. They do nothing for a kind
 * with branches. */
void watch_note_beginning(Watch *watch, MusterContext *context, const BrainColumns *columns,
                          uint32_t row, uint32_t activity, MusterTarget target);
void watch_note_end(Watch *watch, const World *world, const BrainColumns *columns,
                    uint32_t activity, MusterEnding ending);

/* An inner brain has ended the step that ran it, and with that whatever it was still at. */
void watch_note_finish(Watch *watch, const World *world, const BrainColumns *columns,
                       bool has_succeeded);

/* A new decision, to be filled in. */
MusterNode *watch_add_decision(Watch *watch, World *world, const BrainColumns *columns);

/* After a kind's callback, while a watch is attached. If the watched agent has begun something, it
 * keeps what the kind says of it. */
void watch_after_callback(const MusterAgents *agents);

/* As in MusterExplanationTable. */
uint32_t watch_find_row(const MusterAgents *agents);
MusterNode *watch_get_scratch(const MusterAgents *agents, uint32_t row);
MusterNode *watch_get_decision(const MusterAgents *agents, uint32_t row);
void watch_note_work(const MusterAgents *agents, uint32_t row, uint32_t branch,
                     const MusterDoing *doing);
void watch_note_ending(const MusterAgents *agents, uint32_t row, uint32_t branch, uint32_t activity,
                       MusterStatus status);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Texts, texts_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Watch, watch_free)
