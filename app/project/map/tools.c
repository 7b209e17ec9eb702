/* The tools' settings, and the map that they work on. */
#include "project/map/document.h"
#include "project/map/layers.h"
#include "project/map/tileset.h"
#include "project/map/tools_private.h"

#include <glib/gi18n-lib.h>

#define FIRST_DENSITY 30

static const Tool *const tools[TOOL_COUNT] = {
    [TOOL_BRUSH] = &brush_tool,     [TOOL_TERRAIN] = &terrain_tool, [TOOL_FILL] = &fill_tool,
    [TOOL_SHAPE] = &shape_tool,     [TOOL_ERASER] = &eraser_tool,   [TOOL_PICKER] = &picker_tool,
    [TOOL_SELECT] = &select_tool,   [TOOL_WAND] = &wand_tool,       [TOOL_SAME] = &same_tool,
    [TOOL_OBJECTS] = &objects_tool, [TOOL_PLACE] = &place_tool,     [TOOL_CLUSTER] = &cluster_tool,
    [TOOL_REGION] = &region_tool,   [TOOL_ROUTE] = &route_tool,     [TOOL_PLUGIN] = &plugin_tool,
    [TOOL_FIELD] = &field_tool,
};

typedef enum Property {
    PROP_TOOL = 1,
    PROP_FIGURE,
    PROP_SYMMETRY,
    PROP_SIZE,
    PROP_DENSITY,
    PROP_ROUND,
    PROP_RANDOM,
    PROP_FILLED,
    PROP_SNAP,
    PROP_ALL_LAYERS,
    PROP_LAYER,
    PROP_ARCHETYPE,
    PROP_TEAM,
    PROP_FIELD,
    PROP_VALUE,
    PROP_ERASES,
    PROP_OBJECTS,
    PROP_COUNT,
} Property;

G_DEFINE_FINAL_TYPE(MapTools, map_tools, G_TYPE_OBJECT)

const ToolInfo *tool_get_info(ToolId tool)
{
    return &tools[tool]->info;
}

const Tool *tools_get_current(MapTools *self)
{
    return tools[self->tool];
}

ToolId map_tools_get_tool(MapTools *self)
{
    return self->tool;
}

ToolOptions map_tools_get_options(MapTools *self)
{
    ToolOptions options = tools_get_current(self)->options;

    if (self->inks_terrain)
        options &= ~TOOL_HAS_STAMP;
    if ((options & TOOL_HAS_STAMP) && self->is_random)
        options |= TOOL_HAS_DENSITY;
    if (self->figure == FIGURE_LINE)
        options &= ~TOOL_HAS_FILLED;
    return options;
}

const char *map_tools_get_hint(MapTools *self)
{
    const MusterKind *extension = map_tools_get_extension(self);

    return _(extension && extension->help ? extension->help : tools_get_current(self)->info.hint);
}

const char *map_tools_get_layer(MapTools *self)
{
    return self->layer;
}

void tools_refuse(MapTools *self, const char *reason)
{
    g_signal_emit_by_name(self, "refused", reason);
}

void tools_take_up(MapTools *self, ToolId tool)
{
    g_object_set(self, "tool", tool, NULL);
}

static void set_tool(MapTools *self, ToolId tool)
{
    g_array_set_size(self->points, 0);
    self->is_pasting = false;
    self->tool = tool;

    if (tool == TOOL_BRUSH || tool == TOOL_TERRAIN)
        self->inks_terrain = tool == TOOL_TERRAIN;
    g_object_notify(G_OBJECT(self), "size");
}

/* The fill and the shape tool paint tiles and terrain alike, so they stay in hand. */
static void use_ink(MapTools *self, bool is_terrain)
{
    self->inks_terrain = is_terrain;
    if (self->tool != TOOL_FILL && self->tool != TOOL_SHAPE)
        tools_take_up(self, is_terrain ? TOOL_TERRAIN : TOOL_BRUSH);

    tools_drop_gesture(self);
    tools_refresh(self);
    g_signal_emit_by_name(self, "ink-changed");
}

void map_tools_choose_stamp(MapTools *self, const Stamp *stamp)
{
    Stamp *chosen = stamp_ref(stamp);

    g_clear_pointer(&self->stamp, stamp_unref);
    self->stamp = chosen;
    use_ink(self, false);
}

