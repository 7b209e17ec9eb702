/* The ids of the menu's modes, by which saved games and progress know them. */
#pragma once

#include <muster/value.h>

/* A different id for each mode in the list: the one that it has, or else one made from its label or
 * its map. They do not depend on the list's order, unless two modes have the same label. */
GStrv modes_dup_ids(const MusterValue *modes);
