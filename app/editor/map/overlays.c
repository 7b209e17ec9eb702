/* Analysis drawn over the map, worked out on another thread after each check of the project,
 * and after a running match has changed the map. */
#include "editor/map/panels.h"
#include "editor/map/workspace.h"
#include "editor/state/settings.h"
#include "editor/widgets/widgets.h"
#include "project/edit/problems.h"
#include "project/map/analysis.h"
#include "project/map/document.h"

#include <glib/gi18n-lib.h>
#include <muster/tools/authoring.h>

#define NO_OVERLAY "none"

enum {
    LEGEND_CHARACTERS = 60
};

G_DECLARE_FINAL_TYPE(MapOverlayLegend, map_overlay_legend, MAP, OVERLAY_LEGEND, AdwBin)

struct _MapOverlayLegend {
    AdwBin parent_instance;

    GtkLabel *label;
    MapContext *context;
    MapCanvas *canvas;
    GMenu *menu;

    char *overlay; /* NULL while none is on */
    Analysis *analysis;
    MusterValue *changed_map; /* of the frame that was analysed last, or NULL */
    GCancellable *running;
    bool is_stale; /* another job follows the running one */
    Cell origin;   /* where reachable ground is measured from */
};

G_DEFINE_FINAL_TYPE(MapOverlayLegend, map_overlay_legend, ADW_TYPE_BIN)

typedef struct Request {
    MusterContent *content;
    char *map;
    char *overlay;
    MusterFrame *frame; /* of a match that has changed the map, or NULL */
} Request;

static void request_free(gpointer data)
{
    Request *request = data;

    muster_content_unref(request->content);
    g_clear_pointer(&request->frame, muster_frame_unref);
    g_free(request->map);
    g_free(request->overlay);
    g_free(request);
}

static void analyse(GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
    const Request *request = data;
    GError *error = NULL;
    g_autoptr(MusterContent) changed =
        request->frame ? analysis_dup_changed_content(request->frame) : NULL;
    Analysis *analysis = analysis_new(changed ? changed : request->content, request->map,
                                      request->overlay, cancellable, &error);

    if (analysis)
        g_task_return_pointer(task, analysis, (GDestroyNotify)analysis_free);
    else
        g_task_return_error(task, error);
}

/* Takes over `analysis`, which may be NULL. */
static void show_analysis(MapOverlayLegend *self, Analysis *analysis, const char *legend)
{
    g_clear_pointer(&self->analysis, analysis_free);
    self->analysis = analysis;
    gtk_label_set_text(self->label, legend);
    gtk_gl_area_queue_render(GTK_GL_AREA(self->canvas));
}

static void start(MapOverlayLegend *self);

static void on_analysed(GObject *object, GAsyncResult *result, gpointer data)
{
    MapOverlayLegend *self = MAP_OVERLAY_LEGEND(object);
    g_autoptr(GCancellable) finished = g_steal_pointer(&self->running);
    g_autoptr(GError) error = NULL;
    Analysis *analysis = g_task_propagate_pointer(G_TASK(result), &error);

    if (analysis) {
        analysis_reach_from(analysis, self->origin);
        show_analysis(self, analysis, analysis_get_legend(analysis));
    } else if (!g_cancellable_is_cancelled(finished)) {
        show_analysis(self, NULL, error->message);
    }
    if (self->is_stale)
        start(self);
}

/* The running match's, if it has changed the map that is open. */
static const MusterFrame *get_changed_frame(MapOverlayLegend *self)
{
    EditorState *state = map_context_get_state(self->context);
    const MusterFrame *frame = editor_state_get_frame(state);

    return frame && frame->changed_map && g_strcmp0(frame->map, editor_state_get_map(state)) == 0
               ? frame
               : NULL;
}

