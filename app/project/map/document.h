/* A map document as a whole. Like everything in this folder, these functions change nothing: they
 * return a changed copy, which the caller makes an edit of. */
#pragma once

#include "project/edit/values.h"
#include <cell_set.h>

#include <muster/source.h>

/* NULL if there is no such map, or `id` is NULL. */
const MusterValue *map_find(const MusterSource *source, const char *id);

CellRect map_get_box(const MusterValue *map);
const MusterValue *map_get_tilesets(const MusterValue *map);

/* The team of the project's first seat, or NULL. */
const char *map_get_first_team(const MusterSource *source);

/* Where a map is first shown: among the first team's entities, or else at its middle. */
MusterVec2 map_find_focus(const MusterSource *source, const MusterValue *map);

/* An empty map with the tilesets, cell size and layers of `like`, which may be NULL. */
MusterValue *map_new(int width, int height, const MusterValue *like);

/* The map at another size, with the old cell (0, 0) at `shift`. Entities that fall outside are
 * dropped. Shapes are kept, because other settings name them. */
MusterValue *map_resized(const MusterValue *map, int width, int height, Cell shift);
