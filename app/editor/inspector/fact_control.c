/* Edits a condition on a fact or an effect on one: a drop-down, and for a counter a number. */
#include "editor/inspector/controls.h"

#include "editor/widgets/widgets.h"

#include <glib/gi18n-lib.h>

typedef struct Form {
    const char *label;
    const char *prefix; /* before the number, as it is written; NULL for true and false */
} Form;

/* The forms that the tables of conditions and of effects both start with. In each table, a prefix
 * comes after the shorter ones that it starts with. */
enum {
    FORM_TRUE,
    FORM_FALSE,
    FORM_NUMBER,
};

static const Form conditions[] = {
    {N_("is true"), NULL},
    {N_("is false"), NULL},
    {"=", ""},
    {"≠", "!="},
    {"<", "<"},
    {"≤", "<="},
    {">", ">"},
    {"≥", ">="},
    {NULL, NULL},
};

static const Form effects[] = {
    {N_("true"), NULL}, {N_("false"), NULL},   {N_("set to"), ""},
    {N_("add"), "+"},   {N_("subtract"), "-"}, {NULL, NULL},
};

static const Form *get_forms(EditorField *field)
{
    return editor_field_get_setting(field)->type == MUSTER_SETTING_CONDITION ? conditions : effects;
}

static GtkDropDown *get_drop_down(GtkWidget *box)
{
    return GTK_DROP_DOWN(gtk_widget_get_first_child(box));
}

static GtkEditable *get_entry(GtkWidget *box)
{
    return GTK_EDITABLE(gtk_widget_get_last_child(box));
}

static char *dup_typed(GtkWidget *box, EditorField *field)
{
    guint form = gtk_drop_down_get_selected(get_drop_down(box));
    if (form < FORM_NUMBER)
        return g_strdup(form == FORM_TRUE ? "true" : "false");

    const char *number = gtk_editable_get_text(get_entry(box));
    const char *gap = get_forms(field) == conditions && form != FORM_NUMBER ? " " : "";

    /* An effect of a bare -3 would subtract, so setting a negative number needs "=". */
    bool sets_negative = get_forms(field) == effects && form == FORM_NUMBER && *number == '-';
    const char *prefix = sets_negative ? "=" : get_forms(field)[form].prefix;
    return *number ? g_strconcat(prefix, gap, number, NULL) : g_strdup("");
}

static void show_fact(GtkWidget *box, EditorField *field)
{
    const MusterValue *value = editor_field_get_value(field);
    bool is_bool = muster_value_get_type(value) == MUSTER_VALUE_BOOL;
    gtk_widget_set_visible(GTK_WIDGET(get_entry(box)), !is_bool);

    g_autofree char *shown = dup_typed(box, field);
    if (!value || editor_field_reads_as(field, shown))
        return;

    if (is_bool) {
        gtk_drop_down_set_selected(get_drop_down(box),
                                   muster_value_get_bool(value, false) ? FORM_TRUE : FORM_FALSE);
        return;
    }

    const Form *forms = get_forms(field);
    guint form = FORM_NUMBER;
    for (guint i = FORM_NUMBER; forms[i].label; i++) {
        if (g_str_has_prefix(muster_value_get_string(value, ""), forms[i].prefix))
            form = i;
    }

    g_autofree char *text = muster_value_to_text(value);
    char *number = text + strlen(forms[form].prefix);
    gtk_drop_down_set_selected(get_drop_down(box), form);
    gtk_editable_set_text(get_entry(box), g_strstrip(number + strspn(number, "=")));
}

static void on_number_changed(GtkWidget *entry, EditorField *field)
{
    g_autofree char *text = dup_typed(gtk_widget_get_parent(entry), field);
    editor_field_type(field, text);
}

static void on_form_chosen(GtkWidget *drop_down, GParamSpec *property, EditorField *field)
{
    editor_field_seal(field);
    on_number_changed(drop_down, field);
}

GtkWidget *fact_control_new(EditorField *field)
{
    GtkStringList *labels = gtk_string_list_new(NULL);
    for (const Form *form = get_forms(field); form->label; form++)
        gtk_string_list_append(labels, _(form->label));

    GtkWidget *drop_down = control_drop_down_new(labels, field);
    g_autofree char *name = g_strdup_printf(_("%s number"), editor_field_get_title(field));
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "text", "1", "width-chars", 4,
                                    "max-width-chars", 4, "enable-undo", FALSE, NULL);
    editor_set_accessible_name(entry, name);

    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, EDITOR_SPACING);
    gtk_box_append(GTK_BOX(box), drop_down);
    gtk_box_append(GTK_BOX(box), entry);

    editor_field_follow(field, show_fact, box);
    editor_field_track_focus(field, entry);
    g_signal_connect_object(drop_down, "notify::selected", G_CALLBACK(on_form_chosen), field, 0);
    g_signal_connect_object(entry, "changed", G_CALLBACK(on_number_changed), field, 0);
    return box;
}
