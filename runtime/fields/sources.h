/* The entities from which a field is worked out. */
#pragma once

#include "fields/area.h"
#include "fields/sheet.h"

typedef struct Source {
    Area area;
    float value;
} Source;

/* Fills the world's `sources` with those that pass the field's filters, in a fixed order. Returns
 * the number of cells in their boxes. */
uint64_t field_list_sources(World *world, const FieldSheet *sheet);