static void start(MapOverlayLegend *self)
{
    self->is_stale = self->running != NULL;
    if (!self->overlay || self->running)
        return;

    MusterProject *project = map_context_get_project(self->context);
    const char *map = editor_state_get_map(map_context_get_state(self->context));
    if (!muster_project_is_checked(project) || !map)
        return;
    if (muster_diagnostics_count_errors(muster_project_get_problems(project)) > 0) {
        show_analysis(self, NULL, _("Mend the errors under Problems to see the overlay."));
        return;
    }

    const MusterFrame *frame = get_changed_frame(self);
    Request *request = g_new(Request, 1);

    muster_value_unref(self->changed_map);
    self->changed_map = frame ? muster_value_ref(frame->changed_map) : NULL;
    *request = (Request){muster_content_ref(muster_project_get_content(project)), g_strdup(map),
                         g_strdup(self->overlay), frame ? muster_frame_ref(frame) : NULL};
    self->running = g_cancellable_new();

    g_autoptr(GTask) task = g_task_new(self, self->running, on_analysed, NULL);
    g_task_set_task_data(task, request, request_free);
    g_task_run_in_thread(task, analyse);
}

static void follow_match(MapOverlayLegend *self)
{
    const MusterFrame *frame = get_changed_frame(self);

    if (gtk_widget_get_visible(GTK_WIDGET(self)) &&
        (frame ? frame->changed_map : NULL) != self->changed_map)
        start(self);
}

static void update_visibility(MapOverlayLegend *self)
{
    gtk_widget_set_visible(GTK_WIDGET(self), self->overlay && map_canvas_is_editing(self->canvas));
    follow_match(self);
}

static void start_afresh(MapOverlayLegend *self)
{
    self->origin = cell_at(
        map_find_focus(map_context_get_source(self->context), map_context_get_map(self->context)));
    g_cancellable_cancel(self->running);
    show_analysis(self, NULL, _("Working…"));
    update_visibility(self);
    start(self);
}

static void on_overlay_chosen(GSimpleAction *action, GVariant *state, gpointer data)
{
    MapOverlayLegend *self = data;
    const char *id = g_variant_get_string(state, NULL);
    bool is_analysis = !g_str_equal(id, NO_OVERLAY) && !g_str_has_prefix(id, FIELD_OVERLAY_PREFIX);

    g_simple_action_set_state(action, state);
    editor_replace_text(&self->overlay, is_analysis ? id : NULL);
    start_afresh(self);
}

/* Choosing the field that is on takes it off. */
static void on_overlay_activated(GSimpleAction *action, GVariant *chosen, gpointer data)
{
    g_autoptr(GVariant) present = g_action_get_state(G_ACTION(action));
    bool is_repeated = g_variant_equal(present, chosen) &&
                       g_str_has_prefix(g_variant_get_string(chosen, NULL), FIELD_OVERLAY_PREFIX);

    g_action_change_state(G_ACTION(action),
                          is_repeated ? g_variant_new_string(NO_OVERLAY) : chosen);
}

static void on_pointer_moved(MapOverlayLegend *self)
{
    Cell cell;

    if (self->analysis && map_canvas_get_pointed_cell(self->canvas, &cell)) {
        self->origin = cell;
        if (analysis_reach_from(self->analysis, cell))
            gtk_gl_area_queue_render(GTK_GL_AREA(self->canvas));
    }
}

static void on_decorate(MapOverlayLegend *self, MusterDrawing *marks)
{
    if (self->analysis && map_canvas_is_editing(self->canvas))
        analysis_draw(self->analysis, marks);
}

static void add_item(GMenu *menu, const char *label, const char *id)
{
    g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);

    g_menu_item_set_action_and_target(item, "map.overlay", "s", id);
    g_menu_append_item(menu, item);
}

static void fill_field_menu(GMenu *menu, MapContext *context)
{
    const MusterValue *fields = map_get_fields(context);
    const char *name;

    g_menu_remove_all(menu);
    for (size_t i = 0; (name = muster_value_get_key(fields, i)); i++) {
        g_autofree char *id = g_strconcat(FIELD_OVERLAY_PREFIX, name, NULL);
        g_autoptr(GString) label = g_string_new(name);

        /* A menu takes a single underscore for a mnemonic. */
        g_string_replace(label, "_", "__", 0);
        add_item(menu, label->str, id);
    }
}

