/* A list of marks, drawn in order. It may be kept from frame to frame, or cleared and refilled. */
#pragma once

#include <glib.h>
#include <muster/mark.h>

MUSTER_BEGIN_DECLS

typedef struct MusterDrawing MusterDrawing;

MusterDrawing *muster_drawing_new(void);
void muster_drawing_free(MusterDrawing *drawing);
void muster_drawing_clear(MusterDrawing *drawing);

/* Copies the mark and everything that it points to. */
void muster_drawing_add(MusterDrawing *drawing, const MusterMark *mark);

const MusterMark *muster_drawing_get_marks(const MusterDrawing *drawing, uint32_t *count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MusterDrawing, muster_drawing_free)

MUSTER_END_DECLS
