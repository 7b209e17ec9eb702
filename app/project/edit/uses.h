/* Finds every place where a named thing is declared or used. */
#pragma once

#include "project/edit/thing.h"

/* The project's MusterFormulaNames, or none if only setting paths can name the thing. */
GArray *thing_list_formula_names(const MusterSource *source, const MusterRegistry *registry,
                                 const Thing *thing);

/* Its Uses, sorted by path. The source has been spelt out for it, as implied.h describes. */
GArray *thing_list_uses(const MusterSource *source, const MusterRegistry *registry,
                        const Thing *thing, const GArray *formula_names);
