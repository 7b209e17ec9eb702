/* The tools that change a tile layer, and the picker. */
#include "project/map/document.h"
#include "project/map/layers.h"
#include "project/map/objects.h"
#include "project/map/picking.h"
#include "project/map/tileset.h"
#include "project/map/tools_private.h"

#include <glib/gi18n-lib.h>

/* A fill's preview reaches this many cells from the pointer, so that hovering stays quick on the
 * largest maps. The fill itself has no limit. */
enum {
    FILL_PREVIEW_REACH = 256
};

static double *list_weights(MapTools *self)
{
    const Stamp *stamp = self->stamp;
    int count = stamp->width * stamp->height;
    double *weights = g_new(double, (size_t)count);

    for (int i = 0; i < count; i++) {
        weights[i] = tileset_get_weight(
            tileset_find_for_cell(self->source, stamp->tilesets, stamp->tiles[i]),
            muster_cell_get_number(stamp->tiles[i]));
    }
    return weights;
}

static const TerrainSet *get_terrain_set(MapTools *self)
{
    if (!self->terrain_set && self->terrain.tileset) {
        self->terrain_set = tileset_new_terrain_set(
            tileset_find(self->source, self->terrain.tileset), self->terrain.set);
    }
    return self->terrain_set;
}

static InkKind get_stamp_ink(MapTools *self)
{
    return self->is_random ? INK_SCATTER : INK_PATTERN;
}

static InkKind get_area_ink(MapTools *self)
{
    return self->inks_terrain ? INK_TERRAIN : get_stamp_ink(self);
}

/* Paints the cells that lie in the selection, on top of `base`, and makes that the draft. */
static void paint(MapTools *self, const MusterValue *base, InkKind kind, Cell anchor,
                  CellSet *cells)
{
    g_autofree double *weights = NULL;
    g_autoptr(Stamp) terrain_stamp = NULL;
    Ink ink = {kind, self->symmetry, self->seed, self->stamp, anchor};

    if (kind == INK_TERRAIN) {
        ink.terrain_set = get_terrain_set(self);
        if (!ink.terrain_set) {
            tools_mark_note(self, _("Choose a terrain first."));
            return;
        }
        ink.terrain = self->terrain.terrain;
        ink.stamp = terrain_stamp =
            stamp_new_from_tileset(self->terrain.tileset, 1, 1, &(uint32_t){0});
    } else if (kind != INK_ERASE && !self->stamp) {
        tools_mark_note(self, _("Choose a tile first."));
        return;
    } else if (kind == INK_SCATTER) {
        ink.weights = weights = list_weights(self);
        ink.density = self->density / 100.0;
    }

    if (self->selection.cells)
        cell_set_intersect(cells, self->selection.cells);

    MusterValue *painted = kind == INK_PATTERN ? tools_lay(self, base, ink, cells)
                                               : paint_cells(base, self->layer, &ink, cells);
    if (painted)
        tools_set_draft(self, painted);
    else
        tools_mark_note(self, _("This map has no room for another tileset."));
}

GArray *tools_advance_stroke(MapTools *self, bool has_diagonals)
{
    Cell to = tools_get_cell(self);
    Cell from = to;

    if (self->gesture.has_reached)
        from = self->gesture.reached;
    else if (self->has_line_start && (self->pointer.keys & TOOL_KEY_SHIFT))
        from = self->line_start;

    self->gesture.has_reached = self->gesture.tool != NULL;
    self->gesture.reached = to;
    return raster_path(from, to, has_diagonals);
}

CellSet *tools_sweep_tip(MapTools *self, const GArray *path)
{
    CellSet *cells = cell_set_new();

    for (guint i = 0; i < path->len; i++)
        raster_tip(cells, g_array_index(path, Cell, i), tools_get_tip(self),
                   map_get_box(self->map));
    return cells;
}

void tools_mark_tip(MapTools *self, MusterColour colour)
{
    g_autoptr(CellSet) tip = cell_set_new();

    raster_tip(tip, tools_get_cell(self), tools_get_tip(self), map_get_box(self->map));
    tools_mark_cells(self, tip, colour);
}

