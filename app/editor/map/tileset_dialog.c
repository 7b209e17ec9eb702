/* The editor of a tileset: its tiles beside an inspector of the selected ones, of a terrain, or of
 * the sheet. */
#include "editor/inspector/inspector.h"
#include "editor/inspector/tile_grid.h"
#include "editor/map/collision_pad.h"
#include "editor/map/dialogs.h"
#include "editor/map/names.h"
#include "editor/map/terrain_list.h"
#include "editor/map/tile_signs.h"
#include "editor/widgets/widgets.h"
#include "project/edit/edit.h"
#include "project/map/document.h"
#include "project/map/tileset.h"

#include <glib/gi18n-lib.h>

enum {
    TILE_SIDE = 41
};

G_DECLARE_FINAL_TYPE(MapTilesetDialog, map_tileset_dialog, MAP, TILESET_DIALOG, AdwWindow)

struct _MapTilesetDialog {
    AdwWindow parent_instance;

    GtkStack *modes;
    GtkLabel *advice;
    GtkScrolledWindow *scroller;
    GtkBox *side;
    AdwBin *terrain_slot;
    AdwBin *pad_slot;
    MapCollisionPad *pad;
    EditorTileGrid *grid;
    MapTerrainList *terrains;
    EditorInspector *inspector;

    MapContext *context;
    char *id;
    char *path;
    MusterValue *draft; /* the tileset while a drag marks terrain on it */
};

G_DEFINE_FINAL_TYPE(MapTilesetDialog, map_tileset_dialog, ADW_TYPE_WINDOW)

static const MusterValue *get_tileset(MapTilesetDialog *self)
{
    return self->draft ? self->draft
                       : tileset_find(map_context_get_source(self->context), self->id);
}

static bool is_in_mode(MapTilesetDialog *self, const char *mode)
{
    return g_strcmp0(gtk_stack_get_visible_child_name(self->modes), mode) == 0;
}

/* The numbers of the selected tiles, row by row. */
static GArray *list_selected(MapTilesetDialog *self)
{
    g_autoptr(Stamp) stamp = editor_tile_grid_dup_stamp(self->grid);
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(uint32_t));

    for (int i = 0; stamp && i < stamp->width * stamp->height; i++) {
        uint32_t number = muster_cell_get_number(stamp->tiles[i]);

        if (stamp->tiles[i] != MUSTER_CELL_EMPTY)
            g_array_append_val(numbers, number);
    }
    return numbers;
}

static char *dup_tile_path(MapTilesetDialog *self, const GArray *numbers, guint index)
{
    return g_strdup_printf("%s.tiles.%u", self->path, g_array_index(numbers, uint32_t, index));
}

static const char *get_advice(MapTilesetDialog *self)
{
    if (is_in_mode(self, "tiles"))
        return _("Select tiles to change their settings. Solid tiles have a red frame.");
    if (is_in_mode(self, "image"))
        return _("Tiles keep their numbers when the image grows to the right or downwards.");
    if (map_terrain_list_get_terrain(self->terrains) == 0)
        return _("Choose or add a terrain, and mark where each tile shows it.");
    return _("Click or drag over the corners or edges that show this terrain. Right-click clears.");
}

static void refresh(MapTilesetDialog *self)
{
    if (!self->inspector)
        return;

    g_autoptr(GArray) numbers = list_selected(self);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_null_terminated(1, g_free, TRUE);

    if (is_in_mode(self, "image"))
        g_ptr_array_add(paths, g_strdup(self->path));
    if (is_in_mode(self, "terrain"))
        g_ptr_array_add(paths, map_terrain_list_dup_path(self->terrains));
    for (guint i = 0; is_in_mode(self, "tiles") && i < numbers->len; i++)
        g_ptr_array_add(paths, dup_tile_path(self, numbers, i));

    editor_inspector_show(self->inspector, (const char *const *)paths->pdata);
    map_collision_pad_show(self->pad,
                           numbers->len > 0 ? g_array_index(numbers, uint32_t, 0) : MUSTER_NONE);
    gtk_label_set_text(self->advice, get_advice(self));
    editor_tile_grid_set_selects(self->grid, is_in_mode(self, "tiles"));
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "tileset.animate", numbers->len > 1);
}

static void on_tileset_changed(MapTilesetDialog *self)
{
    if (tileset_find(map_context_get_source(self->context), self->id))
        refresh(self);
    else
        gtk_window_destroy(GTK_WINDOW(self));
}

