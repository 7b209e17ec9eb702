/* What the files of the map tools share. */
#pragma once

#include "project/map/outline.h"
#include "project/map/paint.h"
#include "project/map/raster.h"
#include "project/map/room.h"
#include "project/map/tools.h"

#define COLOUR_CURSOR 0xffffffe0u
#define COLOUR_SHADOW 0x000000a0u
#define COLOUR_SELECTED 0x62a0eaffu
#define COLOUR_SELECTED_FILL 0x3584e450u
#define COLOUR_REFUSED 0xf66151ffu

/* How near the pointer must be to a line or a handle. */
#define TOOL_REACH_PIXELS 7.0f

typedef struct Tool {
    ToolInfo info;
    ToolOptions options;
    int first_size;
    bool changes_layer;  /* it needs a tile layer that is shown and not locked */
    bool follows_points; /* it heeds where in a cell the pointer is */

    /* Makes the draft and the marks. It runs while hovering too, which is the preview. */
    void (*update)(MapTools *self);

    /* These may be NULL. After `finish`, a draft that differs from the map becomes the edit. */
    void (*begin)(MapTools *self);
    void (*finish)(MapTools *self);
} Tool;

typedef enum Grip {
    GRIP_NONE,
    GRIP_SELECTION, /* the drag moves what is selected */
    GRIP_HANDLE,
} Grip;

/* From a press to its release. */
typedef struct Gesture {
    const Tool *tool;  /* NULL while hovering */
    const char *label; /* of the edit, if not the tool's */
    MusterVec2 start;
    ToolKeys keys;
    bool has_dragged;

    bool has_reached; /* whether a stroke has begun, and the cell where it now ends */
    Cell reached;
    bool is_dab; /* it has only touched one edge of its first cell */

    Grip grip;
    Handle handle;
} Gesture;

/* The selected cells, with what it takes to draw them. */
typedef struct CellSelection {
    CellSet *cells;
    CellRect box;
    GArray *outline;
    uint8_t *mask;
} CellSelection;

struct _MapTools {
    GObject parent_instance;

    MusterSource *source;
    char *map_id;
    const MusterValue *map; /* within the source; NULL if there is none */
    char *layer;

    ToolId tool;
    int sizes[TOOL_COUNT];
    int density;
    Figure figure;
    Symmetry symmetry;
    bool is_round;
    bool is_random;
    bool is_filled;
    bool snaps;
    bool takes_all_layers;

    Stamp *stamp;
    TerrainChoice terrain;
    TerrainSet *terrain_set; /* made from `terrain` when first needed */
    bool inks_terrain;       /* whether fills and shapes use the terrain instead of the stamp */
    char *archetype;
    char *team;
    char *field;
    double field_value;
    bool erases_field;
    char *extension;
    MusterValue *extension_settings;

    CellSelection selection;
    GStrv objects;
    Stamp *copied_tiles;
    MusterValue *copied_objects;
    bool is_pasting;

    bool has_pointer;
    ToolPointer pointer;
    Gesture gesture;
    bool has_line_start; /* where the last stroke ended */
    Cell line_start;
    GArray *points;   /* of the route or polygon being drawn, or of the entities being placed */
    Room *room;       /* where entities fit; made when first needed */
    CellSet *flooded; /* the area whose preview is shown, or that a field's stroke has covered */

    GRand *random;
    uint32_t seed; /* of the present gesture */
    MusterValue *draft;
    MusterDrawing *marks;
};

extern const Tool brush_tool, terrain_tool, fill_tool, shape_tool, eraser_tool, picker_tool;
extern const Tool select_tool, wand_tool, same_tool, field_tool;
extern const Tool objects_tool, place_tool, cluster_tool, region_tool, route_tool, plugin_tool;

/* ---- tools.c */

const Tool *tools_get_current(MapTools *self);
void tools_take_up(MapTools *self, ToolId tool);
void tools_refuse(MapTools *self, const char *reason);

/* ---- tools_gesture.c */

void tools_drop_gesture(MapTools *self);
void tools_refresh(MapTools *self);

