#include "editor/tree/row.h"

#include "editor/tree/words.h"
#include "editor/widgets/widgets.h"

#include <glib/gi18n-lib.h>
#include <muster/tools/document.h>

enum {
    INDENT = 18,     /* for each level, and the width of the arrow */
    MOST_RAILS = 63, /* one for each bit */
};

struct _EditorTreeRow {
    GtkListBoxRow parent_instance;

    GtkWidget *indent;
    GtkButton *arrow;
    GtkImage *icon;
    GtkLabel *title;
    GtkLabel *words;
    GtkWidget *problem_box;
    GtkLabel *problem;
    GtkLabel *progress;
    GtkImage *status;

    guint depth;
    guint64 rails;
    bool is_leaf;
    char *standing;
    char *description;
};

G_DEFINE_FINAL_TYPE(EditorTreeRow, editor_tree_row, GTK_TYPE_LIST_BOX_ROW)

static void draw_rails(EditorTreeRow *self, GtkSnapshot *snapshot, const graphene_rect_t *indent)
{
    GtkWidget *widget = GTK_WIDGET(self);
    GdkRGBA ink = editor_get_ink(widget);
    float height = (float)gtk_widget_get_height(widget);
    float middle = floorf(height / 2);

    ink.alpha *= 0.25f;
    for (guint depth = 1; depth <= MIN(self->depth, MOST_RAILS); depth++) {
        float x = indent->origin.x + (float)(depth * INDENT) - INDENT / 2.0f;
        bool goes_on = self->rails >> depth & 1;

        if (goes_on || depth == self->depth)
            gtk_snapshot_append_color(snapshot, &ink,
                                      &GRAPHENE_RECT_INIT(x, 0, 1, goes_on ? height : middle + 1));
        if (depth == self->depth)
            gtk_snapshot_append_color(
                snapshot, &ink,
                &GRAPHENE_RECT_INIT(x + 1, middle, self->is_leaf ? INDENT * 1.3f : INDENT / 2.0f,
                                    1));
    }
}

static void editor_tree_row_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    EditorTreeRow *self = EDITOR_TREE_ROW(widget);
    graphene_rect_t indent;

    if (gtk_widget_compute_bounds(self->indent, widget, &indent))
        draw_rails(self, snapshot, &indent);
    GTK_WIDGET_CLASS(editor_tree_row_parent_class)->snapshot(widget, snapshot);
}

static void on_fold(EditorTreeRow *self)
{
    gtk_widget_activate_action(GTK_WIDGET(self), "tree.fold", "i",
                               gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(self)));
}

static gboolean on_query_tooltip(EditorTreeRow *self, int x, int y, gboolean by_keyboard,
                                 GtkTooltip *tooltip)
{
    gtk_tooltip_set_text(tooltip, self->description);
    return *editor_tree_row_get_remark(self) ||
           pango_layout_is_ellipsized(gtk_label_get_layout(self->words));
}

static void editor_tree_row_finalize(GObject *object)
{
    g_free(EDITOR_TREE_ROW(object)->standing);
    g_free(EDITOR_TREE_ROW(object)->description);
    G_OBJECT_CLASS(editor_tree_row_parent_class)->finalize(object);
}

static void editor_tree_row_class_init(EditorTreeRowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = editor_tree_row_finalize;
    widget_class->snapshot = editor_tree_row_snapshot;

    gtk_widget_class_set_template_from_resource(widget_class, EDITOR_RESOURCE("tree/row.ui"));
    gtk_widget_class_bind_template_child(widget_class, EditorTreeRow, indent);
    gtk_widget_class_bind_template_child(widget_class, EditorTreeRow, arrow);
    gtk_widget_class_bind_template_child(widget_class, EditorTreeRow, icon);
    gtk_widget_class_bind_template_child(widget_class, EditorTreeRow, title);
    gtk_widget_class_bind_template_child(widget_class, EditorTreeRow, words);
    gtk_widget_class_bind_template_child(widget_class, EditorTreeRow, problem_box);
    gtk_widget_class_bind_template_child(widget_class, EditorTreeRow, problem);
    gtk_widget_class_bind_template_child(widget_class, EditorTreeRow, progress);
    gtk_widget_class_bind_template_child(widget_class, EditorTreeRow, status);
    gtk_widget_class_bind_template_callback(widget_class, on_fold);
    gtk_widget_class_bind_template_callback(widget_class, on_query_tooltip);
}

static void editor_tree_row_init(EditorTreeRow *self)
{
    self->standing = g_strdup("");
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *editor_tree_row_new(void)
{
    return g_object_new(EDITOR_TYPE_TREE_ROW, NULL);
}

const char *editor_tree_row_get_remark(EditorTreeRow *self)
{
    return gtk_widget_get_visible(self->problem_box) ? gtk_label_get_text(self->problem)
                                                     : self->standing;
}

static void describe(EditorTreeRow *self)
{
    const char *words = gtk_label_get_text(self->words);
    const char *remark = editor_tree_row_get_remark(self);
    g_autofree char *text = g_strconcat(words, *words && *remark ? "\n" : "", remark, NULL);

    if (editor_replace_text(&self->description, text))
        gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                       remark, -1);
}

