#include "editor/widgets.h"

#include <stdbool.h>

void editor_set_accessible_name(GtkWidget *widget, const char *name)
{
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);

    /* It is the button inside these that takes the focus. */
    if (GTK_IS_MENU_BUTTON(widget) || GTK_IS_DROP_DOWN(widget))
        editor_set_accessible_name(gtk_widget_get_first_child(widget), name);
}

GtkWidget *editor_icon_button_new(const char *icon, const char *name)
{
    GtkWidget *button = gtk_button_new_from_icon_name(icon);
    gtk_widget_add_css_class(button, "flat");
    gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
    gtk_widget_set_tooltip_text(button, name);
    editor_set_accessible_name(button, name);
    return button;
}

static GtkLabel *new_styled_label(const char *text, const char *style)
{
    GtkWidget *label = gtk_label_new(text);
    gtk_label_set_xalign(GTK_LABEL(label), 0);
    if (style)
        gtk_widget_add_css_class(label, style);
    return GTK_LABEL(label);
}

GtkWidget *editor_label_new(const char *text, const char *style)
{
    GtkLabel *label = new_styled_label(text, style);
    gtk_label_set_ellipsize(label, PANGO_ELLIPSIZE_END);
    return GTK_WIDGET(label);
}

GtkWidget *editor_paragraph_new(const char *text, const char *style)
{
    GtkLabel *label = new_styled_label(text, style);
    gtk_label_set_wrap(label, TRUE);
    gtk_label_set_wrap_mode(label, PANGO_WRAP_WORD_CHAR);
    return GTK_WIDGET(label);
}

void editor_set_style(GtkWidget *widget, const char *style, gboolean is_on)
{
    if (is_on)
        gtk_widget_add_css_class(widget, style);
    else
        gtk_widget_remove_css_class(widget, style);
}

GtkWindow *editor_get_window(GtkWidget *widget)
{
    return GTK_WINDOW(gtk_widget_get_root(widget));
}

GtkWidget *editor_list_row_new(GtkWidget *icon, const char *title, const char *detail)
{
    GtkWidget *texts = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_widget_set_hexpand(texts, TRUE);
    gtk_widget_set_valign(texts, GTK_ALIGN_CENTER);

    GtkWidget *title_label = editor_label_new(title, "title");
    gtk_label_set_max_width_chars(GTK_LABEL(title_label), 1);
    gtk_box_append(GTK_BOX(texts), title_label);

    if (detail) {
        GtkWidget *detail_label = editor_label_new(detail, "detail");
        gtk_label_set_max_width_chars(GTK_LABEL(detail_label), 1);
        gtk_box_append(GTK_BOX(texts), detail_label);
    }

    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, EDITOR_SPACING);
    if (icon)
        gtk_box_append(GTK_BOX(box), icon);
    gtk_box_append(GTK_BOX(box), texts);

    GtkWidget *row = gtk_list_box_row_new();
    gtk_list_box_row_set_child(GTK_LIST_BOX_ROW(row), box);
    editor_set_accessible_name(row, title);
    return row;
}

void editor_list_row_append(GtkWidget *row, GtkWidget *widget)
{
    gtk_box_append(GTK_BOX(gtk_list_box_row_get_child(GTK_LIST_BOX_ROW(row))), widget);
}

void editor_list_clear(GtkListBox *list)
{
    GtkListBoxRow *row;
    while ((row = gtk_list_box_get_row_at_index(list, 0)))
        gtk_list_box_remove(list, GTK_WIDGET(row));
}

void editor_box_clear(GtkBox *box)
{
    GtkWidget *child;
    while ((child = gtk_widget_get_first_child(GTK_WIDGET(box))))
        gtk_box_remove(box, child);
}

GtkWidget *editor_keys_label_new(const char *keys)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, EDITOR_SPACING);
    g_auto(GStrv) accelerators = g_strsplit(keys, " ", -1);
    gtk_widget_set_valign(box, GTK_ALIGN_CENTER);

    for (char **each = accelerators; *each; each++) {
        guint key;
        GdkModifierType modifiers;
        g_autofree char *text = gtk_accelerator_parse(*each, &key, &modifiers)
                                    ? gtk_accelerator_get_label(key, modifiers)
                                    : g_strdup(*each);
        GtkWidget *label = gtk_label_new(text);
        gtk_widget_add_css_class(label, "keys");
        gtk_box_append(GTK_BOX(box), label);
    }
    return box;
}

void editor_scroll_to(GtkScrolledWindow *scroller, GtkWidget *widget)
{
    GtkViewport *viewport = GTK_VIEWPORT(gtk_scrolled_window_get_child(scroller));
    graphene_rect_t bounds;

    if (gtk_widget_compute_bounds(widget, gtk_viewport_get_child(viewport), &bounds))
        gtk_adjustment_clamp_page(gtk_scrolled_window_get_vadjustment(scroller), bounds.origin.y,
                                  bounds.origin.y + bounds.size.height + 3 * EDITOR_SPACING);
}

/* Tick callbacks run before a frame's layout, so the second finds the widget in its place. */
static gboolean scroll_after_layout(GtkWidget *widget, GdkFrameClock *clock, void *data)
{
    bool *has_waited = data;
    if (!*has_waited) {
        *has_waited = true;
        return G_SOURCE_CONTINUE;
    }

    GtkWidget *scroller = gtk_widget_get_ancestor(widget, GTK_TYPE_SCROLLED_WINDOW);
    editor_scroll_to(GTK_SCROLLED_WINDOW(scroller), widget);
    return G_SOURCE_REMOVE;
}

void editor_scroll_to_soon(GtkWidget *widget)
{
    gtk_widget_add_tick_callback(widget, scroll_after_layout, g_new0(bool, 1), g_free);
}

GtkWidget *editor_scroller_new(GtkWidget *child)
{
    if (!GTK_IS_SCROLLABLE(child))
        child = g_object_new(GTK_TYPE_VIEWPORT, "child", child, "scroll-to-focus", TRUE, NULL);

    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", child, "hscrollbar-policy",
                        GTK_POLICY_NEVER, "vexpand", TRUE, NULL);
}

gboolean editor_replace_text(char **kept, const char *text)
{
    if (g_strcmp0(*kept, text) == 0)
        return FALSE;

    g_free(*kept);
    *kept = g_strdup(text);
    return TRUE;
}
