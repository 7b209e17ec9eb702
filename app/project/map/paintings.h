/* What a map paints into the project's fields. */
#pragma once

#include "project/map/symmetry.h"

#include <muster/tools/fields.h>
#include <muster/value.h>

/* NULL if the map paints nothing into that field. */
const MusterValue *painting_find(const MusterValue *map, const char *field);

/* The map with this value in those cells. Zero erases them. */
MusterValue *painting_paint(const MusterValue *map, const char *field, const CellSet *cells,
                            double value);

/* `painting` may be NULL in both. */
double painting_get_value(const MusterValue *painting, Cell cell);
MusterFieldCopy *painting_dup_values(const MusterValue *painting, CellRect box);

/* Gives each of the map's paintings the map's size, and moves its cells. */
void paintings_refit(MusterValue **map, Cell shift);
