#include "editor/debug/track.h"

#include "editor/debug/spans.h"
#include "editor/widgets/widgets.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum {
    SLIDER_INSET = 10,
    LANE_HEIGHT = 17,
    /* More lanes than fit in this are thinner, and have no names. */
    MOST_HEIGHT = 6 * LANE_HEIGHT,
    LEAST_LANE_HEIGHT = 3,
    LEAST_NAMED_WIDTH = 32,
    TEXT_INSET = 3,
    ENDING_WIDTH = 3,
    /* How near to a thin span, in pixels, the pointer counts as on it. */
    REACH = 2,
};

typedef struct Block {
    MusterSpan span;
    bool is_plan;
    uint32_t lane;
    const char *colour;
} Block;

struct _EditorTrack {
    GtkDrawingArea parent_instance;

    EditorDebugger *debugger;
    GArray *blocks; /* in each lane in their order; their texts are the present record's */
    bool is_stale;
    uint32_t lane_count;
    int lane_height;
    TickRange range;
    uint32_t tick;
};

G_DEFINE_FINAL_TYPE(EditorTrack, editor_track, GTK_TYPE_DRAWING_AREA)

double tick_range_place(TickRange range, GtkWidget *strip, double tick)
{
    return SLIDER_INSET +
           (gtk_widget_get_width(strip) - 2 * SLIDER_INSET) * (tick - range.from) / range.length;
}

static const MusterRecord *get_record(EditorTrack *self)
{
    return editor_state_get_record(editor_debugger_get_state(self->debugger));
}

static double place(EditorTrack *self, double tick)
{
    return round(
        tick_range_place(self->range, GTK_WIDGET(self),
                         CLAMP(tick, self->range.from, self->range.from + self->range.length)));
}

/* What happens on a tick is first seen once that tick has run. */
static double place_start(EditorTrack *self, const MusterSpan *span)
{
    return place(self, span->began + 1);
}

static double place_end(EditorTrack *self, const MusterSpan *span)
{
    return place(self, span->ended == MUSTER_NONE ? get_record(self)->last_tick : span->ended + 1);
}

static bool is_in_range(EditorTrack *self, const MusterSpan *span)
{
    return span->ended + 1.0 >= self->range.from &&
           span->began < self->range.from + self->range.length;
}

/* The last span of the lane that begins before the place, or NULL. */
static const MusterSpan *pick(EditorTrack *self, double x, double y, bool *is_within)
{
    for (guint i = self->blocks->len; i-- > 0;) {
        const Block *block = &g_array_index(self->blocks, Block, i);
        const MusterSpan *span = &block->span;

        if (block->lane == (uint32_t)fmax(y / self->lane_height, 0) && is_in_range(self, span) &&
            place_start(self, span) <= x) {
            *is_within = span->ended == MUSTER_NONE || x <= place_end(self, span) + REACH;
            return span;
        }
    }
    return NULL;
}

static void on_pressed(EditorTrack *self, int presses, double x, double y)
{
    bool is_within;
    const MusterSpan *span = pick(self, x, y, &is_within);

    gtk_widget_grab_focus(GTK_WIDGET(self));
    if (span)
        editor_debugger_seek(self->debugger, (is_within ? span->began : span->ended) + 1);
}

static gboolean on_pointed(EditorTrack *self, int x, int y, gboolean is_keyed, GtkTooltip *tooltip)
{
    bool is_within;
    const MusterSpan *span = pick(self, x, y, &is_within);
    if (!span)
        return FALSE;

    g_autofree char *story = span_dup_story(
        span, editor_state_get_tick_rate(editor_debugger_get_state(self->debugger)), "\n");
    gtk_tooltip_set_text(tooltip, story);
    return TRUE;
}

