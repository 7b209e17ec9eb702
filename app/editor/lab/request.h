/* The next experiment as the form describes it, and the work of making it one that can be played.
 */
#pragma once

#include "editor/lab/lab.h"

#include <gtk/gtk.h>

typedef struct LabRequest {
    LabKind kind;
    uint32_t seeds;
    uint32_t max_ticks;
    MusterValue *axes; /* of a sweep */

    /* Of a tuning. */
    const char *path; /* interned */
    double range[2];
    double win_rate;
} LabRequest;

void lab_request_clear(LabRequest *request);

/* Checks it against the project as it is now, on another thread, and then starts it on the open
 * map. A mistake is shown over `parent`. */
void lab_request_start(const LabRequest *request, EditorLab *lab, GtkWidget *parent);

/* Five values to try: from half of the setting's present one to half as much again. */
#define LAB_SUGGESTIONS 5
void lab_suggest_values(const MusterSource *source, const char *path,
                        double values[LAB_SUGGESTIONS]);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LabRequest, lab_request_clear)
