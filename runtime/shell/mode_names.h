/* How what is stored names a mode, so that it finds the mode in a later version of the game. */
#pragma once

#include <muster/source.h>

/* Zero stands for a match that is of no mode. */
typedef struct ModeName {
    char *id;
    uint64_t signature;   /* a hash of how it plays, which finds it once its id has changed */
    uint32_t first_place; /* from 1, in a saved game of version 1, which has nothing else */
} ModeName;

/* `mode` is a place among the menu's modes, or MUSTER_NONE. */
ModeName mode_name_of(const MusterSource *source, uint32_t mode);
void mode_name_clear(ModeName *name);
bool mode_name_is_none(const ModeName *name);

/* The mode's present place, or MUSTER_NONE. `map` is the one that it was being played on. */
uint32_t mode_name_find(const ModeName *name, const MusterSource *source, const char *map);

/* The map that a mode, or MUSTER_NONE, starts on. It may be "". */
const char *mode_get_first_map(const MusterSource *source, uint32_t mode);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ModeName, mode_name_clear)