/* Left and Right go to the nearest beginning or ending. */
static gboolean on_key(EditorTrack *self, guint key)
{
    const MusterRecord *record = get_record(self);
    int64_t step = key == GDK_KEY_Right ? 1 : key == GDK_KEY_Left ? -1 : 0;
    int64_t nearest = INT64_MAX;

    for (uint32_t i = 0; record && i < 2 * record->span_count; i++) {
        uint32_t tick = i % 2 ? record->spans[i / 2].ended : record->spans[i / 2].began;
        int64_t distance = ((int64_t)tick + 1 - self->tick) * step;

        if (tick != MUSTER_NONE && distance > 0)
            nearest = MIN(nearest, distance);
    }
    if (nearest != INT64_MAX)
        editor_debugger_seek(self->debugger, (uint32_t)(self->tick + nearest * step));
    return step != 0;
}

static void fill(cairo_t *cairo, const char *spec, double x, double y, double width, int height)
{
    GdkRGBA colour;

    gdk_rgba_parse(&colour, spec);
    gdk_cairo_set_source_rgba(cairo, &colour);
    cairo_rectangle(cairo, x, y, width, height - 1);
    cairo_fill(cairo);
}

/* A name has one colour for as long as it is among the first few of the record. */
static const char *choose_colour(GHashTable *colours, const char *name)
{
    static const char *const palette[] = {"#99c1f1", "#8ff0a4", "#f9f06b", "#dc8add",
                                          "#93ddd8", "#cdab8f", "#c0bfbc", "#ffc9dd"};

    if (!g_hash_table_contains(colours, name))
        g_hash_table_insert(colours, (char *)name,
                            (char *)palette[g_hash_table_size(colours) % G_N_ELEMENTS(palette)]);
    return g_hash_table_lookup(colours, name);
}

static void draw_block(EditorTrack *self, cairo_t *cairo, const Block *block)
{
    const MusterSpan *span = &block->span;
    double x = place_start(self, span);
    double y = block->lane * self->lane_height;
    double width = fmax(place_end(self, span) - x - 1, 1);
    double ending = fmin(ENDING_WIDTH, width);

    fill(cairo, block->colour, x, y, width, self->lane_height);
    if (width >= LEAST_NAMED_WIDTH && self->lane_height == LANE_HEIGHT) {
        g_autoptr(PangoLayout) name = gtk_widget_create_pango_layout(GTK_WIDGET(self), span->name);
        int height;

        pango_layout_set_width(name, (int)(width - 2 * TEXT_INSET) * PANGO_SCALE);
        pango_layout_set_ellipsize(name, PANGO_ELLIPSIZE_END);
        pango_layout_get_pixel_size(name, NULL, &height);
        cairo_set_source_rgba(cairo, 0, 0, 0, 0.85);
        cairo_move_to(cairo, x + TEXT_INSET, y + floor((LANE_HEIGHT - 1 - height) / 2.0));
        pango_cairo_show_layout(cairo, name);
        cairo_new_path(cairo);
    }

    if (span->ended >= self->range.from + self->range.length)
        return;
    if (span->status == MUSTER_STATUS_FAILED)
        fill(cairo, "#e01b24", x + width - ending, y, ending, self->lane_height);
    else if (span->status == MUSTER_STATUS_ABORTED && width > ENDING_WIDTH)
        fill(cairo, "#ff7800", x + width - ending, y, ending, self->lane_height);
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *data)
{
    EditorTrack *self = EDITOR_TRACK(area);
    GdkRGBA ink = editor_get_ink(GTK_WIDGET(area));
    g_autofree double *drawn_to = g_new0(double, 2 * (gsize)self->lane_count + 1);

    cairo_set_source_rgba(cairo, ink.red, ink.green, ink.blue, 0.08);
    cairo_rectangle(cairo, SLIDER_INSET, 0, width - 2 * SLIDER_INSET, height - 1);
    cairo_fill(cairo);

    /* Of the spans that end in one pixel, only the first and the first that failed are drawn. */
    for (guint i = 0; i < self->blocks->len; i++) {
        const Block *block = &g_array_index(self->blocks, Block, i);
        if (!is_in_range(self, &block->span))
            continue;

        double *lane = &drawn_to[2 * (gsize)block->lane];
        bool has_failed = block->span.status == MUSTER_STATUS_FAILED;
        double end = place_end(self, &block->span);

        if (end > lane[has_failed]) {
            draw_block(self, cairo, block);
            lane[0] = lane[has_failed] = end;
        }
    }

    gdk_cairo_set_source_rgba(cairo, &ink);
    cairo_rectangle(cairo, tick_range_place(self->range, GTK_WIDGET(self), self->tick) - 1, 0, 2,
                    height);
    cairo_fill(cairo);
}

