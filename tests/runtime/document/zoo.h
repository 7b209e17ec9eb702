/* A small catalog of its own, so that these tests do not change with the runtime's settings.
 *
 * The project has `plugins` and `keepers`. An animal may extend another, and has `tricks`, whose
 * kinds are "sit" and the circus plugin's "circus.jump". A pen has layers of tiles. */
#pragma once

#include "support/scratch.h"

#include <muster/source.h>

MusterCatalog *zoo_catalog_new(bool has_circus);

/* JSON in which ' stands for ", to keep the tests readable. The text lasts as long as the program.
 */
const char *quoted(const char *text);

MusterSource *zoo_source_new(bool has_circus, const char *tree);
