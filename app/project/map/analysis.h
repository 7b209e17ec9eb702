/* An overlay that shows something about a map: where bodies can walk, what they can reach, or what
 * a plugin's overlay draws. Any one thread may make and use it. */
#pragma once

#include <cell_set.h>

#include <gio/gio.h>
#include <muster/content.h>
#include <muster/drawing.h>
#include <muster/frame.h>

#define ANALYSIS_WALKABLE "walkable"
#define ANALYSIS_REACHABLE "reachable"
#define ANALYSIS_OPAQUE "opaque"

typedef struct Analysis Analysis;

/* A frame's content with the tiles and layers as its match has changed them, or NULL if that does
 * not compile. */
MusterContent *analysis_dup_changed_content(const MusterFrame *frame);

/* `overlay` is one of the above, or the id of a plugin's. */
Analysis *analysis_new(const MusterContent *content, const char *map, const char *overlay,
                       GCancellable *cancellable, GError **error);
void analysis_free(Analysis *analysis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Analysis, analysis_free)

/* What its colours mean, translated. */
const char *analysis_get_legend(const Analysis *analysis);

/* Sets where reachable ground is measured from, and returns whether that changes the marks. */
bool analysis_reach_from(Analysis *analysis, Cell cell);

void analysis_draw(const Analysis *analysis, MusterDrawing *drawing);
