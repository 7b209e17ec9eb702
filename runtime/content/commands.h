/* Which commands a project understands, and what their subjects and details may name. */
#pragma once

#include "content/content.h"

#include <muster/event.h>

/* Why a command can do nothing. */
typedef struct CommandFault {
    const char *member; /* as a scenario calls it, such as "subject"; NULL if there is no fault */
    char *message;
} CommandFault;

void command_fault_clear(CommandFault *fault);

/* `command` has all its strings. Without `has_ruleset` the project's ruleset does not run. */
CommandFault command_find_fault(const MusterContent *content, const MusterCommand *command,
                                bool has_ruleset);

/* Adds the runtime's own commands. */
void commands_fill_catalog(MusterCatalog *catalog);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CommandFault, command_fault_clear)
