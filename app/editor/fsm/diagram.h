/* A state machine as a graph of its states and transitions. */
#pragma once

#include "editor/graph/graph.h"

Diagram *diagram_of_fsm(EditorState *state, const char *brain);
