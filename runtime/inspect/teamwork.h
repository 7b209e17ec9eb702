/* What an agent shares with its team, as part of how things stand. */
#pragma once

#include "inspect/node.h"

/* Adds the team's vars, the roles with the agent's part in each, and its place in a formation. */
void teamwork_explain(MusterNode *root, const World *world, Found entity);
