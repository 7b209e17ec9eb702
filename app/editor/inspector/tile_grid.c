#include "editor/inspector/tile_grid.h"

#include "editor/inspector/assets.h"
#include "editor/widgets/pictures.h"
#include "editor/widgets/widgets.h"
#include "project/map/document.h"
#include "project/map/tileset.h"

#include <glib/gi18n-lib.h>

enum {
    SMALLEST_SIDE = 8,
    LARGEST_SIDE = 128,
    ZOOM_STEP = 4,
    COLLECTION_COLUMNS = 8,
};

struct _EditorTileGrid {
    GtkWidget parent_instance;

    EditorState *state;
    char *tileset;
    CellRect box;
    GArray *numbers;      /* of a tileset that has no sheet to lay out; else empty */
    GHashTable *textures; /* by tile number */
    int side;

    bool selects;  /* with the pointer */
    bool is_keyed; /* an arrow key came after the last click */
    bool has_selection;
    Cell anchor;
    Cell cursor;
};

G_DEFINE_FINAL_TYPE(EditorTileGrid, editor_tile_grid, GTK_TYPE_WIDGET)

static const MusterValue *get_tileset(EditorTileGrid *self)
{
    return tileset_find(muster_project_get_source(editor_state_get_project(self->state)),
                        self->tileset);
}

static uint32_t get_number(EditorTileGrid *self, Cell cell)
{
    guint index = cell.y * self->box.width + cell.x;

    if (!cell_rect_has(self->box, cell))
        return MUSTER_NONE;
    if (self->numbers->len == 0)
        return cell.y * MUSTER_SHEET_STRIDE + cell.x;
    return index < self->numbers->len ? g_array_index(self->numbers, uint32_t, index) : MUSTER_NONE;
}

static Cell find_number(EditorTileGrid *self, uint32_t number)
{
    for (guint i = 0; i < self->numbers->len; i++) {
        if (g_array_index(self->numbers, uint32_t, i) == number)
            return (Cell){(int)i % self->box.width, (int)i / self->box.width};
    }
    return (Cell){(int)(number % MUSTER_SHEET_STRIDE), (int)(number / MUSTER_SHEET_STRIDE)};
}

static int compare_numbers(gconstpointer a, gconstpointer b)
{
    return (int)*(const uint32_t *)a - (int)*(const uint32_t *)b;
}

/* Without a sheet, or while its image is missing, the tiles are those that have settings. */
static void list_numbers(EditorTileGrid *self, const MusterValue *tileset)
{
    const MusterValue *tiles = muster_value_get_member(tileset, "tiles");

    for (size_t i = 0; i < muster_value_get_count(tiles); i++) {
        uint32_t number = tileset_parse_number(muster_value_get_key(tiles, i));

        if (number != MUSTER_NONE)
            g_array_append_val(self->numbers, number);
    }
    g_array_sort(self->numbers, compare_numbers);

    int count = (int)self->numbers->len;
    self->box = (CellRect){0, 0, MIN(count, COLLECTION_COLUMNS),
                           (count + COLLECTION_COLUMNS - 1) / COLLECTION_COLUMNS};
}

static void lay_out(EditorTileGrid *self)
{
    const MusterValue *tileset = get_tileset(self);
    MusterVec2 size = {0};

    if (tileset)
        size = muster_scene_get_sheet_size(assets_get_scene(self->state), self->tileset);

    Cell count = tileset_count_tiles(tileset, (int)size.x, (int)size.y);
    self->box = (CellRect){0, 0, count.x, count.y};
    g_array_set_size(self->numbers, 0);
    if (size.x <= 0)
        list_numbers(self, tileset);

    self->has_selection &=
        cell_rect_has(self->box, self->anchor) && cell_rect_has(self->box, self->cursor);
    g_hash_table_remove_all(self->textures);
    gtk_widget_queue_resize(GTK_WIDGET(self));
}

static void on_project_changed(EditorTileGrid *self, const char *path)
{
    if (project_paths_overlap(path, "tilesets"))
        lay_out(self);
}

void editor_tile_grid_show(EditorTileGrid *self, const char *tileset)
{
    if (editor_replace_text(&self->tileset, tileset)) {
        self->has_selection = false;
        lay_out(self);
    }
}