void map_tools_turn_stamp(MapTools *self, Turn turn)
{
    if (self->stamp && (map_tools_get_options(self) & TOOL_HAS_STAMP)) {
        g_autoptr(Stamp) turned = stamp_turned(self->stamp, turn);
        map_tools_choose_stamp(self, turned);
    }
}

static void replace_text(char **text, const char *replacement)
{
    char *copy = g_strdup(replacement);

    g_free(*text);
    *text = copy;
}

void map_tools_choose_terrain(MapTools *self, const char *tileset, const char *set, uint8_t terrain)
{
    replace_text(&self->terrain.tileset, tileset);
    replace_text(&self->terrain.set, set);
    self->terrain.terrain = terrain;
    g_clear_pointer(&self->terrain_set, terrain_set_free);
    use_ink(self, true);
}

void map_tools_choose_archetype(MapTools *self, const char *archetype)
{
    g_object_set(self, "archetype", archetype, "team", NULL, NULL);
    if (self->tool != TOOL_CLUSTER)
        tools_take_up(self, TOOL_PLACE);
}

const Stamp *map_tools_get_stamp(MapTools *self)
{
    return self->stamp;
}

const TerrainChoice *map_tools_get_terrain(MapTools *self)
{
    return self->terrain.tileset ? &self->terrain : NULL;
}

/* Finds the active layer by its name in the changed map, where layers may have been added or
 * moved. */
static char *follow_layer(MapTools *self, const MusterValue *map)
{
    if (!self->layer)
        return layers_find_ground(map);

    const char *name = value_get_text(muster_value_get(self->map, self->layer), "name", "");
    const MusterValue *in_place = muster_value_get(map, self->layer);
    if (in_place && g_str_equal(value_get_text(in_place, "name", ""), name))
        return g_strdup(self->layer);

    char *moved = layers_find_named(map, name);
    if (moved)
        return moved;
    return in_place ? g_strdup(self->layer) : layers_find_ground(map);
}

static void drop_missing_objects(MapTools *self)
{
    g_autoptr(GPtrArray) kept = g_ptr_array_new_null_terminated(1, NULL, TRUE);

    for (GStrv path = self->objects; *path; path++) {
        if (muster_value_get(self->map, *path))
            g_ptr_array_add(kept, *path);
    }
    tools_select_objects(self, (const char *const *)kept->pdata);
}

/* A stamp outlives its tileset when that is renamed or deleted, and must not bring it back. */
static void drop_missing_stamp(MapTools *self, Stamp **stamp)
{
    for (size_t i = 0; *stamp && i < muster_value_get_count((*stamp)->tilesets); i++) {
        const MusterValue *id = muster_value_get_item((*stamp)->tilesets, i);

        if (!tileset_find(self->source, muster_value_get_string(id, NULL)))
            g_clear_pointer(stamp, stamp_unref);
    }
}

void map_tools_set_map(MapTools *self, const MusterSource *source, const char *map)
{
    g_autoptr(MusterSource) previous = self->source;
    const MusterValue *document = map_find(source, map);
    bool is_another = g_strcmp0(map, self->map_id) != 0;
    CellRect old_box = map_get_box(self->map);
    CellRect box = map_get_box(document);
    g_autofree char *layer =
        is_another ? layers_find_ground(document) : follow_layer(self, document);

    tools_drop_gesture(self);
    g_clear_pointer(&self->room, room_free);
    g_clear_pointer(&self->terrain_set, terrain_set_free);
    self->source = muster_source_ref(source);
    self->map = document;
    replace_text(&self->map_id, map);

    /* A preview would hide what an edit or an undo has done, so it waits for the pointer. */
    self->has_pointer = false;

    g_object_freeze_notify(G_OBJECT(self));
    if (is_another) {
        self->has_line_start = false;
        g_array_set_size(self->points, 0);
        tools_select_objects(self, NULL);
    }
    if (is_another || box.width != old_box.width || box.height != old_box.height)
        tools_select_cells(self, NULL);
    drop_missing_objects(self);
    drop_missing_stamp(self, &self->stamp);
    drop_missing_stamp(self, &self->copied_tiles);
    if (g_strcmp0(layer, self->layer) != 0)
        g_object_set(self, "layer", layer, NULL);
    g_object_thaw_notify(G_OBJECT(self));

    tools_refresh(self);
}

