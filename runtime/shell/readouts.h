/* The labels and bars of the project's `hud`, with a frame's values. */
#pragma once

#include "host/translation.h"

#include <muster/shell.h>

/* `items` is the setting, with its defaults filled in. Those that share a place share a panel. */
void readouts_show(const MusterValue *items, const MusterFrame *frame,
                   const Translation *translation, MusterHud *hud);
