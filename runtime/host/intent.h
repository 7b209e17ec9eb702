/* What an entity's brain has decided, for a client half to show. */
#pragma once

#include <muster/plugin/seat.h>

bool host_read_intent(MusterClient *client, MusterEntity entity, MusterIntent *intent);
