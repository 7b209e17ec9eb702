/* An SDL window around a player. */
#pragma once

#include <muster/view.h>

/* Returns when the person quits. The match that they were playing is kept for Continue. */
bool window_run(MusterPlayer *player, GError **error);
