/* Plays and draws a preview flock. It chases the pointer, or the arrow keys, and otherwise a lure
 * that roams by itself, so that it keeps moving while a slider is dragged.
 *
 * Signals
 *   stepped ()    The flock has moved on by a tick. */
#pragma once

#include <gtk/gtk.h>
#include <muster/match.h>
#include <muster/steering.h>

#define EDITOR_TYPE_FLOCK_AREA (editor_flock_area_get_type())
G_DECLARE_FINAL_TYPE(EditorFlockArea, editor_flock_area, EDITOR, FLOCK_AREA, GtkGLArea)

/* `content` is from flock_compile. The flock goes on from where it is, unless it `restarts`. */
void editor_flock_area_show(EditorFlockArea *self, const MusterContent *content, bool restarts);

/* Whether the forces on one member are drawn. */
void editor_flock_area_show_forces(EditorFlockArea *self, bool is_shown);

/* These are NULL at first, and last until the next step. */
const MusterFrame *editor_flock_area_get_frame(EditorFlockArea *self);
const GArray *editor_flock_area_get_forces(EditorFlockArea *self); /* of MusterSteeringForce */
