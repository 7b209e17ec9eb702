/* How far the person has come in each mode: the saved games that there are, and the chapters, which
 * are the maps that a mode has led to. */
#pragma once

#include "shell/saves.h"

/* A slot, or an automatic saved game. */
typedef struct SavedFile {
    char *name;
    uint32_t slot;  /* 0 for an automatic one */
    GError *error;  /* why it cannot be read, or NULL */
    SavedGame game; /* without its snapshot */
    uint32_t mode;  /* its present place, or MUSTER_NONE */
} SavedFile;

/* Of SavedFile: every slot, even an empty one, and then the newest automatic one of each mode. */
GArray *progress_list_saves(const char *folder, const MusterSource *source);

/* Places in that list, or MUSTER_NONE. */
uint32_t progress_find_latest(const GArray *saves);
uint32_t progress_find_automatic(const GArray *saves, uint32_t mode);

/* The maps that a mode, or MUSTER_NONE, can be started on: its first, and those reached since. */
GPtrArray *progress_list_chapters(const char *folder, const MusterSource *source, uint32_t mode);
bool progress_reach(const char *folder, const MusterSource *source, uint32_t mode, const char *map,
                    GError **error);

/* Replaces the automatic saved game of this game's mode, and of no other. */
bool progress_save(const char *folder, const MusterSource *source, const SavedGame *game,
                   GError **error);
