/* The tools that draw regions and routes. */
#include "project/map/document.h"
#include "project/map/layers.h"
#include "project/map/objects.h"
#include "project/map/tools_private.h"

#include <glib/gi18n-lib.h>

static bool has_name(const MusterValue *map, const char *name)
{
    const MusterValue *shapes = muster_value_get_member(map, OBJECTS_SHAPES);

    for (size_t i = 0; i < muster_value_get_count(shapes); i++) {
        if (g_str_equal(value_get_text(muster_value_get_item(shapes, i), "name", ""), name))
            return true;
    }
    return false;
}

/* Names are used in formulas, so they are not translated. */
static MusterValue *new_free_name(const MusterValue *map, const char *stem, int *number)
{
    for (;;) {
        g_autofree char *name = g_strdup_printf("%s_%d", stem, ++*number);

        if (!has_name(map, name))
            return muster_value_new_string(name);
    }
}

/* The name of the active layer, if it is one that a new shape can go on. */
static const MusterValue *find_home(MapTools *self)
{
    const MusterValue *layer = self->layer ? muster_value_get(self->map, self->layer) : NULL;
    bool takes_shapes = layer_is_for_objects(layer) && layer_is_shown(self->map, self->layer) &&
                        !layer_is_locked(self->map, self->layer);

    return takes_shapes ? muster_value_get_member(layer, "name") : NULL;
}

static void add_shape(MapTools *self, const MusterValue *shape)
{
    const char *stem = self->tool == TOOL_ROUTE ? "route" : "region";
    Turns turns = symmetry_get_turns(self->symmetry);
    ObjectEdit *edit = object_edit_new(self->map);
    int number = 0;

    if (g_str_equal(value_get_text(shape, "kind", ""), "point"))
        stem = "point";
    for (int copy = 0; copy < turns.count; copy++) {
        MusterValue *turned = object_turned(shape, turns.turn[copy], map_get_box(self->map));

        value_put(&turned, "name", new_free_name(self->map, stem, &number));
        value_put(&turned, "layer", muster_value_ref(find_home(self)));
        object_edit_add(edit, turned, self->random);
    }

    g_array_set_size(self->points, 0);
    tools_set_draft(self, object_edit_finish(edit));
    tools_commit_new_objects(self, self->tool == TOOL_ROUTE ? _("Add route") : _("Add region"));
}

static void add_path(MapTools *self, bool is_closed)
{
    g_autoptr(MusterValue) shape =
        outline_new_path((const MusterVec2 *)self->points->data, self->points->len, is_closed);
    add_shape(self, shape);
}

bool map_tools_confirm(MapTools *self)
{
    if ((self->tool != TOOL_REGION && self->tool != TOOL_ROUTE) || self->points->len == 0)
        return false;

    add_path(self, self->tool == TOOL_REGION);
    return true;
}

/* Regions snap to the cells' corners, and routes to their centres. */
static MusterVec2 snap(MapTools *self, MusterVec2 place)
{
    if (self->tool == TOOL_ROUTE && self->snaps)
        return cell_centre(cell_at(place));
    return tools_snap(place, self->snaps);
}

static bool is_dragging_box(MapTools *self)
{
    return self->tool == TOOL_REGION && self->gesture.has_dragged && self->points->len == 0;
}

static MusterValue *new_dragged_box(MapTools *self)
{
    return outline_new_box(self->figure == FIGURE_ELLIPSE ? "ellipse" : "rectangle",
                           snap(self, self->gesture.start), snap(self, self->pointer.at));
}

static MusterValue *new_open_path(MapTools *self)
{
    g_autoptr(GArray) points = g_array_copy(self->points);
    MusterVec2 next = snap(self, self->pointer.at);

    g_array_append_val(points, next);
    return outline_new_path((const MusterVec2 *)points->data, points->len,
                            self->tool == TOOL_REGION);
}

static void update_drawing(MapTools *self)
{
    g_autoptr(MusterValue) shape =
        is_dragging_box(self) ? new_dragged_box(self) : new_open_path(self);
    Turns turns = symmetry_get_turns(self->symmetry);

    for (int copy = 0; copy < turns.count; copy++) {
        g_autoptr(MusterValue) turned =
            object_turned(shape, turns.turn[copy], map_get_box(self->map));
        tools_mark_object(self, self->marks, turned, COLOUR_CURSOR);
    }
}

static bool is_on_point(MapTools *self, guint index)
{
    MusterVec2 point = g_array_index(self->points, MusterVec2, index);

    return muster_distance(point, snap(self, self->pointer.at)) == 0 ||
           muster_distance(point, self->pointer.at) <= TOOL_REACH_PIXELS * self->pointer.pixel;
}

static void finish_drawing(MapTools *self)
{
    MusterVec2 start = snap(self, self->gesture.start);
    MusterVec2 next = snap(self, self->pointer.at);

    if (is_dragging_box(self)) {
        g_autoptr(MusterValue) box = new_dragged_box(self);

        if (start.x != next.x && start.y != next.y)
            add_shape(self, box);
    } else if (self->points->len > 0 && is_on_point(self, self->points->len - 1)) {
        map_tools_confirm(self);
    } else if (self->points->len > 0 && is_on_point(self, 0)) {
        add_path(self, true);
    } else {
        g_array_append_val(self->points, next);
    }
}

const Tool region_tool = {
    .info = {"region", N_("Draw a region"), N_("Drag, or click each corner and press Enter.")},
    .options = TOOL_HAS_FIGURE | TOOL_HAS_SNAP,
    .follows_points = true,
    .update = update_drawing,
    .finish = finish_drawing,
};

const Tool route_tool = {
    .info = {"route", N_("Draw a route"),
             N_("Click each point and press Enter. Click the first to make a loop.")},
    .options = TOOL_HAS_SNAP,
    .follows_points = true,
    .update = update_drawing,
    .finish = finish_drawing,
};