void editor_tile_grid_set_selects(EditorTileGrid *self, bool selects)
{
    self->selects = selects;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

bool editor_tile_grid_is_keyed(EditorTileGrid *self)
{
    return self->is_keyed;
}

static bool shows_selection(EditorTileGrid *self)
{
    return self->selects || self->is_keyed;
}

Stamp *editor_tile_grid_dup_stamp(EditorTileGrid *self)
{
    if (!self->has_selection || !shows_selection(self))
        return NULL;

    CellRect block = cell_rect_between(self->anchor, self->cursor);
    g_autofree uint32_t *numbers = g_new(uint32_t, (size_t)block.width * (size_t)block.height);

    for (int y = 0; y < block.height; y++) {
        for (int x = 0; x < block.width; x++)
            numbers[y * block.width + x] = get_number(self, (Cell){block.x + x, block.y + y});
    }
    return stamp_new_from_tileset(self->tileset, block.width, block.height, numbers);
}

static graphene_rect_t to_pixels(EditorTileGrid *self, CellRect box)
{
    float side = (float)self->side;

    return GRAPHENE_RECT_INIT((float)box.x * side, (float)box.y * side, (float)box.width * side,
                              (float)box.height * side);
}

static GtkScrolledWindow *get_scroller(EditorTileGrid *self)
{
    return GTK_SCROLLED_WINDOW(gtk_widget_get_ancestor(GTK_WIDGET(self), GTK_TYPE_SCROLLED_WINDOW));
}

static void scroll_to_cursor(EditorTileGrid *self)
{
    graphene_rect_t tile = to_pixels(self, cell_rect_between(self->cursor, self->cursor));

    gtk_adjustment_clamp_page(gtk_scrolled_window_get_hadjustment(get_scroller(self)),
                              tile.origin.x, tile.origin.x + tile.size.width);
    gtk_adjustment_clamp_page(gtk_scrolled_window_get_vadjustment(get_scroller(self)),
                              tile.origin.y, tile.origin.y + tile.size.height);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void editor_tile_grid_show_stamp(EditorTileGrid *self, const Stamp *stamp)
{
    g_autoptr(CellSet) cells = cell_set_new();

    for (int i = 0; stamp && i < stamp->width * stamp->height; i++) {
        const MusterValue *tileset =
            muster_value_get_item(stamp->tilesets, muster_cell_get_slot(stamp->tiles[i]));
        Cell cell = find_number(self, muster_cell_get_number(stamp->tiles[i]));

        if (g_strcmp0(muster_value_get_string(tileset, ""), self->tileset) == 0 &&
            cell_rect_has(self->box, cell))
            cell_set_add(cells, cell);
    }

    /* The stamp shows as a selection only if its tiles fill a block of the sheet, as those taken
     * from the map seldom do. */
    CellRect block = cell_set_bounds(cells);
    self->has_selection =
        block.width > 0 && cell_set_count(cells) == (size_t)block.width * (size_t)block.height;
    if (self->has_selection) {
        self->cursor = (Cell){block.x, block.y};
        self->anchor = cell_offset(self->cursor, block.width - 1, block.height - 1);
        scroll_to_cursor(self);
    }
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static Cell get_cell_at(EditorTileGrid *self, double x, double y)
{
    return (Cell){(int)floor(x / self->side), (int)floor(y / self->side)};
}

uint32_t editor_tile_grid_pick(EditorTileGrid *self, double x, double y, MusterVec2 *within)
{
    Cell cell = get_cell_at(self, x, y);

    *within = muster_vec2((float)(x / self->side - cell.x), (float)(y / self->side - cell.y));
    return get_number(self, cell);
}

static void move_cursor(EditorTileGrid *self, Cell cell, bool widens)
{
    if (!shows_selection(self) || self->box.width == 0 || self->box.height == 0)
        return;

    self->cursor =
        (Cell){CLAMP(cell.x, 0, self->box.width - 1), CLAMP(cell.y, 0, self->box.height - 1)};
    if (!widens || !self->has_selection)
        self->anchor = self->cursor;
    self->has_selection = true;
    scroll_to_cursor(self);
}

static void announce(EditorTileGrid *self)
{
    if (!shows_selection(self) || !self->has_selection)
        return;

    g_autofree char *text = g_strdup_printf(_("Tile %u"), get_number(self, self->cursor));
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text,
                                   -1);
    g_signal_emit_by_name(self, "selected");
}

static void on_drag_begin(EditorTileGrid *self, double x, double y)
{
    self->is_keyed = false;
    gtk_widget_queue_draw(GTK_WIDGET(self));
    move_cursor(self, get_cell_at(self, x, y), false);
}

static void on_drag_update(EditorTileGrid *self, double dx, double dy, GtkGestureDrag *drag)
{
    double x = 0;
    double y = 0;

    if (gtk_gesture_drag_get_start_point(drag, &x, &y))
        move_cursor(self, get_cell_at(self, x + dx, y + dy), true);
}

static gboolean on_key_pressed(EditorTileGrid *self, guint key, guint code, GdkModifierType state)
{
    int dx = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    int dy = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);

    if (dx == 0 && dy == 0)
        return GDK_EVENT_PROPAGATE;

    self->is_keyed = true;
    move_cursor(self, cell_offset(self->cursor, dx, dy), state & GDK_SHIFT_MASK);
    announce(self);
    return GDK_EVENT_STOP;
}

static gboolean on_scroll(EditorTileGrid *self, double dx, double dy, GtkEventController *scroll)
{
    if (!(gtk_event_controller_get_current_event_state(scroll) & GDK_CONTROL_MASK))
        return GDK_EVENT_PROPAGATE;

    self->side = CLAMP(self->side + (dy < 0 ? ZOOM_STEP : -ZOOM_STEP), SMALLEST_SIDE, LARGEST_SIDE);
    lay_out(self);
    return GDK_EVENT_STOP;
}

static gboolean on_query_tooltip(EditorTileGrid *self, int x, int y, gboolean is_by_keyboard,
                                 GtkTooltip *tooltip)
{
    uint32_t number = get_number(self, is_by_keyboard ? self->cursor : get_cell_at(self, x, y));
    const MusterValue *tileset = get_tileset(self);
    g_autofree char *numbered = g_strdup_printf(_("Tile %u"), number);

    gtk_tooltip_set_text(tooltip,
                         value_get_text(tileset_get_tile(tileset, number), "name", numbered));
    return number != MUSTER_NONE;
}

static void snapshot_tile(EditorTileGrid *self, GtkSnapshot *snapshot, Cell cell)
{
    uint32_t number = get_number(self, cell);
    GdkTexture *texture = g_hash_table_lookup(self->textures, GUINT_TO_POINTER(number));
    graphene_rect_t area = to_pixels(self, cell_rect_between(cell, cell));
    int pixels = (self->side - 1) * gtk_widget_get_scale_factor(GTK_WIDGET(self));

    if (number == MUSTER_NONE)
        return;
    if (!texture) {
        texture = editor_texture_new(
            muster_scene_paint_tile(assets_get_scene(self->state), self->tileset, number, pixels));
        g_hash_table_insert(self->textures, GUINT_TO_POINTER(number), texture);
    }

    /* One pixel parts each tile from the next. */
    area.size.width--;
    area.size.height--;
    graphene_rect_t picture = area;
    picture.size.width *= (float)gdk_texture_get_width(texture) / (float)pixels;
    picture.size.height *= (float)gdk_texture_get_height(texture) / (float)pixels;

    gtk_snapshot_append_color(snapshot, &(GdkRGBA){0.5f, 0.5f, 0.5f, 0.3f}, &area);
    gtk_snapshot_append_texture(snapshot, texture, &picture);
    g_signal_emit_by_name(self, "decorate", snapshot, number, &area);
}

static void snapshot_selection(EditorTileGrid *self, GtkSnapshot *snapshot)
{
    const GdkRGBA edge = {0.6f, 0.76f, 0.95f, 1};
    graphene_rect_t area = to_pixels(self, cell_rect_between(self->anchor, self->cursor));
    GskRoundedRect outline;

    gsk_rounded_rect_init_from_rect(&outline, &area, 0);
    gtk_snapshot_append_color(snapshot, &(GdkRGBA){0.21f, 0.52f, 0.89f, 0.3f}, &area);
    gtk_snapshot_append_border(snapshot, &outline, (float[]){2, 2, 2, 2},
                               (GdkRGBA[]){edge, edge, edge, edge});
}

static void editor_tile_grid_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    EditorTileGrid *self = EDITOR_TILE_GRID(widget);
    graphene_rect_t view;

    if (!gtk_widget_compute_bounds(GTK_WIDGET(get_scroller(self)), widget, &view))
        return;

    CellRect shown = cell_rect_intersect(
        self->box, cell_rect_between(get_cell_at(self, view.origin.x, view.origin.y),
                                     get_cell_at(self, view.origin.x + view.size.width,
                                                 view.origin.y + view.size.height)));
    for (int y = shown.y; y < shown.y + shown.height; y++) {
        for (int x = shown.x; x < shown.x + shown.width; x++)
            snapshot_tile(self, snapshot, (Cell){x, y});
    }
    if (self->has_selection && shows_selection(self))
        snapshot_selection(self, snapshot);
}