static void stroke(MapTools *self, InkKind kind, MusterColour colour)
{
    g_autoptr(GArray) path = tools_advance_stroke(self, true);
    g_autoptr(CellSet) cells = tools_sweep_tip(self, path);

    paint(self, self->draft ? self->draft : self->map, kind, (Cell){0}, cells);
    tools_mark_tip(self, colour);
}

static int round_to_multiple(int value, int step)
{
    return (int)floor((value + step / 2.0) / step) * step;
}

/* A drag lays whole copies of the stamp side by side, so that they never cut each other. */
static void stroke_stamps(MapTools *self)
{
    g_autoptr(GArray) path = tools_advance_stroke(self, true);
    g_autoptr(CellSet) cells = cell_set_new();
    Cell start = tools_get_start_cell(self);
    CellRect first = stamp_box_at(self->stamp, start);
    CellRect box = {0};

    for (guint i = 0; i < path->len; i++) {
        Cell cell = g_array_index(path, Cell, i);
        CellRect next = first;

        next.x += round_to_multiple(cell.x - start.x, first.width);
        next.y += round_to_multiple(cell.y - start.y, first.height);
        if (i == 0 || next.x != box.x || next.y != box.y)
            raster_box(cells, next, RASTER_FILLED, map_get_box(self->map));
        box = next;
    }

    paint(self, self->draft ? self->draft : self->map, INK_PATTERN, (Cell){first.x, first.y},
          cells);
    tools_mark_box(self, box, COLOUR_CURSOR);
}

static void update_brush(MapTools *self)
{
    if (self->stamp && self->stamp->width * self->stamp->height > 1 && !self->is_random)
        stroke_stamps(self);
    else
        stroke(self, get_stamp_ink(self), COLOUR_CURSOR);
}

static void update_eraser(MapTools *self)
{
    stroke(self, INK_ERASE, COLOUR_REFUSED);
}

static bool inks_edges(MapTools *self)
{
    const TerrainSet *set = get_terrain_set(self);
    return self->inks_terrain && set && terrain_set_get_kind(set) == TERRAIN_EDGES;
}

/* The cell across the side that the pointer is nearest to. */
static Cell find_nearest_neighbour(MapTools *self)
{
    Cell cell = tools_get_cell(self);
    MusterVec2 way = muster_sub(self->pointer.at, cell_centre(cell));

    if (fabsf(way.x) > fabsf(way.y))
        return cell_offset(cell, way.x > 0 ? 1 : -1, 0);
    return cell_offset(cell, 0, way.y > 0 ? 1 : -1);
}

static void update_terrain(MapTools *self)
{
    bool was_dragging = self->gesture.has_dragged;
    bool is_edge_dab = inks_edges(self) && tools_get_tip(self).size == 1;
    g_autoptr(GArray) path = tools_advance_stroke(self, false);

    /* One cell has no edge of its own, so a click takes the nearest. A drag that leaves the first
     * cell starts afresh, because it may leave by another side. */
    if (is_edge_dab && path->len == 1 && !was_dragging) {
        Cell neighbour = find_nearest_neighbour(self);

        g_array_append_val(path, neighbour);
        self->gesture.is_dab = true;
        tools_set_draft(self, NULL);
    } else if (self->gesture.is_dab && path->len > 1) {
        self->gesture.is_dab = false;
        tools_set_draft(self, NULL);
    }

    g_autoptr(CellSet) cells = tools_sweep_tip(self, path);
    paint(self, self->draft ? self->draft : self->map, INK_TERRAIN, (Cell){0}, cells);
    tools_mark_tip(self, COLOUR_CURSOR);
}

void tools_finish_stroke(MapTools *self)
{
    self->has_line_start = true;
    self->line_start = tools_get_cell(self);
}

typedef struct Likeness {
    const MusterTiles *tiles;
    MusterCell tile;
    GHashTable *variants;
    const CellSet *within;
} Likeness;

