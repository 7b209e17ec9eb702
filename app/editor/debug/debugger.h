/* Looks into the running match: explains the agent that was clicked, draws the overlays, and keeps
 * the timeline and the breakpoints. It asks the match's thread a few times a second, one question
 * at a time, and never waits for the answer.
 *
 * Signals
 *   inspected ()    Another agent, or none, is being inspected.
 *   answered ()     The explanation and the timings are new, or the match has stopped. */
#pragma once

#include "editor/canvas/canvas.h"

#include <muster/explain.h>

#define EDITOR_TYPE_DEBUGGER (editor_debugger_get_type())
G_DECLARE_FINAL_TYPE(EditorDebugger, editor_debugger, EDITOR, DEBUGGER, GObject)

EditorDebugger *editor_debugger_new(EditorState *state, MapCanvas *canvas);

EditorState *editor_debugger_get_state(EditorDebugger *self);

void editor_debugger_inspect(EditorDebugger *self, MusterEntity entity);
MusterEntity editor_debugger_get_inspected(EditorDebugger *self);

/* These last until the next "answered", and are NULL while there is nothing to say. */
const MusterExplanation *editor_debugger_get_explanation(EditorDebugger *self);
const GArray *editor_debugger_get_timings(EditorDebugger *self);

/* Ticks are timed only from the first time that somebody wants to know. */
void editor_debugger_want_timings(EditorDebugger *self);

void editor_debugger_show_overlay(EditorDebugger *self, MusterOverlay overlay, bool is_shown);

/* Pauses, and goes to a tick of the timeline. */
void editor_debugger_seek(EditorDebugger *self, uint32_t tick);

/* Breakpoints hold for anybody, and last from one match to the next. */
void editor_debugger_add_breakpoint(EditorDebugger *self, MusterBreakpointKind kind,
                                    const char *text);
void editor_debugger_remove_breakpoint(EditorDebugger *self, guint index);

/* The panels that show a debugger. Each keeps it. */
GtkWidget *agent_panel_new(EditorDebugger *debugger);
GtkWidget *timeline_panel_new(EditorDebugger *debugger, GMenuModel *overlays);
GtkWidget *profile_panel_new(EditorDebugger *debugger);
