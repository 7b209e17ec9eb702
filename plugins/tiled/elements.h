/* How the elements of Tiled's XML stand for the members of its JSON. */
#pragma once

#include "tiled.h"

/* Elements that may repeat, and so become the items of a list. */
typedef struct ListElement {
    const char *key;     /* of the list */
    const char *wrapper; /* the element around all the items, if there is one */
    const char *name;
    const char *layer_type; /* the `type` that the name stands for, if it is a layer's */
} ListElement;

/* In the order that a file has them, and ending with an all-zero row. */
extern const ListElement list_elements[];

/* The attributes that are not text. Each list ends with NULL. */
extern const char *const number_attributes[];
extern const char *const bool_attributes[];

/* Elements that appear once and are a member of the same name. */
#define SINGLE_ELEMENTS NAMES("tileoffset", "grid", "transformations")

/* Elements whose presence is a member that is true. */
#define FLAG_ELEMENTS NAMES("ellipse", "point", "capsule")

/* Elements that are a list of points. */
#define POINT_ELEMENTS NAMES("polygon", "polyline")
