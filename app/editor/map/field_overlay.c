/* One field over the map, with its legend. The values come from the running match if there is one.
 * Otherwise paint is read from the brush's draft, and a source is worked out on another thread. */
#include "editor/map/panels.h"
#include "editor/widgets/widgets.h"
#include "project/edit/problems.h"
#include "project/map/document.h"
#include "project/map/field_shading.h"
#include "project/map/paintings.h"

#include <glib/gi18n-lib.h>
#include <muster/live.h>

/* A running match is asked no more often than this. */
enum {
    PAUSE_MILLISECONDS = 60
};

G_DECLARE_FINAL_TYPE(MapFieldOverlay, map_field_overlay, MAP, FIELD_OVERLAY, GtkBox)

struct _MapFieldOverlay {
    GtkBox parent_instance;

    GtkLabel *reading;
    GtkWidget *scale;
    GtkLabel *low;
    GtkLabel *high;
    GtkWidget *bar;

    MapContext *context;
    MapCanvas *canvas;
    char *field; /* NULL while none is on */

    struct Survey *shown;  /* may be NULL */
    const char *excuse;    /* for having none */
    MusterValue *painting; /* that is shown */

    uint32_t generation; /* grows when the surveys that are under way become useless */
    bool is_busy;
    bool is_stale; /* another survey follows the one under way */
};

G_DEFINE_FINAL_TYPE(MapFieldOverlay, map_field_overlay, GTK_TYPE_BOX)

/* Any thread fills in the second half. */
typedef struct Survey {
    GWeakRef owner;
    uint32_t generation;
    char *field;
    MusterColour colour;
    MusterCellBox box;
    MusterContent *content; /* with `map`, unless a match is asked */
    char *map;

    MusterFieldCopy *copy; /* may be NULL */
    FieldShading shading;
    MusterDrawing *marks;
} Survey;

static void survey_free(Survey *survey)
{
    g_weak_ref_clear(&survey->owner);
    g_clear_pointer(&survey->content, muster_content_unref);
    muster_drawing_free(survey->marks);
    g_free(survey->copy);
    g_free(survey->field);
    g_free(survey->map);
    g_free(survey);
}

static EditorState *get_state(MapFieldOverlay *self)
{
    return map_context_get_state(self->context);
}

static Survey *survey_new(MapFieldOverlay *self)
{
    const MusterCamera *camera = map_canvas_get_camera(self->canvas);
    Cell low = cell_at(muster_camera_to_map(camera, (MusterVec2){0, 0}));
    Cell high = cell_at(muster_camera_to_map(camera, camera->size));
    int margin = 1 + (high.x - low.x) / 4;
    Survey *survey = g_new0(Survey, 1);

    g_weak_ref_init(&survey->owner, self);
    survey->generation = self->generation;
    survey->field = g_strdup(self->field);
    survey->colour = map_get_field_colour(self->context, self->field);
    survey->box = (MusterCellBox){low.x - margin, low.y - margin, high.x + margin, high.y + margin};
    survey->marks = muster_drawing_new();
    return survey;
}

/* Takes over `copy`, which may be NULL. */
static void survey_fill(Survey *survey, MusterFieldCopy *copy)
{
    survey->copy = copy;
    if (copy) {
        survey->shading = field_shading_fit(copy, survey->colour);
        field_shading_draw(&survey->shading, copy, survey->marks);
    }
}

static char *dup_number(float value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];

    return g_strdup(
        g_ascii_formatd(text, sizeof text, fabsf(value) < 1000 ? "%.3g" : "%.0f", value));
}

static void show_reading(MapFieldOverlay *self)
{
    const MusterFieldCopy *copy = self->shown ? self->shown->copy : NULL;
    g_autofree char *number = NULL;
    const char *value = copy ? NULL : self->excuse;
    float found;
    Cell cell;

    if (!self->field)
        return;
    if (copy && map_canvas_get_pointed_cell(self->canvas, &cell) &&
        field_copy_get_value(copy, cell, &found))
        value = found != 0 && found == copy->blank ? _("no way") : (number = dup_number(found));

    g_autofree char *text =
        value ? g_strdup_printf("%s: %s", self->field, value) : g_strdup(self->field);

    editor_label_update(self->reading, text);
}

static void draw_bar(GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer data)
{
    const Survey *shown = MAP_FIELD_OVERLAY(data)->shown;

    for (int x = 0; shown && x < width; x++) {
        const FieldShading *shading = &shown->shading;
        float value =
            shading->low + (shading->high - shading->low) * ((float)x + 0.5f) / (float)width;

        map_set_source_colour(cairo, field_shading_get_colour(shading, value));
        cairo_rectangle(cairo, x, 0, 1, height);
        cairo_fill(cairo);
    }
}