static void on_decorate(MapTilesetDialog *self, GtkSnapshot *snapshot, guint number,
                        const graphene_rect_t *area)
{
    const char *set = map_terrain_list_get_set(self->terrains);

    if (is_in_mode(self, "tiles")) {
        const MusterValue *tile = tileset_get_tile(get_tileset(self), number);
        MusterVec2 size =
            muster_scene_get_tile_size(map_context_get_scene(self->context), self->id, number);

        tile_signs_draw_collision(
            snapshot, tile, area->size.width / muster_max(muster_max(size.x, size.y), 1), area);
        tile_signs_draw_settings(GTK_WIDGET(self->grid), snapshot, tile, area);
    } else if (is_in_mode(self, "terrain") && set) {
        tile_signs_draw_terrain(snapshot, get_tileset(self), set, number,
                                map_terrain_list_get_terrain(self->terrains), area);
    }
}

static void mark(MapTilesetDialog *self, uint32_t number, int place, uint8_t terrain)
{
    MusterValue *marked = tileset_with_terrain(
        get_tileset(self), map_terrain_list_get_set(self->terrains), number, place, terrain);

    muster_value_unref(self->draft);
    self->draft = marked;
    gtk_widget_queue_draw(GTK_WIDGET(self->grid));
}

static void on_mark(GtkGesture *drag, double dx, double dy, MapTilesetDialog *self)
{
    const char *set = map_terrain_list_get_set(self->terrains);
    uint8_t terrain = map_terrain_list_get_terrain(self->terrains);
    bool clears =
        gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(drag)) == GDK_BUTTON_SECONDARY;
    MusterVec2 within;
    double x = 0;
    double y = 0;

    if (!is_in_mode(self, "terrain") || !set || (terrain == 0 && !clears) ||
        !gtk_gesture_get_point(drag, NULL, &x, &y))
        return;

    uint32_t number = editor_tile_grid_pick(self->grid, x, y, &within);
    if (number == MUSTER_NONE)
        return;

    int place = tile_signs_pick_place(tileset_get_terrain_kind(get_tileset(self), set), within);
    mark(self, number, place, clears ? 0 : terrain);
}

static void on_marked(MapTilesetDialog *self)
{
    if (self->draft)
        map_context_set(self->context, _("Mark terrain"), self->path,
                        g_steal_pointer(&self->draft));
}

/* The digits lie on the selected tiles as they do on a keypad. 5 marks all of them, and 0 clears.
 */
static gboolean on_digit(MapTilesetDialog *self, guint key)
{
    const char *set = map_terrain_list_get_set(self->terrains);
    int digit = g_unichar_digit_value(gdk_keyval_to_unicode(key));
    if (!is_in_mode(self, "terrain") || !set || digit < 0)
        return GDK_EVENT_PROPAGATE;

    g_autoptr(GArray) numbers = list_selected(self);
    TerrainKind kind = tileset_get_terrain_kind(get_tileset(self), set);
    uint8_t terrain = digit == 0 ? 0 : map_terrain_list_get_terrain(self->terrains);
    div_t on_keypad = div(digit - 1, 3);
    int pointed = tile_signs_pick_place(
        kind, muster_vec2((float)on_keypad.rem / 2, 1 - (float)on_keypad.quot / 2));

    for (guint i = 0; i < numbers->len; i++) {
        for (int place = 0; place < TERRAIN_PLACES; place++) {
            if (terrain_kind_has_place(kind, place) &&
                (digit == 0 || digit == 5 || place == pointed))
                mark(self, g_array_index(numbers, uint32_t, i), place, terrain);
        }
    }
    on_marked(self);
    return GDK_EVENT_STOP;
}

static void on_animate(GtkWidget *widget, const char *action, GVariant *parameter)
{
    MapTilesetDialog *self = MAP_TILESET_DIALOG(widget);
    g_autoptr(GArray) numbers = list_selected(self);
    g_autofree char *tile = dup_tile_path(self, numbers, 0);
    g_autofree char *path = muster_path_join(tile, "animation");
    MusterBuilder *frames = muster_builder_new_list();

    for (guint i = 0; i < numbers->len; i++) {
        MusterValue *frame = muster_value_new_map();

        value_put(&frame, "tile", muster_value_new_number(g_array_index(numbers, uint32_t, i)));
        muster_builder_add(frames, frame);
    }
    map_context_set(self->context, _("Animate the tile"), path, muster_builder_finish(frames));

    g_autoptr(Stamp) first = stamp_new_from_tileset(self->id, 1, 1, (uint32_t *)numbers->data);
    editor_tile_grid_show_stamp(self->grid, first);
    refresh(self);
}

/* Undoing, redoing and saving are the main window's. */
static void on_forward(GtkWidget *widget, const char *action, GVariant *parameter)
{
    GtkWindow *parent = gtk_window_get_transient_for(GTK_WINDOW(widget));
    g_autofree char *name = g_strconcat("win", strchr(action, '.'), NULL);

    gtk_widget_activate_action(GTK_WIDGET(parent), name, NULL);
}

static void map_tileset_dialog_dispose(GObject *object)
{
    MAP_TILESET_DIALOG(object)->inspector = NULL;
    G_OBJECT_CLASS(map_tileset_dialog_parent_class)->dispose(object);
}

