/* What a body's behaviours are aimed at. */
#pragma once

#include "world/world.h"

typedef bool (*AimTest)(const World *world, MusterTarget target, const void *data);

/* Serial. Whether one of the behaviour's settings that is a target, or a list of them, passes the
 * test. Asking changes no state. */
bool aims_at(World *world, Found body, const Behaviour *behaviour, AimTest test, const void *data);
