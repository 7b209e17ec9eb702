/* What a saved game held that a changed project has no place for. */
#pragma once

#include "host/translation.h"

/* Adds a sentence to `lines` for each kind of thing that is in the snapshot `saved`, and not in the
 * snapshot of the match that was restored from it. `source` is that match's. */
void losses_describe(GBytes *saved, GBytes *restored, const MusterSource *source,
                     const Translation *translation, GPtrArray *lines);
