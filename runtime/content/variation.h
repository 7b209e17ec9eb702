/* Compiles the project as a mode or a scenario changes it, to find the changes that cannot work. */
#pragma once

#include "content/compiler.h"

typedef struct Variation Variation;

/* Its faults are warnings with this `id`. `sentence` is translated, and goes before the cause. */
Variation *variation_new(Compiler *compiler, const char *id, const char *sentence);
void variation_free(Variation *variation);

/* Makes the change "PATH=VALUE", which is written at `path`, or warns that it cannot be made. */
void variation_change(Variation *variation, const char *assignment, const char *path);

/* Warns of each error that the changes bring, at the change that is nearest to it. Returns the
 * changed project, which is whole unless there was such a warning. Without changes it is the
 * compiler's own. The result lasts as long as the variation, and its maps have only their places.
 */
const MusterContent *variation_compile(Variation *variation);

/* The tree with the changes made so far. */
const MusterValue *variation_get_tree(const Variation *variation);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Variation, variation_free)
