/* Shows queries on the canvas, and keeps what is known of them:
 *
 *   - in a match, those of the inspected agent;
 *   - in the Map workspace, those of the selected entity;
 *   - elsewhere, the query that is open or selected, for an asker on the open map. Entities can
 * then be dragged about for a trial, which edits nothing.
 *
 * Properties
 *   shows-map (gboolean)   It wants the canvas in view outside the Map workspace. It notifies.
 *   is-on (gboolean)       It draws in a match.
 *
 * Signals
 *   answered ()            The answer, the notice or the trial is new.
 *   picked ()              That answer is the first since a candidate, or none, was picked. */
#pragma once

#include "editor/canvas/canvas.h"

#include <muster/tools/queries.h>

#define EDITOR_TYPE_QUERY_PREVIEW (editor_query_preview_get_type())
G_DECLARE_FINAL_TYPE(EditorQueryPreview, editor_query_preview, EDITOR, QUERY_PREVIEW, GObject)

/* The one of a window, which belongs to its state. */
EditorQueryPreview *editor_query_preview_of(EditorState *state);

void editor_query_preview_set_canvas(EditorQueryPreview *self, MapCanvas *canvas);

/* The path of the query that a tab shows, or NULL while none does. */
void editor_query_preview_open(EditorQueryPreview *self, const char *path);

/* NULL while there is nothing to say. It lasts until the next "answered". */
const MusterQueryAnswer *editor_query_preview_get_answer(EditorQueryPreview *self);

/* A sentence on why the answer is missing or out of date, or NULL. */
const char *editor_query_preview_get_notice(EditorQueryPreview *self);

/* The trial. An asker is an entity of the open map, or a new one of some team. */
typedef struct QueryAsker {
    char *id; /* of its placement */
    char *title;
    char *archetype;
    char *team; /* or NULL */
} QueryAsker;

/* Those that could ask the query, and the one of them that does or NULL. */
const GPtrArray *editor_query_preview_get_askers(EditorQueryPreview *self);
const QueryAsker *editor_query_preview_get_asker(EditorQueryPreview *self);
void editor_query_preview_set_asker(EditorQueryPreview *self, const char *id);

/* A marker stands in for the vars and sensors that are nothing. */
bool editor_query_preview_has_marker(EditorQueryPreview *self);
void editor_query_preview_show_marker(EditorQueryPreview *self, bool is_shown);

bool editor_query_preview_has_moved_any(EditorQueryPreview *self);
void editor_query_preview_put_back(EditorQueryPreview *self);
