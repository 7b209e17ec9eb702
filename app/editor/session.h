/* What the panels of one window share: the project, what is open and selected, and the running
 * match. Panels never talk to each other. They change the project or the session, and follow both.
 *
 * Properties, which notify
 *   workspace (guint, an EditorWorkspace), map (string), selection (GStrv),
 *   play-state (guint, an EditorPlayState), speed (double)
 *
 * Signals
 *   reveal (const char *path)     Bring this setting into view: the selection already holds it, and
 *                                 its workspace and map are open.
 *   frame ()                      The match has a new frame, or has stopped and has none.
 *   message (const char *text)    Something to tell the user. */
#pragma once

#include "project/project.h"

typedef struct MusterLive MusterLive;
typedef struct MusterFrame MusterFrame;

typedef enum EditorWorkspace {
    EDITOR_WORKSPACE_MAP,
    EDITOR_WORKSPACE_UNITS,
    EDITOR_WORKSPACE_AI,
    EDITOR_WORKSPACE_GAME,
    EDITOR_WORKSPACE_COUNT,
} EditorWorkspace;

typedef enum EditorPlayState {
    EDITOR_STOPPED,
    EDITOR_PLAYING,
    EDITOR_PAUSED,
} EditorPlayState;

#define EDITOR_TYPE_SESSION (editor_session_get_type())
G_DECLARE_FINAL_TYPE(EditorSession, editor_session, EDITOR, SESSION, GObject)

EditorSession *editor_session_new(MusterProject *project);

MusterProject *editor_session_get_project(EditorSession *self);

/* The project's present source, borrowed until the next change. */
const MusterSource *editor_session_get_source(EditorSession *self);

EditorWorkspace editor_session_get_workspace(EditorSession *self);
void editor_session_set_workspace(EditorSession *self, EditorWorkspace workspace);

/* The id of the open map. It always exists, and is NULL only in a project without maps. */
const char *editor_session_get_map(EditorSession *self);
void editor_session_set_map(EditorSession *self, const char *id);

/* The setting paths that the inspector shows; never NULL. Several paths, such as entities, are
 * edited together. Each workspace has its own selection, and these concern the open one. A path
 * that ceases to exist drops out. */
const char *const *editor_session_get_selection(EditorSession *self);
void editor_session_set_selection(EditorSession *self, const char *const *paths);

/* Selects one path, or with NULL nothing. */
void editor_session_select(EditorSession *self, const char *path);

/* Goes to any setting: opens its workspace and map, and selects the thing that it is part of. */
void editor_session_reveal(EditorSession *self, const char *path);

/* Tells the user in a toast, and keeps it in the log. The text is not markup. */
void editor_session_tell(EditorSession *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* ---- The match */

EditorPlayState editor_session_get_play_state(EditorSession *self);

/* Starts a match on the open map, or resumes the paused one. */
void editor_session_play(EditorSession *self);
void editor_session_pause(EditorSession *self);
void editor_session_step(EditorSession *self);
void editor_session_stop(EditorSession *self);

/* The running match, for sending it input and questions. NULL while stopped. */
MusterLive *editor_session_get_live(EditorSession *self);

/* Its latest frame, borrowed until the next "frame" signal. NULL while stopped. */
MusterFrame *editor_session_get_frame(EditorSession *self);