static void map_tools_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    MapTools *self = MAP_TOOLS(object);

    /* Changing any property but the brush's size ends the gesture that is under way. */
    if (id != PROP_SIZE || !self->gesture.tool)
        tools_drop_gesture(self);

    switch ((Property)id) {
    case PROP_TOOL:
        set_tool(self, g_value_get_int(value));
        break;
    case PROP_FIGURE:
        self->figure = g_value_get_int(value);
        break;
    case PROP_SYMMETRY:
        self->symmetry = g_value_get_int(value);
        break;
    case PROP_SIZE:
        self->sizes[self->tool] = g_value_get_int(value);
        break;
    case PROP_DENSITY:
        self->density = g_value_get_int(value);
        break;
    case PROP_ROUND:
        self->is_round = g_value_get_boolean(value);
        break;
    case PROP_RANDOM:
        self->is_random = g_value_get_boolean(value);
        break;
    case PROP_FILLED:
        self->is_filled = g_value_get_boolean(value);
        break;
    case PROP_SNAP:
        self->snaps = g_value_get_boolean(value);
        break;
    case PROP_ALL_LAYERS:
        self->takes_all_layers = g_value_get_boolean(value);
        break;
    case PROP_LAYER:
        replace_text(&self->layer, g_value_get_string(value));
        break;
    case PROP_ARCHETYPE:
        replace_text(&self->archetype, g_value_get_string(value));
        break;
    case PROP_TEAM:
        replace_text(&self->team, g_value_get_string(value));
        break;
    case PROP_FIELD:
        replace_text(&self->field, g_value_get_string(value));
        break;
    case PROP_VALUE:
        self->field_value = g_value_get_double(value);
        break;
    case PROP_ERASES:
        self->erases_field = g_value_get_boolean(value);
        break;
    case PROP_OBJECTS:
        tools_select_objects(self, g_value_get_boxed(value));
        break;
    default:
        G_OBJECT_WARN_INVALID_PROPERTY_ID(object, id, spec);
    }
    tools_refresh(self);
}

static void map_tools_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    MapTools *self = MAP_TOOLS(object);
    const int numbers[PROP_COUNT] = {
        [PROP_TOOL] = self->tool,           [PROP_FIGURE] = self->figure,
        [PROP_SYMMETRY] = self->symmetry,   [PROP_SIZE] = self->sizes[self->tool],
        [PROP_DENSITY] = self->density,     [PROP_ROUND] = self->is_round,
        [PROP_RANDOM] = self->is_random,    [PROP_FILLED] = self->is_filled,
        [PROP_SNAP] = self->snaps,          [PROP_ALL_LAYERS] = self->takes_all_layers,
        [PROP_ERASES] = self->erases_field,
    };
    const char *const texts[PROP_COUNT] = {
        [PROP_LAYER] = self->layer,
        [PROP_ARCHETYPE] = self->archetype,
        [PROP_TEAM] = self->team,
        [PROP_FIELD] = self->field,
    };

    if (G_VALUE_HOLDS_INT(value))
        g_value_set_int(value, numbers[id]);
    else if (G_VALUE_HOLDS_BOOLEAN(value))
        g_value_set_boolean(value, numbers[id]);
    else if (G_VALUE_HOLDS_DOUBLE(value))
        g_value_set_double(value, self->field_value);
    else if (G_VALUE_HOLDS_STRING(value))
        g_value_set_string(value, texts[id]);
    else
        g_value_set_boxed(value, self->objects);
}

static void map_tools_finalize(GObject *object)
{
    MapTools *self = MAP_TOOLS(object);

    tools_drop_gesture(self);
    tools_select_cells(self, NULL);
    g_clear_pointer(&self->room, room_free);
    g_clear_pointer(&self->terrain_set, terrain_set_free);
    g_clear_pointer(&self->stamp, stamp_unref);
    g_clear_pointer(&self->copied_tiles, stamp_unref);
    g_clear_pointer(&self->source, muster_source_unref);
    muster_value_unref(self->copied_objects);
    muster_drawing_free(self->marks);
    g_array_unref(self->points);
    g_rand_free(self->random);
    g_strfreev(self->objects);
    g_free(self->terrain.tileset);
    g_free(self->terrain.set);
    g_free(self->archetype);
    g_free(self->team);
    g_free(self->field);
    g_free(self->extension);
    muster_value_unref(self->extension_settings);
    g_free(self->layer);
    g_free(self->map_id);

    G_OBJECT_CLASS(map_tools_parent_class)->finalize(object);
}

