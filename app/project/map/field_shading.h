/* A field's values as colours on the map. */
#pragma once

#include "project/map/symmetry.h"

#include <muster/drawing.h>
#include <muster/tools/fields.h>

typedef struct FieldShading {
    MusterColour colour; /* of the values above zero. Those below have the opposite hue. */
    float low;           /* at most zero */
    float high;          /* at least zero */
    float blank;         /* is left clear */
} FieldShading;

/* The shading that spans a copy's values. */
FieldShading field_shading_fit(const MusterFieldCopy *copy, MusterColour colour);

MusterColour field_shading_get_colour(const FieldShading *shading, float value);
void field_shading_draw(const FieldShading *shading, const MusterFieldCopy *copy,
                        MusterDrawing *drawing);

/* False if the copy does not have the cell. */
bool field_copy_get_value(const MusterFieldCopy *copy, Cell cell, float *value);
