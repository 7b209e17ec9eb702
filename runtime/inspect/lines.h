/* Says who has which target and who waits for it, for any kind of brain. */
#pragma once

#include "inspect/node.h"

/* Adds the line for the entity itself, and each in which it waits. */
void lines_explain(MusterNode *root, const World *world, Found entity);
