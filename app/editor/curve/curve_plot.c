#include "editor/curve/curve_plot.h"

#include "editor/state/settings.h"
#include "editor/widgets/widgets.h"
#include "project/chart/chart.h"
#include "project/edit/edit.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* In pixels. */
enum {
    LEAST_WIDTH = 140,
    HEIGHT = 135,
    MARGIN = 9,
    AXIS_HEIGHT = 18,
    REACH = 10,
    GRID_LINES = 4,
};

/* Points are placed to a hundredth, and a key moves one by this much. */
#define STEPS_ACROSS 100.0f
#define KEY_STEP 0.02f

struct _EditorCurvePlot {
    GtkDrawingArea parent_instance;

    EditorState *state;
    char *path;
    char *curve_path;

    guint chosen; /* the point that keys move and that a drag holds */
    bool is_dragging;
    graphene_point_t press;
    float input;
    float output;
};

G_DEFINE_FINAL_TYPE(EditorCurvePlot, editor_curve_plot, GTK_TYPE_DRAWING_AREA)

static int compare_across(const void *a, const void *b)
{
    float first = ((const MusterVec2 *)a)->x;
    float second = ((const MusterVec2 *)b)->x;

    return (first > second) - (first < second);
}

/* Of MusterVec2, from left to right. A curve that is not written is the diagonal. */
static GArray *dup_points(EditorCurvePlot *self)
{
    const MusterValue *curve = muster_value_get(
        muster_source_get_merged(editor_state_get_source(self->state)), self->curve_path);
    GArray *points = g_array_new(FALSE, FALSE, sizeof(MusterVec2));

    for (size_t i = 0; i < muster_value_get_count(curve); i++) {
        MusterVec2 point = muster_value_get_point(muster_value_get_item(curve, i), (MusterVec2){0});
        g_array_append_val(points, point);
    }
    if (points->len == 0)
        g_array_append_vals(points, (MusterVec2[]){{0, 0}, {1, 1}}, 2);
    g_array_sort(points, compare_across);
    return points;
}

static void write_points(EditorCurvePlot *self, const GArray *points, const char *label)
{
    MusterProject *project = editor_state_get_project(self->state);
    MusterBuilder *list = muster_builder_new_list();

    for (guint i = 0; i < points->len; i++)
        muster_builder_add(list, muster_value_new_point(g_array_index(points, MusterVec2, i)));

    g_autoptr(MusterValue) curve = muster_builder_finish(list);

    muster_project_continue_gesture(project, label, self->curve_path);
    muster_project_set(project, self->curve_path, curve);
    muster_project_end_gesture(project);
}

static graphene_rect_t get_frame(EditorCurvePlot *self)
{
    return GRAPHENE_RECT_INIT(
        MARGIN, MARGIN, (float)gtk_widget_get_width(GTK_WIDGET(self)) - 2 * MARGIN,
        (float)gtk_widget_get_height(GTK_WIDGET(self)) - MARGIN - AXIS_HEIGHT);
}

static graphene_point_t to_pixels(EditorCurvePlot *self, MusterVec2 point)
{
    graphene_rect_t frame = get_frame(self);

    return GRAPHENE_POINT_INIT(frame.origin.x + CLAMP(point.x, 0, 1) * frame.size.width,
                               frame.origin.y + (1 - CLAMP(point.y, 0, 1)) * frame.size.height);
}

static MusterVec2 from_pixels(EditorCurvePlot *self, double x, double y)
{
    graphene_rect_t frame = get_frame(self);

    return (MusterVec2){((float)x - frame.origin.x) / frame.size.width,
                        1 - ((float)y - frame.origin.y) / frame.size.height};
}

static float snap(float value, float low, float high)
{
    return CLAMP(roundf(value * STEPS_ACROSS) / STEPS_ACROSS, low, high);
}

