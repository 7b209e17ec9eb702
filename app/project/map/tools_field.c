/* The brush that paints a value into a field. */
#include "project/map/document.h"
#include "project/map/paintings.h"
#include "project/map/tools_private.h"

#include <glib/gi18n-lib.h>

static const MusterValue *find_field(MapTools *self)
{
    const MusterValue *fields =
        muster_value_get(muster_source_get_merged(self->source), "project.fields");

    return self->field ? muster_value_get_member(fields, self->field) : NULL;
}

/* Why the field cannot be painted, or NULL. */
static const char *find_fault(MapTools *self)
{
    if (!find_field(self))
        return _("Choose or add a field under Fields first.");

    const MusterValue *rows =
        muster_value_get_member(painting_find(self->map, self->field), "cells");

    if (muster_value_get_count(rows) > 0 && !muster_value_get_tiles(rows))
        return _("The field's rows have a mistake. See Problems.");
    return NULL;
}

static void update_field_brush(MapTools *self)
{
    bool erases = self->erases_field || self->pointer.keys & TOOL_KEY_CONTROL;
    const char *fault = find_fault(self);

    if (fault) {
        tools_mark_note(self, fault);
        return;
    }

    g_autoptr(GArray) path = tools_advance_stroke(self, true);
    g_autoptr(CellSet) swept = tools_sweep_tip(self, path);

    if (self->selection.cells)
        cell_set_intersect(swept, self->selection.cells);

    g_autoptr(CellSet) cells = symmetry_spread(self->symmetry, swept, map_get_box(self->map));

    /* A preview would hide the value under the pointer, so there is none. */
    if (self->gesture.tool) {
        tools_set_draft(self, painting_paint(self->draft ? self->draft : self->map, self->field,
                                             cells, erases ? 0 : self->field_value));
        if (!self->flooded)
            self->flooded = cell_set_new();
        cell_set_unite(self->flooded, cells);
        tools_mark_area(self, self->flooded);
    }
    tools_mark_tip(self, erases ? COLOUR_REFUSED : COLOUR_CURSOR);
}

void tools_pick_field_value(MapTools *self)
{
    double value = self->field ? painting_get_value(painting_find(self->map, self->field),
                                                    tools_get_cell(self))
                               : 0;

    g_object_set(self, "erases", value == 0, NULL);
    if (value != 0)
        g_object_set(self, "value", CLAMP(value, -TOOL_MAX_VALUE, TOOL_MAX_VALUE), NULL);
}

const Tool field_tool = {
    .info = {"field", N_("Field brush"), N_("Ctrl erases. Right-click picks a value.")},
    .options = TOOL_HAS_SIZE | TOOL_HAS_ROUND | TOOL_HAS_VALUE,
    .first_size = 3,
    .update = update_field_brush,
    .finish = tools_finish_stroke,
};
