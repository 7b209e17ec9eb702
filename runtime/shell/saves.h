/* A game's saved games: a few slots that the person chooses, and one that the shell keeps. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define SAVED_GAME_VERSION 1

enum {
    SLOT_AUTOMATIC,
    SLOT_COUNT = 4
};

/* Zero is empty. */
typedef struct SavedGame {
    uint32_t mode; /* its place among the menu's modes, or MUSTER_NONE */
    char *map;
    int64_t saved_at; /* microseconds since 1970 */
    uint32_t seconds; /* played */
    GBytes *snapshot;
    GVariant *memories; /* the client half's */
} SavedGame;

void saved_game_clear(SavedGame *game);

/* The game's folder in the user's data folder. */
char *saves_dup_usual_folder(const char *title);

bool saves_read(const char *folder, uint32_t slot, SavedGame *game, GError **error);
bool saves_write(const char *folder, uint32_t slot, const SavedGame *game, GError **error);

/* The slot saved last, or MUSTER_NONE. */
uint32_t saves_find_latest(const char *folder);

/* Makes the folder, and replaces the file whole or not at all. */
bool saves_write_file(const char *folder, const char *name, const void *bytes, size_t size,
                      GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SavedGame, saved_game_clear)