/* Takes over `survey`, which may be NULL. */
static void show(MapFieldOverlay *self, Survey *survey, const char *excuse)
{
    bool has_range = survey && survey->shading.low < survey->shading.high;

    if (survey || self->shown)
        gtk_gl_area_queue_render(GTK_GL_AREA(self->canvas));
    g_clear_pointer(&self->shown, survey_free);
    self->shown = survey;
    self->excuse = excuse;

    gtk_widget_set_visible(self->scale, has_range);
    if (has_range) {
        g_autofree char *low = dup_number(survey->shading.low);
        g_autofree char *high = dup_number(survey->shading.high);

        editor_label_update(self->low, low);
        editor_label_update(self->high, high);
        gtk_widget_queue_draw(self->bar);
    }
    show_reading(self);
}

static void refresh(MapFieldOverlay *self);

static gboolean take_survey(gpointer data)
{
    Survey *survey = data;
    g_autoptr(MapFieldOverlay) self = g_weak_ref_get(&survey->owner);

    if (!self || survey->generation != self->generation) {
        survey_free(survey);
        return G_SOURCE_REMOVE;
    }

    self->is_busy = false;
    show(self, survey, _("not in this match"));
    if (self->is_stale)
        refresh(self);
    return G_SOURCE_REMOVE;
}

static void hand_back(void *survey)
{
    g_timeout_add(((Survey *)survey)->content ? 0 : PAUSE_MILLISECONDS, take_survey, survey);
}

static void survey_match(MusterMatch *match, void *data)
{
    Survey *survey = data;

    survey_fill(survey, muster_match_dup_field(match, survey->field, survey->box));
}

static void survey_start(GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
    Survey *survey = data;

    survey_fill(survey, muster_content_dup_field(survey->content, survey->map, survey->field));
    hand_back(survey);
    g_task_return_boolean(task, TRUE);
}

static void work_out_source(MapFieldOverlay *self)
{
    MusterProject *project = map_context_get_project(self->context);

    if (!muster_project_is_checked(project))
        return;
    if (muster_diagnostics_count_errors(muster_project_get_problems(project)) > 0) {
        show(self, NULL, _("Mend the errors under Problems to see the overlay."));
        return;
    }

    Survey *survey = survey_new(self);
    g_autoptr(GTask) task = g_task_new(NULL, NULL, NULL, NULL);

    survey->content = muster_content_ref(muster_project_get_content(project));
    survey->map = g_strdup(editor_state_get_map(get_state(self)));
    self->is_busy = true;
    g_task_set_task_data(task, survey, NULL);
    g_task_run_in_thread(task, survey_start);
}

static MusterValue *dup_drafted_painting(MapFieldOverlay *self)
{
    g_autoptr(MusterSource) preview = map_tools_dup_preview(map_context_get_tools(self->context));

    return muster_value_ref(
        painting_find(map_find(preview, editor_state_get_map(get_state(self))), self->field));
}

static void read_paint(MapFieldOverlay *self)
{
    Survey *survey = survey_new(self);
    CellRect view = cell_rect_between((Cell){survey->box.low_x, survey->box.low_y},
                                      (Cell){survey->box.high_x, survey->box.high_y});

    muster_value_unref(self->painting);
    self->painting = dup_drafted_painting(self);
    survey_fill(survey,
                painting_dup_values(
                    self->painting,
                    cell_rect_intersect(view, map_get_box(map_context_get_map(self->context)))));
    show(self, survey, NULL);
}

static const MusterValue *find_field(MapFieldOverlay *self)
{
    return self->field ? muster_value_get_member(map_get_fields(self->context), self->field) : NULL;
}

static bool is_shown(MapFieldOverlay *self)
{
    return gtk_widget_get_visible(GTK_WIDGET(self));
}

static bool shows_paint(MapFieldOverlay *self)
{
    return is_shown(self) && !editor_state_get_live(get_state(self)) &&
           !muster_value_get_member(find_field(self), "source");
}

