/* Commands as documents write them, in replays and scenarios. */
#pragma once

#include <muster/match.h>

MusterValue *command_to_value(const MusterCommand *command);

/* Sends the command that `value` describes. An entity is [slot, generation], or else its name. */
void command_send_value(MusterMatch *match, const MusterValue *value);
