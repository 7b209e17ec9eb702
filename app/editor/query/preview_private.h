/* What the files of the preview share. */
#pragma once

#include "editor/query/preview.h"
#include "project/lab/query_trial.h"

struct _EditorQueryPreview {
    GObject parent_instance;

    EditorState *state; /* weak */
    MapCanvas *canvas;  /* weak */
    bool is_on;

    char *opened; /* by a tab */
    char *path;   /* of the query in view, or NULL */
    bool has_point;
    MusterVec2 point;
    bool is_pick_new;

    /* The trial. */
    GPtrArray *askers;
    char *asker;
    GHashTable *moved; /* from a placement's id to its MusterVec2 */
    bool has_marker;
    MusterVec2 marker;
    char *held;       /* the id of the placement that is being dragged, or NULL for the marker */
    MusterVec2 grip;  /* from the pointer to it */
    bool wants_frame; /* the next answer is to be brought into view */

    QueryTrial *trial; /* NULL while a question has it */
    struct QueryQuestion *pending;
    guint poll_source;
    bool is_stale;
    MusterQueryAnswer *answer;
    char *notice;
};

/* preview.c */
void preview_ask(EditorQueryPreview *self);
void preview_pick(EditorQueryPreview *self, const MusterVec2 *point);

/* Whether a query is shown outside the Map workspace, with no match. */
bool preview_is_trying(EditorQueryPreview *self);

/* trial.c */
void preview_list_askers(EditorQueryPreview *self);

/* The project with the entities where the trial has them. */
MusterSource *preview_dup_trial_source(EditorQueryPreview *self);

/* pointing.c */
void preview_follow_canvas(EditorQueryPreview *self);