/* Moves the chosen point, no further across than the points beside it. */
static void place_chosen(EditorCurvePlot *self, GArray *points, MusterVec2 to, const char *label)
{
    MusterVec2 *each = (MusterVec2 *)(void *)points->data;
    guint index = MIN(self->chosen, points->len - 1);

    each[index] = (MusterVec2){snap(to.x, index > 0 ? each[index - 1].x : 0,
                                    index + 1 < points->len ? each[index + 1].x : 1),
                               snap(to.y, 0, 1)};
    write_points(self, points, label);
}

static void add_point(EditorCurvePlot *self, GArray *points, MusterVec2 at)
{
    self->chosen = 0;
    while (self->chosen < points->len && g_array_index(points, MusterVec2, self->chosen).x <= at.x)
        self->chosen++;
    g_array_insert_val(points, self->chosen, at);
    place_chosen(self, points, at, _("Add a Point"));
}

static void remove_chosen(EditorCurvePlot *self, GArray *points)
{
    if (points->len <= 2) {
        gtk_widget_error_bell(GTK_WIDGET(self));
        return;
    }

    g_array_remove_index(points, self->chosen);
    self->chosen = MIN(self->chosen, points->len - 1);
    write_points(self, points, _("Remove a Point"));
}

/* Chooses the nearest point within reach, and returns whether there is one. */
static bool choose_at(EditorCurvePlot *self, const GArray *points, graphene_point_t pointer)
{
    float nearest = REACH;

    for (guint i = 0; i < points->len; i++) {
        graphene_point_t place = to_pixels(self, g_array_index(points, MusterVec2, i));
        float distance = graphene_point_distance(&place, &pointer, NULL, NULL);

        if (distance < nearest) {
            nearest = distance;
            self->chosen = i;
        }
    }
    return nearest < REACH;
}