static bool is_alike(Cell cell, gconstpointer data)
{
    const Likeness *likeness = data;
    MusterCell tile = muster_tiles_get(likeness->tiles, cell.x, cell.y);

    if (likeness->within && !cell_set_has(likeness->within, cell))
        return false;
    return tile == likeness->tile ||
           (muster_cell_get_slot(tile) == muster_cell_get_slot(likeness->tile) &&
            g_hash_table_contains(likeness->variants,
                                  GUINT_TO_POINTER(muster_cell_get_number(tile))));
}

CellSet *tools_flood(MapTools *self, Cell start, CellRect bounds)
{
    g_autoptr(MusterTiles) tiles = layer_dup_tiles(self->map, self->layer);
    MusterCell tile = muster_tiles_get(tiles, start.x, start.y);
    g_autoptr(GHashTable) variants = tileset_list_variants(
        tileset_find_for_cell(self->source, map_get_tilesets(self->map), tile),
        muster_cell_get_number(tile));
    Likeness likeness = {tiles, tile, variants,
                         self->tool == TOOL_FILL ? self->selection.cells : NULL};

    return raster_flood(start, is_alike, &likeness, bounds);
}

CellRect tools_get_preview_box(const MapTools *self, int reach)
{
    Cell cell = tools_get_cell(self);
    CellRect around =
        cell_rect_between(cell_offset(cell, -reach, -reach), cell_offset(cell, reach, reach));

    return cell_rect_intersect(around, map_get_box(self->map));
}

static void update_fill(MapTools *self)
{
    Cell cell = tools_get_cell(self);
    CellRect bounds = self->gesture.tool ? map_get_box(self->map)
                                         : tools_get_preview_box(self, FILL_PREVIEW_REACH);

    if (!self->draft || !self->flooded || !cell_set_has(self->flooded, cell)) {
        g_clear_pointer(&self->flooded, cell_set_free);
        tools_set_draft(self, NULL);
        self->flooded = tools_flood(self, cell, bounds);
        paint(self, self->map, get_area_ink(self), (Cell){0}, self->flooded);
    }
    tools_mark_box(self, cell_rect_between(cell, cell), COLOUR_CURSOR);
}

/* Shift makes a square or a circle, and a line level, upright or diagonal. */
static Cell constrain(MapTools *self, Cell start, Cell end)
{
    int dx = end.x - start.x;
    int dy = end.y - start.y;
    int side = MAX(ABS(dx), ABS(dy));

    if (!(self->pointer.keys & TOOL_KEY_SHIFT))
        return end;
    if (self->figure == FIGURE_LINE && 2 * MIN(ABS(dx), ABS(dy)) < side)
        return ABS(dx) > ABS(dy) ? (Cell){end.x, start.y} : (Cell){start.x, end.y};
    return cell_offset(start, dx < 0 ? -side : side, dy < 0 ? -side : side);
}

static void update_shape(MapTools *self)
{
    Cell start = tools_get_start_cell(self);
    Cell end = constrain(self, start, tools_get_cell(self));
    CellRect box = cell_rect_between(start, end);
    int thickness = self->is_filled ? RASTER_FILLED : tools_get_tip(self).size;
    g_autoptr(CellSet) cells = NULL;

    if (self->figure == FIGURE_LINE) {
        g_autoptr(GArray) path = raster_path(start, end, !self->inks_terrain);
        cells = tools_sweep_tip(self, path);
    } else {
        cells = cell_set_new();
        (self->figure == FIGURE_BOX ? raster_box : raster_ellipse)(cells, box, thickness,
                                                                   map_get_box(self->map));
    }

    paint(self, self->map, get_area_ink(self), (Cell){box.x, box.y}, cells);
    tools_mark_cells(self, cells, COLOUR_CURSOR);
    if (self->gesture.tool) {
        g_autofree char *size = g_strdup_printf("%d × %d", box.width, box.height);
        tools_mark_note(self, size);
    }
}

