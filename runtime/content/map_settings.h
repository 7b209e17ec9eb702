/* The descriptors that maps and tilesets share. */
#pragma once

#include "content/settings.h"

extern const MusterChoice depth_choices[];

/* The members of the row that says where a layer, a tile or a shape is drawn. */
#define DEPTH_ROW                                                                                  \
    .name = "depth", .type = MUSTER_SETTING_ENUM, .choices = depth_choices, .label = N_("Drawn")
