/* What the lab's panels share. */
#include "editor/lab/panels.h"

#include <muster/view/scene.h>

#define SHOW_KEY "lab-show"

typedef struct Follower {
    void (*show)(GtkWidget *widget);
} Follower;

static void show_if_in_view(GtkWidget *widget)
{
    if (gtk_widget_get_mapped(widget))
        ((Follower *)g_object_get_data(G_OBJECT(widget), SHOW_KEY))->show(widget);
}

void lab_follow(EditorLab *lab, GtkWidget *widget, void (*show)(GtkWidget *widget))
{
    g_object_set_data_full(G_OBJECT(widget), SHOW_KEY,
                           g_memdup2(&(Follower){show}, sizeof(Follower)), g_free);
    g_signal_connect_after(widget, "map", G_CALLBACK(show_if_in_view), NULL);
    g_signal_connect_object(lab, "updated", G_CALLBACK(show_if_in_view), widget, G_CONNECT_SWAPPED);
}

MusterPicture *lab_paint_map(EditorLab *lab, int size, MusterVec2 *tiles)
{
    const LabExperiment *experiment = editor_lab_get_results(lab)->experiment;
    g_autoptr(MusterSource) source = lab_experiment_dup_source(
        experiment, editor_state_get_source(editor_lab_get_state(lab)), NULL);
    g_autoptr(MusterScene) scene = muster_scene_new();

    if (source)
        muster_scene_show_map(scene, source, experiment->map);
    *tiles = muster_scene_get_size(scene);
    return tiles->x > 0 && tiles->y > 0 ? muster_scene_paint_overview(scene, size) : NULL;
}
