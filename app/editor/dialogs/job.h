/* Runs slow work on another thread. If it takes more than a moment, a dialog says so and offers to
 * cancel it. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

/* Texts are marked with N_(). */
typedef struct EditorJob {
    const char *title;
    const char *failure; /* the heading above the error, if `work` fails */

    /* On the other thread, so it uses only what is immutable or its own. */
    bool (*work)(void *data, GCancellable *cancellable, GError **error);

    /* After a success, unless `parent` has gone. */
    void (*finish)(GtkWidget *parent, void *data);

    GDestroyNotify free_data;
} EditorJob;

/* `job` is static. */
void editor_job_run(GtkWidget *parent, const EditorJob *job, void *data);
