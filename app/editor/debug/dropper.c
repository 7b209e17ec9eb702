/* Dropped units are commands to the match: they are on its timeline, and never in the project. */
#include "editor/debug/panels.h"

#include "editor/dialogs/chooser.h"
#include "editor/widgets/widgets.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#define GHOST_TINT 0xffffffa0u

/* A crowd is laid out like the seeds of a sunflower, which packs it evenly at any size. */
#define GOLDEN_ANGLE 2.39996f
#define SEED_SPACING 1.3f

#define EDITOR_TYPE_DROPPER (editor_dropper_get_type())
G_DECLARE_FINAL_TYPE(EditorDropper, editor_dropper, EDITOR, DROPPER, GtkBox)

struct _EditorDropper {
    GtkBox parent_instance;

    GtkSpinButton *count;
    AdwBin *archetype_slot;
    AdwBin *team_slot;

    EditorState *state;
    MapCanvas *canvas; /* weak */
    GtkLabel *archetype_label;
    GtkLabel *team_label;
    char *archetype;
    char *team; /* empty for none */
};

G_DEFINE_FINAL_TYPE(EditorDropper, editor_dropper, GTK_TYPE_BOX)

static const MusterValue *get_archetypes(EditorDropper *self)
{
    return muster_value_get_member(muster_source_get_merged(editor_state_get_source(self->state)),
                                   "archetypes");
}

static void add_names(EditorChooser *chooser, EditorState *state, MusterReferenceKind kind)
{
    g_auto(GStrv) names = muster_source_list_names(editor_state_get_source(state), kind, NULL);

    editor_chooser_add_names(chooser, (const char *const *)names);
}

static void list_archetypes(EditorChooser *chooser, gpointer self)
{
    add_names(chooser, EDITOR_DROPPER(self)->state, MUSTER_REFERS_ARCHETYPE);
}

static void list_teams(EditorChooser *chooser, gpointer self)
{
    add_names(chooser, EDITOR_DROPPER(self)->state, MUSTER_REFERS_TEAM);
    editor_chooser_add(chooser, "", _("None"), NULL, NULL);
}

static void choose_team(gpointer dropper, const char *team)
{
    EditorDropper *self = dropper;

    editor_replace_text(&self->team, team);
    gtk_label_set_text(self->team_label, *team ? team : _("None"));
}

static void choose_archetype(gpointer dropper, const char *archetype)
{
    EditorDropper *self = dropper;
    const MusterValue *chosen = muster_value_get_member(get_archetypes(self), archetype);

    editor_replace_text(&self->archetype, archetype);
    gtk_label_set_text(self->archetype_label, archetype);
    choose_team(self, muster_value_get_string(muster_value_get_member(chosen, "team"), self->team));
}

/* The first that has a brain, or else the last. */
static void choose_first_archetype(EditorDropper *self)
{
    const MusterValue *archetypes = get_archetypes(self);
    const char *id = "";

    for (size_t i = 0; i < muster_value_get_count(archetypes); i++) {
        id = muster_value_get_key(archetypes, i);
        if (muster_value_get_member(muster_value_get_item(archetypes, i), "brain"))
            break;
    }
    choose_archetype(self, id);
}

static bool is_dropping(EditorDropper *self)
{
    return editor_state_get_pointer(self->state) == EDITOR_POINTER_DROP;
}

static void follow_pointer_mode(EditorDropper *self)
{
    if (is_dropping(self) && !muster_value_get_member(get_archetypes(self), self->archetype))
        choose_first_archetype(self);
    gtk_widget_set_visible(GTK_WIDGET(self), is_dropping(self));
}

/* Of MusterVec2. */
static GArray *list_places(EditorDropper *self, MusterVec2 centre)
{
    const MusterSource *source = editor_state_get_source(self->state);
    g_autofree char *path = muster_path_join("archetypes", self->archetype);
    g_autofree char *radius_path = g_strconcat(path, ".body.radius", NULL);
    g_autoptr(MusterValue) radius = muster_source_dup_effective(source, radius_path, NULL);
    MusterVec2 footprint = muster_value_get_point(
        muster_value_get(muster_value_get(muster_source_get_merged(source), path),
                         "body.footprint"),
        (MusterVec2){0});
    float spacing = SEED_SPACING * muster_max((float)muster_value_get_number(radius, 0),
                                              muster_length(footprint) / 2);
    GArray *places = g_array_new(FALSE, FALSE, sizeof(MusterVec2));

    for (int i = 0; radius && i < gtk_spin_button_get_value_as_int(self->count); i++) {
        MusterVec2 place =
            muster_add(centre, muster_scale(muster_direction(GOLDEN_ANGLE * (float)i),
                                            spacing * sqrtf((float)i)));
        g_array_append_val(places, place);
    }
    return places;
}

