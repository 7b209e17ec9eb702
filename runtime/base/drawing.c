#include <muster/drawing.h>

#include "base/arena.h"

struct MusterDrawing {
    GArray *marks;
    Arena *arena;
};

MusterDrawing *muster_drawing_new(void)
{
    MusterDrawing *drawing = g_new0(MusterDrawing, 1);

    drawing->marks = g_array_new(FALSE, FALSE, sizeof(MusterMark));
    drawing->arena = arena_new();
    return drawing;
}

void muster_drawing_free(MusterDrawing *drawing)
{
    g_array_unref(drawing->marks);
    arena_free(drawing->arena);
    g_free(drawing);
}

void muster_drawing_clear(MusterDrawing *drawing)
{
    g_array_set_size(drawing->marks, 0);
    arena_free(drawing->arena);
    drawing->arena = arena_new();
}

static const void *keep(MusterDrawing *drawing, const void *bytes, size_t size)
{
    return bytes ? arena_copy(drawing->arena, bytes, size) : NULL;
}

void muster_drawing_add(MusterDrawing *drawing, const MusterMark *mark)
{
    size_t area = (size_t)mark->columns * mark->rows;
    MusterMark copy = *mark;

    copy.text = mark->text ? arena_strdup(drawing->arena, mark->text) : NULL;
    copy.team = mark->team ? arena_strdup(drawing->arena, mark->team) : NULL;
    copy.points = keep(drawing, mark->points, mark->count * sizeof *mark->points);
    copy.palette = keep(drawing, mark->palette, mark->count * sizeof *mark->palette);
    copy.cells = keep(drawing, mark->cells, area * sizeof *mark->cells);
    copy.values = keep(drawing, mark->values, area);
    g_array_append_val(drawing->marks, copy);
}

const MusterMark *muster_drawing_get_marks(const MusterDrawing *drawing, uint32_t *count)
{
    *count = drawing->marks->len;
    return (const MusterMark *)drawing->marks->data;
}