static void map_tileset_dialog_finalize(GObject *object)
{
    MapTilesetDialog *self = MAP_TILESET_DIALOG(object);

    muster_value_unref(self->draft);
    g_object_unref(self->context);
    g_free(self->id);
    g_free(self->path);
    G_OBJECT_CLASS(map_tileset_dialog_parent_class)->finalize(object);
}

static void map_tileset_dialog_class_init(MapTilesetDialogClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = map_tileset_dialog_dispose;
    G_OBJECT_CLASS(class)->finalize = map_tileset_dialog_finalize;

    gtk_widget_class_install_action(widget_class, "tileset.animate", NULL, on_animate);
    gtk_widget_class_install_action(widget_class, "tileset.undo", NULL, on_forward);
    gtk_widget_class_install_action(widget_class, "tileset.redo", NULL, on_forward);
    gtk_widget_class_install_action(widget_class, "tileset.save", NULL, on_forward);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_z, GDK_CONTROL_MASK, "tileset.undo",
                                        NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_z, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                        "tileset.redo", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_y, GDK_CONTROL_MASK, "tileset.redo",
                                        NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_s, GDK_CONTROL_MASK, "tileset.save",
                                        NULL);

    gtk_widget_class_set_template_from_resource(widget_class,
                                                EDITOR_RESOURCE("map/tileset_dialog.ui"));
    gtk_widget_class_bind_template_child(widget_class, MapTilesetDialog, modes);
    gtk_widget_class_bind_template_child(widget_class, MapTilesetDialog, advice);
    gtk_widget_class_bind_template_child(widget_class, MapTilesetDialog, scroller);
    gtk_widget_class_bind_template_child(widget_class, MapTilesetDialog, side);
    gtk_widget_class_bind_template_child(widget_class, MapTilesetDialog, terrain_slot);
    gtk_widget_class_bind_template_child(widget_class, MapTilesetDialog, pad_slot);
    gtk_widget_class_bind_template_callback(widget_class, refresh);
}

static void map_tileset_dialog_init(MapTilesetDialog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

static void add_grid(MapTilesetDialog *self)
{
    GtkGesture *drag = gtk_gesture_drag_new();
    GtkEventController *keys = gtk_event_controller_key_new();
    g_autoptr(Stamp) first = stamp_new_from_tileset(self->id, 1, 1, &(uint32_t){0});

    self->grid =
        EDITOR_TILE_GRID(editor_tile_grid_new(map_context_get_state(self->context), TILE_SIDE));
    gtk_scrolled_window_set_child(self->scroller, GTK_WIDGET(self->grid));
    editor_tile_grid_show(self->grid, self->id);
    editor_tile_grid_show_stamp(self->grid, first);
    MAP_FOLLOW(self->grid, "selected", refresh, self);
    MAP_FOLLOW(self->grid, "decorate", on_decorate, self);

    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    g_signal_connect(drag, "drag-begin", G_CALLBACK(on_mark), self);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_mark), self);
    MAP_FOLLOW(drag, "drag-end", on_marked, self);
    gtk_widget_add_controller(GTK_WIDGET(self->grid), GTK_EVENT_CONTROLLER(drag));

    MAP_FOLLOW(keys, "key-pressed", on_digit, self);
    gtk_widget_add_controller(GTK_WIDGET(self->grid), keys);
}

void map_show_tileset(GtkWidget *parent, MapContext *context, const char *tileset)
{
    const MusterValue *document = tileset_find(map_context_get_source(context), tileset);
    MapTilesetDialog *self =
        g_object_new(map_tileset_dialog_get_type(), "transient-for", editor_get_window(parent),
                     "title", names_get_label(document, tileset), NULL);

    self->context = g_object_ref(context);
    self->id = g_strdup(tileset);
    self->path = muster_path_join("tilesets", tileset);
    add_grid(self);
    self->pad = MAP_COLLISION_PAD(map_collision_pad_new(context, tileset));
    adw_bin_set_child(self->pad_slot, GTK_WIDGET(self->pad));

    self->terrains = MAP_TERRAIN_LIST(map_terrain_list_new(context, tileset));
    adw_bin_set_child(self->terrain_slot, GTK_WIDGET(self->terrains));
    self->inspector = EDITOR_INSPECTOR(editor_inspector_new(map_context_get_state(context)));
    gtk_widget_set_vexpand(GTK_WIDGET(self->inspector), TRUE);
    gtk_box_append(self->side, GTK_WIDGET(self->inspector));

    MAP_FOLLOW(self->terrains, "chosen", refresh, self);
    MAP_FOLLOW(context, "pictures-changed", on_tileset_changed, self);
    refresh(self);
    gtk_window_present(GTK_WINDOW(self));
}