/* A command waits for the next tick, so a paused match is given one. */
static void on_picked(EditorDropper *self, const MusterVec2 *centre)
{
    if (!is_dropping(self))
        return;

    gtk_spin_button_update(self->count);
    g_autoptr(GArray) places = list_places(self, *centre);
    for (guint i = 0; i < places->len; i++) {
        MusterCommand command = {sizeof command, .name = MUSTER_COMMAND_SPAWN,
                                 .subject = self->archetype, .detail = self->team,
                                 .point = g_array_index(places, MusterVec2, i)};

        muster_live_send(editor_state_get_live(self->state), &command);
    }

    if (editor_state_get_play_state(self->state) == EDITOR_PAUSED)
        editor_state_step(self->state);
}

static void on_decorate(EditorDropper *self, MusterDrawing *picture)
{
    MusterVec2 centre;
    if (!is_dropping(self) || !map_canvas_get_pointed_place(self->canvas, &centre))
        return;

    g_autoptr(GArray) places = list_places(self, centre);
    for (guint i = 0; i < places->len; i++) {
        muster_drawing_add(picture, &(MusterMark){MUSTER_MARK_SPRITE,
                                                  .at = g_array_index(places, MusterVec2, i),
                                                  .fill = GHOST_TINT, .text = self->archetype,
                                                  .team = *self->team ? self->team : NULL});
    }
}

static void on_pointer_moved(EditorDropper *self)
{
    if (is_dropping(self))
        gtk_gl_area_queue_render(GTK_GL_AREA(self->canvas));
}

/* The choosers hold references to the dropper, which cannot be freed until they are. */
static void editor_dropper_unroot(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(editor_dropper_parent_class)->unroot(widget);
    adw_bin_set_child(EDITOR_DROPPER(widget)->archetype_slot, NULL);
    adw_bin_set_child(EDITOR_DROPPER(widget)->team_slot, NULL);
}

static void editor_dropper_finalize(GObject *object)
{
    EditorDropper *self = EDITOR_DROPPER(object);

    g_clear_weak_pointer(&self->canvas);
    g_object_unref(self->state);
    g_free(self->archetype);
    g_free(self->team);

    G_OBJECT_CLASS(editor_dropper_parent_class)->finalize(object);
}

static void editor_dropper_class_init(EditorDropperClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = editor_dropper_finalize;
    widget_class->unroot = editor_dropper_unroot;

    gtk_widget_class_set_template_from_resource(widget_class, EDITOR_RESOURCE("debug/dropper.ui"));
    gtk_widget_class_bind_template_child(widget_class, EditorDropper, count);
    gtk_widget_class_bind_template_child(widget_class, EditorDropper, archetype_slot);
    gtk_widget_class_bind_template_child(widget_class, EditorDropper, team_slot);
}

static void editor_dropper_init(EditorDropper *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));

    self->archetype = g_strdup("");
    self->team = g_strdup("");
    self->archetype_label = editor_chooser_fill_slot(self->archetype_slot, _("Archetype to Drop"),
                                                     list_archetypes, choose_archetype, self);
    self->team_label = editor_chooser_fill_slot(self->team_slot, _("Team to Drop On"), list_teams,
                                                choose_team, self);
}

GtkWidget *dropper_new(EditorState *state, MapCanvas *canvas)
{
    EditorDropper *self = g_object_new(EDITOR_TYPE_DROPPER, NULL);
    self->state = g_object_ref(state);
    g_set_weak_pointer(&self->canvas, canvas);

    g_signal_connect_object(state, "notify::pointer", G_CALLBACK(follow_pointer_mode), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(canvas, "picked", G_CALLBACK(on_picked), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(canvas, "decorate", G_CALLBACK(on_decorate), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(canvas, "pointer-moved", G_CALLBACK(on_pointer_moved), self,
                            G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}