static void editor_tile_grid_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                     int *minimum, int *natural, int *minimum_baseline,
                                     int *natural_baseline)
{
    EditorTileGrid *self = EDITOR_TILE_GRID(widget);

    *minimum = *natural =
        self->side *
        (orientation == GTK_ORIENTATION_HORIZONTAL ? self->box.width : self->box.height);
}

/* Scrolling or enlarging the view uncovers tiles that have not been drawn. */
static void editor_tile_grid_root(GtkWidget *widget)
{
    GtkScrolledWindow *scroller = get_scroller(EDITOR_TILE_GRID(widget));

    GTK_WIDGET_CLASS(editor_tile_grid_parent_class)->root(widget);
    g_signal_connect_object(gtk_scrolled_window_get_hadjustment(scroller), "notify",
                            G_CALLBACK(gtk_widget_queue_draw), widget, G_CONNECT_SWAPPED);
    g_signal_connect_object(gtk_scrolled_window_get_vadjustment(scroller), "notify",
                            G_CALLBACK(gtk_widget_queue_draw), widget, G_CONNECT_SWAPPED);
}

static void editor_tile_grid_finalize(GObject *object)
{
    EditorTileGrid *self = EDITOR_TILE_GRID(object);

    g_hash_table_unref(self->textures);
    g_array_unref(self->numbers);
    g_free(self->tileset);
    g_object_unref(self->state);
    G_OBJECT_CLASS(editor_tile_grid_parent_class)->finalize(object);
}