/* Outer brains come first, and a branch's plans before its actions. */
static int compare_lanes(const void *a, const void *b)
{
    const Block *first = a;
    const Block *second = b;

    if (first->span.depth != second->span.depth)
        return (int)(first->span.depth - second->span.depth);
    if (first->span.branch != second->span.branch)
        return (int)(first->span.branch - second->span.branch);
    return second->is_plan - first->is_plan;
}

static void read_record(EditorTrack *self)
{
    const MusterRecord *record = get_record(self);
    g_autoptr(GArray) plans = record ? record_list_plans(record) : NULL;
    g_autoptr(GHashTable) colours = g_hash_table_new(g_str_hash, g_str_equal);

    g_array_set_size(self->blocks, 0);
    for (guint i = 0; plans && i < plans->len; i++)
        g_array_append_vals(self->blocks, &(Block){g_array_index(plans, MusterSpan, i), true}, 1);
    for (uint32_t i = 0; record && i < record->span_count; i++)
        g_array_append_vals(self->blocks, &(Block){record->spans[i]}, 1);

    /* The sort is stable. */
    g_array_sort(self->blocks, compare_lanes);
    self->lane_count = 0;
    for (guint i = 0; i < self->blocks->len; i++) {
        Block *block = &g_array_index(self->blocks, Block, i);

        self->lane_count += i == 0 || compare_lanes(block - 1, block) != 0;
        block->lane = self->lane_count - 1;
        block->colour = choose_colour(colours, block->span.name);
    }

    int lanes = (int)MAX(self->lane_count, 1);

    self->lane_height = CLAMP(MOST_HEIGHT / lanes, LEAST_LANE_HEIGHT, LANE_HEIGHT);
    gtk_widget_set_visible(GTK_WIDGET(self), record != NULL);
    gtk_drawing_area_set_content_height(GTK_DRAWING_AREA(self), lanes * self->lane_height);
}

void editor_track_show(EditorTrack *self, TickRange range, uint32_t tick)
{
    if (self->is_stale)
        read_record(self);
    self->is_stale = false;
    self->range = range;
    self->tick = tick;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void forget_record(EditorTrack *self)
{
    g_array_set_size(self->blocks, 0);
    self->is_stale = true;
}

static void editor_track_finalize(GObject *object)
{
    g_object_unref(EDITOR_TRACK(object)->debugger);
    g_array_unref(EDITOR_TRACK(object)->blocks);
    G_OBJECT_CLASS(editor_track_parent_class)->finalize(object);
}

static void editor_track_class_init(EditorTrackClass *class)
{
    G_OBJECT_CLASS(class)->finalize = editor_track_finalize;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "track");
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_IMG);
}

static void editor_track_init(EditorTrack *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    GtkGesture *click = gtk_gesture_click_new();
    GtkEventController *keys = gtk_event_controller_key_new();

    self->blocks = g_array_new(FALSE, FALSE, sizeof(Block));
    g_object_set(self, "focusable", TRUE, "has-tooltip", TRUE, "visible", FALSE, NULL);
    gtk_widget_add_css_class(widget, "caption");
    editor_set_accessible_name(widget, _("Record of the Agent"));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);

    g_signal_connect(self, "query-tooltip", G_CALLBACK(on_pointed), NULL);
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(on_pressed), self);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(click));
    gtk_widget_add_controller(widget, keys);
}

EditorTrack *editor_track_new(EditorDebugger *debugger)
{
    EditorTrack *self = g_object_new(EDITOR_TYPE_TRACK, NULL);

    self->debugger = g_object_ref(debugger);
    self->is_stale = true;
    g_signal_connect_object(editor_debugger_get_state(debugger), "explained",
                            G_CALLBACK(forget_record), self, G_CONNECT_SWAPPED);
    return self;
}