static void update_picker(MapTools *self)
{
    tools_mark_box(self, tools_get_dragged_box(self), COLOUR_SELECTED);
}

static bool pick_archetype(MapTools *self)
{
    g_autofree char *path = objects_pick_entity(self->source, self->map, self->pointer.at, 0);
    const MusterValue *entity = path ? muster_value_get(self->map, path) : NULL;

    if (!entity)
        return false;

    map_tools_choose_archetype(self, entity_get_archetype(entity));
    g_object_set(self, "team", value_get_text(entity, "team", NULL), NULL);
    return true;
}

static bool pick_terrain(MapTools *self, const Stamp *stamp)
{
    const MusterValue *slot =
        muster_value_get_item(stamp->tilesets, muster_cell_get_slot(stamp->tiles[0]));
    const char *tileset = muster_value_get_string(slot, NULL);
    uint8_t terrain = 0;
    const char *set = tileset_find_terrain(tileset_find(self->source, tileset),
                                           muster_cell_get_number(stamp->tiles[0]), &terrain);

    if (set)
        map_tools_choose_terrain(self, tileset, set, terrain);
    return set != NULL;
}

static void finish_picker(MapTools *self)
{
    CellRect box = tools_get_dragged_box(self);
    bool is_one_cell = box.width * box.height == 1;
    bool wants_entity = self->tool >= TOOL_OBJECTS || self->tool == TOOL_PICKER;

    if (self->tool == TOOL_FIELD) {
        tools_pick_field_value(self);
        return;
    }
    if ((is_one_cell && wants_entity && pick_archetype(self)) || !self->layer)
        return;

    g_autoptr(CellSet) cells = cell_set_new();
    raster_box(cells, box, RASTER_FILLED, box);

    g_autoptr(Stamp) stamp = tools_lift(self, cells);
    if (stamp && !(is_one_cell && self->inks_terrain && pick_terrain(self, stamp)))
        map_tools_choose_stamp(self, stamp);
}

const Tool brush_tool = {
    .info = {"brush", N_("Brush"), N_("Shift+click draws a line. Right-drag picks a stamp.")},
    .options = TOOL_HAS_SIZE | TOOL_HAS_ROUND | TOOL_HAS_STAMP,
    .first_size = 1,
    .changes_layer = true,
    .update = update_brush,
    .finish = tools_finish_stroke,
};

const Tool terrain_tool = {
    .info = {"terrain", N_("Terrain brush"),
             N_("Shift+click draws a line. Right-click picks a terrain.")},
    .options = TOOL_HAS_SIZE | TOOL_HAS_ROUND,
    .first_size = 1,
    .changes_layer = true,
    .follows_points = true,
    .update = update_terrain,
    .finish = tools_finish_stroke,
};

const Tool fill_tool = {
    .info = {"fill", N_("Fill"), N_("Fills an area with the chosen tiles or terrain.")},
    .options = TOOL_HAS_STAMP,
    .changes_layer = true,
    .update = update_fill,
};

const Tool shape_tool = {
    .info = {"shape", N_("Shape"), N_("Shift keeps it regular.")},
    .options = TOOL_HAS_SIZE | TOOL_HAS_FIGURE | TOOL_HAS_LINE | TOOL_HAS_FILLED | TOOL_HAS_STAMP,
    .first_size = 1,
    .changes_layer = true,
    .update = update_shape,
};

const Tool eraser_tool = {
    .info = {"eraser", N_("Eraser"), N_("Shift+click erases a line.")},
    .options = TOOL_HAS_SIZE | TOOL_HAS_ROUND,
    .first_size = 1,
    .changes_layer = true,
    .update = update_eraser,
    .finish = tools_finish_stroke,
};

const Tool picker_tool = {
    .info = {"picker", N_("Picker"), N_("Click a tile or an entity, or drag to pick a stamp.")},
    .options = TOOL_HAS_ALL_LAYERS,
    .update = update_picker,
    .finish = finish_picker,
};
