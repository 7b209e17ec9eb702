/* Where on a map there is room for another entity: off solid ground, and off other entities. */
#pragma once

#include <cell_set.h>

#include <muster/source.h>

typedef struct Room Room;

/* It borrows the source and the map. */
Room *room_new(const MusterSource *source, const MusterValue *map);
void room_free(Room *room);

/* Why the cells are not free, or NULL. */
const char *room_find_fault(const Room *room, CellRect cells);

/* Marks cells as taken, until all such are released. */
void room_reserve(Room *room, CellRect cells);
void room_release(Room *room);
