/* The commands of `muster`, each defined in the file of its name. */
#pragma once

#include "cli/command.h"

extern const Command command_edit;
extern const Command command_plan;
