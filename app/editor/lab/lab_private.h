/* What the files of the lab share. */
#pragma once

#include "editor/lab/lab.h"

typedef struct Session Session;

struct _EditorLab {
    GObject parent_instance;

    EditorState *state;
    GPtrArray *entries; /* NULL until they are first wanted */

    char *file;
    LabResults *results;
    LabHeat *heat;
    GCancellable *reading;

    Session *session; /* NULL unless an experiment is being played */
    LabProgress progress;
    guint poll_source;

    const char *choices[LAB_CHOICE_COUNT];
};

/* Takes the results, which may be NULL. */
void editor_lab_show(EditorLab *self, const char *file, LabResults *results);

/* Lists a new experiment of the project's own, and returns the file that it is to have. */
char *editor_lab_add_entry(EditorLab *self, const LabExperiment *experiment, GError **error);

/* If that file's experiment is being played, stops it and waits until the file is closed. */
void editor_lab_end_work_on(EditorLab *self, const char *file);