static void on_drag_begin(GtkGesture *drag, double x, double y, EditorCurvePlot *self)
{
    g_autoptr(GArray) points = dup_points(self);

    self->press = GRAPHENE_POINT_INIT((float)x, (float)y);
    self->is_dragging =
        gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(drag)) == GDK_BUTTON_PRIMARY;

    bool is_on_point = choose_at(self, points, self->press);

    gtk_gesture_set_state(drag, GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_grab_focus(GTK_WIDGET(self));
    editor_state_select(self->state, self->path);
    muster_project_seal_step(editor_state_get_project(self->state));
    if (self->is_dragging && !is_on_point)
        add_point(self, points, from_pixels(self, x, y));
    else if (!self->is_dragging && is_on_point)
        remove_chosen(self, points);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_drag_update(GtkGesture *drag, double dx, double dy, EditorCurvePlot *self)
{
    g_autoptr(GArray) points = dup_points(self);

    if (self->is_dragging && (dx != 0 || dy != 0))
        place_chosen(self, points, from_pixels(self, self->press.x + dx, self->press.y + dy),
                     _("Move a Point"));
}

static void seal(EditorCurvePlot *self)
{
    muster_project_seal_step(editor_state_get_project(self->state));
}

static gboolean on_key(GtkEventController *keys, guint key, guint code, GdkModifierType modifiers,
                       EditorCurvePlot *self)
{
    g_autoptr(GArray) points = dup_points(self);

    self->chosen = MIN(self->chosen, points->len - 1);

    MusterVec2 point = g_array_index(points, MusterVec2, self->chosen);
    MusterVec2 neighbour =
        g_array_index(points, MusterVec2,
                      self->chosen + 1 < points->len ? self->chosen + 1 : MAX(self->chosen, 1) - 1);
    MusterVec2 step = {KEY_STEP * (float)((key == GDK_KEY_Right) - (key == GDK_KEY_Left)),
                       KEY_STEP * (float)((key == GDK_KEY_Up) - (key == GDK_KEY_Down))};

    if (step.x != 0 || step.y != 0) {
        place_chosen(self, points, (MusterVec2){point.x + step.x, point.y + step.y},
                     _("Move a Point"));
        return TRUE;
    }

    seal(self);
    if (key == GDK_KEY_space)
        self->chosen = (self->chosen + 1) % points->len;
    else if (key == GDK_KEY_Insert)
        add_point(self, points,
                  (MusterVec2){(point.x + neighbour.x) / 2, (point.y + neighbour.y) / 2});
    else if (key == GDK_KEY_Delete)
        remove_chosen(self, points);
    else
        return FALSE;

    seal(self);
    gtk_widget_queue_draw(GTK_WIDGET(self));
    return TRUE;
}

/* NAN unless it is a plain number. */
static double get_end(EditorCurvePlot *self, const char *key)
{
    g_autofree char *path = muster_path_join(self->path, key);
    g_autoptr(MusterValue) value =
        muster_source_dup_effective(editor_state_get_source(self->state), path, NULL);

    return setting_get_plain_number(value);
}

static char *dup_end(EditorCurvePlot *self, const char *key, const char *otherwise)
{
    return isnan(get_end(self, key)) ? g_strdup(otherwise) : editor_dup_rounded(get_end(self, key));
}

static void use_ink(EditorCurvePlot *self, cairo_t *cairo, float alpha)
{
    GdkRGBA ink = editor_get_ink(GTK_WIDGET(self));

    ink.alpha *= alpha;
    gdk_cairo_set_source_rgba(cairo, &ink);
}

static void use_series_colour(cairo_t *cairo, guint series, double alpha)
{
    MusterColour colour = chart_get_colour(series);

    cairo_set_source_rgba(cairo, (colour >> 24) / 255.0, (colour >> 16 & 0xff) / 255.0,
                          (colour >> 8 & 0xff) / 255.0, alpha);
}

static void line_to(EditorCurvePlot *self, cairo_t *cairo, float x, float y)
{
    graphene_point_t place = to_pixels(self, (MusterVec2){x, y});

    cairo_line_to(cairo, place.x, place.y);
}

static void add_disc(EditorCurvePlot *self, cairo_t *cairo, MusterVec2 point, double radius)
{
    graphene_point_t place = to_pixels(self, point);

    cairo_new_sub_path(cairo);
    cairo_arc(cairo, place.x, place.y, radius, 0, 2 * G_PI);
}

static void draw_axes(EditorCurvePlot *self, cairo_t *cairo, int width, int height)
{
    g_autofree char *from = dup_end(self, "from", C_("end of a scale", "low"));
    g_autofree char *to = dup_end(self, "to", C_("end of a scale", "high"));

    for (int i = 0; i <= GRID_LINES; i++) {
        cairo_new_sub_path(cairo);
        line_to(self, cairo, (float)i / GRID_LINES, 0);
        line_to(self, cairo, (float)i / GRID_LINES, 1);
        cairo_new_sub_path(cairo);
        line_to(self, cairo, 0, (float)i / GRID_LINES);
        line_to(self, cairo, 1, (float)i / GRID_LINES);
    }
    use_ink(self, cairo, 0.12f);
    cairo_set_line_width(cairo, 1);
    cairo_stroke(cairo);

    use_ink(self, cairo, 0.7f);
    editor_draw_text(GTK_WIDGET(self), cairo, from, MARGIN, height, 0, 1);
    editor_draw_text(GTK_WIDGET(self), cairo, to, width - MARGIN, height, 1, 1);
}

static void draw_curve(EditorCurvePlot *self, cairo_t *cairo)
{
    g_autoptr(GArray) points = dup_points(self);
    const MusterVec2 *each = (const MusterVec2 *)(void *)points->data;

    cairo_new_path(cairo);
    line_to(self, cairo, 0, each[0].y);
    for (guint i = 0; i < points->len; i++)
        line_to(self, cairo, each[i].x, each[i].y);
    line_to(self, cairo, 1, each[points->len - 1].y);
    use_series_colour(cairo, 0, 1);
    cairo_set_line_width(cairo, 2);
    cairo_stroke_preserve(cairo);
    line_to(self, cairo, 1, 0);
    line_to(self, cairo, 0, 0);
    use_series_colour(cairo, 0, 0.15);
    cairo_fill(cairo);

    for (guint i = 0; i < points->len; i++)
        add_disc(self, cairo, each[i], 4);
    use_series_colour(cairo, 0, 1);
    cairo_fill(cairo);
    if (gtk_widget_has_focus(GTK_WIDGET(self))) {
        add_disc(self, cairo, each[MIN(self->chosen, points->len - 1)], 7);
        cairo_stroke(cairo);
    }
}

static void draw_mark(EditorCurvePlot *self, cairo_t *cairo, int width, int height)
{
    double from = get_end(self, "from");
    double span = get_end(self, "to") - from;
    float across = (float)(span != 0 ? (self->input - from) / span : self->input >= from);
    g_autofree char *input = editor_dup_rounded(self->input);
    g_autofree char *output = editor_dup_rounded(self->output);
    g_autofree char *text = g_strdup_printf("%s → %s", input, output);

    use_series_colour(cairo, 1, 1);
    line_to(self, cairo, across, 0);
    line_to(self, cairo, across, 1);
    cairo_set_line_width(cairo, 1.5);
    cairo_stroke(cairo);
    add_disc(self, cairo, (MusterVec2){across, self->output}, 4);
    cairo_fill(cairo);
    use_ink(self, cairo, 1);
    editor_draw_text(GTK_WIDGET(self), cairo, text, width / 2.0, height, 0.5, 1);
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *data)
{
    EditorCurvePlot *self = EDITOR_CURVE_PLOT(area);

    draw_axes(self, cairo, width, height);
    draw_curve(self, cairo);
    if (!isnan(self->input))
        draw_mark(self, cairo, width, height);
}

void editor_curve_plot_mark(EditorCurvePlot *self, float input, float output)
{
    if ((input == self->input && output == self->output) || (isnan(input) && isnan(self->input)))
        return;

    self->input = input;
    self->output = output;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void editor_curve_plot_finalize(GObject *object)
{
    EditorCurvePlot *self = EDITOR_CURVE_PLOT(object);

    g_object_unref(self->state);
    g_free(self->path);
    g_free(self->curve_path);

    G_OBJECT_CLASS(editor_curve_plot_parent_class)->finalize(object);
}

static void editor_curve_plot_class_init(EditorCurvePlotClass *class)
{
    G_OBJECT_CLASS(class)->finalize = editor_curve_plot_finalize;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_IMG);
}

static void editor_curve_plot_init(EditorCurvePlot *self)
{
    GtkGesture *drag = gtk_gesture_drag_new();
    GtkEventController *keys = gtk_event_controller_key_new();

    self->input = NAN;
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    g_signal_connect(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(seal), self);
    g_signal_connect(keys, "key-pressed", G_CALLBACK(on_key), self);
    g_signal_connect(self, "notify::has-focus", G_CALLBACK(gtk_widget_queue_draw), NULL);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
}

GtkWidget *editor_curve_plot_new(EditorState *state, const char *path)
{
    EditorCurvePlot *self = g_object_new(EDITOR_TYPE_CURVE_PLOT, "content-width", LEAST_WIDTH,
                                         "content-height", HEIGHT, "focusable", TRUE, NULL);
    g_autofree char *key = muster_path_dup_key(path);
    g_autofree char *name = g_strdup_printf(_("Curve of %s"), key);

    self->state = g_object_ref(state);
    self->path = g_strdup(path);
    self->curve_path = muster_path_join(path, "curve");
    editor_set_accessible_name(GTK_WIDGET(self), name);
    g_signal_connect_object(state, "edited", G_CALLBACK(gtk_widget_queue_draw), self,
                            G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}
