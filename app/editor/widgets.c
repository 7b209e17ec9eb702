#include "editor/widgets.h"

void editor_set_accessible_name(GtkWidget *widget, const char *name)
{
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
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