static void map_tools_class_init(MapToolsClass *class)
{
    const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    GParamSpec *specs[PROP_COUNT] = {
        [PROP_TOOL] = g_param_spec_int("tool", NULL, NULL, 0, TOOL_COUNT - 1, 0, flags),
        [PROP_FIGURE] = g_param_spec_int("figure", NULL, NULL, 0, FIGURE_ELLIPSE, 0, flags),
        [PROP_SYMMETRY] =
            g_param_spec_int("symmetry", NULL, NULL, 0, SYMMETRY_ROTATE_FOUR, 0, flags),
        [PROP_SIZE] = g_param_spec_int("size", NULL, NULL, 1, TOOL_MAX_SIZE, 1, flags),
        [PROP_DENSITY] = g_param_spec_int("density", NULL, NULL, 1, 100, FIRST_DENSITY, flags),
        [PROP_ROUND] = g_param_spec_boolean("round", NULL, NULL, TRUE, flags),
        [PROP_RANDOM] = g_param_spec_boolean("random", NULL, NULL, FALSE, flags),
        [PROP_FILLED] = g_param_spec_boolean("filled", NULL, NULL, TRUE, flags),
        [PROP_SNAP] = g_param_spec_boolean("snap", NULL, NULL, TRUE, flags),
        [PROP_ALL_LAYERS] = g_param_spec_boolean("all-layers", NULL, NULL, FALSE, flags),
        [PROP_LAYER] = g_param_spec_string("layer", NULL, NULL, NULL, flags),
        [PROP_ARCHETYPE] = g_param_spec_string("archetype", NULL, NULL, NULL, flags),
        [PROP_TEAM] = g_param_spec_string("team", NULL, NULL, NULL, flags),
        [PROP_FIELD] = g_param_spec_string("field", NULL, NULL, NULL, flags),
        [PROP_VALUE] =
            g_param_spec_double("value", NULL, NULL, -TOOL_MAX_VALUE, TOOL_MAX_VALUE, 1, flags),
        [PROP_ERASES] = g_param_spec_boolean("erases", NULL, NULL, FALSE, flags),
        [PROP_OBJECTS] =
            g_param_spec_boxed("objects", NULL, NULL, G_TYPE_STRV, flags | G_PARAM_EXPLICIT_NOTIFY),
    };

    object_class->set_property = map_tools_set_property;
    object_class->get_property = map_tools_get_property;
    object_class->finalize = map_tools_finalize;
    g_object_class_install_properties(object_class, PROP_COUNT, specs);

    g_signal_new("edit", MAP_TYPE_TOOLS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                 G_TYPE_STRING, G_TYPE_POINTER);
    g_signal_new("job-done", MAP_TYPE_TOOLS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                 G_TYPE_STRING, G_TYPE_POINTER);
    g_signal_new("refused", MAP_TYPE_TOOLS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_STRING);
    g_signal_new("ink-changed", MAP_TYPE_TOOLS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
    g_signal_new("redraw", MAP_TYPE_TOOLS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void map_tools_init(MapTools *self)
{
    for (int tool = 0; tool < TOOL_COUNT; tool++)
        self->sizes[tool] = MAX(tools[tool]->first_size, 1);

    self->density = FIRST_DENSITY;
    self->field_value = 1;
    self->figure = FIGURE_BOX;
    self->is_round = true;
    self->is_filled = true;
    self->snaps = true;
    self->objects = g_new0(char *, 1);
    self->points = g_array_new(FALSE, FALSE, sizeof(MusterVec2));
    self->marks = muster_drawing_new();
}

MapTools *map_tools_new(uint32_t seed)
{
    MapTools *self = g_object_new(MAP_TYPE_TOOLS, NULL);

    self->random = g_rand_new_with_seed(seed);
    self->seed = g_rand_int(self->random);
    return self;
}
