/* The map editor's tools, without any toolkit. They are told what the pointer does, show what would
 * happen as a draft of the map and as marks over it, and hand over one edit for each gesture.
 *
 * Properties, which notify
 *   tool (ToolId), figure (Figure), symmetry (Symmetry)
 *   size (int, cells; each tool has its own), density (int, percent)
 *   round, random, filled, snap, all-layers (gboolean)
 *   layer (string): the active layer's path within the map, or NULL if it has none
 *   archetype, team (string): what the place and cluster tools put down
 *   field (string), value (double), erases (gboolean): what the field brush paints
 *   objects (GStrv): the selected entities or shapes, by their paths within the map
 *
 * Signals
 *   edit (const char *label, const MusterValue *map)   Make this the map, as one undo step.
 *   job-done (const char *label, MusterJobResult *)    Apply what a plugin's tool has made.
 *   refused (const char *reason)                       A gesture could not be carried out.
 *   ink-changed ()                                     The stamp or the terrain is another.
 *   redraw ()                                          The draft or the marks have changed. */
#pragma once

#include "project/map/stamp.h"

#include <glib-object.h>
#include <muster/drawing.h>
#include <muster/source.h>
#include <muster/tools/catalog.h>

typedef enum ToolId {
    TOOL_BRUSH,
    TOOL_TERRAIN,
    TOOL_FILL,
    TOOL_SHAPE,
    TOOL_ERASER,
    TOOL_PICKER,
    TOOL_SELECT,
    TOOL_WAND,
    TOOL_SAME,
    TOOL_OBJECTS,
    TOOL_PLACE,
    TOOL_CLUSTER,
    TOOL_REGION,
    TOOL_ROUTE,
    TOOL_FIELD,
    TOOL_PLUGIN,
    TOOL_COUNT,
} ToolId;

typedef enum Figure {
    FIGURE_LINE,
    FIGURE_BOX,
    FIGURE_ELLIPSE,
} Figure;

/* The properties that a tool heeds. */
typedef enum ToolOptions {
    TOOL_HAS_SIZE = 1 << 0,
    TOOL_HAS_ROUND = 1 << 1,
    TOOL_HAS_STAMP = 1 << 2, /* and so `random`, and flips */
    TOOL_HAS_DENSITY = 1 << 3,
    TOOL_HAS_FIGURE = 1 << 4,
    TOOL_HAS_FILLED = 1 << 5,
    TOOL_HAS_SNAP = 1 << 6,
    TOOL_HAS_TEAM = 1 << 7,
    TOOL_HAS_LINE = 1 << 8, /* among its figures */
    TOOL_HAS_ALL_LAYERS = 1 << 9,
    TOOL_HAS_VALUE = 1 << 10, /* and so `erases` */
} ToolOptions;

/* Texts are marked with N_(). */
typedef struct ToolInfo {
    const char *name;
    const char *label;
    const char *hint;
} ToolInfo;

typedef enum ToolKeys {
    TOOL_KEY_SHIFT = 1 << 0,
    TOOL_KEY_CONTROL = 1 << 1,
} ToolKeys;

enum {
    TOOL_MAX_SIZE = 64,
    TOOL_MAX_VALUE = 1000000,
};

const ToolInfo *tool_get_info(ToolId tool);

#define MAP_TYPE_TOOLS (map_tools_get_type())
G_DECLARE_FINAL_TYPE(MapTools, map_tools, MAP, TOOLS, GObject)

/* The seed decides scatters, terrain variants and the ids of new objects. */
MapTools *map_tools_new(uint32_t seed);

/* Call it after every change of the project. `map` is an id, and may be NULL. */
void map_tools_set_map(MapTools *self, const MusterSource *source, const char *map);

ToolId map_tools_get_tool(MapTools *self);
ToolOptions map_tools_get_options(MapTools *self);
const char *map_tools_get_layer(MapTools *self);

/* A sentence on how to use the tool in hand, translated. */
const char *map_tools_get_hint(MapTools *self);

/* ---- What is painted. Choosing it takes up a tool that can use it. */

typedef struct TerrainChoice {
    char *tileset;
    char *set;
    uint8_t terrain;
} TerrainChoice;

void map_tools_choose_stamp(MapTools *self, const Stamp *stamp);
void map_tools_choose_terrain(MapTools *self, const char *tileset, const char *set,
                              uint8_t terrain);
void map_tools_choose_archetype(MapTools *self, const char *archetype);

/* One of the plugins' map tools, with those of its settings that are not the defaults. */
void map_tools_choose_extension(MapTools *self, const char *id, const MusterValue *settings);

/* These may be NULL. */
const MusterKind *map_tools_get_extension(MapTools *self);
const Stamp *map_tools_get_stamp(MapTools *self);
const TerrainChoice *map_tools_get_terrain(MapTools *self);

void map_tools_turn_stamp(MapTools *self, Turn turn);

/* ---- The pointer, in tiles */

typedef struct ToolPointer {
    MusterVec2 at;
    ToolKeys keys;
    float pixel; /* how many tiles one pixel of the screen covers */
} ToolPointer;

void map_tools_move(MapTools *self, ToolPointer pointer);
void map_tools_leave(MapTools *self);
void map_tools_press(MapTools *self, ToolPointer pointer);

/* The other button: it picks a tile, a stamp or an archetype, or ends a route. */
void map_tools_press_secondary(MapTools *self, ToolPointer pointer);
void map_tools_release(MapTools *self);

/* Ends a route or a polygon. Returns whether there was one. */
bool map_tools_confirm(MapTools *self);

/* Drops the gesture under way, or else the selection. */
void map_tools_cancel(MapTools *self);

/* ---- The selection: the selected objects if there are any, or else the selected cells */

void map_tools_select_all(MapTools *self);
void map_tools_copy(MapTools *self);
void map_tools_delete(MapTools *self);

/* Moves the selection by cells. False unless there is one, and a tool that selects is in hand. */
bool map_tools_nudge(MapTools *self, int dx, int dy);

/* Copied tiles become the stamp. Copied objects follow the pointer until a click puts them down. */
void map_tools_paste(MapTools *self);

/* NULL when no cell is selected. */
const CellSet *map_tools_get_cells(MapTools *self);

/* ---- What to show */

/* The project as it would be if the gesture ended now, or if the pointer clicked where it is. */
MusterSource *map_tools_dup_preview(MapTools *self);

/* Adds the map's shapes, the selection, the axes of symmetry and the tool's own marks. One pixel
 * of the screen covers `pixel` tiles. */
void map_tools_draw(MapTools *self, MusterDrawing *drawing, float pixel);