/* Takes over `map`, which may be NULL. */
void tools_set_draft(MapTools *self, MusterValue *map);

/* These hand over the draft as an edit, and end the gesture. The second selects what it adds. */
void tools_commit(MapTools *self, const char *label);
void tools_commit_new_objects(MapTools *self, const char *label);

/* Why the active layer cannot be painted, or NULL. */
const char *tools_find_layer_fault(MapTools *self);

/* ---- tools_layers.c. These work on the active layer or, with all-layers, on each tile layer that
 * is shown and not locked. */

/* NULL if the cells are all empty. */
Stamp *tools_lift(MapTools *self, const CellSet *cells);
MusterValue *tools_erase(MapTools *self, const MusterValue *map, const CellSet *cells);

/* Paints each of a chain of stamps on the layer that it names, or else on the active one. NULL if
 * the map has no room for a tileset. */
MusterValue *tools_lay(MapTools *self, const MusterValue *map, Ink ink, const CellSet *cells);

/* ---- tools_paint.c */

/* The cells that the stroke has crossed since it was last drawn, and with Shift from the end of the
 * stroke before. */
GArray *tools_advance_stroke(MapTools *self, bool has_diagonals);
void tools_finish_stroke(MapTools *self);

/* The cells that the tip covers along a path, and its outline under the pointer. */
CellSet *tools_sweep_tip(MapTools *self, const GArray *path);
void tools_mark_tip(MapTools *self, MusterColour colour);

/* The cells joined to `start` that look as it does, within `bounds`. */
CellSet *tools_flood(MapTools *self, Cell start, CellRect bounds);

/* The part of the map within `reach` cells of the pointer. */
CellRect tools_get_preview_box(const MapTools *self, int reach);

/* ---- tools_field.c */

/* Takes up the value that is painted under the pointer. */
void tools_pick_field_value(MapTools *self);

/* ---- tools_select.c */

/* Takes over `cells`, which may be NULL. */
void tools_select_cells(MapTools *self, CellSet *cells);

/* The first drafts the selected tiles moved, and the second takes the selection after them. */
void tools_move_cells(MapTools *self, int dx, int dy);
void tools_finish_moving_cells(MapTools *self, int dx, int dy);

/* How far the selected cells have been dragged. */
Cell tools_get_cell_shift(const MapTools *self);

/* The part of the map between the start of the gesture and the pointer. */
CellRect tools_get_dragged_box(const MapTools *self);

/* ---- tools_objects.c and tools_clipboard.c */

void tools_select_objects(MapTools *self, const char *const *paths);
void tools_select_new_objects(MapTools *self, const MusterValue *before);

/* The selected shape as it is in `map`, if one is selected and nothing else. */
const MusterValue *tools_get_lone_shape(const MapTools *self, const MusterValue *map);

MusterVec2 tools_snap(MusterVec2 place, bool to_cells);
bool tools_needs_whole_cells(MapTools *self, const MusterValue *object);

/* These make the draft. */
void tools_move_objects(MapTools *self, MusterVec2 shift);
void tools_paste_objects(MapTools *self);

/* ---- tools_marks.c */

/* These two mark the copies under the symmetry too. */
void tools_mark_cells(MapTools *self, const CellSet *cells, MusterColour colour);
void tools_mark_box(MapTools *self, CellRect box, MusterColour colour);

void tools_mark_area(MapTools *self, const CellSet *cells);
void tools_mark_object(MapTools *self, MusterDrawing *drawing, const MusterValue *object,
                       MusterColour colour);
void tools_mark_ranges(MapTools *self, MusterDrawing *drawing, const MusterValue *entity);

/* A label above the pointer. */
void tools_mark_note(MapTools *self, const char *text);

static inline Cell tools_get_cell(const MapTools *self)
{
    return cell_at(self->pointer.at);
}

/* Where the gesture began, or else where the pointer is. */
static inline Cell tools_get_start_cell(const MapTools *self)
{
    return cell_at(self->gesture.tool ? self->gesture.start : self->pointer.at);
}

static inline BrushTip tools_get_tip(const MapTools *self)
{
    return (BrushTip){self->sizes[self->tool], self->is_round};
}