static void refresh(MapFieldOverlay *self)
{
    MusterLive *live = self->field ? editor_state_get_live(get_state(self)) : NULL;

    gtk_widget_set_visible(GTK_WIDGET(self), find_field(self) &&
                                                 map_context_get_map(self->context) &&
                                                 (live || map_canvas_is_editing(self->canvas)));
    self->is_stale = self->is_busy;

    /* A game's HUD is in the corners. */
    gtk_widget_set_valign(GTK_WIDGET(self), live ? GTK_ALIGN_CENTER : GTK_ALIGN_START);
    if (!is_shown(self) || self->is_busy)
        return;

    if (live) {
        self->is_busy = true;
        muster_live_ask(live, survey_match, survey_new(self), hand_back);
    } else if (shows_paint(self)) {
        read_paint(self);
    } else {
        work_out_source(self);
    }
}

static void forget(MapFieldOverlay *self)
{
    self->generation++;
    self->is_busy = false;
    show(self, NULL, _("Working…"));
}

static void start_afresh(MapFieldOverlay *self)
{
    forget(self);
    refresh(self);
}

static void on_overlay_chosen(MapFieldOverlay *self, const char *action, GVariant *state)
{
    const char *id = g_variant_get_string(state, NULL);

    editor_replace_text(&self->field, g_str_has_prefix(id, FIELD_OVERLAY_PREFIX)
                                          ? id + strlen(FIELD_OVERLAY_PREFIX)
                                          : NULL);
    start_afresh(self);
}

/* What a source gives without a match covers the whole map, wherever the view is. */
static void on_view_changed(MapFieldOverlay *self)
{
    if (editor_state_get_live(get_state(self)) || shows_paint(self))
        refresh(self);
}

static void on_tools_redrawn(MapFieldOverlay *self)
{
    g_autoptr(MusterValue) painting = shows_paint(self) ? dup_drafted_painting(self) : NULL;

    if (shows_paint(self) && painting != self->painting)
        refresh(self);
}

static void on_decorate(MapFieldOverlay *self, MusterDrawing *drawing)
{
    uint32_t count = 0;
    const MusterMark *marks =
        is_shown(self) && self->shown ? muster_drawing_get_marks(self->shown->marks, &count) : NULL;

    for (uint32_t i = 0; i < count; i++)
        muster_drawing_add(drawing, &marks[i]);
}

/* The context and the canvas may be gone before a survey comes back. */
static void map_field_overlay_unroot(GtkWidget *widget)
{
    MapFieldOverlay *self = MAP_FIELD_OVERLAY(widget);

    self->generation++;
    g_clear_pointer(&self->field, g_free);
    GTK_WIDGET_CLASS(map_field_overlay_parent_class)->unroot(widget);
}

static void map_field_overlay_finalize(GObject *object)
{
    MapFieldOverlay *self = MAP_FIELD_OVERLAY(object);

    g_clear_pointer(&self->shown, survey_free);
    muster_value_unref(self->painting);
    G_OBJECT_CLASS(map_field_overlay_parent_class)->finalize(object);
}

static void map_field_overlay_class_init(MapFieldOverlayClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = map_field_overlay_finalize;
    widget_class->unroot = map_field_overlay_unroot;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                EDITOR_RESOURCE("map/field_overlay.ui"));
    gtk_widget_class_bind_template_child(widget_class, MapFieldOverlay, reading);
    gtk_widget_class_bind_template_child(widget_class, MapFieldOverlay, scale);
    gtk_widget_class_bind_template_child(widget_class, MapFieldOverlay, low);
    gtk_widget_class_bind_template_child(widget_class, MapFieldOverlay, high);
    gtk_widget_class_bind_template_child(widget_class, MapFieldOverlay, bar);
}

static void map_field_overlay_init(MapFieldOverlay *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->bar), draw_bar, self, NULL);
}

GtkWidget *map_field_overlay_new(MapContext *context, MapCanvas *canvas)
{
    MapFieldOverlay *self = g_object_new(map_field_overlay_get_type(), NULL);
    EditorState *state = map_context_get_state(context);

    self->context = context;
    self->canvas = canvas;
    MAP_FOLLOW(map_context_get_actions(context), "action-state-changed::overlay", on_overlay_chosen,
               self);
    MAP_FOLLOW(map_context_get_project(context), "checked", refresh, self);
    MAP_FOLLOW(map_context_get_tools(context), "redraw", on_tools_redrawn, self);
    MAP_FOLLOW(state, "notify::map", start_afresh, self);
    MAP_FOLLOW(state, "notify::workspace", refresh, self);
    MAP_FOLLOW(state, "frame", refresh, self);
    MAP_FOLLOW(canvas, "view-changed", on_view_changed, self);
    MAP_FOLLOW(canvas, "pointer-moved", show_reading, self);
    MAP_FOLLOW(canvas, "decorate", on_decorate, self);
    return GTK_WIDGET(self);
}
