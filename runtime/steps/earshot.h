/* Finds who of a table is within a message's radius. */
#pragma once

#include "steps/backlog.h"

typedef void (*EarshotVisit)(World *world, Found listener, const void *data);

/* Serial. Visits them in the order of their rows, without the sender, and without any who die or
 * appear meanwhile. */
void earshot_visit(World *world, Table *table, const Pending *message, EarshotVisit visit,
                   const void *data);

/* Adds the working memory that a table of listeners needs. */
void earshot_attach(Table *table);