void map_append_field_overlays(GMenu *menu, MapContext *context)
{
    g_autoptr(GMenu) section = g_menu_new();

    MAP_FOLLOW(context, "changed", fill_field_menu, section);
    fill_field_menu(section, context);
    g_menu_append_section(menu, _("Fields"), G_MENU_MODEL(section));
}

static void fill_menu(MapOverlayLegend *self, const char *changed_path)
{
    if (!project_paths_overlap(changed_path, "project.plugins"))
        return;

    g_autoptr(GPtrArray) kinds =
        muster_authoring_list(map_context_get_source(self->context), MUSTER_EXTENSION_OVERLAY);

    g_menu_remove_all(self->menu);
    add_item(self->menu, _("No overlay"), NO_OVERLAY);
    add_item(self->menu, _("Walkable"), ANALYSIS_WALKABLE);
    add_item(self->menu, _("Reachable from the pointer"), ANALYSIS_REACHABLE);
    add_item(self->menu, _("Opaque ground"), ANALYSIS_OPAQUE);
    for (guint i = 0; i < kinds->len; i++) {
        const MusterKind *kind = kinds->pdata[i];
        add_item(self->menu, kind_get_label(kind), kind->id);
    }
    map_append_field_overlays(self->menu, self->context);
}

/* A running job holds a reference to the legend, so it is cancelled when the legend leaves its
 * window. */
static void map_overlay_legend_unroot(GtkWidget *widget)
{
    MapOverlayLegend *self = MAP_OVERLAY_LEGEND(widget);

    g_clear_pointer(&self->overlay, g_free);
    g_cancellable_cancel(self->running);
    GTK_WIDGET_CLASS(map_overlay_legend_parent_class)->unroot(widget);
}

static void map_overlay_legend_finalize(GObject *object)
{
    MapOverlayLegend *self = MAP_OVERLAY_LEGEND(object);

    g_clear_pointer(&self->analysis, analysis_free);
    muster_value_unref(self->changed_map);
    g_object_unref(self->menu);
    g_free(self->overlay);
    G_OBJECT_CLASS(map_overlay_legend_parent_class)->finalize(object);
}

static void map_overlay_legend_class_init(MapOverlayLegendClass *class)
{
    G_OBJECT_CLASS(class)->finalize = map_overlay_legend_finalize;
    GTK_WIDGET_CLASS(class)->unroot = map_overlay_legend_unroot;
}

static void map_overlay_legend_init(MapOverlayLegend *self)
{
    self->label = g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "xalign", 0.0f, "max-width-chars",
                               LEGEND_CHARACTERS, NULL);
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->label));
    gtk_widget_add_css_class(GTK_WIDGET(self), "map-legend");
}

GtkWidget *map_overlay_legend_new(MapContext *context, MapCanvas *canvas, GMenu *menu)
{
    static const GActionEntry action = {"overlay", on_overlay_activated, "s", "'" NO_OVERLAY "'",
                                        on_overlay_chosen};
    MapOverlayLegend *self =
        g_object_new(map_overlay_legend_get_type(), "visible", FALSE, "can-target", FALSE, "halign",
                     GTK_ALIGN_START, "valign", GTK_ALIGN_START, NULL);

    self->context = context;
    self->canvas = canvas;
    self->menu = g_object_ref(menu);
    g_action_map_add_action_entries(map_context_get_actions(context), &action, 1, self);

    MAP_FOLLOW(map_context_get_project(context), "checked", start, self);
    MAP_FOLLOW(map_context_get_project(context), "changed", fill_menu, self);
    MAP_FOLLOW(map_context_get_state(context), "notify::map", start_afresh, self);
    MAP_FOLLOW(map_context_get_state(context), "notify", update_visibility, self);
    MAP_FOLLOW(map_context_get_state(context), "frame", follow_match, self);
    MAP_FOLLOW(canvas, "pointer-moved", on_pointer_moved, self);
    MAP_FOLLOW(canvas, "decorate", on_decorate, self);
    fill_menu(self, "");
    return GTK_WIDGET(self);
}
