#include "editor/inspector/controls.h"

#include "editor/widgets/pictures.h"
#include "editor/widgets/widgets.h"

#include <glib/gi18n-lib.h>

static void show_switch(GtkWidget *widget, EditorField *field)
{
    gtk_switch_set_active(GTK_SWITCH(widget),
                          muster_value_get_bool(editor_field_get_value(field), false));
}

static void on_switched(GtkSwitch *toggle, GParamSpec *property, EditorField *field)
{
    editor_field_set(field, muster_value_new_bool(gtk_switch_get_active(toggle)));
}

static GtkWidget *switch_control_new(EditorField *field)
{
    GtkWidget *toggle = gtk_switch_new();
    gtk_widget_set_halign(toggle, GTK_ALIGN_START);
    editor_set_accessible_name(toggle, editor_field_get_title(field));

    editor_field_follow(field, show_switch, toggle);
    g_signal_connect_object(toggle, "notify::active", G_CALLBACK(on_switched), field, 0);
    return toggle;
}

GtkWidget *control_drop_down_new(GtkStringList *labels, EditorField *field)
{
    g_autoptr(GtkListItemFactory) chosen = editor_label_factory_new(TRUE);
    g_autoptr(GtkListItemFactory) listed = editor_label_factory_new(FALSE);

    GtkWidget *drop_down = gtk_drop_down_new(G_LIST_MODEL(labels), NULL);
    g_object_set(drop_down, "factory", chosen, "list-factory", listed, "hexpand", TRUE, NULL);
    editor_set_accessible_name(drop_down, editor_field_get_title(field));
    return drop_down;
}

static void show_choice(GtkWidget *widget, EditorField *field)
{
    const char *name = muster_value_get_string(editor_field_get_value(field), "");
    gtk_drop_down_set_selected(GTK_DROP_DOWN(widget),
                               muster_setting_find_choice(editor_field_get_setting(field), name));
}

static void on_chosen(GtkDropDown *drop_down, GParamSpec *property, EditorField *field)
{
    guint index = gtk_drop_down_get_selected(drop_down);
    if (index == GTK_INVALID_LIST_POSITION)
        return;

    const MusterChoice *choice = &editor_field_get_setting(field)->choices[index];
    editor_field_set(field, muster_value_new_string(choice->name));
}

static GtkWidget *choice_control_new(EditorField *field)
{
    GtkStringList *labels = gtk_string_list_new(NULL);
    for (const MusterChoice *each = editor_field_get_setting(field)->choices; each->name; each++)
        gtk_string_list_append(labels, each->label ? _(each->label) : each->name);

    GtkWidget *drop_down = control_drop_down_new(labels, field);
    editor_field_follow(field, show_choice, drop_down);
    g_signal_connect_object(drop_down, "notify::selected", G_CALLBACK(on_chosen), field, 0);
    return drop_down;
}

/* GtkColorDialogButton, which replaces this button, needs GTK 4.10. */
G_GNUC_BEGIN_IGNORE_DEPRECATIONS

static void show_colour(GtkWidget *widget, EditorField *field)
{
    GdkRGBA rgba = editor_colour_to_rgba(muster_value_get_colour(editor_field_get_value(field), 0));
    gtk_color_chooser_set_rgba(GTK_COLOR_CHOOSER(widget), &rgba);
}

static void on_colour_set(GtkColorChooser *chooser, EditorField *field)
{
    GdkRGBA rgba;
    gtk_color_chooser_get_rgba(chooser, &rgba);
    editor_field_set(field, muster_value_new_colour(editor_colour_from_rgba(&rgba)));
}

static GtkWidget *colour_control_new(EditorField *field)
{
    GtkWidget *button = gtk_color_button_new();
    gtk_color_chooser_set_use_alpha(GTK_COLOR_CHOOSER(button), TRUE);
    editor_set_accessible_name(button, _("Choose a Colour"));

    editor_field_follow(field, show_colour, button);
    g_signal_connect_object(button, "color-set", G_CALLBACK(on_colour_set), field, 0);

    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, EDITOR_SPACING);
    gtk_box_append(GTK_BOX(box), button);
    gtk_box_append(GTK_BOX(box), line_control_new(field));
    return box;
}

G_GNUC_END_IGNORE_DEPRECATIONS

static GtkWidget *build_control(EditorField *field)
{
    const MusterSetting *setting = editor_field_get_setting(field);

    if (setting->type == MUSTER_SETTING_STRING && setting->refers == MUSTER_REFERS_CUSTOM &&
        !(setting->flags & MUSTER_SETTING_DECLARES))
        return reference_control_new(field);

    switch (setting->type) {
    case MUSTER_SETTING_BOOL:
        return switch_control_new(field);
    case MUSTER_SETTING_INT:
    case MUSTER_SETTING_FLOAT:
        return number_control_new(field);
    case MUSTER_SETTING_ENUM:
        return choice_control_new(field);
    case MUSTER_SETTING_COLOUR:
        return colour_control_new(field);
    case MUSTER_SETTING_POINT:
        return point_control_new(field);
    case MUSTER_SETTING_FORMULA:
    case MUSTER_SETTING_TARGET:
        return formula_control_new(field);
    case MUSTER_SETTING_REFERENCE:
        return setting->refers == MUSTER_REFERS_TILE ? tile_control_new(field)
                                                     : reference_control_new(field);
    case MUSTER_SETTING_CONDITION:
    case MUSTER_SETTING_EFFECT:
        return fact_control_new(field);
    case MUSTER_SETTING_TILES:
        return editor_label_new(_("Painted on the map"), "dim-label");
    default:
        return setting->flags & MUSTER_SETTING_MULTILINE
                   ? text_view_control_new(GTK_TEXT_VIEW(gtk_text_view_new()), field)
                   : line_control_new(field);
    }
}

static void show_problem(GtkWidget *control, EditorField *field)
{
    MusterSeverity severity;
    const char *problem = editor_field_get_problem(field, true, &severity);

    editor_set_style(control, "has-error", problem && severity == MUSTER_SEVERITY_ERROR);
    editor_set_style(control, "has-warning", problem && severity == MUSTER_SEVERITY_WARNING);
}

GtkWidget *control_new(EditorField *field)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, EDITOR_SPACING);
    gtk_widget_add_css_class(box, "control");
    gtk_widget_set_valign(box, GTK_ALIGN_CENTER);

    GtkWidget *control = build_control(field);
    gtk_widget_set_hexpand(control, TRUE);
    gtk_box_append(GTK_BOX(box), control);

    const char *unit = editor_field_get_setting(field)->unit;
    if (unit) {
        GtkWidget *label = gtk_label_new(_(unit));
        gtk_widget_add_css_class(label, "unit");
        gtk_box_append(GTK_BOX(box), label);
    }

    show_problem(box, field);
    g_signal_connect_object(field, "checked", G_CALLBACK(show_problem), box, G_CONNECT_SWAPPED);
    return box;
}