static void editor_tile_grid_class_init(EditorTileGridClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = editor_tile_grid_finalize;
    widget_class->snapshot = editor_tile_grid_snapshot;
    widget_class->measure = editor_tile_grid_measure;
    widget_class->root = editor_tile_grid_root;
    gtk_widget_class_set_css_name(widget_class, "tilegrid");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GRID);

    g_signal_new("selected", EDITOR_TYPE_TILE_GRID, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
    g_signal_new("decorate", EDITOR_TYPE_TILE_GRID, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 3, G_TYPE_POINTER, G_TYPE_UINT, G_TYPE_POINTER);
}

static void editor_tile_grid_init(EditorTileGrid *self)
{
    GtkGesture *drag = gtk_gesture_drag_new();
    GtkEventController *keys = gtk_event_controller_key_new();
    GtkEventController *scroll =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);

    self->numbers = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    self->textures = g_hash_table_new_full(NULL, NULL, NULL, g_object_unref);
    self->selects = true;

    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(announce), self);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key_pressed), self);
    g_signal_connect_swapped(scroll, "scroll", G_CALLBACK(on_scroll), self);
    g_signal_connect(self, "query-tooltip", G_CALLBACK(on_query_tooltip), NULL);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
    gtk_widget_add_controller(GTK_WIDGET(self), scroll);
    editor_set_accessible_name(GTK_WIDGET(self), _("Tiles of the tileset"));
}

GtkWidget *editor_tile_grid_new(EditorState *state, int side)
{
    EditorTileGrid *self =
        g_object_new(EDITOR_TYPE_TILE_GRID, "focusable", TRUE, "has-tooltip", TRUE, "halign",
                     GTK_ALIGN_START, "valign", GTK_ALIGN_START, NULL);

    self->state = g_object_ref(state);
    self->side = side;
    g_signal_connect_object(editor_state_get_project(state), "changed",
                            G_CALLBACK(on_project_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(editor_state_get_project(state), "asset-changed", G_CALLBACK(lay_out),
                            self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    return GTK_WIDGET(self);
}
