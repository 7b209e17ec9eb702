#include "editor/inspector/assets.h"

#include "editor/inspector/field.h"
#include "editor/widgets/pictures.h"
#include "project/edit/edit.h"

#include <glib/gi18n-lib.h>
#include <muster/view.h>

enum {
    /* Pictures are painted this much larger, for dense screens. */
    OVERSAMPLING = 2,
};

static const char *const image_types[] = {"image/png", "image/svg+xml", NULL};
static const char *const sound_types[] = {
    "audio/ogg",        "audio/x-vorbis+ogg", "audio/x-wav",  "audio/flac",
    "audio/x-opus+ogg", "audio/mpeg",         "audio/x-aiff", NULL};

void assets_choose_file(GtkWidget *parent, MusterReferenceKind kind, EditorFileChosen chosen,
                        gpointer owner)
{
    if (kind == MUSTER_REFERS_IMAGE)
        editor_choose_file(parent, _("Import an Image"), image_types, chosen, owner);
    else
        editor_choose_file(parent, _("Import a Sound"), sound_types, chosen, owner);
}

static void import_chosen(gpointer state, const char *file)
{
    g_free(assets_import(state, file));
}

void assets_ask_and_import(GtkWidget *parent, EditorState *state, MusterReferenceKind kind)
{
    if (kind == MUSTER_REFERS_IMAGE)
        editor_choose_files(parent, _("Import Images"), image_types, import_chosen, state);
    else
        editor_choose_files(parent, _("Import Sounds"), sound_types, import_chosen, state);
}

char *assets_import(EditorState *state, const char *file)
{
    g_autofree char *type = g_content_type_guess(file, NULL, 0, NULL);
    const char *folder = g_str_has_prefix(type, "image/") ? "sprites" : "sounds";
    g_autoptr(GError) error = NULL;
    char *asset =
        muster_project_import_asset(editor_state_get_project(state), file, folder, &error);

    if (!asset)
        editor_state_tell(state, "%s", error->message);
    return asset;
}

static void reload_images(EditorState *state)
{
    muster_scene_reload_images(g_object_get_data(G_OBJECT(state), "sprite-scene"));
}

MusterScene *assets_get_scene(EditorState *state)
{
    MusterScene *scene = g_object_get_data(G_OBJECT(state), "sprite-scene");
    MusterProject *project = editor_state_get_project(state);

    if (!scene) {
        scene = muster_scene_new();
        g_object_set_data_full(G_OBJECT(state), "sprite-scene", scene,
                               (GDestroyNotify)muster_scene_free);
        g_signal_connect_object(project, "asset-changed", G_CALLBACK(reload_images), state,
                                G_CONNECT_SWAPPED);
    }

    muster_scene_show_map(scene, muster_project_get_source(project), "");
    return scene;
}

static void paint_sprite(GtkWidget *image)
{
    EditorField *sprite = g_object_get_data(G_OBJECT(image), "sprite");
    g_auto(GStrv) keys = muster_path_split(editor_field_get_path(sprite));
    int pixels = OVERSAMPLING * gtk_image_get_pixel_size(GTK_IMAGE(image));
    g_autoptr(GdkTexture) texture = editor_texture_new(muster_scene_paint_sprite(
        assets_get_scene(editor_field_get_state(sprite)), keys[1], NULL, pixels));

    if (texture)
        gtk_image_set_from_paintable(GTK_IMAGE(image), GDK_PAINTABLE(texture));
}

static void repaint_if_shown(GtkWidget *image)
{
    if (gtk_widget_get_mapped(image))
        paint_sprite(image);
}

GtkWidget *assets_sprite_new(EditorState *state, const char *path, int size)
{
    g_autofree char *sprite_path = muster_path_join(path, "sprite");
    EditorField *sprite = editor_field_new(state, (const char *const[]){sprite_path, NULL});
    GtkWidget *image = g_object_new(GTK_TYPE_IMAGE, "pixel-size", size, "accessible-role",
                                    GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

    g_object_set_data_full(G_OBJECT(image), "sprite", sprite, g_object_unref);
    g_signal_connect(image, "map", G_CALLBACK(paint_sprite), NULL);
    g_signal_connect_object(sprite, "changed", G_CALLBACK(repaint_if_shown), image,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(editor_state_get_project(state), "asset-changed",
                            G_CALLBACK(repaint_if_shown), image,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    return image;
}
