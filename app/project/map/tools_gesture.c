/* Follows the pointer, runs the tool, and turns its draft into an edit. */
#include "project/map/cell_size.h"
#include "project/map/document.h"
#include "project/map/layers.h"
#include "project/map/tools_private.h"

#include <glib/gi18n-lib.h>

#define DRAG_THRESHOLD_PIXELS 4.0f

/* Far enough for any drag, and near enough that a line to there is cheap. */
#define POINTER_LIMIT (2.0f * MUSTER_MAX_MAP_SIDE)

void tools_set_draft(MapTools *self, MusterValue *map)
{
    muster_value_unref(self->draft);
    self->draft = cell_size_follow(self->source, self->map, map);
    muster_value_unref(map);
}

void tools_drop_gesture(MapTools *self)
{
    if (self->tool == TOOL_PLACE || self->tool == TOOL_CLUSTER) {
        g_array_set_size(self->points, 0);
        if (self->room)
            room_release(self->room);
    }

    self->gesture = (Gesture){0};
    tools_set_draft(self, NULL);
    g_clear_pointer(&self->flooded, cell_set_free);
}

const char *tools_find_layer_fault(MapTools *self)
{
    if (!self->layer)
        return _("This map has no layer to paint on. Add one under Layers.");
    if (!layer_is_for_tiles(muster_value_get(self->map, self->layer)))
        return _("This layer holds no tiles. Choose another.");
    if (layer_is_damaged(self->map, self->layer))
        return _("The layer's rows have a mistake. See Problems.");
    if (layer_is_locked(self->map, self->layer))
        return _("The layer is locked.");
    if (!layer_is_shown(self->map, self->layer))
        return _("The layer is hidden.");
    return NULL;
}

/* A plugin's tool may change something else, so it also works on a map without layers. */
static bool is_hindered(MapTools *self, const Tool *tool)
{
    return tool->changes_layer && (self->layer || tool != &plugin_tool) &&
           tools_find_layer_fault(self);
}

void tools_refresh(MapTools *self)
{
    const Tool *tool = self->gesture.tool ? self->gesture.tool : tools_get_current(self);
    bool is_active = self->map && (self->has_pointer || self->gesture.tool);

    muster_drawing_clear(self->marks);
    if (!self->gesture.tool && !(is_active && self->flooded))
        tools_drop_gesture(self);

    if (is_active && is_hindered(self, tool))
        tools_mark_note(self, tools_find_layer_fault(self));
    else if (is_active)
        tool->update(self);
    g_signal_emit_by_name(self, "redraw");
}

void tools_commit(MapTools *self, const char *label)
{
    g_autoptr(MusterValue) draft = g_steal_pointer(&self->draft);

    tools_drop_gesture(self);
    self->seed = g_rand_int(self->random);
    if (draft && !muster_value_equal(draft, self->map))
        g_signal_emit_by_name(self, "edit", label, draft);
    tools_refresh(self);
}

void tools_commit_new_objects(MapTools *self, const char *label)
{
    g_autoptr(MusterValue) before = muster_value_ref(self->map);

    tools_commit(self, label);
    tools_select_new_objects(self, before);
}

static void follow(MapTools *self, ToolPointer pointer)
{
    pointer.at.x = muster_clamp(pointer.at.x, -POINTER_LIMIT, POINTER_LIMIT);
    pointer.at.y = muster_clamp(pointer.at.y, -POINTER_LIMIT, POINTER_LIMIT);
    self->pointer = pointer;
    self->has_pointer = true;
}

void map_tools_move(MapTools *self, ToolPointer pointer)
{
    const Tool *tool = self->gesture.tool ? self->gesture.tool : tools_get_current(self);
    bool is_same_cell = self->has_pointer && pointer.keys == self->pointer.keys &&
                        cell_equal(cell_at(pointer.at), tools_get_cell(self));

    follow(self, pointer);
    if (self->gesture.tool &&
        muster_distance(pointer.at, self->gesture.start) > DRAG_THRESHOLD_PIXELS * pointer.pixel)
        self->gesture.has_dragged = true;
    if (!is_same_cell || tool->follows_points)
        tools_refresh(self);
}

void map_tools_leave(MapTools *self)
{
    if (self->gesture.tool || !self->has_pointer)
        return;

    self->has_pointer = false;
    tools_refresh(self);
}

static void begin_gesture(MapTools *self, const Tool *tool, ToolPointer pointer)
{
    follow(self, pointer);
    tools_drop_gesture(self);
    if (!self->map)
        return;
    if (is_hindered(self, tool)) {
        tools_refuse(self, tools_find_layer_fault(self));
        return;
    }

    self->gesture = (Gesture){.tool = tool, .start = self->pointer.at, .keys = pointer.keys};
    if (tool->begin)
        tool->begin(self);
    tools_refresh(self);
}

void map_tools_press(MapTools *self, ToolPointer pointer)
{
    begin_gesture(self, tools_get_current(self), pointer);
}

void map_tools_press_secondary(MapTools *self, ToolPointer pointer)
{
    if (self->gesture.tool || self->is_pasting)
        map_tools_cancel(self);
    else if (!map_tools_confirm(self))
        begin_gesture(self, &picker_tool, pointer);
}

void map_tools_release(MapTools *self)
{
    const Tool *tool = self->gesture.tool;

    if (!tool)
        return;
    if (tool->finish)
        tool->finish(self);

    /* A tool that has made an edit or a choice of its own has ended the gesture already. */
    if (self->gesture.tool)
        tools_commit(self, _(self->gesture.label ? self->gesture.label : tool->info.label));
}

void map_tools_cancel(MapTools *self)
{
    if (!self->gesture.tool && self->points->len == 0 && !self->is_pasting) {
        tools_select_cells(self, NULL);
        tools_select_objects(self, NULL);
    }

    self->is_pasting = false;
    g_array_set_size(self->points, 0);
    tools_drop_gesture(self);
    tools_refresh(self);
}

MusterSource *map_tools_dup_preview(MapTools *self)
{
    if (!self->draft)
        return muster_source_ref(self->source);

    g_autofree char *path = muster_path_join("maps", self->map_id);
    g_autoptr(MusterValue) tree =
        muster_value_set(muster_source_get_tree(self->source), path, self->draft, NULL);
    return muster_source_with_tree(self->source, tree);
}