/* A kind without an icon of its own has that of its shape. */
static void show_icon(EditorTreeRow *self, const MusterCatalog *catalog, const Line *line)
{
    static const char *const shapes[] = {"leaf", "decorator", "composite"};
    const MusterKind *kind = line->role == LINE_NODE
                                 ? muster_setting_get_kind(catalog, line->setting, line->value)
                                 : NULL;
    const MusterSetting *slot = kind_find_slot(kind);
    size_t shape = !slot ? 0 : slot->type == MUSTER_SETTING_LIST ? 2 : 1;
    g_autofree char *own = g_strdup_printf("muster-node-%s-symbolic", kind ? kind->id : "");
    g_autofree char *shaped = g_strdup_printf("muster-node-%s-symbolic", shapes[shape]);
    GtkIconTheme *theme = gtk_icon_theme_get_for_display(gdk_display_get_default());
    const char *icon = gtk_icon_theme_has_icon(theme, own) ? own : shaped;

    if (line->role == LINE_HEADING)
        icon = "muster-ai-symbolic";
    if (g_strcmp0(icon, gtk_image_get_icon_name(self->icon)) != 0)
        gtk_image_set_from_icon_name(self->icon, icon);
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++)
        editor_set_style(GTK_WIDGET(self->icon), shapes[i], line->role == LINE_NODE && i == shape);
}

void editor_tree_row_show(EditorTreeRow *self, const MusterCatalog *catalog, const Line *line,
                          guint64 rails, bool is_folded)
{
    GtkWidget *widget = GTK_WIDGET(self);
    g_autofree char *title = line_dup_title(catalog, line);
    g_autofree char *words = line_dup_words(catalog, line);
    g_autofree char *name = g_strconcat(title, *words ? ", " : "", words, NULL);
    g_autofree char *fold = g_strdup_printf(is_folded ? _("Unfold %s") : _("Fold %s"), title);

    if (self->depth != line->depth || self->rails != rails || self->is_leaf != (line->below == 0))
        gtk_widget_queue_draw(widget);
    self->depth = line->depth;
    self->rails = rails;
    self->is_leaf = line->below == 0;

    gtk_widget_set_size_request(self->indent, (int)line->depth * INDENT, -1);
    gtk_widget_set_child_visible(GTK_WIDGET(self->arrow), line->below > 0);
    gtk_button_set_icon_name(self->arrow, is_folded ? "pan-end-symbolic" : "pan-down-symbolic");
    editor_set_accessible_name(GTK_WIDGET(self->arrow), fold);
    show_icon(self, catalog, line);
    editor_label_update(self->title, title);
    editor_label_update(self->words, words);
    editor_set_style(widget, "off", line->is_off);
    editor_set_style(GTK_WIDGET(self->title), "off", line->is_off);
    editor_set_style(widget, "top", line->role == LINE_HEADING);
    editor_set_style(GTK_WIDGET(self->title), "named",
                     line->role == LINE_HEADING || muster_value_get_member(line->value, "name"));

    editor_set_accessible_name(widget, name);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LEVEL,
                                   (int)line->depth + 1, -1);
    if (line->below > 0)
        gtk_accessible_update_state(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_STATE_EXPANDED, !is_folded,
                                    -1);
    else
        gtk_accessible_reset_state(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_STATE_EXPANDED);
    describe(self);
}

void editor_tree_row_show_problem(EditorTreeRow *self, const MusterDiagnostic *problem)
{
    bool is_error = problem && problem->severity == MUSTER_SEVERITY_ERROR;

    gtk_widget_set_visible(self->problem_box, problem != NULL);
    editor_label_update(self->problem, problem ? problem->message : "");
    editor_set_style(self->problem_box, "error", is_error);
    editor_set_style(self->problem_box, "warning", !is_error);
    describe(self);
}

static char *dup_standing(const char *status, const char *reason)
{
    if (!status)
        return g_strdup("");

    const char *rest = g_utf8_next_char(status);
    g_autofree char *first = g_utf8_strup(status, rest - status);

    return g_strconcat(first, rest, reason ? ": " : NULL, reason, NULL);
}

void editor_tree_row_show_status(EditorTreeRow *self, const MusterNode *node, const char *reason)
{
    static const MusterStatus shown[] = {MUSTER_STATUS_RUNNING, MUSTER_STATUS_SUCCEEDED,
                                         MUSTER_STATUS_FAILED, MUSTER_STATUS_ABORTED};
    MusterStatus status = node ? node->status : MUSTER_STATUS_NONE;
    const char *label = muster_status_label(status);
    g_autofree char *value = node ? muster_node_dup_value(node) : NULL;
    g_autofree char *standing = dup_standing(label, node && node->reason ? node->reason : reason);

    editor_label_update(self->progress, value ? value : "");
    if (!editor_replace_text(&self->standing, standing))
        return;

    gtk_image_clear(self->status);
    for (size_t i = 0; i < G_N_ELEMENTS(shown); i++) {
        const char *name = muster_status_name(shown[i]);
        g_autofree char *icon = g_strdup_printf("muster-%s-symbolic", name);

        editor_set_style(GTK_WIDGET(self), name, status == shown[i]);
        if (status == shown[i])
            gtk_image_set_from_icon_name(self->status, icon);
    }
    editor_set_accessible_name(GTK_WIDGET(self->status), standing);
    gtk_widget_set_visible(GTK_WIDGET(self->status), label != NULL);
    describe(self);
}
